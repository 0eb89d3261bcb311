// The rules of sysu-combine that drop work on bits which nobody reads.
//
//   %a = or %x, 256
//   %b = trunc %a to i8     =>    %b = trunc %x to i8
//
// The bits that are read are pushed down through values with one user. An instruction whose
// operand changes in unread bits loses its flags, which spoke of all the bits.

#include "scalar/combine/Combiner.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

static constexpr unsigned MaxDepth = 4;

/// The bits of operand \p Index on which the bits \p Demanded of \p I depend.
static std::optional<APInt> demandOnOperand(Instruction &I, unsigned Index, const APInt &Demanded) {
  unsigned Bits = Demanded.getBitWidth();
  const APInt *C = nullptr;
  bool HasConstant = isa<BinaryOperator>(I) && Index == 0 && match(I.getOperand(1), m_APInt(C));
  if (I.isShift() && (!HasConstant || C->uge(Bits)))
    return std::nullopt;
  switch (I.getOpcode()) {
  case Instruction::And:
    return HasConstant ? Demanded & *C : Demanded;
  case Instruction::Or:
    return HasConstant ? Demanded & ~*C : Demanded;
  case Instruction::Xor:
    return Demanded;
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
    return APInt::getLowBitsSet(Bits, Demanded.getActiveBits());
  case Instruction::Shl:
    return Demanded.lshr(*C);
  case Instruction::LShr:
    return Demanded.shl(*C);
  case Instruction::AShr:
    return Demanded.shl(*C) | APInt::getSignMask(Bits);
  case Instruction::Trunc:
  case Instruction::ZExt:
    return Demanded.zextOrTrunc(I.getOperand(0)->getType()->getScalarSizeInBits());
  case Instruction::Select:
    return Index ? std::optional(Demanded) : std::nullopt;
  default:
    return std::nullopt;
  }
}

/// An operand of \p I that equals \p I in the bits \p Demanded.
static Value *equalOperand(Instruction &I, const APInt &Demanded, Combiner &B) {
  bool IsAdd = I.getOpcode() == Instruction::Add;
  if (!I.isBitwiseLogicOp() && !IsAdd)
    return nullptr;
  KnownBits Known[] = {B.known(I.getOperand(0)), B.known(I.getOperand(1))};
  APInt Relevant = IsAdd ? *demandOnOperand(I, 0, Demanded) : Demanded;
  for (unsigned Index : {0, 1}) {
    const KnownBits &Kept = Known[Index], &Other = Known[1 - Index];
    APInt Unaffected = I.getOpcode() == Instruction::And  ? Other.One | Kept.Zero
                       : I.getOpcode() == Instruction::Or ? Other.Zero | Kept.One
                                                          : Other.Zero;
    if (Relevant.isSubsetOf(Unaffected))
      return I.getOperand(Index);
  }
  return nullptr;
}

/// The unsigned twin of \p I, if the copies of the sign bit that it makes are not demanded.
static Value *withoutSignBits(Instruction &I, const APInt &Demanded, Combiner &B) {
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(&I);
  Value *X;
  const APInt *C;
  if (match(&I, m_SExt(m_Value(X))) && Demanded.isIntN(X->getType()->getScalarSizeInBits()))
    return B.CreateZExt(X, I.getType());
  if (match(&I, m_AShr(m_Value(X), m_APInt(C))) && C->ule(Demanded.countl_zero()))
    return B.CreateLShr(X, *C);
  return nullptr;
}

static bool simplifyOperands(Instruction &I, const APInt &Demanded, unsigned Depth, Combiner &B);

static bool simplifyOperand(Instruction &I, unsigned Index, const APInt &Demanded, unsigned Depth,
                            Combiner &B) {
  auto *Def = dyn_cast<Instruction>(I.getOperand(Index));
  if (!Def || Demanded.isAllOnes())
    return false;
  Value *Simpler = equalOperand(*Def, Demanded, B);
  if (!Simpler && Def->hasOneUse())
    Simpler = withoutSignBits(*Def, Demanded, B);
  if (Simpler)
    return B.setOperand(I, Index, Simpler);
  return Def->hasOneUse() && Depth < MaxDepth && simplifyOperands(*Def, Demanded, Depth + 1, B);
}

static bool simplifyOperands(Instruction &I, const APInt &Demanded, unsigned Depth, Combiner &B) {
  for (unsigned Index : seq(I.getNumOperands())) {
    std::optional<APInt> Needed = demandOnOperand(I, Index, Demanded);
    if (Needed && simplifyOperand(I, Index, *Needed, Depth, B)) {
      I.dropPoisonGeneratingFlags();
      B.revisit(&I);
      return true;
    }
    if (!Needed && !isa<SelectInst>(I))
      break;
  }
  return false;
}

Value *sysu::dropUndemandedBits(Instruction &I, Combiner &B) {
  unsigned Bits = I.getType()->getScalarSizeInBits();
  APInt All = APInt::getAllOnes(Bits);
  if (I.isBitwiseLogicOp() && isa<Constant>(I.getOperand(1))) {
    if (Value *Same = equalOperand(I, All, B))
      return Same;
    if (KnownBits Known = B.known(&I); !Known.hasConflict() && Known.isConstant())
      return B.constant(&I, Known.getConstant());
  }
  // A shift's flags are worth more than what would be gained by losing them.
  if (I.isShift() && I.hasPoisonGeneratingFlags())
    return nullptr;
  return simplifyOperands(I, All, 0, B) ? &I : nullptr;
}
