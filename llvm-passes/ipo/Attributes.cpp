// sysu-attributes: writes down what a function's body proves, so that callers need not read it.
//
//   define i32 @get(ptr %p)   =>   define i32 @get(ptr readonly captures(none) %p)
//                                      memory(argmem: read) nounwind willreturn norecurse ...
//
// Callees come before their callers. Within a recursive component every property is assumed of
// the calls between its members, and holds if nothing else breaks it: by induction on the depth
// of the calls. Termination is the exception, since it is what that induction rests on.

#include "analysis/Calls.h"
#include "analysis/PointerUses.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr const char *PassName = "sysu-attributes";

/// Scalar evolution looks back over all earlier loops for each trip count.
constexpr size_t MaxCountedLoops = 16;

using Component = SmallSetVector<Function *, 4>;

bool callsInto(const Instruction &I, const Component &Members) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call && !Call->hasOperandBundles() && Members.contains(Call->getCalledFunction());
}

/// What callers can see of an access through \p Pointer.
MemoryEffects effectsThrough(const Value *Pointer, ModRefInfo Access) {
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects);
  MemoryEffects Effects = MemoryEffects::none();
  for (const Value *Object : Objects) {
    auto *Global = dyn_cast<GlobalVariable>(Object);
    if (isa<AllocaInst>(Object) || (Global && Global->isConstant()))
      continue;
    if (isa<Argument>(Object))
      Effects |= MemoryEffects::argMemOnly(Access);
    else if (isIdentifiedObject(Object))
      Effects |= MemoryEffects::otherMemOnly(Access) | MemoryEffects::errnoMemOnly(Access);
    else
      Effects |= MemoryEffects(Access).getWithoutLoc(IRMemLocation::InaccessibleMem);
  }
  return Effects;
}

MemoryEffects effectsThroughArguments(const CallBase &Call, ModRefInfo Access) {
  MemoryEffects Effects = MemoryEffects::none();
  for (auto [Index, Actual] : enumerate(Call.args())) {
    if (!Actual->getType()->isPtrOrPtrVectorTy())
      continue;
    ModRefInfo Allowed = Call.doesNotAccessMemory(Index) ? ModRefInfo::NoModRef
                         : Call.onlyReadsMemory(Index)   ? ModRefInfo::Ref
                                                         : ModRefInfo::ModRef;
    Effects |=
        effectsThrough(Actual, Call.isByValArgument(Index) ? ModRefInfo::Ref : Access & Allowed);
  }
  return Effects;
}

MemoryEffects effectsOf(const Instruction &I) {
  if (!I.mayReadOrWriteMemory())
    return MemoryEffects::none();
  if (I.isVolatile() || I.isAtomic())
    return MemoryEffects::unknown();
  if (auto *Call = dyn_cast<CallBase>(&I)) {
    MemoryEffects Effects = Call->getMemoryEffects();
    // What is other memory to the callee may be an argument of ours that has escaped.
    return Effects.getWithoutLoc(IRMemLocation::ArgMem) |
           MemoryEffects::argMemOnly(Effects.getModRef(IRMemLocation::Other)) |
           effectsThroughArguments(*Call, Effects.getModRef(IRMemLocation::ArgMem));
  }
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    return effectsThrough(Pointer, isa<LoadInst>(I) ? ModRefInfo::Ref : ModRefInfo::Mod);
  return MemoryEffects::unknown();
}

void inferMemoryEffects(const Component &Members) {
  MemoryEffects Effects = MemoryEffects::none();
  SmallVector<const CallBase *> Recursive;
  for (Function *F : Members) {
    if (any_of(F->args(),
               [](Argument &A) { return A.hasInAllocaAttr() || A.hasPreallocatedAttr(); }))
      return;
    for (Instruction &I : instructions(*F))
      if (callsInto(I, Members))
        Recursive.push_back(cast<CallBase>(&I));
      else
        Effects |= effectsOf(I);
  }
  if (Effects == MemoryEffects::unknown())
    return;
  // A recursive call does to what it is given whatever the component does to its arguments.
  ModRefInfo OnArguments = Effects.getModRef(IRMemLocation::ArgMem);
  for (const CallBase *Call : Recursive)
    Effects |= effectsThroughArguments(*Call, OnArguments);
  for (Function *F : Members) {
    F->setMemoryEffects(F->getMemoryEffects() & Effects);
    if (!isModSet(Effects.getModRef(IRMemLocation::ArgMem)))
      for (Argument &A : F->args())
        A.removeAttr(Attribute::Writable);
  }
}

bool mayUnwind(const Instruction &I) { return I.mayThrow(/*IncludePhaseOneUnwind=*/true); }

bool mayFree(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call && !Call->hasFnAttr(Attribute::NoFree) && !Call->onlyReadsMemory();
}

bool maySynchronise(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return I.isVolatile() || I.isAtomic() ||
         (Call && !isa<MemIntrinsic>(I) && !Call->hasFnAttr(Attribute::NoSync));
}

/// Gives the component \p Kind unless one of its instructions \p Breaks it.
void inferUnless(const Component &Members, Attribute::AttrKind Kind,
                 bool (*Breaks)(const Instruction &)) {
  for (Function *F : Members)
    if (!F->hasFnAttribute(Kind))
      for (Instruction &I : instructions(*F))
        if (Breaks(I) && !callsInto(I, Members))
          return;
  for (Function *F : Members)
    F->addFnAttr(Kind);
}

