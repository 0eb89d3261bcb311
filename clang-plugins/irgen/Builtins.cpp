// The builtins that the compiler lowers itself, but for the atomic ones. A call that folds to a
// constant does not get here.

#include "asg/Evaluate.h"
#include "asg/Walk.h"
#include "irgen/FunctionLowering.h"

namespace sysu::irgen {

namespace intrinsic = llvm::Intrinsic;

/// Families of builtins stand together in Builtins.def.
static bool isBetween(BuiltinID ID, BuiltinID First, BuiltinID Last) {
  return First <= ID && ID <= Last;
}

static BinaryOp overflowOperator(BuiltinID ID) {
  StringRef Name = infoOf(ID).Name;
  return Name.contains("add")   ? BinaryOp::Add
         : Name.contains("sub") ? BinaryOp::Sub
                                : BinaryOp::Mul;
}

Value *FunctionLowering::builtin(BuiltinID ID, const CallExpr &E) {
  using enum BuiltinID;
  if (infoOf(ID).Kind == BuiltinInfo::Sync)
    return syncBuiltin(ID, E);
  if (isBetween(ID, Bswap16, Parityll))
    return bitBuiltin(ID, E);
  if (isBetween(ID, AddOverflow, UmulllOverflow))
    return overflowBuiltin(overflowOperator(ID), E);
  if (isBetween(ID, Isnan, Signbitl))
    return classificationBuiltin(ID, E);
  if (isBetween(ID, Isgreater, Isunordered))
    return comparisonBuiltin(ID, E);
  if (isBetween(ID, SyncSynchronize, C11AtomicIsLockFree))
    return fenceOrLockBuiltin(ID, E);
  if (isBetween(ID, Alloca, VaCopy))
    return frameBuiltin(ID, E);
  if (isBetween(ID, Expect, Prefetch))
    return hintBuiltin(ID, E);

  if (ID == FltRounds)
    return B.CreateIntrinsic(intrinsic::get_rounding, {});
  if (isBetween(ID, Nanf, Nanl))
    return callLibrary(infoOf(ID).libraryName(), E.Ty, typed(*E.Arguments[0]));
  if (ID != Complex && !isBetween(ID, Powi, Powil)) {
    unsupported(E.Loc, llvm::Twine("this use of '") + infoOf(ID).Name + "'");
    return E.Ty->isVoid() ? nullptr : load(temporary(E.Ty));
  }
  Value *First = value(*E.Arguments[0]), *Second = value(*E.Arguments[1]);
  if (ID == Complex)
    return B.pair(First, Second);
  return B.CreateIntrinsic(intrinsic::powi, {First->getType(), Second->getType()}, {First, Second});
}

/// An argument that LLVM needs to know now; \p Default if it is left out.
uint64_t FunctionLowering::constantArgument(const CallExpr &E, unsigned Index, uint64_t Largest,
                                            uint64_t Default) {
  if (Index >= E.Arguments.size())
    return Default;
  std::optional<llvm::APSInt> Known = evaluateInteger(Graph, *E.Arguments[Index]);
  if (Known && Known->ule(Largest))
    return Known->getZExtValue();
  Unit.Diags.report(E.Arguments[Index]->Loc, diag::err_irgen_constant_argument) << Largest;
  return Default;
}

Value *FunctionLowering::hintBuiltin(BuiltinID ID, const CallExpr &E) {
  using enum BuiltinID;
  switch (ID) {
  case Trap:
    B.CreateIntrinsic(intrinsic::trap, {});
    [[fallthrough]];
  case Unreachable:
    B.stop();
    return nullptr;
  case Debugtrap:
    B.CreateIntrinsic(intrinsic::debugtrap, {});
    return nullptr;
  case Assume:
    if (!hasSideEffects(*E.Arguments[0]))
      B.CreateAssumption(truth(*E.Arguments[0]));
    return nullptr;
  case ObjectSize:
  case DynamicObjectSize:
    return objectSize(E, ID == DynamicObjectSize);
  case Prefetch:
    B.CreateIntrinsic(intrinsic::prefetch, {B.getPtrTy()},
                      {value(*E.Arguments[0]), B.getInt32(constantArgument(E, 1, 1)),
                       B.getInt32(constantArgument(E, 2, 3, 3)), B.getInt32(1)});
    return nullptr;
  default: {
    // The rest give back their first argument. Conditions.cpp turns an expectation into weights.
    Value *First = value(*E.Arguments[0]);
    for (const Expr *Hint : E.Arguments.drop_front())
      discard(*Hint);
    return First;
  }
  }
}

/// Measures the whole object even where a part is asked for, so it is only an upper bound there.
Value *FunctionLowering::objectSize(const CallExpr &E, bool IsDynamic) {
  uint64_t Kind = constantArgument(E, 1, 3);
  bool IsLowerBound = Kind & 2;
  if (Kind == 3 || hasSideEffects(*E.Arguments[0]))
    return B.getInt64(IsLowerBound ? 0 : UINT64_MAX);
  return B.CreateIntrinsic(
      intrinsic::objectsize, {B.getInt64Ty(), B.getPtrTy()},
      {value(*E.Arguments[0]), B.getInt1(IsLowerBound), B.getTrue(), B.getInt1(IsDynamic)});
}

Value *FunctionLowering::dynamicAlloca(Value *Size, Align Alignment) {
  llvm::AllocaInst *Memory = B.CreateAlloca(B.getInt8Ty(), Size);
  Memory->setAlignment(Alignment);
  return Memory;
}

Value *FunctionLowering::frameBuiltin(BuiltinID ID, const CallExpr &E) {
  using enum BuiltinID;
  constexpr uint64_t DeepestFrame = 0xffff;
  const Expr &First = *E.Arguments[0];
  switch (ID) {
  case Alloca:
    return dynamicAlloca(value(First), Align(16));
  case AllocaWithAlign:
    return dynamicAlloca(value(First), Align(llvm::bit_ceil(constantArgument(E, 1, 1U << 31) / 8)));
  case FrameAddress:
    return B.CreateIntrinsic(intrinsic::frameaddress, {B.getPtrTy()},
                             {B.getInt32(constantArgument(E, 0, DeepestFrame))});
  case ReturnAddress:
    return B.CreateIntrinsic(B.getPtrTy(), intrinsic::returnaddress,
                             {B.getInt32(constantArgument(E, 0, DeepestFrame))});
  case VaStart:
  case VaEnd:
    B.CreateIntrinsic(ID == VaStart ? intrinsic::vastart : intrinsic::vaend, {B.getPtrTy()},
                      {vaList(First)});
    return nullptr;
  case VaCopy:
    B.CreateIntrinsic(intrinsic::vacopy, {B.getPtrTy()}, {vaList(First), vaList(*E.Arguments[1])});
    return nullptr;
  default:
    return value(First);
  }
}

Value *FunctionLowering::bitBuiltin(BuiltinID ID, const CallExpr &E) {
  using enum BuiltinID;
  Value *X = value(*E.Arguments[0]);
  llvm::Type *Ty = X->getType();
  if (isBetween(ID, Bswap16, Bitreverse64))
    return B.CreateUnaryIntrinsic(ID <= Bswap64 ? intrinsic::bswap : intrinsic::bitreverse, X);
  if (isBetween(ID, Rotateleft8, Rotateright64))
    return B.CreateIntrinsic(ID <= Rotateleft64 ? intrinsic::fshl : intrinsic::fshr, {Ty},
                             {X, X, B.CreateZExtOrTrunc(value(*E.Arguments[1]), Ty)});

  Value *Zero = Constant::getNullValue(Ty), *One = llvm::ConstantInt::get(Ty, 1), *Count;
  if (isBetween(ID, Clz, Ctzll)) {
    Count =
        B.CreateBinaryIntrinsic(ID <= Clzll ? intrinsic::ctlz : intrinsic::cttz, X, B.getTrue());
  } else if (isBetween(ID, Ffs, Ffsll)) {
    Value *Lowest = B.CreateAdd(B.CreateBinaryIntrinsic(intrinsic::cttz, X, B.getTrue()), One);
    Count = B.CreateSelect(B.CreateIsNull(X), Zero, Lowest);
  } else if (isBetween(ID, Clrsb, Clrsbll)) {
    Value *Magnitude = B.CreateXor(X, B.CreateAShr(X, Ty->getIntegerBitWidth() - 1));
    Count = B.CreateSub(B.CreateBinaryIntrinsic(intrinsic::ctlz, Magnitude, B.getFalse()), One);
  } else {
    Count = B.CreateUnaryIntrinsic(intrinsic::ctpop, X);
    Count = ID >= Parity ? B.CreateAnd(Count, One) : Count;
  }
  return B.CreateZExtOrTrunc(Count, Types.asValue(E.Ty));
}

static intrinsic::ID overflowIntrinsic(BinaryOp Op, bool IsSigned) {
  if (Op == BinaryOp::Add)
    return IsSigned ? intrinsic::sadd_with_overflow : intrinsic::uadd_with_overflow;
  if (Op == BinaryOp::Sub)
    return IsSigned ? intrinsic::ssub_with_overflow : intrinsic::usub_with_overflow;
  return IsSigned ? intrinsic::smul_with_overflow : intrinsic::umul_with_overflow;
}

Value *FunctionLowering::overflowBuiltin(BinaryOp Op, const CallExpr &E) {
  TypedValue Left = typed(*E.Arguments[0]), Right = typed(*E.Arguments[1]);
  Place Result = pointee(*E.Arguments[2]);
  bool IsSigned = Result.Ty->isSignedInteger();
  if (isSameUnqualifiedType(Left.Ty, Result.Ty) && isSameUnqualifiedType(Right.Ty, Result.Ty)) {
    Value *Both = B.CreateBinaryIntrinsic(overflowIntrinsic(Op, IsSigned), Left.V, Right.V);
    store(B.part(Both, 0), Result);
    return B.part(Both, 1);
  }

  // Mixed types meet in one so wide that the true result fits.
  unsigned LeftBits = Graph.widthOf(Left.Ty), RightBits = Graph.widthOf(Right.Ty);
  unsigned Needed = Op == BinaryOp::Mul ? LeftBits + RightBits : std::max(LeftBits, RightBits) + 1;
  llvm::Type *Wide = B.getIntNTy(llvm::bit_ceil(std::max(Needed, Graph.widthOf(Result.Ty)) + 1));
  auto Widen = [&](TypedValue X) { return B.CreateIntCast(X.V, Wide, X.Ty->isSignedInteger()); };
  Value *First = Widen(Left);
  Value *Exact = integerArithmetic(Op, First, Widen(Right), Graph.builtin(BuiltinKind::UInt));
  Value *Wrapped = store(B.CreateTrunc(Exact, Types.asValue(Result.Ty)), Result);
  return B.CreateICmpNE(Widen({Wrapped, Result.Ty}), Exact);
}

Value *FunctionLowering::classificationBuiltin(BuiltinID ID, const CallExpr &E) {
  using enum BuiltinID;
  auto Values = llvm::map_to_vector(E.Arguments, [&](const Expr *A) { return value(*A); });
  Value *X = Values.back();
  auto Is = [&](llvm::FPClassTest Class) { return B.createIsFPClass(X, Class); };
  auto AsInt = [&](Value *Bit) { return B.CreateZExt(Bit, B.getInt32Ty()); };
  switch (ID) {
  case Isnan:
    return AsInt(Is(llvm::fcNan));
  case Isinf:
    return AsInt(Is(llvm::fcInf));
  case Isfinite:
    return AsInt(Is(llvm::fcFinite));
  case Isnormal:
    return AsInt(Is(llvm::fcNormal));
  case IsinfSign: {
    Value *Positive = AsInt(Is(llvm::fcPosInf));
    return B.CreateSub(Positive, AsInt(Is(llvm::fcNegInf)));
  }
  case Fpclassify: {
    // The arguments answer for these classes, and the fifth for zero.
    constexpr llvm::FPClassTest Classes[] = {llvm::fcNan, llvm::fcInf, llvm::fcNormal,
                                             llvm::fcSubnormal};
    Value *Answer = Values[4];
    for (auto [Class, Given] : llvm::zip(Classes, Values))
      Answer = B.CreateSelect(Is(Class), Given, Answer);
    return Answer;
  }
  default:
    return AsInt(
        B.CreateIsNeg(B.CreateBitCast(X, B.getIntNTy(X->getType()->getScalarSizeInBits()))));
  }
}

Value *FunctionLowering::comparisonBuiltin(BuiltinID ID, const CallExpr &E) {
  using llvm::CmpInst;
  // In the order of Builtins.def, from Isgreater.
  static constexpr CmpInst::Predicate Predicates[] = {CmpInst::FCMP_OGT, CmpInst::FCMP_OGE,
                                                      CmpInst::FCMP_OLT, CmpInst::FCMP_OLE,
                                                      CmpInst::FCMP_ONE, CmpInst::FCMP_UNO};
  Value *Left = value(*E.Arguments[0]), *Right = value(*E.Arguments[1]);
  auto Row = static_cast<unsigned>(ID) - static_cast<unsigned>(BuiltinID::Isgreater);
  return B.CreateZExt(B.CreateFCmp(Predicates[Row], Left, Right), B.getInt32Ty());
}

} // namespace sysu::irgen
