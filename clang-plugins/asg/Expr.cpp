// Questions that an expression answers by itself.

#include "asg/Expr.h"

using namespace sysu;
using namespace sysu::asg;

static Expr *insideParens(const Expr &E) {
  switch (E.Kind) {
  case StmtKind::ParenExpr:
    return cast<ParenExpr>(E).Operand;
  case StmtKind::UnaryOperator:
    return cast<UnaryOperator>(E).Op == UnaryOp::Extension ? cast<UnaryOperator>(E).Operand
                                                           : nullptr;
  case StmtKind::GenericSelectionExpr:
    return cast<GenericSelectionExpr>(E).result();
  case StmtKind::ChooseExpr:
    return cast<ChooseExpr>(E).result();
  default:
    return nullptr;
  }
}

static Expr *insideImplicit(const Expr &E) {
  switch (E.Kind) {
  case StmtKind::ImplicitCastExpr:
    return cast<ImplicitCastExpr>(E).Operand;
  case StmtKind::ConstantExpr:
    return cast<ConstantExpr>(E).Operand;
  case StmtKind::ExprWithCleanups:
    return cast<ExprWithCleanups>(E).Operand;
  case StmtKind::MaterializeTemporaryExpr:
    return cast<MaterializeTemporaryExpr>(E).Operand;
  default:
    return insideParens(E);
  }
}

static Expr *insideCast(const Expr &E) {
  return isa<CStyleCastExpr>(E) ? cast<CStyleCastExpr>(E).Operand : insideImplicit(E);
}

template <Expr *Inside(const Expr &)> static Expr *innermost(const Expr *E) {
  while (Expr *Next = Inside(*E))
    E = Next;
  return const_cast<Expr *>(E);
}

Expr *Expr::ignoreParens() const { return innermost<insideParens>(this); }
Expr *Expr::ignoreParensAndImplicit() const { return innermost<insideImplicit>(this); }
Expr *Expr::ignoreParensAndCasts() const { return innermost<insideCast>(this); }

const FieldDecl *Expr::sourceBitField() const {
  const Expr *E = ignoreParens();
  switch (E->Kind) {
  case StmtKind::ImplicitCastExpr: {
    const auto *Cast = cast<ImplicitCastExpr>(E);
    return Cast->Conversion == CastKind::LValueToRValue ? Cast->Operand->sourceBitField() : nullptr;
  }
  case StmtKind::MemberExpr:
    return cast<MemberExpr>(E)->Field->isBitField() ? cast<MemberExpr>(E)->Field : nullptr;
  case StmtKind::BinaryOperator: {
    const auto *Binary = cast<BinaryOperator>(E);
    if (Binary->Op == BinaryOp::Assign)
      return Binary->Left->sourceBitField();
    return Binary->Op == BinaryOp::Comma ? Binary->Right->sourceBitField() : nullptr;
  }
  case StmtKind::CompoundAssignOperator:
    return cast<CompoundAssignOperator>(E)->Left->sourceBitField();
  case StmtKind::UnaryOperator: {
    const auto *Unary = cast<UnaryOperator>(E);
    bool IsPrefix = Unary->Op == UnaryOp::PreInc || Unary->Op == UnaryOp::PreDec;
    return IsPrefix ? Unary->Operand->sourceBitField() : nullptr;
  }
  default:
    return nullptr;
  }
}

llvm::APFloat FloatingLiteral::value() const {
  return {*Format, llvm::APInt(llvm::APFloat::getSizeInBits(*Format), Words)};
}

uint32_t StringLiteral::unit(uint64_t Index) const {
  uint32_t Unit = 0;
  for (unsigned Byte = 0; Index < length() && Byte < UnitSize; ++Byte)
    Unit |= uint32_t{Bytes.bytes_begin()[Index * UnitSize + Byte]} << 8 * Byte;
  return Unit;
}

const FunctionDecl *CallExpr::directCallee() const {
  const Expr *E = Callee->ignoreParensAndImplicit();
  // `(*f)()` and `(&f)()` still call f.
  while (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (Unary->Op != UnaryOp::Deref && Unary->Op != UnaryOp::AddrOf)
      break;
    E = Unary->Operand->ignoreParensAndImplicit();
  }
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  return Name ? dyn_cast<FunctionDecl>(Name->Declaration) : nullptr;
}

BuiltinID CallExpr::builtin() const {
  const FunctionDecl *Function = directCallee();
  return Function ? Function->Builtin : BuiltinID::None;
}

bool InitListExpr::isTransparent() const {
  if (Inits.size() != 1 || Ty->isRecord())
    return false;
  // A complex number may have its two parts in braces; an array's one element is not an array
  // of the same type.
  return !Ty->isArray() || (isa<StringLiteral>(Inits[0]->ignoreParens()) &&
                            Ty->as<ArrayType>()->Element->isInteger());
}
