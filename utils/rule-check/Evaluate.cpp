// Runs a function on integers, following the language reference's rules for poison and undefined
// behaviour. It shares nothing with the passes, LLVM's constant folder included.

#include "RuleCheck.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace sysu;

[[noreturn]] static void unsupported(const Instruction &I) {
  reportFatalUsageError(Twine("cannot evaluate '") + I.getOpcodeName() + "' in " +
                        I.getFunction()->getName());
}

/// Add, sub, mul or shl, done in a width where it cannot wrap.
static APInt exactly(unsigned Opcode, const APInt &L, const APInt &R) {
  return Opcode == Instruction::Add   ? L + R
         : Opcode == Instruction::Sub ? L - R
         : Opcode == Instruction::Mul ? L * R
                                      : L.shl(R);
}

static Number wrapping(const Instruction &I, const APInt &L, const APInt &R) {
  unsigned Bits = L.getBitWidth(), Wide = 2 * Bits + 1;
  APInt Unsigned = exactly(I.getOpcode(), L.zext(Wide), R.zext(Wide));
  APInt Signed = exactly(I.getOpcode(), L.sext(Wide), I.isShift() ? R.zext(Wide) : R.sext(Wide));
  if ((I.hasNoUnsignedWrap() && !Unsigned.isIntN(Bits)) ||
      (I.hasNoSignedWrap() && !Signed.isSignedIntN(Bits)))
    return std::nullopt;
  return Unsigned.trunc(Bits);
}

static Number unless(bool Poison, const APInt &V) { return Poison ? std::nullopt : Number(V); }

static Number binary(const Instruction &I, const APInt &L, const APInt &R) {
  if (I.isShift() && R.uge(L.getBitWidth()))
    return std::nullopt;
  switch (I.getOpcode()) {
  case Instruction::And:
    return L & R;
  case Instruction::Or:
    return unless(cast<PossiblyDisjointInst>(I).isDisjoint() && L.intersects(R), L | R);
  case Instruction::Xor:
    return L ^ R;
  case Instruction::LShr:
    return unless(I.isExact() && R.ugt(L.countr_zero()), L.lshr(R));
  case Instruction::AShr:
    return unless(I.isExact() && R.ugt(L.countr_zero()), L.ashr(R));
  case Instruction::UDiv:
    return unless(I.isExact() && L.urem(R) != 0, L.udiv(R));
  case Instruction::SDiv:
    return unless(I.isExact() && L.srem(R) != 0, L.sdiv(R));
  case Instruction::URem:
    return L.urem(R);
  case Instruction::SRem:
    return L.srem(R);
  default:
    return wrapping(I, L, R);
  }
}

static Number conversion(const Instruction &I, const APInt &V) {
  unsigned Bits = I.getType()->getIntegerBitWidth();
  if (isa<SExtInst>(I))
    return V.sext(Bits);
  if (isa<ZExtInst>(I))
    return unless(I.hasNonNeg() && V.isNegative(), V.zext(Bits));
  return unless((I.hasNoUnsignedWrap() && !V.isIntN(Bits)) ||
                    (I.hasNoSignedWrap() && !V.isSignedIntN(Bits)),
                V.trunc(Bits));
}

static Number intrinsic(const IntrinsicInst &I, ArrayRef<Number> In) {
  const APInt &L = *In[0], &R = *In[1];
  if (const auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I))
    return ICmpInst::compare(L, R, MinMax->getPredicate()) ? L : R;
  unsigned Bits = L.getBitWidth();
  switch (I.getIntrinsicID()) {
  case Intrinsic::abs:
    return unless(R.isOne() && L.isMinSignedValue(), L.abs());
  case Intrinsic::fshl:
    return L.concat(R).shl(In[2]->urem(Bits)).extractBits(Bits, Bits);
  case Intrinsic::fshr:
    return L.concat(R).lshr(In[2]->urem(Bits)).trunc(Bits);
  default:
    unsupported(I);
  }
}

static bool traps(const Instruction &I, ArrayRef<Number> In) {
  if (!I.isIntDivRem())
    return false;
  bool Signed = I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  return !In[1] || In[1]->isZero() ||
         (Signed && In[1]->isAllOnes() && (!In[0] || In[0]->isMinSignedValue()));
}

static Number compute(const Instruction &I, ArrayRef<Number> In, bool FrozenBit) {
  if (isa<SelectInst>(I))
    return In[0] ? In[In[0]->isOne() ? 1 : 2] : std::nullopt;
  if (isa<FreezeInst>(I))
    return In[0].value_or(APInt(1, FrozenBit).sext(I.getType()->getIntegerBitWidth()));
  if (is_contained(In, std::nullopt))
    return std::nullopt;
  if (const auto *Compare = dyn_cast<ICmpInst>(&I))
    return unless(Compare->hasSameSign() && In[0]->isNegative() != In[1]->isNegative(),
                  APInt(1, ICmpInst::compare(*In[0], *In[1], Compare->getPredicate())));
  if (isa<BinaryOperator>(I))
    return binary(I, *In[0], *In[1]);
  if (isa<TruncInst, ZExtInst, SExtInst>(I))
    return conversion(I, *In[0]);
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return intrinsic(*Call, In);
  unsupported(I);
}

static const BasicBlock *successor(const Instruction &End, ArrayRef<Number> In) {
  if (isa<UnreachableInst>(End) || is_contained(In, std::nullopt))
    return nullptr;
  if (isa<BranchInst>(End))
    return End.getSuccessor(!In.empty() && In[0]->isZero());
  for (const auto &Case : cast<SwitchInst>(End).cases())
    if (Case.getCaseValue()->getValue() == *In[0])
      return Case.getCaseSuccessor();
  return End.getSuccessor(0);
}

std::optional<Number> sysu::evaluate(const Function &F, ArrayRef<Number> Arguments,
                                     bool FrozenBit) {
  SmallDenseMap<const Value *, Number, 32> Values;
  auto ValueOf = [&](const Value *V) -> Number {
    if (const auto *A = dyn_cast<Argument>(V))
      return Arguments[A->getArgNo()];
    if (const auto *C = dyn_cast<ConstantInt>(V))
      return C->getValue();
    if (isa<UndefValue>(V) && !isa<PoisonValue>(V))
      return APInt(1, FrozenBit).sext(V->getType()->getIntegerBitWidth());
    return Values.lookup(V);
  };
  for (const Argument &A : F.args())
    if (!ValueOf(&A) && A.hasAttribute(Attribute::NoUndef))
      return std::nullopt;

  // There are no loops, so a phi never reads another of its own block.
  for (const BasicBlock *From = nullptr, *BB = &F.front(); BB;) {
    for (const Instruction &I : *BB) {
      SmallVector<Number, 4> In;
      for (const Value *Operand : I.operand_values())
        if (Operand->getType()->isIntegerTy() && !isa<PHINode>(I))
          In.push_back(ValueOf(Operand));
      if (traps(I, In))
        return std::nullopt;
      if (isa<ReturnInst>(I))
        return std::make_optional(In[0]);
      if (I.isTerminator()) {
        From = std::exchange(BB, successor(I, In));
        continue;
      }
      const auto *Phi = dyn_cast<PHINode>(&I);
      Values[&I] = Phi ? ValueOf(Phi->getIncomingValueForBlock(From)) : compute(I, In, FrozenBit);
    }
  }
  return std::nullopt;
}
