// The `__c11_atomic_`, `__atomic_` and `__sync_` families, in terms of Atomics.cpp.

#include "irgen/FunctionLowering.h"

namespace sysu::irgen {

using llvm::AtomicOrdering;
using llvm::AtomicRMWInst;

/// An order that is not known until run time is served by the strongest.
AtomicOrdering FunctionLowering::ordering(const Expr &E) {
  // By the numbers of <stdatomic.h>; consume is acquire.
  static constexpr AtomicOrdering Orders[] = {AtomicOrdering::Monotonic, AtomicOrdering::Acquire,
                                              AtomicOrdering::Acquire, AtomicOrdering::Release,
                                              AtomicOrdering::AcquireRelease};
  const auto *Known = dyn_cast<llvm::ConstantInt>(value(E));
  return Known && Known->getValue().ult(std::size(Orders)) ? Orders[Known->getZExtValue()]
                                                           : SequentiallyConsistent;
}

/// Reads the operation out of a name such as `__atomic_fetch_add` or `__sync_or_and_fetch`.
static AtomicRMWInst::BinOp operationOf(BuiltinID ID, bool IsFloating) {
  StringRef Name = infoOf(ID).Name;
  if (Name.contains("_add"))
    return IsFloating ? AtomicRMWInst::FAdd : AtomicRMWInst::Add;
  if (Name.contains("_sub"))
    return IsFloating ? AtomicRMWInst::FSub : AtomicRMWInst::Sub;
  return Name.contains("_nand")  ? AtomicRMWInst::Nand
         : Name.contains("_xor") ? AtomicRMWInst::Xor
         : Name.contains("_or")  ? AtomicRMWInst::Or
                                 : AtomicRMWInst::And;
}

static bool givesNewValue(BuiltinID ID) { return StringRef(infoOf(ID).Name).ends_with("_fetch"); }

Value *FunctionLowering::atomicOperation(const AtomicExpr &E) {
  Place Object = pointee(*E.Arguments[0]);
  auto GivenBits = [&] { return toBits(value(*E.Arguments[1]), Object); };
  auto PointedBits = [&] { return bitsAt(pointee(*E.Arguments[1]).At, Object); };
  auto Order = [&] { return ordering(*E.Arguments.back()); };
  locate(E.Loc);
  using enum BuiltinID;
  switch (E.Op) {
  case C11AtomicInit:
    initialiseWith(Object, value(*E.Arguments[1]));
    return nullptr;
  case C11AtomicLoad:
  case AtomicLoadN:
    return fromBits(atomicLoad(Object, Order()), Object);
  case AtomicLoad: {
    Address Result = pointee(*E.Arguments[1]).At;
    storeBits(atomicLoad(Object, Order()), Result, Object);
    return nullptr;
  }
  case C11AtomicStore:
  case AtomicStoreN:
  case AtomicStore: {
    Value *Bits = E.Op == AtomicStore ? PointedBits() : GivenBits();
    atomicStore(Bits, Object, Order());
    return nullptr;
  }
  case C11AtomicExchange:
  case AtomicExchangeN: {
    Value *Bits = GivenBits();
    return fromBits(atomicExchange(Bits, Object, Order()), Object);
  }
  case AtomicExchange: {
    Value *Bits = PointedBits();
    Address Result = pointee(*E.Arguments[2]).At;
    storeBits(atomicExchange(Bits, Object, Order()), Result, Object);
    return nullptr;
  }
  case C11AtomicCompareExchangeStrong:
  case C11AtomicCompareExchangeWeak:
  case AtomicCompareExchange:
  case AtomicCompareExchangeN:
    return atomicCompareExchange(E, Object);
  case AtomicTestAndSet:
  case AtomicClear: {
    Place Flag{Object.At, Graph.charType().with(Object.Ty.qualifiers())};
    if (E.Op == AtomicTestAndSet)
      return B.CreateIsNotNull(atomicExchange(B.getInt8(1), Flag, Order()));
    atomicStore(B.getInt8(0), Flag, Order());
    return nullptr;
  }
  default:
    return atomicArithmetic(E, Object);
  }
}

Value *FunctionLowering::atomicCompareExchange(const AtomicExpr &E, const Place &Object) {
  Address Expected = pointee(*E.Arguments[1]).At;
  Value *Desired = E.Op == BuiltinID::AtomicCompareExchange
                       ? bitsAt(pointee(*E.Arguments[2]).At, Object)
                       : toBits(value(*E.Arguments[2]), Object);
  bool IsWeak = E.Arguments.size() == 6 ? truth(*E.Arguments[3]) == B.getTrue()
                                        : E.Op == BuiltinID::C11AtomicCompareExchangeWeak;
  AtomicOrdering Success = ordering(*E.Arguments.drop_back().back());
  AtomicOrdering Failure = ordering(*E.Arguments.back());
  auto [Found, Succeeded] =
      compareExchange(Object, bitsAt(Expected, Object), Desired, Success, Failure, IsWeak);

  // After a success another thread may already own the expected value's memory.
  BasicBlock *Failed = B.newBlock("exchange.failed"), *End = B.newBlock("exchange.end");
  B.branch(Succeeded, End, Failed);
  B.enter(Failed);
  storeBits(Found, Expected, Object);
  B.enter(End);
  return Succeeded;
}

Value *FunctionLowering::atomicArithmetic(const AtomicExpr &E, const Place &Object) {
  QualType T = withoutAtomic(Object.Ty);
  TypedValue Given = typed(*E.Arguments[1]);
  Value *Operand = Given.V;
  if (T->isPointer() && Given.Ty->isInteger()) {
    // C11's functions count elements, and GNU's count bytes.
    Operand = asIndex(Given);
    if (E.Op < BuiltinID::AtomicLoad)
      Operand = B.CreateMul(Operand, sizeOf(T->pointee()));
  } else if (!T->isRealFloating()) {
    Operand = toBits(Operand, Object);
  } else if (Operand->getType()->isX86_FP80Ty()) {
    unsupported(E.Loc, "atomic arithmetic on 'long double' through this builtin");
  }
  Modification Done = fetchAndApply(operationOf(E.Op, T->isRealFloating()), Object, Operand,
                                    ordering(*E.Arguments[2]));
  return givesNewValue(E.Op) ? Done.New : Done.Old;
}

Value *FunctionLowering::syncBuiltin(BuiltinID ID, const CallExpr &E) {
  Place Object = pointee(*E.Arguments[0]);
  auto Bits = [&](unsigned I) {
    return toBits(convert(typed(*E.Arguments[I]), Object.Ty), Object);
  };
  using enum BuiltinID;
  switch (ID) {
  case SyncLockRelease:
    atomicStore(Constant::getNullValue(bitsType(Object.Ty)), Object, AtomicOrdering::Release);
    return nullptr;
  case SyncLockTestAndSet:
    return fromBits(atomicExchange(Bits(1), Object, SequentiallyConsistent), Object);
  case SyncBoolCompareAndSwap:
  case SyncValCompareAndSwap: {
    Value *Expected = Bits(1);
    auto [Found, Succeeded] = compareExchange(Object, Expected, Bits(2), SequentiallyConsistent,
                                              SequentiallyConsistent, /*IsWeak=*/false);
    return ID == SyncValCompareAndSwap ? fromBits(Found, Object)
                                       : B.CreateZExt(Succeeded, Types.asValue(E.Ty));
  }
  default: {
    Modification Done =
        fetchAndApply(operationOf(ID, false), Object, Bits(1), SequentiallyConsistent);
    return givesNewValue(ID) ? Done.New : Done.Old;
  }
  }
}

Value *FunctionLowering::fenceOrLockBuiltin(BuiltinID ID, const CallExpr &E) {
  using enum BuiltinID;
  if (ID == AtomicAlwaysLockFree)
    return B.getFalse();
  if (ID == AtomicIsLockFree || ID == C11AtomicIsLockFree) {
    TypedValue Size = typed(*E.Arguments[0]);
    Value *Object =
        ID == AtomicIsLockFree ? value(*E.Arguments[1]) : Constant::getNullValue(B.getPtrTy());
    return callLibrary("__atomic_is_lock_free", E.Ty,
                       {Size, {Object, Graph.pointerTo(Graph.voidType())}});
  }
  AtomicOrdering Order = ID == SyncSynchronize ? SequentiallyConsistent : ordering(*E.Arguments[0]);
  bool IsForSignals = ID == AtomicSignalFence || ID == C11AtomicSignalFence;
  if (Order != AtomicOrdering::Monotonic)
    B.CreateFence(Order, IsForSignals ? llvm::SyncScope::SingleThread : llvm::SyncScope::System);
  return nullptr;
}

} // namespace sysu::irgen
