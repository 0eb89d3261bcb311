// Converting types, sugar and all.

#include "from-clang/Converter.h"

using namespace sysu;
using llvm::cast;
using llvm::dyn_cast;

static_assert(unsigned{clang::Qualifiers::Const} == asg::Const &&
              unsigned{clang::Qualifiers::Restrict} == asg::Restrict &&
              unsigned{clang::Qualifiers::Volatile} == asg::Volatile);

asg::QualType Converter::unsupportedType(clang::QualType T) {
  const auto *D = dyn_cast<const clang::Decl *>(Current);
  unsupported(D ? D->getLocation() : cast<const clang::Expr *>(Current)->getExprLoc(),
              "the type '" + T.getAsString(Clang.getPrintingPolicy()) + "'");
  return Graph.intType();
}

asg::QualType Converter::type(clang::QualType T) {
  if (T.isNull())
    return {};
  if (T.hasLocalNonFastQualifiers())
    return unsupportedType(T);
  asg::QualType Converted = Types.lookup(T.getTypePtr());
  if (!Converted) {
    Converted = convertType(*T);
    Types[T.getTypePtr()] = Converted;
  }
  return Converted.with(T.getLocalCVRQualifiers());
}

asg::QualType Converter::convertType(const clang::Type &T) {
  switch (T.getTypeClass()) {
  case clang::Type::Builtin:
    return convertBuiltin(cast<clang::BuiltinType>(T));
  case clang::Type::Complex:
    return Graph.complexOf(type(cast<clang::ComplexType>(T).getElementType()));
  case clang::Type::Pointer:
    return Graph.pointerTo(type(T.getPointeeType()));
  case clang::Type::ConstantArray:
  case clang::Type::IncompleteArray:
  case clang::Type::VariableArray:
    return convertArray(cast<clang::ArrayType>(T));
  case clang::Type::FunctionProto:
  case clang::Type::FunctionNoProto:
    return convertFunction(cast<clang::FunctionType>(T));
  case clang::Type::Record:
  case clang::Type::Enum:
    return convertTag(cast<clang::TagType>(T));
  case clang::Type::Atomic:
    return Graph.atomicOf(type(cast<clang::AtomicType>(T).getValueType()));
  case clang::Type::Typedef:
    return Graph.typedefType(
        *cast<asg::TypedefDecl>(define(*cast<clang::TypedefType>(T).getDecl())));
  case clang::Type::Paren:
    return Graph.parenthesised(type(cast<clang::ParenType>(T).getInnerType()));
  case clang::Type::Decayed:
    return Graph.decayed(type(cast<clang::DecayedType>(T).getOriginalType()));
  case clang::Type::Attributed:
    return convertAttributed(cast<clang::AttributedType>(T));
  case clang::Type::TypeOfExpr:
    if (const auto &Of = cast<clang::TypeOfExprType>(T);
        Of.getKind() == clang::TypeOfKind::Qualified)
      return Graph.typeOf(expr(Of.getUnderlyingExpr()));
    break;
  case clang::Type::TypeOf:
    if (const auto &Of = cast<clang::TypeOfType>(T); Of.getKind() == clang::TypeOfKind::Qualified)
      return Graph.typeOf(type(Of.getUnmodifiedType()));
    break;
  case clang::Type::Auto:
    return Graph.deduced(type(cast<clang::AutoType>(T).getDeducedType()));
  case clang::Type::PredefinedSugar:
    if (&T == Clang.getSizeType().getTypePtr())
      return Graph.sizeType();
    if (&T == Clang.getPointerDiffType().getTypePtr())
      return Graph.pointerDifferenceType();
    break;
  default:
    break;
  }
  // Sugar that we lack only changes the spelling.
  clang::QualType Plain = T.getLocallyUnqualifiedSingleStepDesugaredType();
  return Plain.getTypePtr() == &T ? unsupportedType(Plain) : type(Plain);
}

asg::QualType Converter::convertBuiltin(const clang::BuiltinType &T) {
  switch (T.getKind()) {
  case clang::BuiltinType::Char_S:
  case clang::BuiltinType::Char_U:
    return Graph.charType();
#define SAME(NAME)                                                                                 \
  case clang::BuiltinType::NAME:                                                                   \
    return Graph.builtin(asg::BuiltinKind::NAME)
    SAME(Void);
    SAME(Bool);
    SAME(SChar);
    SAME(UChar);
    SAME(Short);
    SAME(UShort);
    SAME(Int);
    SAME(UInt);
    SAME(Long);
    SAME(ULong);
    SAME(LongLong);
    SAME(ULongLong);
    SAME(Int128);
    SAME(UInt128);
    SAME(Float16);
    SAME(Float);
    SAME(Double);
    SAME(LongDouble);
    SAME(Float128);
    SAME(BuiltinFn);
#undef SAME
  default:
    return unsupportedType({&T, 0});
  }
}

asg::QualType Converter::convertArray(const clang::ArrayType &T) {
  asg::QualType Element = type(T.getElementType());
  asg::BracketModifiers Modifiers{static_cast<uint8_t>(T.getIndexTypeCVRQualifiers()),
                                  T.getSizeModifier() == clang::ArraySizeModifier::Static,
                                  T.getSizeModifier() == clang::ArraySizeModifier::Star};
  if (const auto *Constant = dyn_cast<clang::ConstantArrayType>(&T))
    return Graph.constantArray(Element, Constant->getZExtSize(), Modifiers);
  if (const auto *Variable = dyn_cast<clang::VariableArrayType>(&T))
    return Graph.variableArray(Element, expr(Variable->getSizeExpr()), Modifiers);
  return Graph.incompleteArray(Element, Modifiers);
}

asg::QualType Converter::convertFunction(const clang::FunctionType &T) {
  if (T.getCallConv() != clang::CC_C)
    unsupportedType({&T, 0});
  asg::QualType Result = type(T.getReturnType());
  const auto *Prototype = dyn_cast<clang::FunctionProtoType>(&T);
  if (!Prototype)
    return Graph.functionWithoutPrototype(Result, T.getNoReturnAttr());
  llvm::SmallVector<asg::QualType, 8> Parameters;
  for (clang::QualType Parameter : Prototype->param_types())
    Parameters.push_back(type(Parameter));
  return Graph.function(Result, Parameters, Prototype->isVariadic(), T.getNoReturnAttr());
}

asg::QualType Converter::convertAttributed(const clang::AttributedType &T) {
  asg::QualType Equivalent = type(T.getEquivalentType());
  switch (T.getAttrKind()) {
  case clang::attr::CDecl:
    return Graph.attributed(Equivalent, "cdecl");
  case clang::attr::FastCall:
    return Graph.attributed(Equivalent, "fastcall");
  case clang::attr::StdCall:
    return Graph.attributed(Equivalent, "stdcall");
  case clang::attr::SysVABI:
    return Graph.attributed(Equivalent, "sysv_abi");
  case clang::attr::ThisCall:
    return Graph.attributed(Equivalent, "thiscall");
  default:
    return Equivalent;
  }
}

asg::QualType Converter::convertTag(const clang::TagType &T) {
  const clang::TagDecl &Mentioned = *T.getDecl();
  // A mention finds a definition only after its place, so this keeps the order of the source.
  auto &Tag = *cast<asg::TagDecl>(define(Mentioned));
  return T.isCanonicalUnqualified() ? Graph.tagType(Tag)
                                    : Graph.writtenTagType(Tag, T.isTagOwned());
}
