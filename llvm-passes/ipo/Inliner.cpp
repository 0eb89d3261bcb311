// sysu-inline: replaces a call by the callee's body where InlineCost.h finds that it pays.
//
//   %r = call i32 @twice(i32 %x)   =>   %r = shl i32 %x, 1
//
// The call graph is walked from the leaves up, so a callee has been simplified by the time its
// size is judged. The calls that a body brings along are judged again in their new context; each
// remembers the chain of callees that it came through, so that recursion is never unrolled.

#include "InlineCost.h"
#include "analysis/Calls.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/CallGraphUpdater.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <map>

using namespace llvm;
using namespace sysu;

namespace {

constexpr const char *PassName = "sysu-inline";

/// A frame larger than this is not moved into a caller, which may be recursive or seldom need it.
constexpr uint64_t MaxSharedFrameBytes = 1024;

/// An inlined call: the callee, and the inlined call that had brought this one.
struct Origin {
  Function *Callee;
  const Origin *Outer;
};

struct Site {
  WeakVH Call;
  unsigned LoopDepth;
  const Origin *From;
};

bool cameThrough(const Origin *From, const Function *Callee) {
  while (From && From->Callee != Callee)
    From = From->Outer;
  return From;
}

/// What a callee's body allows, whichever the call.
struct BodyFacts {
  /// Why it cannot be inlined at all.
  const char *Obstacle = nullptr;
  bool Copyable = false;
  bool HasDynamicFrame = false;
  uint64_t FrameBytes = 0;

  explicit BodyFacts(Function &F) : Copyable(canCopyBody(F)) {
    if (InlineResult Viable = isInlineViable(F); !Viable.isSuccess())
      Obstacle = Viable.getFailureReason();
    for (Instruction &I : instructions(F))
      if (auto *Slot = dyn_cast<AllocaInst>(&I)) {
        std::optional<TypeSize> Size = Slot->getAllocationSize(F.getDataLayout());
        HasDynamicFrame |= !Slot->isStaticAlloca();
        FrameBytes += Size ? Size->getKnownMinValue() : 0;
      }
  }
};

/// Inlines into one function.
class Inliner {
public:
  Inliner(Function &Caller, FunctionAnalysisManager &FAM)
      : Caller(Caller), FAM(FAM), ORE(&Caller, nullptr) {}

  /// Returns the functions whose bodies were taken.
  SmallSetVector<Function *, 8> run() {
    collectSites();
    for (size_t Next = 0; Next < Sites.size(); ++Next)
      visit(Sites[Next]);
    return std::move(Inlined);
  }

private:
  static bool callsDefinition(const Value *V) {
    auto *Call = dyn_cast_or_null<CallBase>(V);
    return Call && Call->getCalledFunction() && !Call->getCalledFunction()->isDeclaration();
  }

  /// The deepest calls come first, since the caller may fill up. Among equals the last comes
  /// first: inlining moves what follows the call to a new block, and that is then little.
  void collectSites() {
    std::map<unsigned, SmallVector<Instruction *>> ByDepth;
    for (Instruction &I : instructions(Caller)) {
      ++CallerSize;
      if (callsDefinition(&I))
        ByDepth[tightLoopDepth(FAM.getResult<LoopAnalysis>(Caller)[I.getParent()])].push_back(&I);
    }
    for (auto &[Depth, Calls] : reverse(ByDepth))
      for (Instruction *Call : reverse(Calls))
        Sites.push_back({Call, Depth, nullptr});
  }

  void visit(Site S) {
    if (!callsDefinition(S.Call))
      return;
    auto &Call = *cast<CallBase>(S.Call);
    Function *Callee = Call.getCalledFunction();
    DebugLoc Where = Call.getDebugLoc();
    BasicBlock *Block = Call.getParent();
    const char *Refusal = refusal(Call, S);
    if (!Refusal)
      Refusal = inlineCall(Call, S);
    if (Refusal)
      ORE.emit([&] {
        return OptimizationRemarkMissed(PassName, "NotInlined", Where, Block)
               << ore::NV("Callee", Callee) << " is not inlined: " << Refusal;
      });
    else
      ORE.emit([&] {
        return OptimizationRemark(PassName, "Inlined", Where, Block)
               << "inlined " << ore::NV("Callee", Callee) << " into " << ore::NV("Caller", &Caller);
      });
  }

