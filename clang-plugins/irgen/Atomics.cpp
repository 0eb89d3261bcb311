// Atomic accesses. Whatever its type, an object is handled as one integer of its size.
//
// LLVM has instructions for the sizes that are powers of two up to 16, and itself calls libatomic
// where the processor has none. For other sizes the calls are made here.

#include "irgen/FunctionLowering.h"

#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace sysu::irgen {

using llvm::AtomicOrdering;
using llvm::AtomicRMWInst;

static bool hasInstructions(const Context &Graph, const Place &P) {
  return llvm::isPowerOf2_64(Graph.sizeOf(P.Ty)) && Graph.sizeOf(P.Ty) <= 16;
}

llvm::IntegerType *FunctionLowering::bitsType(QualType T) {
  constexpr uint64_t Largest = 1 << 16;
  uint64_t Size = Graph.sizeOf(T);
  if (Size == 0 || Size > Largest)
    unsupported(Function.Loc, "an atomic access to an object of " + llvm::Twine(Size) + " bytes");
  return B.getIntNTy(8 * std::clamp<uint64_t>(Size, 1, Largest));
}

/// The bytes of a plain object of the type that \p Object holds.
Value *FunctionLowering::bitsAt(Address From, const Place &Object) {
  return B.CreateZExt(B.load(bitsType(withoutAtomic(Object.Ty)), From), bitsType(Object.Ty));
}

void FunctionLowering::storeBits(Value *Bits, Address To, const Place &Object) {
  B.store(B.CreateTrunc(Bits, bitsType(withoutAtomic(Object.Ty))), To);
}

Value *FunctionLowering::toBits(Value *V, const Place &Object) {
  QualType T = withoutAtomic(Object.Ty);
  if (T->isRecord() || T->isComplex())
    return bitsAt(inMemory(V, T), Object);
  if (T->isPointer())
    return B.CreatePtrToInt(V, B.getInt64Ty());
  return B.CreateZExt(B.CreateBitCast(V, B.getIntNTy(V->getType()->getScalarSizeInBits())),
                      bitsType(Object.Ty));
}

Value *FunctionLowering::fromBits(Value *Bits, const Place &Object) {
  QualType T = withoutAtomic(Object.Ty).unqualified();
  if (T->isRecord() || T->isComplex()) {
    Place Copy = temporary(T);
    storeBits(Bits, Copy.At, Object);
    return load(Copy);
  }
  llvm::Type *Ty = Types.asValue(T);
  if (T->isPointer())
    return B.CreateIntToPtr(Bits, Ty);
  return B.CreateBitCast(B.CreateTrunc(Bits, B.getIntNTy(Ty->getScalarSizeInBits())), Ty);
}

/// A slot for libatomic to read \p Bits from, or to write the object's bits in.
Address FunctionLowering::atomicBuffer(const Place &P, Value *Bits) {
  Address Buffer = B.allocate(bitsType(P.Ty), Align(16));
  if (Bits)
    B.store(Bits, Buffer);
  return Buffer;
}

Value *FunctionLowering::callAtomicLibrary(StringRef Name, QualType Result, const Place &P,
                                           ArrayRef<Address> Buffers,
                                           ArrayRef<AtomicOrdering> Orders) {
  QualType Pointer = Graph.pointerTo(Graph.voidType());
  SmallVector<TypedValue, 6> Arguments = {{B.getInt64(Graph.sizeOf(P.Ty)), Graph.sizeType()},
                                          {P.At.Pointer, Pointer}};
  for (Address Buffer : Buffers)
    Arguments.push_back({Buffer.Pointer, Pointer});
  for (AtomicOrdering Order : Orders)
    Arguments.push_back({B.getInt32(static_cast<unsigned>(llvm::toCABI(Order))), Graph.intType()});
  return callLibrary(Name, Result, Arguments);
}

/// An order that makes no sense for a load becomes the strongest.
static AtomicOrdering forLoad(AtomicOrdering Order) {
  return llvm::isReleaseOrStronger(Order) ? AtomicOrdering::SequentiallyConsistent : Order;
}

Value *FunctionLowering::atomicLoad(const Place &P, AtomicOrdering Order) {
  if (!hasInstructions(Graph, P)) {
    Address Result = atomicBuffer(P);
    callAtomicLibrary("__atomic_load", Graph.voidType(), P, Result, forLoad(Order));
    return B.load(bitsType(P.Ty), Result);
  }
  llvm::LoadInst *Load = B.load(bitsType(P.Ty), P.At, P.Ty.isVolatile());
  Load->setAtomic(forLoad(Order));
  return Load;
}