bool mayReenter(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return false;
  const Function *Callee = Call->getCalledFunction();
  if (!Callee || Callee == I.getFunction())
    return true;
  return Callee->isDeclaration() ? !Callee->hasFnAttribute(Attribute::NoCallback)
                                 : !Callee->doesNotRecurse();
}

bool mustReturn(Function &F, FunctionAnalysisManager &FAM) {
  bool HasNoEffects = F.onlyReadsMemory() && F.hasNoSync();
  if (HasNoEffects && F.mustProgress())
    return true;
  if (!all_of(instructions(F), [](Instruction &I) { return I.willReturn(); }))
    return false;
  auto &LI = FAM.getResult<LoopAnalysis>(F);
  ReversePostOrderTraversal<const Function *> Order(&F);
  if (containsIrreducibleCFG<const BasicBlock *>(Order, LI))
    return false;
  auto Loops = LI.getLoopsInPreorder();
  return Loops.size() <= MaxCountedLoops && all_of(Loops, [&](Loop *L) {
           return (HasNoEffects && isMustProgress(L)) ||
                  !isa<SCEVCouldNotCompute>(
                      FAM.getResult<ScalarEvolutionAnalysis>(F).getConstantMaxBackedgeTakenCount(
                          L));
         });
}

/// Whether \p F returns null or memory to which no other pointer exists.
bool returnsFreshMemory(const Function &F) {
  SmallVector<const Value *, 4> Objects;
  for (const BasicBlock &BB : F)
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()))
      getUnderlyingObjects(Return->getReturnValue(), Objects);
  return !Objects.empty() && all_of(Objects, [](const Value *Object) {
    return isa<ConstantPointerNull>(Object) ||
           (isNoAliasCall(Object) && !PointerMayBeCaptured(Object, /*ReturnCaptures=*/false));
  });
}

void inferArgumentAttributes(Argument &A) {
  if (!A.getType()->isPointerTy() || A.hasInAllocaAttr() || A.hasPreallocatedAttr())
    return;
  PointerUses Uses(A);
  if (Uses.Escapes)
    return;
  if (!Uses.IsCompared)
    A.addAttr(Attribute::getWithCaptureInfo(A.getContext(), CaptureInfo::none()));
  if (Uses.IsOrdered || A.hasAttribute(Attribute::ReadNone) ||
      A.hasAttribute(Attribute::ReadOnly) || A.hasAttribute(Attribute::WriteOnly))
    return;
  if (Uses.Writers.empty()) {
    A.removeAttr(Attribute::Writable);
    A.addAttr(Uses.Readers.empty() ? Attribute::ReadNone : Attribute::ReadOnly);
  } else if (Uses.Readers.empty()) {
    A.addAttr(Attribute::WriteOnly);
  }
}

void inferOwnAttributes(Function &F, FunctionAnalysisManager &FAM) {
  if (none_of(instructions(F), mayReenter))
    F.setDoesNotRecurse();
  if (!F.willReturn() && mustReturn(F, FAM))
    F.setWillReturn();
  if (none_of(F, [](BasicBlock &BB) { return isa<ReturnInst>(BB.getTerminator()); }))
    F.setDoesNotReturn();
  if (F.getReturnType()->isPointerTy() && returnsFreshMemory(F))
    F.setReturnDoesNotAlias();
  for (Argument &A : F.args())
    inferArgumentAttributes(A);
}

} // namespace

namespace sysu {

PreservedAnalyses runAttributes(LazyCallGraph::SCC &C, CGSCCAnalysisManager &AM, LazyCallGraph &CG,
                                CGSCCUpdateResult &) {
  auto &FAM = AM.getResult<FunctionAnalysisManagerCGSCCProxy>(C, CG).getManager();
  Component Members;
  for (LazyCallGraph::Node &Node : C)
    if (hasTrustedBody(Node.getFunction()))
      Members.insert(&Node.getFunction());
  auto Before = map_to_vector(Members, [](Function *F) { return F->getAttributes(); });

  inferMemoryEffects(Members);
  inferUnless(Members, Attribute::NoUnwind, mayUnwind);
  inferUnless(Members, Attribute::NoFree, mayFree);
  inferUnless(Members, Attribute::NoSync, maySynchronise);
  for (Function *F : Members)
    inferOwnAttributes(*F, FAM);

  PreservedAnalyses SameCFG = PreservedAnalyses::allInSet<CFGAnalyses>();
  for (auto [F, Old] : zip(Members, Before)) {
    if (F->getAttributes() == Old)
      continue;
    OptimizationRemarkEmitter(F, nullptr).emit([&] {
      return OptimizationRemark(PassName, "Inferred", F)
             << "inferred attributes of " << ore::NV("Function", F);
    });
    // The callers' analyses, such as MemorySSA, have read the old attributes.
    FAM.invalidate(*F, SameCFG);
    for (User *U : F->users())
      if (auto *Call = dyn_cast<CallBase>(U))
        FAM.invalidate(*Call->getFunction(), SameCFG);
  }
  return PreservedAnalyses::all();
}

} // namespace sysu
