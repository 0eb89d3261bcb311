// The value of each kind of expression; null for a void one.

#include "irgen/Constants.h"
#include "irgen/FunctionLowering.h"

#include "llvm/Support/SaveAndRestore.h"

namespace sysu::irgen {

static Constant *integer(llvm::Type *Ty, uint64_t Bits) {
  return llvm::ConstantInt::get(Ty->getContext(),
                                llvm::APInt(64, Bits).zextOrTrunc(Ty->getIntegerBitWidth()));
}

Value *FunctionLowering::value(const Expr &E) {
  switch (E.Kind) {
  case StmtKind::IntegerLiteral:
    return integer(Types.asValue(E.Ty), cast<IntegerLiteral>(E).Value);
  case StmtKind::CharacterLiteral:
    return integer(Types.asValue(E.Ty), cast<CharacterLiteral>(E).Value);
  case StmtKind::FloatingLiteral:
  case StmtKind::ImaginaryLiteral:
  case StmtKind::TypeTraitExpr:
  case StmtKind::AddrLabelExpr:
    return folded(E);
  case StmtKind::DeclRefExpr:
    return reference(cast<DeclRefExpr>(E));
  case StmtKind::ParenExpr:
  case StmtKind::GenericSelectionExpr:
  case StmtKind::ChooseExpr:
    return value(*E.ignoreParens());
  case StmtKind::ConstantExpr:
    return value(*cast<ConstantExpr>(E).Operand);
  case StmtKind::ExprWithCleanups:
    return value(*cast<ExprWithCleanups>(E).Operand);
  case StmtKind::UnaryOperator:
    return unary(cast<UnaryOperator>(E));
  case StmtKind::BinaryOperator:
    return binary(cast<BinaryOperator>(E));
  case StmtKind::CompoundAssignOperator:
    return compoundAssign(cast<CompoundAssignOperator>(E));
  case StmtKind::ConditionalOperator: {
    const auto &Choice = cast<ConditionalOperator>(E);
    return conditional(*Choice.Condition, *Choice.Then, *Choice.Else, E.Ty);
  }
  case StmtKind::BinaryConditionalOperator: {
    const auto &Choice = cast<BinaryConditionalOperator>(E);
    Value *Common = value(*Choice.Common);
    Evaluated[Choice.Opaque] = Common;
    return conditional(*Choice.Condition, *Choice.Then, *Choice.Else, E.Ty);
  }
  case StmtKind::OpaqueValueExpr:
    return Evaluated.lookup(&E);
  case StmtKind::ImplicitCastExpr:
  case StmtKind::CStyleCastExpr:
    return conversion(cast<CastExpr>(E));
  case StmtKind::CallExpr:
    return call(cast<CallExpr>(E));
  case StmtKind::UnaryExprOrTypeTraitExpr:
    return sizeOrAlignment(cast<UnaryExprOrTypeTraitExpr>(E));
  case StmtKind::OffsetOfExpr:
    return offsetOf(cast<OffsetOfExpr>(E));
  case StmtKind::StmtExpr:
    return statementValue(cast<StmtExpr>(E));
  case StmtKind::VAArgExpr:
    return vaArg(cast<VAArgExpr>(E));
  case StmtKind::AtomicExpr:
    return atomicOperation(cast<AtomicExpr>(E));
  case StmtKind::StringLiteral:
  case StmtKind::PredefinedExpr:
  case StmtKind::MemberExpr:
  case StmtKind::ArraySubscriptExpr:
  case StmtKind::CompoundLiteralExpr:
  case StmtKind::MaterializeTemporaryExpr:
    return read(E);
  case StmtKind::InitListExpr:
    if (ArrayRef<Expr *> Parts = cast<InitListExpr>(E).Inits;
        E.Ty->isComplex() && Parts.size() == 2) {
      Value *Real = value(*Parts[0]);
      return B.pair(Real, value(*Parts[1]));
    }
    [[fallthrough]];
  case StmtKind::ImplicitValueInitExpr:
  case StmtKind::DesignatedInitUpdateExpr:
  case StmtKind::NoInitExpr: {
    Place Object = temporary(withoutAtomic(E.Ty));
    initialise(Object, E);
    return load(Object);
  }
#define STMT(NAME) case StmtKind::NAME:
#define EXPR(NAME)
#include "asg/Nodes.def"
  break;
  }
  llvm_unreachable("a statement is not an expression");
}

void FunctionLowering::discard(const Expr &Outer) {
  const Expr &E = *Outer.ignoreParens();
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  if (Binary && Binary->Op == BinaryOp::Assign)
    assign(*Binary, /*IsUsed=*/false);
  else if (E.isObject())
    place(E);
  else
    value(E);
}

/// The value of \p E if it is known now, or null.
Value *FunctionLowering::folded(const Expr &E) {
  std::optional<asg::Value> Known = evaluate(Graph, E);
  return Known ? ConstantLowering(Unit, this).scalar(*Known, E.Ty) : nullptr;
}

/// The value of a function is its address.
Value *FunctionLowering::reference(const DeclRefExpr &E) {
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(E.Declaration))
    return integer(Types.asValue(E.Ty), Enumerator->Value);
  return E.Ty->isFunction() ? Unit.addressOf(*E.Declaration).Pointer : read(E);
}

