// The rules of sysu-combine for and, or and xor.

#include "scalar/combine/Combiner.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

/// Whether the complement of \p V costs no more than \p V.
static bool isFreeToInvert(Value *V) {
  return match(V, m_CombineOr(m_Not(m_Value()), m_OneUse(m_Cmp())));
}

static Value *invert(Value *V, Combiner &B) {
  Value *X;
  if (match(V, m_Not(m_Value(X))))
    return X;
  auto *Compare = cast<CmpInst>(V);
  auto *Inverse = cast<CmpInst>(Compare->clone());
  Inverse->setPredicate(Compare->getInversePredicate());
  return B.Insert(Inverse);
}

static Value *pushNotInward(BinaryOperator &I, Combiner &B) {
  Value *Inner, *X, *Y;
  const APInt *C;
  if (!match(&I, m_Not(m_OneUse(m_Value(Inner)))))
    return nullptr;
  if (isa<CmpInst>(Inner))
    return invert(Inner, B);
  if (match(Inner, m_Add(m_Value(X), m_APInt(C))))
    return B.CreateSub(B.constant(X, ~*C), X);
  if (match(Inner, m_Sub(m_APInt(C), m_Value(X))))
    return B.CreateAdd(X, B.constant(X, ~*C));

  // De Morgan's laws.
  bool IsAnd = match(
      Inner, m_CombineOr(m_And(m_Value(X), m_Value(Y)), m_LogicalAnd(m_Value(X), m_Value(Y))));
  if (!IsAnd &&
      !match(Inner, m_CombineOr(m_Or(m_Value(X), m_Value(Y)), m_LogicalOr(m_Value(X), m_Value(Y)))))
    return nullptr;
  if (!isFreeToInvert(X) || !isFreeToInvert(Y))
    return nullptr;
  X = invert(X, B);
  Y = invert(Y, B);
  auto Dual = IsAnd ? Instruction::Or : Instruction::And;
  return isa<SelectInst>(Inner) ? B.CreateLogicalOp(Dual, X, Y) : B.CreateBinOp(Dual, X, Y);
}

static Value *logicIdentities(BinaryOperator &I, Combiner &B) {
  Value *X, *Y;
  const APInt *C1, *C2;
  auto NotX = m_OneUse(m_Not(m_Value(X))), NotY = m_OneUse(m_Not(m_Value(Y)));
  auto Either = m_Or(m_Value(X), m_Value(Y));
  auto Both = m_c_And(m_Deferred(X), m_Deferred(Y));
  if (match(&I, m_And(NotX, NotY)))
    return B.CreateNot(B.CreateOr(X, Y));
  if (match(&I, m_Or(NotX, NotY)))
    return B.CreateNot(B.CreateAnd(X, Y));
  if (match(&I, m_Xor(NotX, NotY)) || match(&I, m_c_And(Either, m_Not(Both))) ||
      match(&I, m_c_Xor(Either, Both)) ||
      match(&I, m_c_Or(m_c_And(m_Value(X), m_Not(m_Value(Y))),
                       m_c_And(m_Not(m_Deferred(X)), m_Deferred(Y)))))
    return B.CreateXor(X, Y);
  if (match(&I, m_c_BitwiseLogic(m_Xor(m_Value(X), m_Value(Y)), Both)) &&
      I.getOpcode() != Instruction::And)
    return B.CreateOr(X, Y);
  if (match(&I, m_c_And(m_Value(X), m_OneUse(m_c_Or(m_Not(m_Deferred(X)), m_Value(Y))))))
    return B.CreateAnd(X, Y);
  if (match(&I, m_c_Or(m_Value(X), m_OneUse(m_c_And(m_Not(m_Deferred(X)), m_Value(Y))))))
    return B.CreateOr(X, Y);
  // Masking comes first and setting last, so that a run of bit-field updates folds into one.
  if (match(&I, m_And(m_OneUse(m_Or(m_Value(X), m_APInt(C1))), m_APInt(C2))))
    return B.CreateOr(B.CreateAnd(X, *C2 & ~*C1), *C1 & *C2);
  if (match(&I, m_c_And(m_OneUse(m_SExt(m_Value(Y))), m_Value(X))) &&
      Y->getType()->isIntOrIntVectorTy(1))
    return B.CreateSelect(Y, X, Constant::getNullValue(I.getType()));
  return nullptr;
}

/// (x >> k) op (y >> k)  =>  (x op y) >> k, and likewise for masks.
static Value *factorOut(BinaryOperator &I, Combiner &B) {
  auto *L = dyn_cast<BinaryOperator>(I.getOperand(0));
  auto *R = dyn_cast<BinaryOperator>(I.getOperand(1));
  if (!L || !R || L->getOpcode() != R->getOpcode() || !L->hasOneUse() || !R->hasOneUse())
    return nullptr;
  bool Commutes = L->getOpcode() == Instruction::And ||
                  (L->getOpcode() == Instruction::Or && I.getOpcode() == Instruction::And);
  if (!Commutes && !L->isShift())
    return nullptr;
  for (unsigned Left : {1, 0})
    for (unsigned Right : {1, 0})
      if (L->getOperand(Left) == R->getOperand(Right) && (Commutes || (Left && Right)))
        return B.CreateBinOp(
            L->getOpcode(),
            B.CreateBinOp(I.getOpcode(), L->getOperand(1 - Left), R->getOperand(1 - Right)),
            L->getOperand(Left));
  return nullptr;
}

/// ext(x) op ext(y)  =>  ext(x op y)
static Value *doBeforeExtending(BinaryOperator &I, Combiner &B) {
  Value *X, *Y;
  const APInt *C;
  if (!match(I.getOperand(0), m_OneUse(m_ZExtOrSExt(m_Value(X)))) ||
      !B.isWorthRetyping(I.getType(), X->getType()))
    return nullptr;
  auto Extension = cast<CastInst>(I.getOperand(0))->getOpcode();
  unsigned Bits = X->getType()->getIntegerBitWidth();
  if (Extension == Instruction::ZExt && match(I.getOperand(1), m_APInt(C)) &&
      (C->isIntN(Bits) || I.getOpcode() == Instruction::And))
    Y = B.getInt(C->trunc(Bits));
  else if (!match(I.getOperand(1), m_ZExtOrSExt(m_Value(Y))) || Y->getType() != X->getType() ||
           cast<CastInst>(I.getOperand(1))->getOpcode() != Extension)
    return nullptr;
  return B.CreateCast(Extension, B.CreateBinOp(I.getOpcode(), X, Y), I.getType());
}

/// An or of separate bits is also a sum, which scalar evolution and addressing modes can use.
static Value *inferDisjoint(BinaryOperator &I, Combiner &B) {
  auto *Or = dyn_cast<PossiblyDisjointInst>(&I);
  if (!Or || Or->isDisjoint() || I.getType()->isIntOrIntVectorTy(1) ||
      !KnownBits::haveNoCommonBitsSet(B.known(I.getOperand(0)), B.known(I.getOperand(1))))
    return nullptr;
  Or->setIsDisjoint(true);
  return &I;
}

Value *sysu::combineLogic(BinaryOperator &I, Combiner &B) {
  return B.firstOf(I, mergeConstants, mergeCompares, dropUndemandedBits, pushNotInward,
                   logicIdentities, recogniseBitIdiom, factorOut, doBeforeExtending, inferDisjoint);
}