  /// Why \p Call stays, or null.
  const char *refusal(CallBase &Call, const Site &S) {
    Function &Callee = *Call.getCalledFunction();
    if (&Callee == &Caller)
      return "it is recursive";
    if (cameThrough(S.From, &Callee)) {
      Call.setIsNoInline(); // A later visit knows nothing of this chain.
      return "it is recursive";
    }
    if (Call.getCallingConv() != Callee.getCallingConv())
      return "the calling conventions differ";
    auto &TTI = FAM.getResult<TargetIRAnalysis>(Callee);
    auto GetTLI = [&](Function &F) -> const TargetLibraryInfo & {
      return FAM.getResult<TargetLibraryAnalysis>(F);
    };
    if (auto Decided = getAttributeBasedInliningDecision(Call, &Callee, TTI, GetTLI))
      return Decided->isSuccess() ? nullptr : Decided->getFailureReason();

    if (!inlineGrowth(Call, TTI, inlineBudget(Call, S.LoopDepth, CallerSize)))
      return "it is too large for this call";
    const BodyFacts &Body = Bodies.try_emplace(&Callee, Callee).first->second;
    if (Body.Obstacle)
      return Body.Obstacle;
    if (!Body.Copyable)
      return "its body cannot be copied";
    if (Body.HasDynamicFrame || (Body.FrameBytes > MaxSharedFrameBytes && !Caller.doesNotRecurse()))
      return "its stack frame is too large";
    return nullptr;
  }

  /// Returns why it failed, or null.
  const char *inlineCall(CallBase &Call, const Site &S) {
    Function &Callee = *Call.getCalledFunction();
    auto GetCache = [&](Function &F) -> AssumptionCache & {
      return FAM.getResult<AssumptionAnalysis>(F);
    };
    InlineFunctionInfo Info(GetCache);
    InlineResult Result =
        InlineFunction(Call, Info, /*MergeAttributes=*/true, &FAM.getResult<AAManager>(Callee));
    if (!Result.isSuccess())
      return Result.getFailureReason();
    Inlined.insert(&Callee);
    CallerSize += static_cast<int>(Callee.getInstructionCount());
    const Origin *From = new (Origins) Origin{&Callee, S.From};
    for (CallBase *Brought : reverse(Info.InlinedCallSites))
      Sites.push_back({Brought, S.LoopDepth, From});
    return nullptr;
  }

  Function &Caller;
  FunctionAnalysisManager &FAM;
  OptimizationRemarkEmitter ORE;
  int CallerSize = 0;
  std::vector<Site> Sites;
  BumpPtrAllocator Origins;
  DenseMap<Function *, BodyFacts> Bodies;
  SmallSetVector<Function *, 8> Inlined;
};

} // namespace

namespace sysu {

PreservedAnalyses runInline(LazyCallGraph::SCC &Initial, CGSCCAnalysisManager &AM,
                            LazyCallGraph &CG, CGSCCUpdateResult &UR) {
  auto &FAM = AM.getResult<FunctionAnalysisManagerCGSCCProxy>(Initial, CG).getManager();
  LazyCallGraph::SCC *Current = &Initial;
  SmallSetVector<Function *, 8> Inlined;
  for (LazyCallGraph::Node *Node : to_vector(make_pointer_range(Initial))) {
    // Inlining may split the component; the parts that fell off get visits of their own.
    if (CG.lookupSCC(*Node) != Current)
      continue;
    Function &Caller = Node->getFunction();
    auto Callees = Inliner(Caller, FAM).run();
    if (Callees.empty())
      continue;
    Inlined.insert_range(Callees);
    FAM.invalidate(Caller, PreservedAnalyses::none());
    Current = &updateCGAndAnalysisManagerForCGSCCPass(CG, *Current, *Node, AM, UR, FAM);
  }
  if (Inlined.empty())
    return PreservedAnalyses::all();

  // A dead body goes at once, so that its calls do not count as uses of other functions.
  CallGraphUpdater Updater;
  Updater.initialize(CG, *Current, AM, UR);
  for (Function *Callee : Inlined)
    if (Callee->hasLocalLinkage() && Callee->use_empty() && !Callee->hasComdat() &&
        !CG.isLibFunction(*Callee) && CG.lookupSCC(CG.get(*Callee)) != Current)
      Updater.removeFunction(*Callee);

  PreservedAnalyses PA;
  PA.preserve<FunctionAnalysisManagerCGSCCProxy>();
  PA.preserveSet<AllAnalysesOn<Function>>();
  return PA;
}

} // namespace sysu
