// sysu-doubling: gives multiplication by doubling and adding, modulo M, its closed form.
//
//   mul(a, n) = n == 0 ? 0 : (2 * mul(a, n / 2) + n % 2 * a) % M     =>   (wide)a * n % M
//
// Programs multiply that way, by recursion or in a loop, to stay clear of overflow. No shape is
// matched: the closed form is proved by induction on n. Residues.h runs one step for each of
// n = 0, 1, 2h and 2h + 1, assuming the claim for smaller counts. The proof needs 0 <= a < M and
// n >= 0, which are tested at run time; the old code stays for the other inputs.

#include "Residues.h"
#include "analysis/Calls.h"
#include "loop/LoopFacts.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace sysu;

namespace {

constexpr const char *PassName = "sysu-doubling";
constexpr unsigned MaxSize = 60;
constexpr size_t MaxArguments = 4;
constexpr Count Cases[] = {{2, 1}, {2, 0}, {0, 1}, {0, 0}};
constexpr Residue InputA{.A = 1, .Span = 1}, InputR{.R = 1, .Span = 1};

/// The claim that some code computes (R + A * N) % M. R may be absent.
struct Product {
  Value *A, *N, *R = nullptr;
  Modulus Mod;

  bool hasUsableModulus() const {
    auto *Fixed = dyn_cast_or_null<ConstantInt>(Mod.M);
    return Fixed ? Fixed->getZExtValue() - 1 <= Mod.MaxResidue : Mod.M != nullptr;
  }

  static Value *widen(IRBuilderBase &B, Value *V) { return B.CreateSExt(V, B.getInt64Ty()); }

  /// Freezes the inputs, since the old code need not have branched on them, and tests them.
  Value *emitGuard(IRBuilderBase &B) {
    for (Value **Input : {&A, &N, &R, &Mod.M})
      if (*Input && !isa<ConstantInt>(*Input))
        *Input = B.CreateFreeze(*Input);
    Value *M = widen(B, Mod.M);
    uint64_t MaxCount = std::min<uint64_t>(UINT32_MAX, maxIntN(N->getType()->getIntegerBitWidth()) -
                                                           Count::Margin - 1);
    SmallVector<Value *> Tests = {B.CreateICmpULE(widen(B, N), B.getInt64(MaxCount)),
                                  B.CreateICmpULT(widen(B, A), M)};
    if (R)
      Tests.push_back(B.CreateICmpULT(widen(B, R), M));
    if (!isa<Constant>(M))
      Tests.push_back(B.CreateICmpULE(B.CreateSub(M, B.getInt64(1)), B.getInt64(Mod.MaxResidue)));
    return B.CreateAnd(Tests);
  }

  Value *emitValue(IRBuilderBase &B, Type *Ty) const {
    Value *Whole = B.CreateNUWMul(widen(B, A), widen(B, N));
    if (R)
      Whole = B.CreateNUWAdd(Whole, widen(B, R));
    return B.CreateTrunc(B.CreateURem(Whole, widen(B, Mod.M)), Ty, "product");
  }
};

bool isReducedFormOf(std::optional<Residue> Result, Residue Expected) {
  return Result && Result->isReduced() && Result->isCongruentTo(Expected);
}

/// The product that a smaller step computes from \p A and \p N, by the induction hypothesis.
std::optional<Residue> smallerProduct(ResidueEvaluator &Step, Value *A, Value *N, Count Current) {
  std::optional<Residue> Factor = Step.residue(A);
  std::optional<Count> Smaller = Step.count(N);
  if (!Factor || !Smaller || !Smaller->isSmallerThan(Current))
    return std::nullopt;
  return Factor->times(*Smaller);
}

bool provesRecursiveStep(Function &F, Product &Claim, Count N) {
  ResidueEvaluator Step(Claim.Mod);
  Step.assume(Claim.A, InputA);
  Step.assume(Claim.N, N);
  auto Actual = [](CallInst *Call, Value *Formal) {
    return Call->getArgOperand(cast<Argument>(Formal)->getArgNo());
  };
  for (BasicBlock *BB = &F.getEntryBlock(); BB;) {
    for (Instruction &I : *BB)
      if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->getCalledFunction() == &F) {
        auto Result = smallerProduct(Step, Actual(Call, Claim.A), Actual(Call, Claim.N), N);
        if (!Result)
          return false;
        Step.assume(Call, *Result);
      } else if (I.mayHaveSideEffects()) {
        return false;
      }
    if (auto *Return = dyn_cast<ReturnInst>(BB->getTerminator()))
      return isReducedFormOf(Step.residue(Return->getReturnValue()), *InputA.times(N));
    BasicBlock *Next = Step.leave(*BB);
    BB = Next && Step.enter(*Next, *BB) ? Next : nullptr;
  }
  return false;
}

std::optional<Product> proveRecursion(Function &F, const CallList &SelfCalls) {
  for (Argument &A : F.args())
    for (Argument &N : F.args()) {
      Product Claim{&A, &N};
      if (&A == &N || !all_of(Cases, [&](Count C) { return provesRecursiveStep(F, Claim, C); }) ||
          !Claim.hasUsableModulus())
        continue;
      auto *M = dyn_cast<Argument>(Claim.Mod.M);
      if (M ? M != &A && M != &N && isPassedUnchanged(*M, SelfCalls) : isa<Constant>(Claim.Mod.M))
        return Claim;
    }
  return std::nullopt;
}

