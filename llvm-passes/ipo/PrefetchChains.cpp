// sysu-prefetch-chains: fetches ahead of a loop that follows links through an array.
//
//   while (p) p = next[p];   =>   while (p) { prefetch(&next[p] +- 1 KB); p = next[p]; }
//
// Each load waits for the one before, so the loop runs at the latency of the cache that holds the
// links. Lists that were built by appending move through their array in small, uneven steps, which
// the processor's prefetchers do not follow. After a long step the hint names the current link, and
// costs no traffic. A prefetch is not an access, and may name any address.

#include "loop/LoopFacts.h"

#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {

constexpr int64_t AheadBytes = 1024;
constexpr int64_t MaxStepBytes = 512;
/// A larger body has other work to do while it waits.
constexpr unsigned MaxSize = 16;
/// An array this small stays in the first cache.
constexpr uint64_t MinArrayBytes = 64 * 1024;

bool isIndexedBy(const LoadInst &Load, const PHINode &Phi) {
  auto *Element = dyn_cast<GetElementPtrInst>(Load.getPointerOperand());
  return Element && any_of(Element->indices(), [&](Value *Index) {
           return match(Index, m_ZExtOrSExtOrSelf(m_Specific(&Phi)));
         });
}

/// The load of `p = next[p]`, where \p Phi is p.
LoadInst *linkLoad(PHINode &Phi) {
  for (Value *Incoming : Phi.incoming_values()) {
    match(Incoming, m_ZExtOrSExt(m_Value(Incoming)));
    if (auto *Load = dyn_cast<LoadInst>(Incoming);
        Load && Load->isSimple() && isIndexedBy(*Load, Phi))
      return Load;
  }
  return nullptr;
}

bool isSmallArray(const Value *Address, LoopContext &Ctx) {
  uint64_t Bytes = 0;
  return getObjectSize(getUnderlyingObject(Address), Bytes, Ctx.DL, &Ctx.TLI) &&
         Bytes < MinArrayBytes;
}

void addPrefetch(LoadInst &Link, Loop &L) {
  IRBuilder<> B(&Link);
  Value *Address = Link.getPointerOperand();
  Type *Integer = Link.getDataLayout().getIndexType(Address->getType());
  auto Number = [&](int64_t N) { return ConstantInt::getSigned(Integer, N); };
  Value *Here = B.CreatePtrToInt(Address, Integer);
  PHINode *Last = PHINode::Create(Integer, 2, "last.link", L.getHeader()->begin());
  Last->addIncoming(Number(0), L.getLoopPreheader());
  Last->addIncoming(Here, L.getLoopLatch());
  Value *Step = B.CreateSub(Here, Last, "step");
  Value *IsShort =
      B.CreateICmpULT(B.CreateAdd(Step, Number(MaxStepBytes)), Number(2 * MaxStepBytes));
  Value *Ahead = B.CreateSelect(B.CreateIsNeg(Step), Number(-AheadBytes), Number(AheadBytes));
  Value *Hint = B.CreatePtrAdd(Address, B.CreateSelect(IsShort, Ahead, Number(0)));
  Value *ForReading = B.getInt32(0), *IntoFirstCache = B.getInt32(3), *AsData = B.getInt32(1);
  B.CreateIntrinsic(Intrinsic::prefetch, Hint->getType(),
                    {Hint, ForReading, IntoFirstCache, AsData});
}

bool prefetchChain(Loop &L, LoopContext &Ctx) {
  if (!L.isInnermost() || !mayGrow(L) || hasSideEffects(L) || codeSize(L, Ctx.TTI) > MaxSize)
    return false;
  for (PHINode &Phi : L.getHeader()->phis()) {
    LoadInst *Link = linkLoad(Phi);
    if (!Link || !L.contains(Link) || isSmallArray(Link->getPointerOperand(), Ctx))
      continue;
    addPrefetch(*Link, L);
    Ctx.report(L, "Prefetched", "the loop fetches ahead of the links that it follows");
    return true;
  }
  return false;
}

} // namespace

namespace sysu {

PreservedAnalyses runPrefetchChains(Function &F, FunctionAnalysisManager &AM) {
  auto FollowsLinks = [](Instruction &I) { return isa<PHINode>(I) && linkLoad(cast<PHINode>(I)); };
  if (none_of(instructions(F), FollowsLinks))
    return PreservedAnalyses::all();
  return editLoops(F, AM, "sysu-prefetch-chains", prefetchChain);
}

} // namespace sysu
