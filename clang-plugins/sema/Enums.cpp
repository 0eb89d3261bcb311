// Enumerations (C17 6.7.2.2), with GNU C's values past `int` and C23's fixed types.

#include "sema/Sema.h"

using namespace sysu;

static bool fits(const Context &Ctx, const llvm::APSInt &Value, QualType T) {
  llvm::APSInt Converted(Value.extOrTrunc(Ctx.widthOf(T)), !T->isSignedInteger());
  return llvm::APSInt::isSameValue(Value, Converted);
}

/// Wide enough to count past the largest enumerator.
static llvm::APSInt valueOf(const EnumConstantDecl &Constant) {
  llvm::APSInt Value(llvm::APInt(64, Constant.Value), !Constant.Ty->isSignedInteger());
  return llvm::APSInt(Value.extend(128), /*isUnsigned=*/false);
}

void Sema::fixEnumType(EnumDecl &Enum, QualType Fixed) {
  if (!Fixed->isInteger() || Fixed->is<EnumType>() || Ctx.widthOf(Fixed) > 64) {
    report(Enum.Loc, diag::err_enum_fixed_type) << Fixed;
    return;
  }
  Enum.HasFixedType = true;
  Enum.IntegerType = Fixed.unqualified();
}

void Sema::declareEnumerator(Identifier &Name, SourceLocation Loc, Expr *Init,
                             const ParsedAttrs &Attrs) {
  const OpenTag &Open = OpenTags.back();
  const auto &Enum = cast<EnumDecl>(*Open.Tag);
  QualType T = Ctx.intType();
  std::optional<llvm::APSInt> Value = integerConstant(Init);
  if (Value) {
    Init = markConstant(Init, /*ShowsValue=*/true);
    T = fits(Ctx, *Value, T) ? T : Init->Ty;
  } else if (const auto *Last = Open.LastEnumerator) {
    Value = ++valueOf(*Last);
    T = fits(Ctx, *Value, Last->Ty) ? Last->Ty
                                    : Ctx.integerOfWidth(64, Last->Ty->isSignedInteger());
  } else {
    Value = llvm::APSInt::get(0);
  }
  if (Enum.HasFixedType)
    T = Enum.IntegerType;
  if (!fits(Ctx, *Value, T) || Ctx.widthOf(T) > 64)
    report(Loc, diag::err_enumerator_too_large) << &Name;

  Init = llvm::isa_and_nonnull<ConstantExpr>(Init) ? convertScalar(Init, T) : nullptr;
  auto *Constant = Ctx.decl<EnumConstantDecl>({Loc, Init ? Init->Range.End : Loc}, Loc, &Name,
                                              Init && !Enum.HasFixedType ? Init->Ty : T, Init,
                                              Value->extOrTrunc(64).getSExtValue());
  applyAttrs(*Constant, Attrs);
  introduce(*Constant);
  OpenTags.back().LastEnumerator = Constant;
}

void Sema::finishEnum(EnumDecl &Enum) {
  Ctx.completeEnum(Enum);
  auto Constants =
      llvm::map_range(llvm::make_filter_range(Enum.Members, llvm::IsaPred<EnumConstantDecl>),
                      llvm::CastTo<EnumConstantDecl>);
  // The enumerators are ints if all can be, and else all have the enumeration's integer type.
  bool AreInts =
      !Enum.HasFixedType && llvm::all_of(Constants, [&](const EnumConstantDecl *Constant) {
        return fits(Ctx, valueOf(*Constant), Ctx.intType());
      });
  QualType T = AreInts ? Ctx.intType() : Enum.IntegerType;
  for (EnumConstantDecl *Constant : Constants) {
    if (Constant->Init && !isSameType(Constant->Init->Ty, T))
      Constant->Init = Ctx.implicitCast(Constant->Init, T, CastKind::IntegralCast);
    Constant->Ty = T;
  }
}
