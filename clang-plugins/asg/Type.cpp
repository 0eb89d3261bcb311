// Questions that a type answers by itself.

#include "asg/Decl.h"

using namespace sysu::asg;

QualType QualType::desugared() const {
  QualType T = *this;
  while (const auto *Sugar = dyn_cast<SugarType>(T.type()))
    T = Sugar->Underlying.with(T.localQualifiers());
  return T;
}

QualType sysu::asg::integerTypeOf(const EnumType &Enum) {
  const TagDecl *Definition = Enum.Declaration->definition();
  return cast<EnumDecl>(Definition ? Definition : Enum.Declaration)->IntegerType;
}

bool Type::isSignedInteger() const {
  if (const auto *Builtin = dyn_cast<BuiltinType>(Canonical.type()))
    return Builtin->IsSigned;
  const auto *Enum = dyn_cast<EnumType>(Canonical.type());
  return Enum && isInteger() && integerTypeOf(*Enum)->isSignedInteger();
}

bool Type::isUnion() const {
  const auto *Record = dyn_cast<RecordType>(Canonical.type());
  return Record && cast<RecordDecl>(Record->Declaration)->IsUnion;
}

bool Type::isIncomplete() const {
  switch (Canonical->Kind) {
  case TypeKind::BuiltinType:
    return isVoid();
  case TypeKind::IncompleteArrayType:
    return true;
  case TypeKind::RecordType:
    return !record();
  case TypeKind::EnumType:
    return !isInteger();
  default:
    return false;
  }
}

const RecordDecl *Type::record() const {
  const auto *Record = dyn_cast<RecordType>(Canonical.type());
  return Record ? static_cast<const RecordDecl *>(Record->Declaration->Definition) : nullptr;
}