bool closeRecursion(Function &F) {
  if (!hasTrustedBody(F) || !F.getReturnType()->isIntegerTy() || F.arg_size() > MaxArguments ||
      F.getInstructionCount() > MaxSize)
    return false;
  CallList SelfCalls = selfCallsOf(F);
  std::optional<Product> Claim = SelfCalls.empty() ? std::nullopt : proveRecursion(F, SelfCalls);
  if (!Claim)
    return false;
  IRBuilder<> B(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *Applies = Claim->emitGuard(B);
  Instruction *End = SplitBlockAndInsertIfThen(Applies, B.GetInsertPoint(), /*Unreachable=*/true);
  B.SetInsertPoint(End);
  B.CreateRet(Claim->emitValue(B, F.getReturnType()));
  End->eraseFromParent();
  OptimizationRemarkEmitter(&F, nullptr).emit([&] {
    return OptimizationRemark(PassName, "Product", &F)
           << ore::NV("Function", &F) << " is a modular product";
  });
  return true;
}

/// Whether one iteration keeps R + A * N the same modulo M, or leaves with that in \p Result.
bool provesIteration(Loop &L, PHINode &Result, Product &Claim, Count N) {
  ResidueEvaluator Step(Claim.Mod);
  Step.assume(Claim.A, InputA);
  Step.assume(Claim.N, N);
  Step.assume(Claim.R, InputR);
  Residue Expected = InputR + *InputA.times(N);
  auto Next = [&](Value *Phi) { return nextOf(*cast<PHINode>(Phi), L); };
  for (BasicBlock *BB = L.getHeader(), *To; (To = Step.leave(*BB)); BB = To) {
    if (To == L.getHeader()) {
      std::optional<Residue> Rest = smallerProduct(Step, Next(Claim.A), Next(Claim.N), N);
      std::optional<Residue> Sum = Step.residue(Next(Claim.R));
      return Rest && Sum && Sum->isReduced() && (*Sum + *Rest).isCongruentTo(Expected);
    }
    if (!L.contains(To))
      return isReducedFormOf(Step.residue(Result.getIncomingValueForBlock(BB)), Expected);
    if (!Step.enter(*To, *BB))
      return false;
  }
  return false;
}

std::optional<Product> proveLoop(Loop &L, PHINode &Result) {
  auto Phis = make_pointer_range(L.getHeader()->phis());
  auto Start = [&](PHINode *Phi) { return startOf(*Phi, L); };
  for (PHINode *A : Phis)
    for (PHINode *N : Phis)
      for (PHINode *R : Phis) {
        Product Claim{A, N, R};
        if (A != N && A != R && N != R &&
            all_of(Cases, [&](Count C) { return provesIteration(L, Result, Claim, C); }) &&
            Claim.hasUsableModulus() && L.isLoopInvariant(Claim.Mod.M))
          return Product{Start(A), Start(N), Start(R), Claim.Mod};
      }
  return std::nullopt;
}

LoopRewrite planClosedLoop(Loop &L, LoopContext &Ctx) {
  BasicBlock *Exit = L.getUniqueExitBlock();
  if (!Exit || !hasNItems(L.getHeader()->phis(), 3) || !hasSingleElement(Exit->phis()) ||
      !L.isInnermost() || hasDisableAllTransformsHint(&L) || codeSize(L, Ctx.TTI) > MaxSize ||
      hasSideEffects(L))
    return nullptr;
  PHINode &Result = *Exit->phis().begin();
  std::optional<Product> Claim = proveLoop(L, Result);
  if (!Claim)
    return nullptr;
  Ctx.report(L, "Product", "the loop is a modular product");
  markAsFallback(L);
  return [&L, &Result, Claim = *Claim]() mutable {
    Instruction *Entry = L.getLoopPreheader()->getTerminator();
    IRBuilder<> B(Entry);
    Instruction *Jump = SplitBlockAndInsertIfThen(Claim.emitGuard(B), Entry, /*Unreachable=*/false);
    B.SetInsertPoint(Jump);
    Result.addIncoming(Claim.emitValue(B, Result.getType()), Jump->getParent());
    Jump->setSuccessor(0, Result.getParent());
  };
}

/// A quick test that spares most functions the loop analyses.
bool halvesAPhi(Function &F) {
  using namespace PatternMatch;
  auto IsHalved = [](User *U) {
    return match(U, m_Shr(m_Value(), m_One())) || match(U, m_IDiv(m_Value(), m_SpecificInt(2)));
  };
  return any_of(F, [&](BasicBlock &BB) {
    return any_of(BB.phis(), [&](PHINode &Phi) { return any_of(Phi.users(), IsHalved); });
  });
}

} // namespace

namespace sysu {

PreservedAnalyses runDoubling(Function &F, FunctionAnalysisManager &AM) {
  if (closeRecursion(F))
    return PreservedAnalyses::none();
  return halvesAPhi(F) ? reshapeLoops(F, AM, PassName, planClosedLoop) : PreservedAnalyses::all();
}

} // namespace sysu
