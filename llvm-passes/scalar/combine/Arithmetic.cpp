// The rules of sysu-combine for integer add, sub and mul.

#include "scalar/combine/Combiner.h"

#include "llvm/Analysis/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

/// (x op a) op b  =>  x op (a op b)
Value *sysu::mergeConstants(BinaryOperator &I, Combiner &B) {
  auto *Inner = dyn_cast<BinaryOperator>(I.getOperand(0));
  const APInt *C1, *C2;
  bool IsAdd = I.getOpcode() == Instruction::Add;
  if (!Inner || !match(I.getOperand(1), m_APInt(C2)) || !match(Inner->getOperand(1), m_APInt(C1)))
    return nullptr;
  bool Disjoint = match(Inner, m_DisjointOr(m_Value(), m_Value()));
  if (Inner->getOpcode() != I.getOpcode() && !(IsAdd && Disjoint))
    return nullptr;
  Value *X = Inner->getOperand(0);
  Value *Merged = B.CreateBinOp(I.getOpcode(), Inner->getOperand(1), I.getOperand(1));
  if (I.isBitwiseLogicOp())
    return B.CreateBinOp(I.getOpcode(), X, Merged);

  bool Overflows = false;
  (void)(IsAdd ? C1->sadd_ov(*C2, Overflows) : C1->smul_ov(*C2, Overflows));
  bool NUW = I.hasNoUnsignedWrap() && (Disjoint || Inner->hasNoUnsignedWrap());
  bool NSW = I.hasNoSignedWrap() && (Disjoint || Inner->hasNoSignedWrap()) && !Overflows;
  return IsAdd ? B.CreateAdd(X, Merged, "", NUW, NSW) : B.CreateMul(X, Merged, "", NUW, NSW);
}

/// Arithmetic on one bit is logic.
static Value *arithmeticOnBits(BinaryOperator &I, Combiner &B) {
  if (!I.getType()->isIntOrIntVectorTy(1))
    return nullptr;
  return B.CreateBinOp(I.getOpcode() == Instruction::Mul ? Instruction::And : Instruction::Xor,
                       I.getOperand(0), I.getOperand(1));
}

/// \p V as a value times a constant, which is 1 if \p V must stay for another user.
static std::pair<Value *, APInt> asMultiple(Value *V) {
  unsigned Bits = V->getType()->getScalarSizeInBits();
  Value *X;
  const APInt *C;
  if (match(V, m_OneUse(m_Mul(m_Value(X), m_APInt(C)))))
    return {X, *C};
  if (match(V, m_OneUse(m_Shl(m_Value(X), m_APInt(C)))) && C->ult(Bits))
    return {X, APInt::getOneBitSet(Bits, C->getZExtValue())};
  return {V, APInt(Bits, 1)};
}

/// x*a + x*b  =>  x * (a + b), and likewise for sub.
static Value *factorOut(BinaryOperator &I, Combiner &B) {
  Value *L = I.getOperand(0), *R = I.getOperand(1);
  auto [X, A] = asMultiple(L);
  auto [Y, C] = asMultiple(R);
  if (X == Y && L != R)
    return B.CreateMul(X, B.constant(X, I.getOpcode() == Instruction::Add ? A + C : A - C));

  Value *P, *Q, *Other;
  if (!match(L, m_OneUse(m_Mul(m_Value(P), m_Value(Q)))) || !R->hasOneUse())
    return nullptr;
  for (auto [Common, Rest] : {std::pair(P, Q), std::pair(Q, P)})
    // A constant factor is a stride, and scalar evolution needs the flags on its products.
    if (!isa<Constant>(Common) && !I.hasNoSignedWrap() &&
        match(R, m_c_Mul(m_Specific(Common), m_Value(Other))))
      return B.CreateMul(Common, B.CreateBinOp(I.getOpcode(), Rest, Other));
  return nullptr;
}

static Value *inferNoWrap(BinaryOperator &I, Combiner &B) {
  using OBO = OverflowingBinaryOperator;
  // Little follows from a sum's bits that its flag does not say already.
  if (I.hasNoSignedWrap() && (I.hasNoUnsignedWrap() || !isa<Constant>(I.getOperand(1))))
    return nullptr;
  KnownBits L = B.known(I.getOperand(0));
  if (L.isUnknown() || L.hasConflict())
    return nullptr;
  auto CannotWrap = [&](bool Signed) {
    return ConstantRange::makeGuaranteedNoWrapRegion(
               I.getOpcode(), B.range(I.getOperand(1), Signed),
               Signed ? OBO::NoSignedWrap : OBO::NoUnsignedWrap)
        .contains(ConstantRange::fromKnownBits(L, Signed));
  };
  bool NewNSW = !I.hasNoSignedWrap() && CannotWrap(true);
  bool NewNUW = !I.hasNoUnsignedWrap() && CannotWrap(false);
  if (NewNSW)
    I.setHasNoSignedWrap();
  if (NewNUW)
    I.setHasNoUnsignedWrap();
  return NewNSW || NewNUW ? &I : nullptr;
}

