// Conversions and operators on values that have been computed.

#include "basic/Target.h"
#include "irgen/FunctionLowering.h"

namespace sysu::irgen {

using llvm::CmpInst;
using llvm::Instruction;

Value *FunctionLowering::convert(TypedValue From, QualType To) {
  QualType Source = withoutAtomic(From.Ty);
  To = withoutAtomic(To);
  if (isSameUnqualifiedType(Source, To) || To->isRecord())
    return From.V;
  if (To->isBool())
    return isTrue(From);
  if (Source->isComplex() || To->isComplex()) {
    auto Part = [&](unsigned Index) {
      return convert({Source->isComplex() ? B.part(From.V, Index) : From.V, partOf(Source)},
                     partOf(To));
    };
    Value *Real = Part(0);
    if (!To->isComplex())
      return Real;
    return B.pair(Real, Source->isComplex() ? Part(1) : Constant::getNullValue(Real->getType()));
  }

  llvm::Type *Have = From.V->getType(), *Want = Types.asValue(To);
  if (Have == Want)
    return From.V;
  if (Want->isPointerTy())
    return B.CreateIntToPtr(asIndex({From.V, Source}), Want);
  if (Have->isPointerTy())
    return B.CreatePtrToInt(From.V, Want);
  if (Have->isFloatingPointTy() && Want->isFloatingPointTy())
    return B.CreateFPCast(From.V, Want);
  if (Have->isFloatingPointTy())
    return To->isSignedInteger() ? B.CreateFPToSI(From.V, Want) : B.CreateFPToUI(From.V, Want);
  if (Want->isFloatingPointTy())
    return Source->isSignedInteger() ? B.CreateSIToFP(From.V, Want) : B.CreateUIToFP(From.V, Want);
  return B.CreateIntCast(From.V, Want, Source->isSignedInteger());
}

Value *FunctionLowering::asIndex(TypedValue Integer) {
  return B.CreateIntCast(Integer.V, B.getInt64Ty(), withoutAtomic(Integer.Ty)->isSignedInteger());
}

Value *FunctionLowering::isTrue(TypedValue Scalar) {
  llvm::Type *Ty = Scalar.V->getType();
  if (Ty->isIntegerTy(1))
    return Scalar.V;
  return compare(BinaryOp::NE, Scalar, {Constant::getNullValue(Ty), Scalar.Ty});
}

/// SysY wraps, as the contest's programs expect, except where the optimiser most needs it not to.
bool FunctionLowering::overflowIsUndefined(QualType T) const {
  return T->isSignedInteger() && !Unit.Language.WrapV && (!Unit.Language.SysY || InSubscript);
}

Value *FunctionLowering::negate(TypedValue Operand) {
  if (Operand.Ty->isComplex()) {
    Value *Real = negate({B.part(Operand.V, 0), partOf(Operand.Ty)});
    return B.pair(Real, negate({B.part(Operand.V, 1), partOf(Operand.Ty)}));
  }
  return Operand.Ty->isRealFloating() ? B.CreateFNeg(Operand.V)
                                      : B.CreateNeg(Operand.V, "", overflowIsUndefined(Operand.Ty));
}

Value *FunctionLowering::arithmetic(BinaryOp Op, TypedValue Left, TypedValue Right) {
  llvm::Type *A = Left.V->getType(), *C = Right.V->getType();
  if (A->isIntegerTy() && C->isIntegerTy())
    return integerArithmetic(Op, Left.V, Right.V, Left.Ty);
  if (A->isPointerTy() || C->isPointerTy())
    return pointerArithmetic(Op, Left, Right);
  if (A->isStructTy() || C->isStructTy())
    return complexArithmetic(Op, Left, Right);
  return floatingArithmetic(Op, Left.V, Right.V);
}

Value *FunctionLowering::integerArithmetic(BinaryOp Op, Value *Left, Value *Right, QualType T) {
  // A shift's count has a type of its own.
  Right = B.CreateZExtOrTrunc(Right, Left->getType());
  bool IsSigned = T->isSignedInteger();
  switch (Op) {
  case BinaryOp::Add:
    return B.CreateAdd(Left, Right, "", false, overflowIsUndefined(T));
  case BinaryOp::Sub:
    return B.CreateSub(Left, Right, "", false, overflowIsUndefined(T));
  case BinaryOp::Mul:
    return B.CreateMul(Left, Right, "", false, overflowIsUndefined(T));
  case BinaryOp::Div:
  case BinaryOp::Rem: {
    auto Code = Op == BinaryOp::Div ? (IsSigned ? Instruction::SDiv : Instruction::UDiv)
                                    : (IsSigned ? Instruction::SRem : Instruction::URem);
    // Folding would hide a division by zero, which should show when it runs.
    if (isa<Constant>(Right) && cast<Constant>(Right)->isNullValue())
      return B.Insert(llvm::BinaryOperator::Create(Code, Left, Right));
    return B.CreateBinOp(Code, Left, Right);
  }
  case BinaryOp::Shl:
    return B.CreateShl(Left, Right);
  case BinaryOp::Shr:
    return IsSigned ? B.CreateAShr(Left, Right) : B.CreateLShr(Left, Right);
  case BinaryOp::And:
    return B.CreateAnd(Left, Right);
  case BinaryOp::Or:
    return B.CreateOr(Left, Right);
  case BinaryOp::Xor:
    return B.CreateXor(Left, Right);
  default:
    llvm_unreachable("not an arithmetic operator");
  }
}

Value *FunctionLowering::floatingArithmetic(BinaryOp Op, Value *Left, Value *Right) {
  if (Op == BinaryOp::Mul)
    return B.CreateFMul(Left, Right);
  if (Op == BinaryOp::Div)
    return B.CreateFDiv(Left, Right);
  if (Value *Fused = fusedMultiplyAdd(Op, Left, Right))
    return Fused;
  return Op == BinaryOp::Add ? B.CreateFAdd(Left, Right) : B.CreateFSub(Left, Right);
}

/// A product that nothing else uses was written in this very expression, where C allows fusing.
static Instruction *freshProduct(Value *V) {
  auto *Product = dyn_cast<Instruction>(V);
  return Product && Product->getOpcode() == Instruction::FMul && V->use_empty() ? Product : nullptr;
}

Value *FunctionLowering::fusedMultiplyAdd(BinaryOp Op, Value *Left, Value *Right) {
  if (Unit.Language.SysY || Unit.Language.FastMath || Unit.Language.Contract != FPContract::On)
    return nullptr;
  Instruction *Product = freshProduct(Left) ? freshProduct(Left) : freshProduct(Right);
  if (!Product)
    return nullptr;
  Value *Factor = Product->getOperand(0), *Addend = Product == Left ? Right : Left;
  if (Op == BinaryOp::Sub) {
    Value *&Subtracted = Product == Left ? Addend : Factor;
    Subtracted = B.CreateFNeg(Subtracted);
  }
  Value *Fused = B.CreateIntrinsic(llvm::Intrinsic::fmuladd, {Left->getType()},
                                   {Factor, Product->getOperand(1), Addend});
  Product->eraseFromParent();
  return Fused;
}

Value *FunctionLowering::pointerArithmetic(BinaryOp Op, TypedValue Left, TypedValue Right) {
  if (!Left.V->getType()->isPointerTy())
    std::swap(Left, Right);
  QualType Element = Left.Ty->pointee();
  if (!Right.V->getType()->isPointerTy()) {
    Value *Count = asIndex(Right);
    return advance(Left.V, Element, Op == BinaryOp::Sub ? B.CreateNeg(Count) : Count);
  }
  Value *End = B.CreatePtrToInt(Left.V, B.getInt64Ty());
  Value *Bytes = B.CreateSub(End, B.CreatePtrToInt(Right.V, B.getInt64Ty()));
  Value *Size = sizeOf(Element);
  return Size == B.getInt64(1) ? Bytes : B.CreateExactSDiv(Bytes, Size);
}

Value *FunctionLowering::compare(BinaryOp Op, TypedValue Left, TypedValue Right) {
  struct Predicates {
    CmpInst::Predicate Signed, Unsigned, Floating;
  };
  // In the order of Operators.def, from LT.
  static constexpr Predicates Table[] = {
      {CmpInst::ICMP_SLT, CmpInst::ICMP_ULT, CmpInst::FCMP_OLT},
      {CmpInst::ICMP_SGT, CmpInst::ICMP_UGT, CmpInst::FCMP_OGT},
      {CmpInst::ICMP_SLE, CmpInst::ICMP_ULE, CmpInst::FCMP_OLE},
      {CmpInst::ICMP_SGE, CmpInst::ICMP_UGE, CmpInst::FCMP_OGE},
      {CmpInst::ICMP_EQ, CmpInst::ICMP_EQ, CmpInst::FCMP_OEQ},
      {CmpInst::ICMP_NE, CmpInst::ICMP_NE, CmpInst::FCMP_UNE},
  };
  if (Left.V->getType()->isStructTy() || Right.V->getType()->isStructTy())
    return complexEquality(Op, Left, Right);
  const Predicates &Row = Table[static_cast<unsigned>(Op) - static_cast<unsigned>(BinaryOp::LT)];
  if (Left.V->getType()->isFloatingPointTy())
    return B.CreateFCmp(Row.Floating, Left.V, Right.V);
  return B.CreateICmp(Left.Ty->isSignedInteger() ? Row.Signed : Row.Unsigned, Left.V, Right.V);
}

/// Without instructions for _Float16, an expression is worked out in float and rounded once.
bool FunctionLowering::hasExcessPrecision(QualType T) const {
  return T->builtinKind() == BuiltinKind::Float16 && Graph.Machine.arch() != Arch::AArch64;
}

Value *FunctionLowering::inExcessPrecision(const Expr &Outer) {
  const Expr &E = *Outer.ignoreParens();
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  if (Binary && Binary->Op <= BinaryOp::Sub) {
    Value *Left = inExcessPrecision(*Binary->Left);
    return floatingArithmetic(Binary->Op, Left, inExcessPrecision(*Binary->Right));
  }
  const auto *Unary = dyn_cast<UnaryOperator>(&E);
  if (Unary && Unary->Op == UnaryOp::Minus)
    return B.CreateFNeg(inExcessPrecision(*Unary->Operand));
  return B.CreateFPExt(value(E), B.getFloatTy());
}

} // namespace sysu::irgen
