// What every translation unit starts with, and the nodes that take more than their fields to build.

#include "asg/Context.h"

#include "basic/Target.h"

using namespace sysu;
using namespace sysu::asg;

static bool isSigned(BuiltinKind Kind, bool IsCharSigned) {
  using enum BuiltinKind;
  return Kind == Char ? IsCharSigned
                      : llvm::is_contained({SChar, Short, Int, Long, LongLong, Int128}, Kind);
}

Context::Context(const SourceManager &Sources, IdentifierTable &Identifiers,
                 const LangOptions &Language, const Target &Machine)
    : Sources(Sources), Identifiers(Identifiers), Language(Language), Machine(Machine) {
  for (unsigned Index = 0; Index < std::size(Builtins); ++Index) {
    auto Kind = static_cast<BuiltinKind>(Index);
    auto *Builtin = make<BuiltinType>(BuiltinType::Head(), Kind,
                                      isSigned(Kind, Machine.isCharSigned(Language)));
    Builtins[Index] = Builtin->Canonical = Builtin;
  }
  auto Predefined = [&](BuiltinKind Kind, StringRef Name) {
    auto *Sugar = make<PredefinedSugarType>(PredefinedSugarType::Head(builtin(Kind)), Name);
    Sugar->Canonical = builtin(Kind);
    return Sugar;
  };
  SizeType = Predefined(BuiltinKind::ULong, "__size_t");
  PointerDifferenceType = Predefined(BuiltinKind::Long, "__ptrdiff_t");
  declareImplicitTypedefs();
}

using NamedField = std::pair<StringRef, QualType>;

static QualType implicitStruct(Context &Ctx, StringRef Name, ArrayRef<NamedField> Fields) {
  auto *Record = Ctx.decl<RecordDecl>({}, {}, Ctx.Identifiers.get(Name), /*IsUnion=*/false);
  Record->IsImplicit = Record->IsAtFileScope = true;
  llvm::SmallVector<Decl *> Members;
  for (auto [FieldName, Ty] : Fields)
    Members.push_back(Ctx.decl<FieldDecl>({}, {}, Ctx.Identifiers.get(FieldName), Ty));
  Record->Members = Ctx.copy(Members);
  Ctx.completeRecord(*Record);
  return Ctx.tagType(*Record);
}

static QualType makeVaList(Context &Ctx) {
  QualType Pointer = Ctx.pointerTo(Ctx.voidType());
  QualType Int = Ctx.intType(), Unsigned = Ctx.builtin(BuiltinKind::UInt);
  switch (Ctx.Machine.arch()) {
  case Arch::X86_64:
    return Ctx.constantArray(implicitStruct(Ctx, "__va_list_tag",
                                            {{"gp_offset", Unsigned},
                                             {"fp_offset", Unsigned},
                                             {"overflow_arg_area", Pointer},
                                             {"reg_save_area", Pointer}}),
                             1);
  case Arch::AArch64:
    return implicitStruct(Ctx, "__va_list",
                          {{"__stack", Pointer},
                           {"__gr_top", Pointer},
                           {"__vr_top", Pointer},
                           {"__gr_offs", Int},
                           {"__vr_offs", Int}});
  case Arch::RISCV64:
    return Pointer;
  }
  llvm_unreachable("unknown architecture");
}

void Context::declareImplicitTypedefs() {
  const NamedField Typedefs[] = {{"__int128_t", builtin(BuiltinKind::Int128)},
                                 {"__uint128_t", builtin(BuiltinKind::UInt128)},
                                 {"__builtin_va_list", makeVaList(*this)}};
  for (auto [Slot, Typedef] : llvm::zip_equal(ImplicitTypedefs, Typedefs)) {
    Slot =
        decl<TypedefDecl>({}, {}, Identifiers.get(Typedef.first), Typedef.second, Typedef.second);
    Slot->IsImplicit = Slot->IsAtFileScope = true;
  }
}

CStyleCastExpr *Context::explicitCast(SourceRange Range, Expr *Operand, QualType Written,
                                      CastKind Conversion) {
  return make<CStyleCastExpr>(
      CStyleCastExpr::Head(Range, Range.Begin, Written.unqualified(), Conversion, Operand),
      Written);
}

FloatingLiteral *Context::floatingLiteral(SourceLocation Loc, QualType Ty,
                                          const llvm::APFloat &Value) {
  auto *Literal = expr<FloatingLiteral>(SourceRange(Loc), Loc, Ty, &Value.getSemantics());
  llvm::APInt Bits = Value.bitcastToAPInt();
  std::copy_n(Bits.getRawData(), Bits.getNumWords(), Literal->Words);
  return Literal;
}

void Context::addAttr(Decl &D, Attr *A) {
  llvm::SmallVector<Attr *, 8> Attrs(D.Attrs);
  Attrs.push_back(A);
  D.Attrs = copy(Attrs);
}