static Value *addIdentities(BinaryOperator &I, Combiner &B) {
  Value *X, *Y, *Z;
  const APInt *C1, *C2;
  if (I.getOperand(0) == I.getOperand(1))
    return B.CreateShl(I.getOperand(0), 1, "", I.hasNoUnsignedWrap(), I.hasNoSignedWrap());
  if (match(&I, m_NSWAdd(m_Value(X), m_NSWNeg(m_Value(Y)))) ||
      match(&I, m_NSWAdd(m_NSWNeg(m_Value(Y)), m_Value(X))))
    return B.CreateNSWSub(X, Y);
  if (match(&I, m_c_Add(m_Value(X), m_Neg(m_Value(Y)))))
    return B.CreateSub(X, Y);
  if (match(&I, m_Add(m_Sub(m_APInt(C1), m_Value(X)), m_APInt(C2))))
    return B.CreateSub(B.constant(X, *C1 + *C2), X);
  if (match(&I, m_Add(m_Not(m_Value(X)), m_APInt(C1))))
    return B.CreateSub(B.constant(X, *C1 - 1), X);
  if (match(&I, m_c_Add(m_Sub(m_Value(X), m_Value(Y)), m_Sub(m_Deferred(Y), m_Value(Z)))))
    return B.CreateSub(X, Z);
  // x/y*y + x%y
  if (match(&I, m_c_Add(m_SRem(m_Value(X), m_Value(Y)),
                        m_c_Mul(m_SDiv(m_Deferred(X), m_Deferred(Y)), m_Deferred(Y)))))
    return X;
  // Constants on both sides of an extension meet outside it.
  if (match(&I, m_Add(m_OneUse(m_ZExt(m_NUWAdd(m_Value(X), m_APInt(C1)))), m_APInt(C2))))
    return B.CreateAdd(B.CreateZExt(X, I.getType()),
                       B.constant(&I, C1->zext(C2->getBitWidth()) + *C2));
  return nullptr;
}

Value *sysu::combineAdd(BinaryOperator &I, Combiner &B) {
  return B.firstOf(I, arithmeticOnBits, mergeConstants, addIdentities, factorOut, inferNoWrap);
}

static Value *subtractConstants(BinaryOperator &I, Combiner &B) {
  Value *X = I.getOperand(0), *R = I.getOperand(1), *Y;
  const APInt *C1, *C2;
  if (match(R, m_APInt(C1)))
    return B.CreateAdd(X, B.constant(X, -*C1), "", /*HasNUW=*/false,
                       I.hasNoSignedWrap() && !C1->isMinSignedValue());
  if (!match(X, m_APInt(C1)))
    return nullptr;
  if (C1->isAllOnes())
    return B.CreateNot(R);
  if (match(R, m_Add(m_Value(Y), m_APInt(C2))))
    return B.CreateSub(B.constant(Y, *C1 - *C2), Y);
  if (match(R, m_Sub(m_APInt(C2), m_Value(Y))))
    return B.CreateAdd(Y, B.constant(Y, *C1 - *C2));
  if (match(R, m_Not(m_Value(Y))))
    return B.CreateAdd(Y, B.constant(Y, *C1 + 1));
  return nullptr;
}

static Value *negate(BinaryOperator &I, Combiner &B) {
  Value *R = I.getOperand(1), *X, *Y;
  const APInt *C;
  if (!match(I.getOperand(0), m_Zero()))
    return nullptr;
  if (match(R, m_OneUse(m_Sub(m_Value(X), m_Value(Y)))))
    return B.CreateSub(Y, X, "", /*HasNUW=*/false,
                       I.hasNoSignedWrap() && match(R, m_NSWSub(m_Value(), m_Value())));
  if (match(R, m_OneUse(m_Mul(m_Value(X), m_APInt(C)))))
    return B.CreateMul(X, B.constant(X, -*C));
  if (match(R, m_ZExtOrSExt(m_Value(X))) && X->getType()->isIntOrIntVectorTy(1))
    return B.CreateIntCast(X, I.getType(), /*isSigned=*/isa<ZExtInst>(R));
  return nullptr;
}

