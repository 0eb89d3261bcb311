// Brings loops into canonical form, offers them to a pass, and tidies up after its rewrites.

#include "loop/LoopDriver.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;
using namespace sysu;

LoopContext::LoopContext(Function &F, FunctionAnalysisManager &AM, const char *PassName)
    : PassName(PassName), DL(F.getDataLayout()), DT(AM.getResult<DominatorTreeAnalysis>(F)),
      LI(AM.getResult<LoopAnalysis>(F)), SE(AM.getResult<ScalarEvolutionAnalysis>(F)),
      AA(AM.getResult<AAManager>(F)), AC(AM.getResult<AssumptionAnalysis>(F)),
      TLI(AM.getResult<TargetLibraryAnalysis>(F)), TTI(AM.getResult<TargetIRAnalysis>(F)),
      ORE(AM.getResult<OptimizationRemarkEmitterAnalysis>(F)) {}

void LoopContext::report(const Loop &L, StringRef Name, const Twine &Message) const {
  ORE.emit([&] {
    return OptimizationRemark(PassName, Name, L.getStartLoc(), L.getHeader()) << Message.str();
  });
}

void LoopContext::reportMissed(const Loop &L, StringRef Name, const Twine &Message) const {
  ORE.emit([&] {
    return OptimizationRemarkMissed(PassName, Name, L.getStartLoc(), L.getHeader())
           << Message.str();
  });
}

namespace {

/// A trip count may divide by a stride that is zero only where the count does not matter.
struct NonZeroDivisors : SCEVRewriteVisitor<NonZeroDivisors> {
  using SCEVRewriteVisitor::SCEVRewriteVisitor;

  const SCEV *visitUDivExpr(const SCEVUDivExpr *Quotient) {
    const SCEV *Divisor = visit(Quotient->getRHS());
    return SE.getUDivExpr(visit(Quotient->getLHS()),
                          SE.getUMaxExpr(Divisor, SE.getOne(Divisor->getType())));
  }
};

} // namespace

static const SCEV *withoutTraps(const SCEV *S, ScalarEvolution &SE) {
  return SCEVExpander(SE, "").isSafeToExpand(S) ? S : NonZeroDivisors(SE).visit(S);
}

bool LoopContext::canExpand(const SCEV *S, const Loop &L) const {
  return !isa<SCEVCouldNotCompute>(S) && SE.isLoopInvariant(S, &L) &&
         SCEVExpander(SE, "").isSafeToExpandAt(withoutTraps(S, SE),
                                               L.getLoopPreheader()->getTerminator());
}

Value *LoopContext::expand(const SCEV *S, const Loop &L) const {
  return SCEVExpander(SE, "").expandCodeFor(withoutTraps(S, SE), S->getType(),
                                            L.getLoopPreheader()->getTerminator());
}

bool LoopContext::mayHaveFormula(Value *V, const Loop &L) const {
  constexpr unsigned MaxVisited = 32;
  SmallSetVector<Value *, MaxVisited> Inputs;
  Inputs.insert(V);
  for (unsigned Next = 0; Next < std::min<size_t>(Inputs.size(), MaxVisited); ++Next) {
    if (L.isLoopInvariant(Inputs[Next]))
      continue;
    auto *I = cast<Instruction>(Inputs[Next]);
    if (I->mayReadFromMemory())
      return false;
    Inputs.insert_range(I->operand_values());
  }
  return SE.isSCEVable(V->getType());
}

const SCEVAddRecExpr *LoopContext::getAffine(Value *V, const Loop &L) const {
  if (!mayHaveFormula(V, L))
    return nullptr;
  auto *Recurrence = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(V));
  return Recurrence && Recurrence->getLoop() == &L && Recurrence->isAffine() ? Recurrence : nullptr;
}

ConstantInt *LoopContext::getConstantStride(Value *V, const Loop &L) const {
  const SCEVAddRecExpr *Recurrence = getAffine(V, L);
  auto *Stride = Recurrence ? dyn_cast<SCEVConstant>(Recurrence->getOperand(1)) : nullptr;
  return Stride ? Stride->getValue() : nullptr;
}

const SCEVAddRecExpr *LoopContext::getSweep(Instruction &Access, const Loop &L) const {
  Type *Ty = getLoadStoreType(&Access);
  if (Access.isAtomic() || Access.isVolatile() || Ty->isScalableTy() ||
      !DL.typeSizeEqualsStoreSize(Ty))
    return nullptr;
  Value *Address = getLoadStorePointerOperand(&Access);
  ConstantInt *Stride = getConstantStride(Address, L);
  return Stride && Stride->getValue().abs() == DL.getTypeStoreSize(Ty).getFixedValue()
             ? getAffine(Address, L)
             : nullptr;
}

static PreservedAnalyses onlyTreesPreserved() {
  return PreservedAnalyses().preserve<DominatorTreeAnalysis>().preserve<LoopAnalysis>();
}

namespace {

/// Is cached from when a function's loops are made canonical until some pass changes it.
struct LoopsAreCanonical : AnalysisInfoMixin<LoopsAreCanonical> {
  struct Result {};
  static Result run(Function &, FunctionAnalysisManager &) { return {}; }
  static inline AnalysisKey Key;
};

} // namespace

