// The table is direct-mapped: a new result takes the place of whatever had its hash.
//
//   struct { i64 Credit; i64 Filled[Entries / 64]; struct { Keys..., Result } Entry[Entries]; }
//
// Only the bitmap is cleared, so a small outermost call pays a few stores. A miss spends credit and
// a hit earns some; without credit the recursion goes on as it was written, so a table that does
// not help costs a bounded time.

#include "MemoTable.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr uint64_t MaxEntries = 4096;
constexpr uint64_t MaxEntryBytes = 64 * 1024;
constexpr uint64_t CreditPerHit = 16;
/// 2^64 divided by the golden ratio, which spreads neighbouring keys evenly.
constexpr uint64_t HashFactor = 0x9E3779B97F4A7C15;

enum Field { CreditField, FilledField, EntriesField };

} // namespace

/// Where the entry for some keys is.
struct MemoTable::Place {
  Value *Entry, *FilledWord, *FilledBit;
};

MemoTable::MemoTable(ArrayRef<Type *> KeyTypes, Type *ResultType, const DataLayout &DL) {
  LLVMContext &Context = ResultType->getContext();
  SmallVector<Type *> Fields;
  for (Type *Key : KeyTypes)
    Fields.push_back(Type::getIntNTy(Context, DL.getTypeSizeInBits(Key)));
  Fields.push_back(ResultType);
  EntryType = StructType::get(Context, Fields);
  Log2Entries = Log2_64(std::min(MaxEntries, MaxEntryBytes / DL.getTypeAllocSize(EntryType)));
  uint64_t Entries = uint64_t(1) << Log2Entries;
  Type *Word = Type::getInt64Ty(Context);
  TableType =
      StructType::get(Word, ArrayType::get(Word, Entries / 64), ArrayType::get(EntryType, Entries));
}

bool MemoTable::canHold(const Type *Ty) {
  return Ty->isFloatTy() || Ty->isDoubleTy() ||
         (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64);
}

Value *MemoTable::emitEmptyTable(IRBuilderBase &B, Value *Credit) const {
  Value *Table = B.CreateAlloca(TableType, nullptr, "table");
  B.CreateStore(Credit, B.CreateStructGEP(TableType, Table, CreditField));
  // A vector store, since the module may have a memset of its own.
  uint64_t Words = TableType->getElementType(FilledField)->getArrayNumElements();
  B.CreateAlignedStore(Constant::getNullValue(FixedVectorType::get(B.getInt64Ty(), Words)),
                       B.CreateStructGEP(TableType, Table, FilledField), Align(4));
  return Table;
}

MemoTable::Place MemoTable::emitPlace(IRBuilderBase &B, Value *Table,
                                      ArrayRef<Value *> KeyBits) const {
  Value *Hash = nullptr;
  for (Value *Key : KeyBits) {
    Value *Wide = B.CreateZExtOrTrunc(Key, B.getInt64Ty());
    Hash = B.CreateMul(Hash ? B.CreateAdd(Hash, Wide) : Wide, B.getInt64(HashFactor));
  }
  Value *Slot = B.CreateLShr(Hash, 64 - Log2Entries, "slot");
  auto Element = [&](Field Array, Value *Index) {
    return B.CreateInBoundsGEP(TableType, Table, {B.getInt32(0), B.getInt32(Array), Index});
  };
  return {Element(EntriesField, Slot), Element(FilledField, B.CreateLShr(Slot, 6)),
          B.CreateShl(B.getInt64(1), B.CreateAnd(Slot, 63))};
}

Value *MemoTable::emitLookup(IRBuilderBase &B, Value *Table, ArrayRef<Value *> Keys,
                             Emitter Compute, Emitter GiveUp) const {
  DebugLoc Where = B.getCurrentDebugLocation();
  BasicBlock *Head = B.GetInsertBlock();
  BasicBlock *Done = Head->splitBasicBlock(B.GetInsertPoint(), "memo.done");
  Head->getTerminator()->eraseFromParent();
  auto Block = [&](const char *Name) {
    return BasicBlock::Create(B.getContext(), Name, Head->getParent(), Done);
  };
  BasicBlock *Compare = Block("memo.compare"), *Hit = Block("memo.hit"), *Miss = Block("memo.miss"),
             *Plain = Block("memo.plain"), *Run = Block("memo.run"), *Save = Block("memo.save");
  Type *Word = B.getInt64Ty(), *ResultType = EntryType->elements().back();
  PHINode *Result = PHINode::Create(ResultType, 4, "memo.result", Done->begin());
  Result->setDebugLoc(Where);
  auto Finish = [&](Value *V) {
    Result->addIncoming(V, B.GetInsertBlock());
    B.CreateBr(Done);
  };

  B.SetInsertPoint(Head);
  SmallVector<Value *> Bits;
  for (auto [Key, Ty] : zip(Keys, EntryType->elements()))
    Bits.push_back(B.CreateBitOrPointerCast(Key, Ty));
  Place At = emitPlace(B, Table, Bits);
  auto Member = [&](unsigned Index) { return B.CreateStructGEP(EntryType, At.Entry, Index); };
  Value *CreditAddress = B.CreateStructGEP(TableType, Table, CreditField);
  Value *Credit = B.CreateLoad(Word, CreditAddress, "credit");
  B.CreateCondBr(B.CreateIsNull(B.CreateAnd(B.CreateLoad(Word, At.FilledWord), At.FilledBit)), Miss,
                 Compare);

  B.SetInsertPoint(Compare);
  SmallVector<Value *> Equal;
  for (auto [Index, Key] : enumerate(Bits))
    Equal.push_back(B.CreateICmpEQ(B.CreateLoad(Key->getType(), Member(Index)), Key));
  B.CreateCondBr(B.CreateAnd(Equal), Hit, Miss);

  B.SetInsertPoint(Hit);
  B.CreateStore(B.CreateAdd(Credit, B.getInt64(CreditPerHit)), CreditAddress);
  Finish(B.CreateLoad(ResultType, Member(Keys.size())));

  B.SetInsertPoint(Miss);
  B.CreateCondBr(B.CreateIsNull(Credit), Plain, Run);

  B.SetInsertPoint(Plain);
  Finish(GiveUp());

  // A call that left the credit alone made no call of its own, and is not worth an entry.
  B.SetInsertPoint(Run);
  Value *Spent = B.CreateSub(Credit, B.getInt64(1));
  B.CreateStore(Spent, CreditAddress);
  Value *Computed = Compute();
  B.CreateCondBr(B.CreateICmpEQ(B.CreateLoad(Word, CreditAddress), Spent), Done, Save);
  Result->addIncoming(Computed, Run);

  B.SetInsertPoint(Save);
  for (auto [Index, Key] : enumerate(Bits))
    B.CreateStore(Key, Member(Index));
  B.CreateStore(Computed, Member(Keys.size()));
  B.CreateStore(B.CreateOr(B.CreateLoad(Word, At.FilledWord), At.FilledBit), At.FilledWord);
  Finish(Computed);
  return Result;
}