static Value *cancelTerms(BinaryOperator &I, Combiner &B) {
  Value *L = I.getOperand(0), *R = I.getOperand(1), *X, *Y, *Z;
  const APInt *C;
  if (match(R, m_Neg(m_Value(Y))))
    return B.CreateAdd(L, Y, "", /*HasNUW=*/false,
                       I.hasNoSignedWrap() && match(R, m_NSWNeg(m_Value())));
  if (match(R, m_c_Add(m_Specific(L), m_Value(Y))) || match(L, m_Sub(m_Specific(R), m_Value(Y))))
    return B.CreateNeg(Y);
  if (match(L, m_Add(m_Value(X), m_Value(Y))))
    for (auto [Common, Rest] : {std::pair(X, Y), std::pair(Y, X)})
      if (match(R, m_c_Add(m_Specific(Common), m_Value(Z))))
        return B.CreateSub(Rest, Z);
  if (match(L, m_Sub(m_Value(X), m_Value(Y)))) {
    if (match(R, m_Sub(m_Value(Z), m_Specific(Y))))
      return B.CreateSub(X, Z);
    if (match(R, m_Sub(m_Specific(X), m_Value(Z))))
      return B.CreateSub(Z, Y);
  }
  if (match(L, m_Not(m_Value(X))) && match(R, m_Not(m_Value(Y))))
    return B.CreateSub(Y, X);
  if (match(R, m_And(m_Specific(L), m_APInt(C))))
    return B.CreateAnd(L, ~*C);
  return nullptr;
}

/// x - x/y*y  =>  x % y
static Value *recogniseRemainder(BinaryOperator &I, Combiner &B) {
  Value *X = I.getOperand(0), *R = I.getOperand(1), *Y;
  if (!R->hasOneUse())
    return nullptr;
  if (match(R, m_c_Mul(m_OneUse(m_SDiv(m_Specific(X), m_Value(Y))), m_Deferred(Y))))
    return B.CreateSRem(X, Y);
  if (match(R, m_c_Mul(m_OneUse(m_UDiv(m_Specific(X), m_Value(Y))), m_Deferred(Y))))
    return B.CreateURem(X, Y);
  return nullptr;
}

/// &p[i] - &p[j] is a difference of offsets.
static Value *subtractPointers(BinaryOperator &I, Combiner &B) {
  Value *P, *Q;
  if (!match(&I, m_Sub(m_PtrToInt(m_Value(P)), m_PtrToInt(m_Value(Q)))) ||
      B.layout().getIndexType(P->getType()) != I.getType() || I.getType()->isVectorTy())
    return nullptr;
  auto *L = dyn_cast<GEPOperator>(P), *R = dyn_cast<GEPOperator>(Q);
  auto Offset = [&](GEPOperator *Address) { return emitGEPOffset(&B, B.layout(), Address); };
  if (L && L->getPointerOperand() == Q)
    return Offset(L);
  if (R && R->getPointerOperand() == P)
    return B.CreateNeg(Offset(R));
  if (!L || !R || L->getPointerOperand() != R->getPointerOperand())
    return nullptr;
  Value *First = Offset(L);
  return B.CreateSub(First, Offset(R));
}

Value *sysu::combineSub(BinaryOperator &I, Combiner &B) {
  return B.firstOf(I, arithmeticOnBits, subtractConstants, negate, cancelTerms, recogniseRemainder,
                   subtractPointers, factorOut, recogniseBitIdiom, inferNoWrap);
}

static Value *multiplyByConstant(BinaryOperator &I, Combiner &B) {
  Value *L = I.getOperand(0), *X;
  const APInt *C, *Inner;
  if (!match(I.getOperand(1), m_APInt(C)))
    return nullptr;
  if (C->isAllOnes())
    return B.CreateNeg(L, "", I.hasNoSignedWrap());
  if (C->isPowerOf2())
    return B.CreateShl(L, C->logBase2(), "", I.hasNoUnsignedWrap(),
                       I.hasNoSignedWrap() && !C->isNegative());
  if (match(L, m_Shl(m_Value(X), m_APInt(Inner))) && Inner->ult(C->getBitWidth())) {
    bool Overflows = false;
    APInt Product = C->sshl_ov(*Inner, Overflows);
    bool NSW = I.hasNoSignedWrap() && match(L, m_NSWShl(m_Value(), m_Value())) && !Overflows;
    return B.CreateMul(X, B.constant(X, Product), "", /*HasNUW=*/false, NSW);
  }
  if (match(L, m_Neg(m_Value(X))))
    return B.CreateMul(X, B.constant(X, -*C));
  return nullptr;
}

static Value *mulIdentities(BinaryOperator &I, Combiner &B) {
  Value *X, *Y;
  if (match(&I, m_Mul(m_Neg(m_Value(X)), m_Neg(m_Value(Y)))))
    return B.CreateMul(X, Y);
  if (match(&I, m_c_Mul(m_Value(X), m_Shl(m_One(), m_Value(Y)))))
    return B.CreateShl(X, Y);
  if (match(&I, m_c_Mul(m_ZExt(m_Value(Y)), m_Value(X))) && Y->getType()->isIntOrIntVectorTy(1))
    return B.CreateSelect(Y, X, Constant::getNullValue(I.getType()));
  return nullptr;
}

Value *sysu::combineMul(BinaryOperator &I, Combiner &B) {
  return B.firstOf(I, arithmeticOnBits, mergeConstants, multiplyByConstant, mulIdentities,
                   inferNoWrap);
}