Value *FunctionLowering::read(const Expr &Object) {
  Place P = place(Object);
  locate(Object.Loc);
  return load(P);
}

/// Whether \p Object is a named number that never changes, whose reads are worth folding.
static bool isNamedConstant(const Expr &Object) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Object);
  return Name && Object.Ty.isConst() && Object.Ty->isReal() && !isa<ParmVarDecl>(Name->Declaration);
}

Value *FunctionLowering::conversion(const CastExpr &E) {
  if (const auto *Written = dyn_cast<CStyleCastExpr>(&E))
    evaluateBounds(Written->Written);
  const Expr &Operand = *E.Operand;
  switch (E.Conversion) {
  case CastKind::LValueToRValue:
    if (Value *Known = isNamedConstant(Operand) ? namedConstant(E) : nullptr)
      return Known;
    return read(Operand);
  case CastKind::ToVoid:
    discard(Operand);
    return nullptr;
  case CastKind::ToUnion: {
    Place Union = temporary(E.Ty);
    fill({Union.At, Operand.Ty, {.AliasesAll = true}}, Operand, false);
    return Union.At.Pointer;
  }
  case CastKind::ArrayToPointerDecay:
    return place(Operand).At.Pointer;
  case CastKind::FunctionToPointerDecay:
  case CastKind::BuiltinFnToFnPtr:
    return value(Operand);
  case CastKind::IntegralToBoolean:
  case CastKind::PointerToBoolean:
  case CastKind::FloatingToBoolean:
    return truth(Operand);
  default:
    return convert(typed(Operand), E.Ty);
  }
}

/// Each constant is evaluated once, however often it is read.
Value *FunctionLowering::namedConstant(const CastExpr &Read) {
  auto [Entry, IsNew] =
      Unit.NamedConstants.try_emplace(cast<DeclRefExpr>(Read.Operand)->Declaration);
  if (IsNew)
    Entry->second = dyn_cast_if_present<llvm::ConstantData>(folded(Read));
  return Entry->second;
}

Value *FunctionLowering::unary(const UnaryOperator &E) {
  const Expr &Operand = *E.Operand;
  switch (E.Op) {
  case UnaryOp::PostInc:
  case UnaryOp::PostDec:
  case UnaryOp::PreInc:
  case UnaryOp::PreDec:
    return increment(E);
  case UnaryOp::AddrOf:
    return place(Operand).At.Pointer;
  case UnaryOp::Deref:
    return E.Ty->isFunction() ? value(Operand) : read(E);
  case UnaryOp::Plus:
  case UnaryOp::Extension:
    return value(Operand);
  case UnaryOp::Minus:
    return negate(typed(Operand));
  case UnaryOp::Not:
    return E.Ty->isComplex() ? conjugate(typed(Operand)) : B.CreateNot(value(Operand));
  case UnaryOp::LNot:
    return B.CreateZExt(truth(E), Types.asValue(E.Ty));
  case UnaryOp::Real:
  case UnaryOp::Imag: {
    Value *V = value(Operand);
    if (withoutAtomic(Operand.Ty)->isComplex())
      return B.part(V, E.Op == UnaryOp::Imag);
    return E.Op == UnaryOp::Real ? V : Constant::getNullValue(V->getType());
  }
  }
  llvm_unreachable("unknown unary operator");
}