/// For a pass that has invalidated as it went, so that whatever is cached is true.
static PreservedAnalyses loopAnalysesPreserved() {
  return onlyTreesPreserved().preserve<ScalarEvolutionAnalysis>().preserve<LoopsAreCanonical>();
}

static bool canonicalise(Function &F, FunctionAnalysisManager &AM) {
  AM.registerPass([] { return LoopsAreCanonical(); });
  if (AM.getCachedResult<LoopsAreCanonical>(F))
    return false;
  auto &DT = AM.getResult<DominatorTreeAnalysis>(F);
  auto &LI = AM.getResult<LoopAnalysis>(F);
  auto &AC = AM.getResult<AssumptionAnalysis>(F);
  bool Changed = false;
  for (Loop *L : LI)
    Changed |= simplifyLoop(L, &DT, &LI, nullptr, &AC, nullptr, /*PreserveLCSSA=*/false);
  for (Loop *L : LI)
    Changed |= formLCSSARecursively(*L, DT, &LI, nullptr);
  if (Changed)
    AM.invalidate(F, onlyTreesPreserved());
  AM.getResult<LoopsAreCanonical>(F);
  return Changed;
}

static void appendInnerFirst(Loop &L, SmallVectorImpl<Loop *> &Loops) {
  for (Loop *Inner : L)
    appendInnerFirst(*Inner, Loops);
  Loops.push_back(&L);
}

PreservedAnalyses sysu::editLoops(Function &F, FunctionAnalysisManager &AM, const char *PassName,
                                  function_ref<bool(Loop &, LoopContext &)> Edit) {
  if (AM.getResult<LoopAnalysis>(F).empty())
    return PreservedAnalyses::all();
  bool Canonicalised = canonicalise(F, AM), Changed = false;
  LoopContext Ctx(F, AM, PassName);
  SmallVector<Loop *> Loops;
  for (Loop *L : reverse(Ctx.LI))
    appendInnerFirst(*L, Loops);
  for (Loop *L : Loops)
    if (L->isLoopSimplifyForm())
      Changed |= Edit(*L, Ctx);
  if (Changed)
    return onlyTreesPreserved();
  return Canonicalised ? loopAnalysesPreserved() : PreservedAnalyses::all();
}

/// Folds what a rewrite has made constant, so that the next round sees true sizes.
static void tidy(Function &F) {
  EliminateUnreachableBlocks(F);
  SimplifyQuery Query(F.getDataLayout());
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    for (Instruction &I : *BB)
      if (!I.use_empty())
        if (Value *Simpler = simplifyInstruction(&I, Query))
          I.replaceAllUsesWith(Simpler);
    ConstantFoldTerminator(BB);
  }
  EliminateUnreachableBlocks(F);
  for (BasicBlock *BB : post_order(&F))
    for (Instruction &I : make_early_inc_range(reverse(*BB)))
      if (isInstructionTriviallyDead(&I)) {
        salvageDebugInfo(I);
        I.eraseFromParent();
      }
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    MergeBlockIntoPredecessor(BB);
}

/// Each loop comes before those that dominate it. Planning for one may add uses of their values,
/// which would spoil a plan already made for them.
static SmallVector<Loop *, 4> dominatedFirst(LoopContext &Ctx) {
  SmallVector<Loop *, 4> Loops = Ctx.LI.getLoopsInPreorder();
  Ctx.DT.updateDFSNumbers();
  sort(Loops, [&](Loop *A, Loop *B) {
    return Ctx.DT[A->getHeader()]->getDFSNumIn() > Ctx.DT[B->getHeader()]->getDFSNumIn();
  });
  return Loops;
}

PreservedAnalyses sysu::reshapeLoops(Function &F, FunctionAnalysisManager &AM, const char *PassName,
                                     function_ref<LoopRewrite(Loop &, LoopContext &)> Plan,
                                     unsigned FullRounds) {
  constexpr unsigned MaxRounds = 16;
  bool Changed = false;
  SmallVector<WeakVH> WaitingHeaders;
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    bool OfferAll = Round < FullRounds;
    if ((!OfferAll && WaitingHeaders.empty()) || AM.getResult<LoopAnalysis>(F).empty())
      break;
    Changed |= canonicalise(F, AM);
    LoopContext Ctx(F, AM, PassName);
    SmallPtrSet<Value *, 8> Offered(from_range, WaitingHeaders);
    WaitingHeaders.clear();

    SmallPtrSet<Loop *, 8> Waiting;
    SmallVector<LoopRewrite> Rewrites;
    for (Loop *L : dominatedFirst(Ctx)) {
      if (Waiting.contains(L) || !(OfferAll || Offered.contains(L->getHeader())) ||
          !L->isLoopSimplifyForm())
        continue;
      LoopRewrite Rewrite = Plan(*L, Ctx);
      if (!Rewrite)
        continue;
      Rewrites.push_back(std::move(Rewrite));
      while ((L = L->getParentLoop()) && Waiting.insert(L).second)
        WaitingHeaders.push_back(L->getHeader());
    }
    if (Rewrites.empty())
      break;

    AM.invalidate(F, onlyTreesPreserved());
    for (LoopRewrite &Rewrite : Rewrites)
      Rewrite();
    Rewrites.clear();
    AM.invalidate(F, PreservedAnalyses::none());
    tidy(F);
    Changed = true;
  }
  return Changed ? loopAnalysesPreserved() : PreservedAnalyses::all();
}
