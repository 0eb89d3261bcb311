// Widening of single instructions, for the loops that LLVM's vectoriser does not take.

#include "loop/Lanes.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

bool sysu::fitsInLane(Type *Ty) {
  return (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64) || Ty->isFloatTy() ||
         Ty->isDoubleTy();
}

bool sysu::needsDivider(const Instruction &I) {
  return I.isIntDivRem() && !isa<Constant>(I.getOperand(1));
}

bool sysu::isLaneWise(const Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isa<MinMaxIntrinsic>(Call) ||
           is_contained({Intrinsic::abs, Intrinsic::fabs, Intrinsic::fmuladd},
                        Call->getIntrinsicID());
  if (needsDivider(I))
    return I.getType()->isIntegerTy(32) && !I.getFunction()->hasFnAttribute(Attribute::StrictFP);
  if (I.isIntDivRem()) {
    // Only 32-bit lanes can multiply by a reciprocal.
    auto *Divisor = dyn_cast<ConstantInt>(I.getOperand(1));
    return Divisor && Divisor->getValue().isStrictlyPositive() &&
           (Divisor->getBitWidth() <= 32 || Divisor->getValue().isPowerOf2());
  }
  return isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst, FreezeInst>(I) &&
         I.getOpcode() != Instruction::FRem;
}

iterator_range<const Use *> sysu::laneOperands(const Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return I.operands();
  return {Call->arg_begin(), Call->arg_end() - (Call->getIntrinsicID() == Intrinsic::abs)};
}

/// A lane that divides by zero, where the program would not have come, gets any value.
static Value *divideAsDoubles(unsigned Opcode, Value *Dividend, Value *Divisor,
                              IRBuilder<> &Builder) {
  bool Signed = Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  Type *Ty = Dividend->getType(), *Real = Ty->getWithNewType(Builder.getDoubleTy());
  auto ToReal = Signed ? Instruction::SIToFP : Instruction::UIToFP;
  Value *Left = Builder.CreateCast(ToReal, Dividend, Real);
  Value *Ratio = Builder.CreateFDiv(Left, Builder.CreateCast(ToReal, Divisor, Real));
  Value *Quotient = Builder.CreateFreeze(
      Builder.CreateCast(Signed ? Instruction::FPToSI : Instruction::FPToUI, Ratio, Ty));
  if (Opcode == Instruction::SDiv || Opcode == Instruction::UDiv)
    return Quotient;
  return Builder.CreateSub(Dividend, Builder.CreateMul(Quotient, Divisor));
}

Value *sysu::widenInstruction(const Instruction &I, unsigned Lanes,
                              function_ref<Value *(Value *)> WidenOperand, IRBuilder<> &Builder) {
  SmallVector<Value *, 3> Operands;
  for (Value *Operand : laneOperands(I))
    Operands.push_back(WidenOperand(Operand));
  if (needsDivider(I))
    return divideAsDoubles(I.getOpcode(), Operands[0], Operands[1], Builder);
  auto *WideTy = FixedVectorType::get(I.getType(), Lanes);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    if (Call->getIntrinsicID() == Intrinsic::abs)
      Operands.push_back(Builder.getFalse());
    return Builder.CreateIntrinsic(Call->getIntrinsicID(), {WideTy}, Operands);
  }
  Instruction *Copy = I.clone();
  Copy->mutateType(WideTy);
  Copy->dropUnknownNonDebugMetadata();
  Copy->dropPoisonGeneratingFlags();
  for (auto [Slot, Operand] : zip(Copy->operands(), Operands))
    Slot = Operand;
  return Builder.Insert(Copy);
}

Value *sysu::emitSequence(Value *First, const APInt &Stride, unsigned Lanes, IRBuilder<> &Builder) {
  SmallVector<Constant *> Offsets;
  for (unsigned Lane = 0; Lane < Lanes; ++Lane)
    Offsets.push_back(Builder.getInt(Stride * Lane));
  return Builder.CreateAdd(Builder.CreateVectorSplat(Lanes, First), ConstantVector::get(Offsets));
}

Value *sysu::advance(Value *Start, ConstantInt &Stride, Value *Iterations, IRBuilder<> &Builder) {
  Value *Distance =
      Builder.CreateMul(Builder.CreateZExtOrTrunc(Iterations, Stride.getType()), &Stride);
  return Start->getType()->isPointerTy() ? Builder.CreatePtrAdd(Start, Distance)
                                         : Builder.CreateAdd(Start, Distance);
}

Value *sysu::lowestLane(Instruction &Access, Value *First, Value *Iterations, bool Upward,
                        unsigned Lanes, IRBuilder<> &Builder) {
  Value *LastLane = ConstantInt::getSigned(Iterations->getType(), 1 - int64_t(Lanes));
  return Builder.CreateGEP(getLoadStoreType(&Access), First,
                           Upward ? Iterations : Builder.CreateSub(LastLane, Iterations));
}

static Align laneAlignment(const Instruction &Access) {
  return commonAlignment(getLoadStoreAlignment(&Access),
                         getLoadStoreType(&Access)->getScalarSizeInBits() / 8);
}

static Value *inOrder(Value *Elements, bool Upward, IRBuilder<> &Builder) {
  return Upward ? Elements : Builder.CreateVectorReverse(Elements);
}

Value *sysu::loadLanes(LoadInst &Load, Value *Lowest, bool Upward, unsigned Lanes, Value *Mask,
                       IRBuilder<> &Builder) {
  auto *Ty = FixedVectorType::get(Load.getType(), Lanes);
  if (!Mask)
    return inOrder(Builder.CreateAlignedLoad(Ty, Lowest, laneAlignment(Load)), Upward, Builder);
  Mask = inOrder(Mask, Upward, Builder);
  return inOrder(
      Builder.CreateMaskedLoad(Ty, Lowest, laneAlignment(Load), Mask, Constant::getNullValue(Ty)),
      Upward, Builder);
}

void sysu::storeLanes(StoreInst &Store, Value *Elements, Value *Lowest, bool Upward,
                      IRBuilder<> &Builder) {
  Builder.CreateAlignedStore(inOrder(Elements, Upward, Builder), Lowest, laneAlignment(Store));
}

unsigned sysu::vectorBits(const Function &F, const TargetTransformInfo &TTI) {
  if (F.hasFnAttribute(Attribute::NoImplicitFloat) || F.getDataLayout().isBigEndian() ||
      TTI.getNumberOfRegisters(TTI.getRegisterClassForType(/*Vector=*/true)) == 0)
    return 0;
  return TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector);
}