Value *FunctionLowering::binary(const BinaryOperator &E) {
  if (E.Op == BinaryOp::Assign)
    return assign(E, /*IsUsed=*/true);
  if (E.Op == BinaryOp::Comma) {
    discard(*E.Left);
    return value(*E.Right);
  }
  if (isComparison(E.Op) || isLogical(E.Op))
    return B.CreateZExt(truth(E), Types.asValue(E.Ty));
  if (hasExcessPrecision(E.Ty))
    return B.CreateFPTrunc(inExcessPrecision(E), Types.asValue(E.Ty));

  // SysY's hashes wrap, and then take a remainder to stay inside the array.
  llvm::SaveAndRestore Outside(InSubscript, InSubscript && E.Op != BinaryOp::Rem);
  TypedValue Left = typed(*E.Left), Right = typed(*E.Right);
  locate(E.Loc);
  return arithmetic(E.Op, Left, Right);
}

Value *FunctionLowering::assign(const BinaryOperator &E, bool IsUsed) {
  if (!isAggregate(E.Ty)) {
    Value *V = value(*E.Right);
    Place Target = place(*E.Left);
    locate(E.Loc);
    return store(V, Target);
  }
  Place Target = place(*E.Left);
  Value *V = value(*E.Right);
  locate(E.Loc);
  // The result must not change if either side does.
  if (IsUsed)
    V = copyOf(V, E.Ty);
  return store(V, Target);
}

Value *FunctionLowering::compoundAssign(const CompoundAssignOperator &E) {
  Modifier How{E.Op, {}, withoutAtomic(E.LeftType), withoutAtomic(E.ResultType)};
  if (hasExcessPrecision(How.ResultType)) {
    How.LeftType = How.ResultType = Graph.builtin(BuiltinKind::Float);
    How.Right = {inExcessPrecision(*E.Right), How.ResultType};
  } else {
    How.Right = {value(*E.Right), withoutAtomic(E.Right->Ty)};
  }
  Place Target = place(*E.Left);
  locate(E.Loc);
  return modify(Target, How).New;
}

/// `++x` is `x += 1`.
Value *FunctionLowering::increment(const UnaryOperator &E) {
  Place Target = place(*E.Operand);
  locate(E.Loc);
  QualType T = withoutAtomic(Target.Ty);
  if (T->isInteger() && Graph.sizeOf(T) < Graph.sizeOf(Graph.intType()))
    T = Graph.intType();
  QualType StepType = T->isPointer() ? Graph.intType() : T;
  TypedValue One{convert({B.getInt32(1), Graph.intType()}, StepType), StepType};
  Modification Done =
      modify(Target, {isIncrement(E.Op) ? BinaryOp::Add : BinaryOp::Sub, One, T, T});
  return isPostfix(E.Op) ? Done.Old : Done.New;
}

FunctionLowering::Modification FunctionLowering::modify(const Place &P, const Modifier &How) {
  if (P.Ty->isAtomic())
    return modifyAtomically(P, How);
  Value *Old = load(P);
  return {Old, store(modified({Old, P.Ty}, How), P)};
}

Value *FunctionLowering::modified(TypedValue Old, const Modifier &How) {
  TypedValue Left{convert(Old, How.LeftType), How.LeftType};
  return convert({arithmetic(How.Op, Left, How.Right), How.ResultType}, Old.Ty);
}

Value *FunctionLowering::sizeOrAlignment(const UnaryExprOrTypeTraitExpr &E) {
  QualType T = E.Operand ? E.Operand->Ty : E.OperandType;
  if (E.Which != Trait::SizeOf || !T->isVariableArray())
    return folded(E);
  if (E.Operand)
    discard(*E.Operand);
  else
    evaluateBounds(T);
  return sizeOf(T);
}

Value *FunctionLowering::offsetOf(const OffsetOfExpr &E) {
  Value *Offset = B.getInt64(0);
  QualType T = E.Base;
  for (const OffsetOfStep &Step : E.Path) {
    T = Step.Field ? Step.Field->Ty : Graph.elementOf(T);
    Offset = B.CreateAdd(
        Offset, Step.Field ? B.getInt64(Step.Field->BitOffset / 8)
                           : B.CreateMul(asIndex(typed(*Step.Index)), B.getInt64(Graph.sizeOf(T))));
  }
  return Offset;
}

} // namespace sysu::irgen
