// sysu-cse and sysu-gvn: compute each value once.
//
//   %a = add %x, %y
//   br (%a == 0), %then, %else
//   then:  %b = add %y, %x       =>    %b is %a, which is 0 here
//
// One walk of the dominator tree keeps a table of the expressions above, and of what the branches
// above have found out. A value's number is the first instruction to compute it. Loads go to
// LoadSearch.h: sysu-cse looks only along the one path above a load, sysu-gvn along all.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/LoadSearch.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {

/// Instructions are equal as keys when they compute the same, whatever their flags.
struct SameExpression : DenseMapInfo<Instruction *> {
  static bool isSymmetric(const Instruction *I) { return isa<CmpInst>(I) || I->isCommutative(); }

  static unsigned getHashValue(const Instruction *I) {
    if (isSymmetric(I)) {
      auto [Low, High] = std::minmax({I->getOperand(0), I->getOperand(1)});
      return hash_combine(I->getOpcode(), Low, High);
    }
    return hash_combine(I->getOpcode(), I->getType(), hash_combine_range(I->operand_values()));
  }

  static bool isEqual(const Instruction *A, const Instruction *B) {
    auto IsMarker = [](const Instruction *I) {
      return I == getEmptyKey() || I == getTombstoneKey();
    };
    if (A == B || IsMarker(A) || IsMarker(B) || A->getOpcode() != B->getOpcode())
      return A == B;
    if (A->isIdenticalToWhenDefined(B))
      return true;
    if (!isSymmetric(A) || !isSymmetric(B) || A->getOperand(0) != B->getOperand(1) ||
        A->getOperand(1) != B->getOperand(0))
      return false;
    if (const auto *Compare = dyn_cast<CmpInst>(A))
      return Compare->getSwappedPredicate() == cast<CmpInst>(B)->getPredicate();
    return A->isSameOperationAs(B) &&
           equal(drop_begin(A->operand_values(), 2), drop_begin(B->operand_values(), 2));
  }
};

class Numbering {
public:
  Numbering(Function &F, FunctionAnalysisManager &AM, const char *PassName, bool Global);
  PreservedAnalyses run();

private:
  /// Where the tables stood on entering a block, and the state of memory on leaving it.
  struct Scope {
    size_t Facts, Tests;
    unsigned Memory;
  };
  struct Leader {
    Instruction *I;
    unsigned Memory;
  };

  void enter(BasicBlock &BB);
  void learn(Value *V, Constant *Equal);
  void visit(Instruction &I);
  Value *numberOf(Instruction &I);
  Value *decide(ICmpInst &Compare);
  bool mayBeRedundant(LoadInst &Load);
  Value *searchFor(LoadInst &Load);
  bool storesWhatIsThere(StoreInst &Store);
  void replace(Instruction &I, Value *New);
  bool retryOnSplitEdges();

  Function &F;
  DominatorTree &DT;
  BatchAAResults AA;
  SimplifyQuery Query;
  Remarks Report;
  bool Global;
  BlockOrder Order;

  DenseMap<Instruction *, Leader, SameExpression> Leaders;
  /// Changes at every write and every join: two reads with the same number read the same memory.
  unsigned Memory = 0, LastMemory = 0;
  DenseMap<Value *, Constant *> Known;
  /// The comparisons with a known result that mention each value.
  DenseMap<Value *, SmallVector<ICmpInst *, 2>> TestsOf;
  SmallVector<Value *> FactLog, TestLog;
  SmallVector<Scope> Scopes;
  /// The objects that are written as a block, and so at addresses that no store names.
  SmallPtrSet<const Value *, 8> FilledObjects;

  SmallVector<std::pair<LoadInst *, BasicBlock *>> AwaitingSplit;
  /// Erased last, since alias analysis remembers its answers by address.
  SmallVector<Instruction *> Dead;
  bool Changed = false;
};

} // namespace

Numbering::Numbering(Function &F, FunctionAnalysisManager &AM, const char *PassName, bool Global)
    : F(F), DT(AM.getResult<DominatorTreeAnalysis>(F)), AA(AM.getResult<AAManager>(F)),
      Query(F.getDataLayout(), &AM.getResult<TargetLibraryAnalysis>(F), &DT,
            &AM.getResult<AssumptionAnalysis>(F)),
      Report(PassName, F, AM), Global(Global), Order(F) {}

