// The search behind sysu-gvn's elimination of loads.
//
//   then:  store %a, %p                 then:  store %a, %p
//   else:  call @f()            =>      else:  call @f()   %b = load %p
//   join:  %v = load %p                 join:  %v = phi [%a, %then], [%b, %else]
//
// An address is translated through the phis that it is made of, but never round a loop: alias
// analysis compares two addresses within one iteration only.

#include "scalar/LoadSearch.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"
#include "llvm/Transforms/Utils/VNCoercion.h"

using namespace llvm;
using namespace sysu;

/// What the steps of a search cost, in instructions passed over.
static constexpr int BlockCost = 3, AliasQueryCost = 5;

LoadSearch::LoadSearch(LoadInst &Load, BatchAAResults &AA, const BlockOrder &Order,
                       const SimplifyQuery &Query)
    : Load(Load), AA(AA), Order(Order), Query(Query), Location(MemoryLocation::get(&Load)) {}

LoadSearch::Finding LoadSearch::inspectWrite(Instruction &I, Value *Address) {
  Budget -= AliasQueryCost;
  if (!isModSet(AA.getModRefInfo(&I, Location.getWithNewPtr(Address))))
    return std::nullopt;
  int Offset = -1;
  if (auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple()) {
    Offset = VNCoercion::analyzeLoadFromClobberingStore(Load.getType(), Address, Store, Query.DL);
    if (Offset < 0 && Store->getValueOperand()->getType() == Load.getType() &&
        AA.isMustAlias(MemoryLocation::get(Store), Location.getWithNewPtr(Address)))
      Offset = 0;
  } else if (auto *Block = dyn_cast<MemIntrinsic>(&I);
             Block && !Block->isVolatile() &&
             (Load.getType()->isIntOrPtrTy() || Load.getType()->isFloatingPointTy()) &&
             Query.DL.typeSizeEqualsStoreSize(Load.getType())) {
    Offset = VNCoercion::analyzeLoadFromClobberingMemInst(Load.getType(), Address, Block, Query.DL);
  }
  return Offset < 0 ? Source() : Source{&I, unsigned(Offset)};
}

LoadSearch::Finding LoadSearch::inspect(Instruction &I, Value *Address) {
  // A load that was replaced, and waits to be erased, has no users.
  if (auto *Earlier = dyn_cast<LoadInst>(&I); Earlier && Earlier->isSimple()) {
    bool Tells =
        Earlier->getPointerOperand() == Address && !Earlier->use_empty() &&
        VNCoercion::canCoerceMustAliasedValueToLoad(Earlier, Load.getType(), I.getFunction());
    return Tells ? Finding(Source{&I}) : std::nullopt;
  }
  if ((isa<AllocaInst>(I) || isNoAliasCall(&I)) && getUnderlyingObject(Address) == &I)
    return getInitialValueOfAllocation(&I, Query.TLI, Load.getType()) ? Source{&I} : Source();
  return I.mayWriteToMemory() ? inspectWrite(I, Address) : std::nullopt;
}

LoadSearch::Finding LoadSearch::scan(BasicBlock &BB, BasicBlock::iterator Below, Value *Address) {
  Budget -= BlockCost;
  for (Instruction &I : reverse(make_range(BB.begin(), Below))) {
    if (--Budget < 0)
      return Source();
    if (Finding Found = inspect(I, Address))
      return Found;
  }
  return std::nullopt;
}

Value *LoadSearch::valueFrom(const Source &From, Instruction *Before) {
  Type *Ty = Load.getType();
  if (auto *Block = dyn_cast<MemIntrinsic>(From.Teller))
    return VNCoercion::getMemInstValueForLoad(Block, From.Offset, Ty, Before, Query.DL);
  if (!isa<LoadInst, StoreInst>(From.Teller))
    return getInitialValueOfAllocation(From.Teller, Query.TLI, Ty);

  // An earlier load may promise no more than this one did.
  Value *Held = isa<LoadInst>(From.Teller) ? From.Teller : From.Teller->getOperand(0);
  if (Held == From.Teller && Held->getType() == Ty)
    combineMetadataForCSE(From.Teller, &Load, /*DoesKMove=*/false);
  else if (Held == From.Teller)
    From.Teller->dropPoisonGeneratingMetadata();
  if (Held->getType() == Ty)
    return Held;
  return VNCoercion::getValueForLoad(Held, From.Offset, Ty, Before, Load.getFunction());
}

