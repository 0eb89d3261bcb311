#include "irgen/Builder.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace sysu::irgen {

Builder::Builder(llvm::Function &F, bool NameValues)
    : IRBuilder(F.getContext()), F(F), NameValues(NameValues) {
  SetInsertPoint(BasicBlock::Create(Context, name("entry"), &F));
}

void Builder::finish() {
  if (Limbo && Limbo->empty())
    Limbo->eraseFromParent();
  if (MayHaveDeadCode)
    llvm::EliminateUnreachableBlocks(F);
}

void Builder::leaveBlock() {
  if (!Limbo || !Limbo->empty()) {
    MayHaveDeadCode |= Limbo != nullptr;
    Limbo = BasicBlock::Create(Context, "", &F);
  }
  SetInsertPoint(Limbo);
}

void Builder::stop() {
  CreateUnreachable();
  leaveBlock();
}

void Builder::enter(BasicBlock *Next) {
  if (isReachable())
    CreateBr(Next);
  MayHaveDeadCode |= Next->use_empty();
  Next->insertInto(&F);
  SetInsertPoint(Next);
}

void Builder::join(BasicBlock *Next) {
  if (Next->use_empty())
    delete Next;
  else
    enter(Next);
}

void Builder::jump(BasicBlock *Target) {
  if (!isReachable())
    return;
  CreateBr(Target);
  leaveBlock();
}

void Builder::branch(Value *Condition, BasicBlock *IfTrue, BasicBlock *IfFalse,
                     llvm::MDNode *Weights) {
  if (const auto *Known = dyn_cast<llvm::ConstantInt>(Condition))
    return jump(Known->isOne() ? IfTrue : IfFalse);
  CreateCondBr(Condition, IfTrue, IfFalse, Weights);
  leaveBlock();
}

void Builder::foldSwitch(llvm::SwitchInst &Switch) {
  if (isa<llvm::ConstantInt>(Switch.getCondition()))
    MayHaveDeadCode |= llvm::ConstantFoldTerminator(Switch.getParent());
}

Address Builder::allocate(llvm::Type *Ty, Align Alignment, StringRef Name) {
  auto *Slot = new llvm::AllocaInst(Ty, 0, nullptr, Alignment, name(Name));
  if (LastSlot)
    Slot->insertAfter(LastSlot);
  else
    Slot->insertInto(&F.getEntryBlock(), F.getEntryBlock().begin());
  LastSlot = Slot;
  return {Slot, Alignment};
}

Address Builder::offset(Address Base, uint64_t Bytes) {
  if (Bytes == 0)
    return Base;
  return {CreateInBoundsPtrAdd(Base.Pointer, getInt64(Bytes)),
          llvm::commonAlignment(Base.Alignment, Bytes)};
}

void Builder::copy(Address To, Address From, uint64_t Size, bool IsVolatile) {
  if (Size)
    CreateMemCpy(To.Pointer, To.Alignment, From.Pointer, From.Alignment, Size, IsVolatile);
}

void Builder::zero(Address To, uint64_t Size, bool IsVolatile) {
  if (Size)
    CreateMemSet(To.Pointer, getInt8(0), Size, To.Alignment, IsVolatile);
}

Value *Builder::pair(Value *First, Value *Second) {
  Value *Empty = llvm::PoisonValue::get(llvm::StructType::get(First->getType(), Second->getType()));
  return CreateInsertValue(CreateInsertValue(Empty, First, 0), Second, 1);
}

Value *Builder::part(Value *Pair, unsigned Index) {
  for (; auto *Insert = dyn_cast<llvm::InsertValueInst>(Pair); Pair = Insert->getAggregateOperand())
    if (Insert->getIndices().front() == Index)
      return Insert->getInsertedValueOperand();
  return CreateExtractValue(Pair, Index);
}

void Merge::arrive(Value *V) {
  if (V)
    Paths.emplace_back(V, B.GetInsertBlock());
  B.CreateBr(Block);
  B.leaveBlock();
}

Value *Merge::finish(Value *V) {
  arrive(V);
  B.enter(Block);
  if (Paths.empty())
    return nullptr;
  llvm::PHINode *Phi = B.CreatePHI(V->getType(), Paths.size());
  for (auto [Incoming, From] : Paths)
    Phi->addIncoming(Incoming, From);
  return Phi;
}

} // namespace sysu::irgen
