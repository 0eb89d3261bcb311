// The rules of sysu-combine for select. A select hides poison in the arm that it does not take, so
// a rule may not turn it into an operation on both arms without proof.

#include "scalar/combine/Combiner.h"

#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

static bool isLogical(SelectInst &I) { return match(&I, m_LogicalOp()); }

static Value *selectOfBooleans(SelectInst &I, Combiner &B) {
  Value *Cond = I.getCondition(), *T = I.getTrueValue(), *F = I.getFalseValue();
  if (I.getType() != Cond->getType())
    return nullptr;
  auto IsSafe = [&](Value *Arm) {
    return impliesPoison(Arm, Cond) || isGuaranteedNotToBePoison(Arm);
  };
  if (match(F, m_Zero()))
    return IsSafe(T) ? B.CreateAnd(Cond, T) : nullptr;
  if (match(T, m_One()))
    return IsSafe(F) ? B.CreateOr(Cond, F) : nullptr;
  if (match(T, m_Zero()))
    return B.CreateLogicalAnd(B.CreateNot(Cond), F);
  if (match(F, m_One()))
    return B.CreateLogicalOr(B.CreateNot(Cond), T);
  if (T == Cond)
    return B.CreateLogicalOr(Cond, F);
  return F == Cond ? B.CreateLogicalAnd(Cond, T) : nullptr;
}

static Value *selectOnNot(SelectInst &I, Combiner &B) {
  Value *Cond;
  if (!match(I.getCondition(), m_Not(m_Value(Cond))) || isLogical(I))
    return nullptr;
  I.swapValues();
  I.swapProfMetadata();
  return B.setOperand(I, 0, Cond);
}

static Value *selectZeroOrOne(SelectInst &I, Combiner &B) {
  Value *Cond = I.getCondition();
  const APInt *T, *F;
  if (!match(&I, m_Select(m_Value(), m_APInt(T), m_APInt(F))) ||
      Cond->getType()->isVectorTy() != I.getType()->isVectorTy())
    return nullptr;
  const APInt &Other = T->isZero() ? *F : *T;
  if (!(T->isZero() || F->isZero()) || !(Other.isOne() || Other.isAllOnes()))
    return nullptr;
  return B.CreateIntCast(T->isZero() ? B.CreateNot(Cond) : Cond, I.getType(), !Other.isOne());
}

/// The vectorisers and scalar evolution know min, max and abs as intrinsics.
static Value *recogniseMinMax(SelectInst &I, Combiner &B) {
  Value *L, *R;
  if (!I.getType()->isIntOrIntVectorTy() || I.getType()->isIntOrIntVectorTy(1))
    return nullptr;
  SelectPatternFlavor Flavor = matchSelectPattern(&I, L, R).Flavor;
  if (Flavor == SPF_UNKNOWN)
    return nullptr;
  if (SelectPatternResult::isMinOrMax(Flavor)) {
    // An arm that was not compared might be poison only when it is not taken.
    auto IsSafe = [&](Value *Arm) {
      return impliesPoison(Arm, I.getCondition()) || isGuaranteedNotToBePoison(Arm);
    };
    return IsSafe(L) && IsSafe(R) ? B.CreateBinaryIntrinsic(getMinMaxIntrinsic(Flavor), L, R)
                                  : nullptr;
  }
  if (!impliesPoison(L, I.getCondition()))
    return nullptr;
  bool MinIsPoison = Flavor == SPF_ABS && match(R, m_NSWNeg(m_Specific(L)));
  Value *Abs = B.CreateBinaryIntrinsic(Intrinsic::abs, L, B.getInt1(MinIsPoison));
  return Flavor == SPF_ABS ? Abs : B.CreateNeg(Abs);
}

