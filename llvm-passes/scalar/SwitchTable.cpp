// sysu-switch-table: a switch that only chooses constants becomes a look-up.
//
//   switch x: 1 -> 31, 2 -> 28, 3 -> 31, else 0    =>    x - 1 < 3 ? table[x - 1] : 0
//
// If the constants lie on a line the table is a multiplication and an addition.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr unsigned MinCases = 4, MaxEntriesPerCase = 3;

using Column = SmallVector<Constant *>;

class TableBuilder {
public:
  TableBuilder(SwitchInst &Switch, const TargetTransformInfo &TTI) : Switch(Switch), TTI(TTI) {}
  bool run();

private:
  BasicBlock *destination(BasicBlock *Succ) const;
  std::optional<Column> tabulate(PHINode &Phi) const;
  void replaceSwitch(ArrayRef<Column> Columns);

  SwitchInst &Switch;
  const TargetTransformInfo &TTI;
  BasicBlock *Join = nullptr;
  APInt Least;
  uint64_t Size = 0;
};

} // namespace

/// Where \p Succ leads, if it does nothing itself.
BasicBlock *TableBuilder::destination(BasicBlock *Succ) const {
  return hasSingleElement(*Succ) && jumpTarget(*Succ) ? jumpTarget(*Succ) : Succ;
}

/// The value of \p Phi for each index; the default fills the gaps between cases.
std::optional<Column> TableBuilder::tabulate(PHINode &Phi) const {
  if (!Phi.getType()->isIntOrPtrTy() && !Phi.getType()->isFloatingPointTy())
    return std::nullopt;
  DenseMap<BasicBlock *, Constant *> Inputs;
  for (auto [Pred, Input] : zip(Phi.blocks(), Phi.incoming_values()))
    Inputs[Pred] = dyn_cast<Constant>(Input);
  auto ValueVia = [&](BasicBlock *Succ) -> Constant * {
    if (destination(Succ) != Join)
      return nullptr;
    Constant *C = Inputs.lookup(Succ == Join ? Switch.getParent() : Succ);
    bool IsStorable =
        C && (isa<ConstantData>(C) || (isa<GlobalValue>(C) && !C->isThreadDependent() &&
                                       TTI.shouldBuildLookupTablesForConstant(C)));
    return IsStorable ? C : nullptr;
  };
  Column Entries(Size, Switch.defaultDestUnreachable() ? PoisonValue::get(Phi.getType())
                                                       : ValueVia(Switch.getDefaultDest()));
  for (auto Case : Switch.cases())
    Entries[(Case.getCaseValue()->getValue() - Least).getZExtValue()] =
        ValueVia(Case.getCaseSuccessor());
  return is_contained(Entries, nullptr) ? std::nullopt : std::optional(Entries);
}

static Value *lookUp(const Column &Entries, Value *Index, IRBuilder<> &B) {
  Type *Ty = Entries.front()->getType();
  if (all_of(Entries, IsaPred<ConstantInt>)) {
    auto At = [&](size_t I) { return cast<ConstantInt>(Entries[I])->getValue(); };
    APInt Step = At(1) - At(0);
    if (all_of(seq<size_t>(1, Entries.size()), [&](size_t I) { return At(I) - At(I - 1) == Step; }))
      return B.CreateAdd(B.CreateMul(B.CreateZExtOrTrunc(Index, Ty), B.getInt(Step)), Entries[0]);
  }
  Module &M = *B.GetInsertBlock()->getModule();
  Constant *Contents = ConstantArray::get(ArrayType::get(Ty, Entries.size()), Entries);
  auto *Table = new GlobalVariable(M, Contents->getType(), /*isConstant=*/true,
                                   GlobalValue::PrivateLinkage, Contents, "switch.table");
  Table->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  Index = B.CreateZExtOrTrunc(Index, M.getDataLayout().getIndexType(Table->getType()));
  return B.CreateLoad(Ty, B.CreateInBoundsGEP(Ty, Table, Index));
}

void TableBuilder::replaceSwitch(ArrayRef<Column> Columns) {
  IRBuilder<> B(&Switch);
  Value *Index = B.CreateSub(Switch.getCondition(), B.getInt(Least));
  Value *InTable = B.CreateICmpULE(Index, ConstantInt::get(Index->getType(), Size - 1));
  auto *LookUp = BasicBlock::Create(B.getContext(), "switch.lookup", Join->getParent(), Join);
  B.SetInsertPoint(LookUp);
  for (auto [Phi, Entries] : zip(Join->phis(), Columns))
    Phi.addIncoming(lookUp(Entries, Index, B), LookUp);
  B.CreateBr(Join);
  removeCases(Switch, [](auto &) { return true; });
  ReplaceInstWithInst(&Switch, BranchInst::Create(LookUp, Switch.getDefaultDest(), InTable));
}

bool TableBuilder::run() {
  if (Switch.getNumCases() < MinCases)
    return false;
  Join = destination(Switch.case_begin()->getCaseSuccessor());
  APInt Greatest = Least = Switch.case_begin()->getCaseValue()->getValue();
  for (auto Case : Switch.cases()) {
    Least = APIntOps::smin(Least, Case.getCaseValue()->getValue());
    Greatest = APIntOps::smax(Greatest, Case.getCaseValue()->getValue());
  }
  if (Join->phis().empty() ||
      (Greatest - Least).uge(uint64_t(MaxEntriesPerCase) * Switch.getNumCases()))
    return false;
  Size = (Greatest - Least).getZExtValue() + 1;

  SmallVector<Column> Columns;
  for (PHINode &Phi : Join->phis()) {
    std::optional<Column> Entries = tabulate(Phi);
    if (!Entries)
      return false;
    Columns.push_back(std::move(*Entries));
  }
  replaceSwitch(Columns);
  return true;
}

namespace sysu {

PreservedAnalyses runSwitchTable(Function &F, FunctionAnalysisManager &AM) {
  const TargetTransformInfo &TTI = AM.getResult<TargetIRAnalysis>(F);
  if (!TTI.shouldBuildLookupTables() || F.getFnAttribute("no-jump-tables").getValueAsBool())
    return PreservedAnalyses::all();
  Remarks Report("sysu-switch-table", F, AM);
  bool Changed = false;
  for (BasicBlock &BB : F)
    if (auto *Switch = dyn_cast<SwitchInst>(BB.getTerminator());
        Switch && TableBuilder(*Switch, TTI).run()) {
      Report.done("Table", BB.getTerminator(), "replaced a switch with a look-up");
      Changed = true;
    }
  if (Changed)
    EliminateUnreachableBlocks(F);
  return preservedUnless(Changed);
}

} // namespace sysu