void Numbering::learn(Value *V, Constant *Equal) {
  constexpr size_t MaxNewFacts = 16;
  SmallVector<Fact, 4> Work{{V, Equal}};
  for (size_t Learnt = 0; !Work.empty() && Learnt < MaxNewFacts; ++Learnt) {
    auto [Subject, C] = Work.pop_back_val();
    if (isa<Constant>(Subject) || !Known.try_emplace(Subject, C).second)
      continue;
    FactLog.push_back(Subject);
    if (!C->getType()->isIntegerTy(1))
      continue;
    Value *L, *R;
    if (C->isOneValue() ? match(Subject, m_LogicalAnd(m_Value(L), m_Value(R)))
                        : match(Subject, m_LogicalOr(m_Value(L), m_Value(R))))
      Work.append({{L, C}, {R, C}});
    auto *Compare = dyn_cast<ICmpInst>(Subject);
    if (!Compare)
      continue;
    for (Value *Operand : Compare->operand_values())
      if (!isa<ConstantData>(Operand)) {
        TestsOf[Operand].push_back(Compare);
        TestLog.push_back(Operand);
      }
    // Equal pointers need not point into the same object, so only null stands in for one.
    if (Compare->isEquality() && Compare->isTrueWhenEqual() == C->isOneValue() &&
        isa<ConstantInt, ConstantPointerNull>(Compare->getOperand(1)))
      Work.emplace_back(Compare->getOperand(0), cast<Constant>(Compare->getOperand(1)));
  }
}

void Numbering::enter(BasicBlock &BB) {
  if (unsigned Level = DT.getNode(&BB)->getLevel(); Level < Scopes.size()) {
    while (FactLog.size() > Scopes[Level].Facts)
      Known.erase(FactLog.pop_back_val());
    while (TestLog.size() > Scopes[Level].Tests)
      TestsOf[TestLog.pop_back_val()].pop_back();
    Scopes.truncate(Level);
  }
  BasicBlock *Pred = BB.getSinglePredecessor();
  Memory = Pred ? Scopes.back().Memory : ++LastMemory;
  Scopes.push_back({FactLog.size(), TestLog.size(), Memory});
  if (std::optional<Fact> Found = Pred ? factOnEdge(*Pred, BB) : std::nullopt)
    learn(Found->first, Found->second);
}

Value *Numbering::decide(ICmpInst &Compare) {
  constexpr size_t MaxTests = 6;
  for (Value *Operand : Compare.operand_values())
    if (auto Tests = TestsOf.find(Operand); Tests != TestsOf.end())
      for (ICmpInst *Test : ArrayRef(Tests->second).take_back(MaxTests))
        if (std::optional<bool> Result =
                isImpliedCondition(Test, &Compare, Query.DL, Known.lookup(Test)->isOneValue()))
          return ConstantInt::getBool(Compare.getType(), *Result);
  return nullptr;
}

static bool isExpression(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return Call->onlyReadsMemory() && !Call->isConvergent() && !Call->isMustTailCall() &&
           !Call->getType()->isVoidTy() && !Call->getType()->isTokenTy() && !Call->isInlineAsm() &&
           !isNoAliasCall(Call) && !I.getFunction()->isPresplitCoroutine();
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Load->isSimple();
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, GetElementPtrInst,
             ExtractValueInst, InsertValueInst, ExtractElementInst, InsertElementInst,
             ShuffleVectorInst, FreezeInst>(I);
}

/// The earlier instruction that computes what \p I does. If there is none, \p I becomes it.
Value *Numbering::numberOf(Instruction &I) {
  auto [Entry, IsNew] = Leaders.try_emplace(&I, Leader{&I, Memory});
  Leader &Earlier = Entry->second;
  if (IsNew)
    return nullptr;
  // A leader that does not dominate this block dominates none of those still to come.
  if (!DT.dominates(Earlier.I->getParent(), I.getParent()) ||
      (I.mayReadFromMemory() && Earlier.Memory != Memory)) {
    Earlier = {&I, Memory};
    return nullptr;
  }
  patchReplacementInstruction(&I, Earlier.I);
  return Earlier.I;
}

/// A quick test that spares most loads their search: something else must touch the same place.
bool Numbering::mayBeRedundant(LoadInst &Load) {
  Value *Address = Load.getPointerOperand();
  auto IsJoin = [](Value *V) { return isa<PHINode>(V); };
  auto *Field = dyn_cast<GetElementPtrInst>(Address);
  if (!Address->hasOneUse() || isa<Constant>(Address) ||
      (Global && (IsJoin(Address) || (Field && any_of(Field->operand_values(), IsJoin)))))
    return true;
  const Value *Object = getUnderlyingObject(Address);
  return isa<AllocaInst>(Object) || isNoAliasCall(Object) || FilledObjects.contains(Object);
}

Value *Numbering::searchFor(LoadInst &Load) {
  LoadSearch Search(Load, AA, Order, Query);
  Value *Found = Search.findOnStraightPath();
  if (!Found && Global)
    Found = Search.findOnAllPaths();
  if (BasicBlock *Pred = Search.edgeToSplit())
    AwaitingSplit.emplace_back(&Load, Pred);
  return Found;
}