Value *LoadSearch::findOnStraightPath() {
  BasicBlock *BB = Load.getParent();
  for (BasicBlock::iterator Below = Load.getIterator();; Below = BB->end()) {
    if (Finding Found = scan(*BB, Below, Load.getPointerOperand()))
      return Found->Teller ? valueFrom(*Found, &Load) : nullptr;
    if (!BB->getSinglePredecessor())
      break;
    BB = BB->getSinglePredecessor();
  }
  Top = BB;
  return nullptr;
}

bool LoadSearch::translate(PHITransAddr &Address, BasicBlock &From, BasicBlock &To) const {
  return !Address.needsPHITranslationFromBlock(&To) ||
         (!Order.isBackEdge(&From, &To) && Address.isPotentiallyPHITranslatable() &&
          Address.translateValue(&To, &From, Query.DT, /*MustDominate=*/false));
}

bool LoadSearch::searchEdge(BasicBlock &From, BasicBlock &To, PHITransAddr Address) {
  return !Order.isReachable(&From) || (translate(Address, From, To) && searchBlock(From, Address));
}

bool LoadSearch::searchBlock(BasicBlock &BB, const PHITransAddr &Address) {
  if (auto Seen = Searched.find(&BB); Seen != Searched.end())
    return Seen->second.first == Address.getAddr();
  Finding Found = scan(BB, BB.end(), Address.getAddr());
  Searched[&BB] = {Address.getAddr(), Found};
  if (Found)
    return Found->Teller;
  return !BB.isEntryBlock() && &BB != Load.getParent() &&
         all_of(predecessors(&BB),
                [&](BasicBlock *Pred) { return searchEdge(*Pred, BB, Address); });
}

/// The new load runs only where the old was sure to, or where it cannot fault.
LoadInst *LoadSearch::reloadIn(BasicBlock &Pred) {
  BasicBlock &BB = *Load.getParent();
  Instruction *End = Pred.getTerminator();
  if (BB.isEHPad() || !isa<BranchInst, SwitchInst>(End) || Order.isBackEdge(&Pred, &BB) ||
      mustSuppressSpeculation(Load) || !isReachedFromBlockStart(Load))
    return nullptr;
  if (End->getNumSuccessors() > 1) {
    EdgeToSplit = &Pred;
    return nullptr;
  }
  SmallVector<Instruction *> Steps;
  Value *Address = PHITransAddr(Load.getPointerOperand(), Query.DL, Query.AC)
                       .translateWithInsertion(&BB, &Pred, *Query.DT, Steps);
  if (!Address)
    return nullptr;
  auto *Reload = new LoadInst(Load.getType(), Address, Load.getName(), /*isVolatile=*/false,
                              Load.getAlign(), End->getIterator());
  Reload->copyMetadata(Load, {LLVMContext::MD_dbg, LLVMContext::MD_tbaa, LLVMContext::MD_range});
  return Reload;
}

Value *LoadSearch::findOnAllPaths() {
  if (!Top || Top->isEntryBlock())
    return nullptr;
  PHITransAddr Address(Load.getPointerOperand(), Query.DL, Query.AC);
  for (BasicBlock *BB = Load.getParent(); BB != Top; BB = BB->getSinglePredecessor())
    if (!translate(Address, *BB->getSinglePredecessor(), *BB))
      return nullptr;

  BasicBlock *Missing = nullptr;
  for (BasicBlock *Pred : predecessors(Top)) {
    size_t Kept = Searched.size();
    if (searchEdge(*Pred, *Top, Address))
      continue;
    if (Missing || Top != Load.getParent())
      return nullptr;
    Missing = Pred;
    while (Searched.size() > Kept)
      Searched.pop_back();
  }

  SSAUpdater Values;
  Values.Initialize(Load.getType(), Load.getName());
  if (Missing) {
    LoadInst *Reload = Searched.empty() ? nullptr : reloadIn(*Missing);
    if (!Reload)
      return nullptr;
    Values.AddAvailableValue(Missing, Reload);
  }
  // A path that comes round to the load itself has whatever value the load will have.
  for (auto &[BB, Sought] : Searched)
    if (const Finding &Found = Sought.second; Found && Found->Teller != &Load && BB != Missing)
      Values.AddAvailableValue(BB, valueFrom(*Found, BB->getTerminator()));
  return Values.GetValueInMiddleOfBlock(Top);
}