void FunctionLowering::atomicStore(Value *Bits, const Place &P, AtomicOrdering Order) {
  if (llvm::isAcquireOrStronger(Order))
    Order = SequentiallyConsistent;
  if (hasInstructions(Graph, P))
    B.store(Bits, P.At, P.Ty.isVolatile())->setAtomic(Order);
  else
    callAtomicLibrary("__atomic_store", Graph.voidType(), P, atomicBuffer(P, Bits), Order);
}

Value *FunctionLowering::atomicExchange(Value *Bits, const Place &P, AtomicOrdering Order) {
  if (hasInstructions(Graph, P))
    return readModifyWrite(AtomicRMWInst::Xchg, P, Bits, Order);
  Address Old = atomicBuffer(P);
  callAtomicLibrary("__atomic_exchange", Graph.voidType(), P, {atomicBuffer(P, Bits), Old}, Order);
  return B.load(Bits->getType(), Old);
}

/// The bits that were found, and whether they were those expected.
std::pair<Value *, Value *> FunctionLowering::compareExchange(const Place &P, Value *Expected,
                                                              Value *Desired,
                                                              AtomicOrdering Success,
                                                              AtomicOrdering Failure, bool IsWeak) {
  if (!hasInstructions(Graph, P)) {
    Address Found = atomicBuffer(P, Expected);
    Value *Done =
        callAtomicLibrary("__atomic_compare_exchange", Graph.builtin(BuiltinKind::Bool), P,
                          {Found, atomicBuffer(P, Desired)}, {Success, forLoad(Failure)});
    return {B.load(Expected->getType(), Found), Done};
  }
  llvm::AtomicCmpXchgInst *Exchange = B.CreateAtomicCmpXchg(
      P.At.Pointer, Expected, Desired, P.At.Alignment, Success, forLoad(Failure));
  Exchange->setWeak(IsWeak);
  Exchange->setVolatile(P.Ty.isVolatile());
  return {B.part(Exchange, 0), B.part(Exchange, 1)};
}

Value *FunctionLowering::readModifyWrite(AtomicRMWInst::BinOp Op, const Place &P, Value *Operand,
                                         AtomicOrdering Order) {
  AtomicRMWInst *Update = B.CreateAtomicRMW(Op, P.At.Pointer, Operand, P.At.Alignment, Order);
  Update->setVolatile(P.Ty.isVolatile());
  return Update;
}

/// \p Operand is a floating number for a floating object, and otherwise bits.
FunctionLowering::Modification FunctionLowering::fetchAndApply(AtomicRMWInst::BinOp Op,
                                                               const Place &P, Value *Operand,
                                                               AtomicOrdering Order) {
  Value *Old = readModifyWrite(Op, P, Operand, Order);
  Value *New = llvm::buildAtomicRMWValue(Op, B, Old, Operand);
  if (AtomicRMWInst::isFPOperation(Op))
    return {Old, New};
  return {fromBits(Old, P), fromBits(New, P)};
}

static std::optional<AtomicRMWInst::BinOp> instructionFor(BinaryOp Op) {
  switch (Op) {
  case BinaryOp::Add:
    return AtomicRMWInst::Add;
  case BinaryOp::Sub:
    return AtomicRMWInst::Sub;
  case BinaryOp::And:
    return AtomicRMWInst::And;
  case BinaryOp::Or:
    return AtomicRMWInst::Or;
  case BinaryOp::Xor:
    return AtomicRMWInst::Xor;
  default:
    return std::nullopt;
  }
}

/// One instruction where there is one; otherwise tries until no other thread has come between.
FunctionLowering::Modification FunctionLowering::modifyAtomically(const Place &P,
                                                                  const Modifier &How) {
  QualType T = withoutAtomic(P.Ty);
  std::optional<AtomicRMWInst::BinOp> Op = instructionFor(How.Op);
  if (Op && T->isInteger() && !T->isBool() && How.ResultType->isInteger())
    return fetchAndApply(*Op, P, convert(How.Right, T), SequentiallyConsistent);

  BasicBlock *Retry = B.newBlock("atomic.retry"), *Done = B.newBlock("atomic.done");
  Value *First = atomicLoad(P, AtomicOrdering::Monotonic);
  BasicBlock *Before = B.GetInsertBlock();
  B.enter(Retry);
  llvm::PHINode *Expected = B.CreatePHI(First->getType(), 2);
  Value *Old = fromBits(Expected, P), *New = modified({Old, T}, How);
  auto [Found, Succeeded] = compareExchange(P, Expected, toBits(New, P), SequentiallyConsistent,
                                            SequentiallyConsistent, /*IsWeak=*/true);
  Expected->addIncoming(First, Before);
  Expected->addIncoming(Found, B.GetInsertBlock());
  B.branch(Succeeded, Done, Retry);
  B.enter(Done);
  return {Old, New};
}

} // namespace sysu::irgen