/// Whether all that is written between \p Load and \p Store is the loaded value itself. Aligned
/// places of one size coincide or lie apart, so the load's place holds that value either way.
static bool onlyCopiesBetween(LoadInst &Load, StoreInst &Store) {
  constexpr unsigned MaxScanned = 16;
  TypeSize Size = Load.getDataLayout().getTypeStoreSize(Load.getType());
  auto IsAligned = [&](Instruction &I) {
    return Size.isFixed() && getLoadStoreAlignment(&I).value() >= Size.getFixedValue();
  };
  unsigned Scanned = 0;
  auto KeepsPlace = [&](Instruction &I) {
    auto *Copy = dyn_cast<StoreInst>(&I);
    return ++Scanned <= MaxScanned &&
           (!I.mayWriteToMemory() ||
            (Copy && Copy->isSimple() && Copy->getValueOperand() == &Load && IsAligned(I)));
  };
  return Load.isSimple() && Load.getParent() == Store.getParent() && IsAligned(Load) &&
         all_of(make_range(Load.getIterator(), Store.getIterator()), KeepsPlace);
}

bool Numbering::storesWhatIsThere(StoreInst &Store) {
  auto *Load = dyn_cast<LoadInst>(Store.getValueOperand());
  if (!Load || !Store.isSimple() || Load->getPointerOperand() != Store.getPointerOperand())
    return false;
  if (onlyCopiesBetween(*Load, Store))
    return true;
  auto Entry = Leaders.find(Load);
  return Entry != Leaders.end() && Entry->second.I == Load && Entry->second.Memory == Memory;
}

void Numbering::replace(Instruction &I, Value *New) {
  Report.done("Redundant", &I, Twine("removed a redundant ") + I.getOpcodeName());
  if (New)
    I.replaceAllUsesWith(New);
  Dead.push_back(&I);
  Changed = true;
}

void Numbering::visit(Instruction &I) {
  bool Substituted = false;
  if (!Known.empty() && !isa<PHINode>(I))
    for (Use &U : I.operands())
      if (Constant *C = isa<Instruction, Argument>(U) ? Known.lookup(U) : nullptr;
          C && !isa<ReturnInst, LifetimeIntrinsic>(I)) {
        U.set(C);
        Changed = Substituted = true;
      }

  if (auto *Store = dyn_cast<StoreInst>(&I); Store && storesWhatIsThere(*Store))
    return replace(I, nullptr);
  if (auto *Block = dyn_cast<MemIntrinsic>(&I))
    FilledObjects.insert(getUnderlyingObject(Block->getDest()));
  if (auto *Assume = dyn_cast<AssumeInst>(&I))
    return learn(Assume->getArgOperand(0), ConstantInt::getTrue(I.getContext()));
  if (I.mayWriteToMemory())
    Memory = ++LastMemory;
  if (I.use_empty() || !(isExpression(I) || isa<PHINode>(I)))
    return;

  Value *New = nullptr;
  // Until something has changed there is nothing here that sysu-combine did not find.
  if (Changed && (Substituted || !I.mayHaveSideEffects()))
    New = simplifyInstruction(&I, Query.getWithInstruction(&I));
  if (auto *Compare = dyn_cast<ICmpInst>(&I); Compare && !New)
    New = decide(*Compare);
  if (!New && !isa<PHINode>(I))
    New = numberOf(I);
  if (auto *Load = dyn_cast<LoadInst>(&I); Load && !New && mayBeRedundant(*Load))
    if ((New = searchFor(*Load)))
      Leaders.erase(Load);
  if (New)
    replace(I, New);
}

/// Splitting during the walk would make the dominator tree renumber itself each time.
bool Numbering::retryOnSplitEdges() {
  auto Loads = std::move(AwaitingSplit);
  for (auto [Load, Pred] : Loads)
    if (is_contained(predecessors(Load->getParent()), Pred))
      SplitCriticalEdge(Pred, Load->getParent());
  if (Loads.empty())
    return false;
  DT.recalculate(F);
  Order = BlockOrder(F);
  for (LoadInst *Load : make_first_range(Loads))
    if (Value *Found = Load->use_empty() ? nullptr : searchFor(*Load))
      replace(*Load, Found);
  return true;
}

PreservedAnalyses Numbering::run() {
  for (BasicBlock *BB : Order.inDominatorOrder(DT)) {
    enter(*BB);
    for (Instruction &I : *BB)
      visit(I);
    Scopes.back().Memory = Memory;
  }
  bool SplitEdges = retryOnSplitEdges();
  for (Instruction *I : Dead)
    I->eraseFromParent();
  for (BasicBlock &BB : F)
    Changed |= EliminateDuplicatePHINodes(&BB);
  return SplitEdges ? PreservedAnalyses::none() : preservedCFG(Changed);
}

namespace sysu {

PreservedAnalyses runCSE(Function &F, FunctionAnalysisManager &AM) {
  return Numbering(F, AM, "sysu-cse", /*Global=*/false).run();
}

PreservedAnalyses runGVN(Function &F, FunctionAnalysisManager &AM) {
  return Numbering(F, AM, "sysu-gvn", /*Global=*/true).run();
}

} // namespace sysu
