// Widening of single instructions, for the loops that LLVM's vectoriser does not take.

#include "loop/Lanes.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

bool sysu::fitsInLane(Type *Ty) {
  return (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64) || Ty->isFloatTy() ||
         Ty->isDoubleTy();
}

bool sysu::isLaneWise(const Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isa<MinMaxIntrinsic>(Call) ||
           is_contained({Intrinsic::abs, Intrinsic::fabs, Intrinsic::fmuladd},
                        Call->getIntrinsicID());
  if (I.isIntDivRem()) {
    // Vectors have no division, and only 32-bit lanes can multiply by a reciprocal.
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

Value *sysu::widenInstruction(const Instruction &I, unsigned Lanes,
                              function_ref<Value *(Value *)> WidenOperand, IRBuilder<> &Builder) {
  SmallVector<Value *, 3> Operands;
  for (Value *Operand : laneOperands(I))
    Operands.push_back(WidenOperand(Operand));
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

unsigned sysu::vectorBits(const Function &F, const TargetTransformInfo &TTI) {
  if (F.hasFnAttribute(Attribute::NoImplicitFloat) || F.getDataLayout().isBigEndian() ||
      TTI.getNumberOfRegisters(TTI.getRegisterClassForType(/*Vector=*/true)) == 0)
    return 0;
  return TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector);
}