static Value *mergeNestedSelects(SelectInst &I, Combiner &B) {
  Value *Cond = I.getCondition(), *Inner, *X;
  for (unsigned Arm : {1, 2})
    if (auto *Nested = dyn_cast<SelectInst>(I.getOperand(Arm));
        Nested && Nested->getCondition() == Cond)
      return B.setOperand(I, Arm, Nested->getOperand(Arm));
  Value *T = I.getTrueValue(), *F = I.getFalseValue();
  if (I.getType()->isIntOrIntVectorTy(1) || I.getType()->isVectorTy())
    return nullptr;
  if (match(T, m_OneUse(m_Select(m_Value(Inner), m_Value(X), m_Specific(F)))))
    return B.CreateSelect(B.CreateLogicalAnd(Cond, Inner), X, F);
  if (match(F, m_OneUse(m_Select(m_Value(Inner), m_Specific(T), m_Value(X)))))
    return B.CreateSelect(B.CreateLogicalOr(Cond, Inner), T, X);
  return nullptr;
}

/// c ? x op y : x op z  =>  x op (c ? y : z), and likewise for casts and addresses.
static Value *factorOutOperation(SelectInst &I, Combiner &B) {
  auto *T = dyn_cast<Instruction>(I.getTrueValue()), *F = dyn_cast<Instruction>(I.getFalseValue());
  if (!T || !F || I.getCondition()->getType()->isVectorTy())
    return nullptr;
  std::optional<unsigned> Index = soleDifference(*T, *F);
  if (!Index)
    return nullptr;
  Instruction *Merged = T->clone();
  Merged->andIRFlags(F);
  Merged->setOperand(*Index, B.CreateSelect(I.getCondition(), T->getOperand(*Index),
                                            F->getOperand(*Index), "", &I));
  return B.Insert(Merged);
}

/// c ? x + y : x  =>  x + (c ? y : 0), which makes a conditional sum a plain reduction.
static Value *selectIdentity(SelectInst &I, Combiner &B) {
  for (unsigned Arm : {1, 2}) {
    auto *Op = dyn_cast<BinaryOperator>(I.getOperand(Arm));
    Value *X = I.getOperand(3 - Arm);
    if (!Op || !Op->hasOneUse() || isa<Constant>(X) || I.getType()->isIntOrIntVectorTy(1) ||
        !(Op->isBitwiseLogicOp() || isa<AddOperator, SubOperator>(Op)))
      continue;
    unsigned Index = Op->getOperand(0) == X;
    if (Op->getOperand(1 - Index) != X || (Index == 0 && !Op->isCommutative()))
      continue;
    // Choosing between two other constants would take an instruction more.
    Value *Y = Op->getOperand(Index);
    if (isa<Constant>(Y) && !match(Y, m_CombineOr(m_One(), m_AllOnes())))
      continue;
    Value *Identity = ConstantExpr::getBinOpIdentity(Op->getOpcode(), I.getType(), true);
    Instruction *Merged = Op->clone();
    Merged->setOperand(Index, B.CreateSelect(I.getCondition(), Arm == 1 ? Y : Identity,
                                             Arm == 1 ? Identity : Y, "", &I));
    return B.Insert(Merged);
  }
  return nullptr;
}

Value *sysu::combineSelect(SelectInst &I, Combiner &B) {
  return B.firstOf(I, mergeCompares, selectOfBooleans, selectOnNot, selectZeroOrOne,
                   recogniseMinMax, mergeNestedSelects, factorOutOperation, selectIdentity);
}

/// (c ? 3 : 5) + 1  =>  c ? 4 : 6
Value *sysu::foldIntoSelect(Instruction &I, Combiner &B) {
  for (Use &U : I.operands()) {
    auto *Choice = dyn_cast<SelectInst>(U.get());
    if (!Choice || Choice->getType()->isVectorTy() || I.getType()->isVectorTy() ||
        Choice->getType()->isIntegerTy(1) || !(Choice->hasOneUse() || isa<CmpInst>(I)))
      continue;
    Value *Arms[] = {foldWith(U, Choice->getTrueValue(), B),
                     foldWith(U, Choice->getFalseValue(), B)};
    if (!Arms[0] && !Arms[1])
      continue;
    for (unsigned Arm : {0, 1}) {
      if (Arms[Arm])
        continue;
      if (!isa<ICmpInst>(I) || !Choice->hasOneUse())
        return nullptr;
      Instruction *Copy = I.clone();
      Copy->setOperand(U.getOperandNo(), Choice->getOperand(Arm + 1));
      Arms[Arm] = B.Insert(Copy);
    }
    return B.CreateSelect(Choice->getCondition(), Arms[0], Arms[1], "", Choice);
  }
  return nullptr;
}
