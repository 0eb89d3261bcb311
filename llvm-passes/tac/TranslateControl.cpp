// From blocks, branches and phis to labels, jumps and copies.
//
// A phi becomes a copy on each edge that leads to it. A conditional jump cannot carry copies, so
// it is turned round to skip them:
//
//   br i1 %c, label %A, label %B          ifFalse c goto L9;  x = 1;  goto A;  L9: goto B

#include "tac/Translator.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace sysu::tac {
namespace {

bool hasPhis(const BasicBlock &Block) { return isa<PHINode>(Block.front()); }

/// The label that the source has at the start of \p Block, or nothing.
StringRef sourceLabel(const BasicBlock &Block) {
  for (const DbgRecord &Record : Block.getFirstNonPHIIt()->getDbgRecordRange())
    if (const auto *Label = dyn_cast<DbgLabelRecord>(&Record))
      return Label->getLabel()->getName();
  return "";
}

} // namespace

Operand Translator::newLabel() {
  P.Labels.emplace_back();
  return Operand::label(P.Labels.size() - 1);
}

Operand Translator::labelOf(const BasicBlock &Target) {
  Operand &Label = Labels[&Target];
  if (!Label) {
    Label = newLabel();
    P.Labels.back() = sourceLabel(Target);
  }
  return Label;
}

bool Translator::isFoldedIntoBranch(const CmpInst &I) {
  const llvm::Instruction *Next = I.getNextNode();
  return I.hasOneUse() && I.user_back() == Next && I.getType()->isIntegerTy() &&
         isa<BranchInst, SelectInst>(Next) && Next->getOperand(0) == &I;
}

Translator::Condition Translator::useCondition(Value *V) {
  auto *Comparison = dyn_cast<CmpInst>(V);
  if (!Comparison || !isFoldedIntoBranch(*Comparison))
    return {use(V)};
  SmallVector<Operand> In = useAll(Comparison->operands());
  return {In[0], In[1], Comparison->getPredicate()};
}

void Translator::jumpIf(bool Sense, const Condition &Test, Operand Target) {
  // With a NaN about, `x >= y` is not the opposite of `x < y`.
  auto Relation = static_cast<CmpInst::Predicate>(Test.Relation);
  if (!Sense && Test.B && CmpInst::isIntPredicate(Relation))
    emit(Op::If, Target, Test.A, Test.B, CmpInst::getInversePredicate(Relation));
  else
    emit(Sense ? Op::If : Op::IfFalse, Target, Test.A, Test.B, Relation);
}

void Translator::followEdge(const BasicBlock &Target) {
  // The phis of a block change at once, so those that others read are saved first.
  SmallVector<std::pair<Operand, Operand>> Copies;
  for (const PHINode &Phi : Target.phis()) {
    Value *Incoming = Phi.getIncomingValueForBlock(Current->getParent());
    if (Incoming == &Phi)
      continue;
    Operand From = use(Incoming);
    if (const auto *Other = dyn_cast<PHINode>(Incoming); Other && Other->getParent() == &Target)
      From = emit(Op::Copy, newTemporary(Phi.getType()), From).Result;
    Copies.emplace_back(resultOf(Phi), From);
  }
  for (auto [To, From] : Copies)
    emit(Op::Copy, To, From);
  emit(Op::Goto, labelOf(Target));
}

void Translator::branchIf(bool Sense, const Condition &Test, const BasicBlock &Target) {
  if (!hasPhis(Target))
    return jumpIf(Sense, Test, labelOf(Target));
  Operand Otherwise = newLabel();
  jumpIf(!Sense, Test, Otherwise);
  followEdge(Target);
  emit(Op::Label, Otherwise);
}

void Translator::visitSelectInst(SelectInst &I) {
  if (I.getCondition()->getType()->isVectorTy())
    return visitInstruction(I);
  Condition Test = useCondition(I.getCondition());
  Operand IfTrue = use(I.getTrueValue()), IfFalse = use(I.getFalseValue()), Done = newLabel();
  emit(Op::Copy, resultOf(I), IfTrue);
  jumpIf(true, Test, Done);
  emit(Op::Copy, resultOf(I), IfFalse);
  emit(Op::Label, Done);
}

void Translator::visitBranchInst(BranchInst &I) {
  if (I.isUnconditional())
    return followEdge(*I.getSuccessor(0));
  const BasicBlock *Then = I.getSuccessor(0), *Else = I.getSuccessor(1);
  // Jump on the edge that needs no copies; failing that, fall into the next block.
  bool Sense =
      hasPhis(*Then) != hasPhis(*Else) ? hasPhis(*Else) : Then != I.getParent()->getNextNode();
  branchIf(Sense, useCondition(I.getCondition()), Sense ? *Then : *Else);
  followEdge(Sense ? *Else : *Then);
}

void Translator::visitSwitchInst(SwitchInst &I) {
  Operand Chosen = use(I.getCondition());
  for (const auto &Case : I.cases())
    branchIf(true, {Chosen, Operand::constant(Case.getCaseValue()), CmpInst::ICMP_EQ},
             *Case.getCaseSuccessor());
  followEdge(*I.getDefaultDest());
}

void Translator::visitIndirectBrInst(IndirectBrInst &I) {
  Operand Chosen = use(I.getAddress());
  for (const BasicBlock *Target : I.successors())
    if (BlockAddress *Address = BlockAddress::lookup(Target))
      branchIf(true, {Chosen, Operand::constant(Address), CmpInst::ICMP_EQ}, *Target);
  emit(Op::Unreachable, {});
}

void Translator::visitReturnInst(ReturnInst &I) {
  emit(Op::Return, {}, I.getReturnValue() ? use(I.getReturnValue()) : Operand());
}

/// For a call that may leave by several edges, such as `invoke`: `outcome` tells which it took.
void Translator::leaveBy(llvm::Instruction &Terminator) {
  unsigned Edges = Terminator.getNumSuccessors();
  if (Edges == 0) {
    emit(Op::Unreachable, {});
    return;
  }
  Operand Taken = newTemporary(integer(0).type());
  emitCall(Taken, Operand::builtin("outcome"), {});
  for (unsigned Edge = 1; Edge < Edges; ++Edge)
    branchIf(true, {Taken, integer(Edge), CmpInst::ICMP_EQ}, *Terminator.getSuccessor(Edge));
  followEdge(*Terminator.getSuccessor(0));
}

/// Drops jumps to the next instruction and labels that nothing jumps to, and names the rest.
void Translator::tidyJumps() {
  std::vector<Instruction> Kept;
  BitVector IsTarget(P.Labels.size());
  for (auto [Index, I] : enumerate(P.Body)) {
    const Instruction *Next = Index + 1 < P.Body.size() ? &P.Body[Index + 1] : nullptr;
    if (I.Code == Op::Goto && Next && Next->Code == Op::Label &&
        Next->Result.Number == I.Result.Number)
      continue;
    if (I.isJump())
      IsTarget.set(I.Result.Number);
    Kept.push_back(I);
  }
  erase_if(Kept, [&](const Instruction &I) {
    return I.Code == Op::Label && !IsTarget[I.Result.Number] && P.Labels[I.Result.Number].empty();
  });
  P.Body = std::move(Kept);

  NameSet Names;
  unsigned Count = 0;
  for (const Instruction &I : P.Body)
    if (I.Code == Op::Label) {
      std::string &Name = P.Labels[I.Result.Number];
      Name = Name.empty() ? "L" + utostr(++Count) : Names.claim(Name);
    }
}

} // namespace sysu::tac
