// sysu-bit-loops: replaces a loop over the bits of one or two integers with the operation it
// spells.
//
//   for (p = 1; a || b; a /= 2, b /= 2, p *= 2)    =>    if (a >= 0 && b >= 0) r = a ^ b;
//     if (a % 2 != b % 2) r += p;                        else the original loop;
//
// No pattern is matched. The loop is executed on symbolic bits, and each result is proved equal to
// a formula: for all inputs, or else for the non-negative ones, or else the positive ones.

#include "loop/Accumulator.h"
#include "loop/LoopCopy.h"
#include "loop/LoopFacts.h"
#include "loop/arith/BitExecution.h"
#include "loop/arith/BitFormula.h"

#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {

constexpr unsigned MaxInstructions = 64, StepsPerProof = 100000, ProofsPerFunction = 16;

/// A proof for inputs of this many bits is quick, and fails for nearly every loop that is no idiom.
constexpr unsigned TrialBits = 10, StepsPerTrial = 6000;

/// Spares the loop's inlined copies a proof that has failed.
constexpr const char *NoFormulaMark = "sysu.loop.no_formula";

enum class Domain { All, NonNegative, Positive };

struct BitLoop {
  Loop &L;
  BasicBlock *Exit;
  SmallVector<Value *, 2> Inputs;
  /// Sums that start from a third value, which need not be an input.
  SmallVector<Accumulator, 1> Sums;
};

using Formulas = SmallDenseMap<PHINode *, BitFormula>;

} // namespace

/// Whether \p I looks at some of a number's bits and drops the others.
static bool picksBits(Instruction &I) {
  return I.isIntDivRem() || I.getOpcode() == Instruction::And ||
         match(&I, m_Shr(m_Value(), m_Value())) ||
         (I.hasNUsesOrMore(2) && any_of(I.users(), [&](User *U) {
            return match(U, m_SpecificICmp(ICmpInst::ICMP_SLT, m_Specific(&I), m_Zero())) ||
                   match(U, m_SpecificICmp(ICmpInst::ICMP_SGT, m_Specific(&I), m_AllOnes()));
          }));
}

static std::optional<BitLoop> matchBitLoop(Loop &L) {
  BitLoop Found{L, L.getUniqueExitBlock(), {}, {}};
  if (!L.isInnermost() || !Found.Exit || hasDisableAllTransformsHint(&L) ||
      getBooleanLoopAttribute(&L, NoFormulaMark))
    return std::nullopt;
  unsigned Size = 0;
  bool PicksBits = false;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      if (++Size > MaxInstructions || !isBitwiseExecutable(I))
        return std::nullopt;
      PicksBits |= picksBits(I);
    }
  if (!PicksBits || Found.Exit->phis().empty() || !all_of(Found.Exit->phis(), isBitwiseExecutable))
    return std::nullopt;

  SmallPtrSet<User *, 2> Restarted;
  for (PHINode &Phi : L.getHeader()->phis())
    if (auto Sum = Accumulator::match(Phi, L);
        Sum && !isa<Constant>(startOf(Phi, L)) && Sum->leavesCleanly(*Found.Exit)) {
      Found.Sums.push_back(*Sum);
      Restarted.insert(&Phi);
    }
  SmallSetVector<Value *, 8> Inputs = inputsOf(L);
  Inputs.remove_if([&](Value *Input) {
    return all_of(Input->users(), [&](User *U) {
      return !L.contains(cast<Instruction>(U)) || Restarted.contains(U);
    });
  });
  for (PHINode &Result : Found.Exit->phis())
    for (Value *V : Result.incoming_values())
      if (!isa<Constant>(V) && L.isLoopInvariant(V))
        Inputs.insert(V);
  if (Inputs.empty() || Inputs.size() > 2 ||
      Inputs.front()->getType() != Inputs.back()->getType() ||
      !Inputs.front()->getType()->isIntegerTy() ||
      Inputs.front()->getType()->getIntegerBitWidth() < 8)
    return std::nullopt;
  Found.Inputs.assign(Inputs.begin(), Inputs.end());
  return Found;
}

static std::optional<WordMap> execute(const BitLoop &Subject, const Diagrams::Word &X,
                                      const Diagrams::Word &Y, Diagrams::Bit Where, LoopInfo &LI,
                                      Diagrams &D) {
  WordMap Inputs;
  Inputs[Subject.Inputs.back()] = Y;
  Inputs[Subject.Inputs.front()] = X;
  for (const Accumulator &Sum : Subject.Sums)
    Inputs[Sum.Phi].assign(Sum.Phi->getType()->getIntegerBitWidth(), Diagrams::Zero);
  return executeBitwise(Subject.L, LI, std::move(Inputs), Where, D);
}

/// One run on plain numbers turns most loops away before any diagram is built.
static bool endsOnSample(const BitLoop &Subject, LoopInfo &LI) {
  unsigned Width = Subject.Inputs.front()->getType()->getIntegerBitWidth();
  auto Sample = [&](uint64_t Bits) {
    return Diagrams::constant(APInt(64, Bits >> (64 - Width)).trunc(Width));
  };
  Diagrams D(StepsPerProof);
  return execute(Subject, Sample(0x6D3A95C172B4E8F6), Sample(0x35C6A97E1D48B2C3), Diagrams::One, LI,
                 D)
      .has_value();
}

static std::optional<Formulas> prove(const BitLoop &Subject, Domain Where, bool IsTrial,
                                     LoopInfo &LI) {
  Diagrams D(IsTrial ? StepsPerTrial : StepsPerProof);
  unsigned Width = Subject.Inputs.front()->getType()->getIntegerBitWidth();
  BitInputs In(D, Width, IsTrial ? std::min(TrialBits, Width - 1) : Width - (Where != Domain::All));
  Diagrams::Bit Holds = Diagrams::One;
  if (Where == Domain::Positive)
    Holds = D.invert(D.equal(In.X, Diagrams::Word(In.X.size(), Diagrams::Zero)));
  std::optional<WordMap> Results = execute(Subject, In.X, In.Y, Holds, LI, D);
  if (!Results)
    return std::nullopt;
  Formulas Found;
  for (PHINode &Result : Subject.Exit->phis())
    if (!(Found[&Result] = findBitFormula(Results->at(&Result), In, Holds, D)))
      return std::nullopt;
  return Found;
}

static void replaceLoop(const BitLoop &Subject, Domain Where, const Formulas &Results) {
  for (const Accumulator &Sum : Subject.Sums)
    Sum.restartFromZero(Subject.L, *Subject.Exit);
  IRBuilder<> Builder(Subject.L.getLoopPreheader()->getTerminator());
  Builder.SetCurrentDebugLocation(Subject.L.getStartLoc());
  Value *X = Builder.CreateFreeze(Subject.Inputs.front());
  Value *Y = Subject.Inputs.size() == 1 ? X : Builder.CreateFreeze(Subject.Inputs.back());
  Value *Applies =
      Where == Domain::All ? Builder.getTrue() : Builder.CreateIsNotNeg(Builder.CreateOr(X, Y));
  if (Where == Domain::Positive)
    Applies = Builder.CreateAnd(Applies, Builder.CreateIsNotNull(X));
  bypass(Subject.L, Applies, [&](PHINode &Result, BasicBlock *Test) {
    Builder.SetInsertPoint(Test->getTerminator());
    return Results.at(&Result)(X, Y, Builder);
  });
  markAsFallback(Subject.L);
}

namespace sysu {
PreservedAnalyses runBitLoops(Function &F, FunctionAnalysisManager &AM) {
  unsigned ProofsLeft = ProofsPerFunction;
  return reshapeLoops(F, AM, "sysu-bit-loops", [&](Loop &L, LoopContext &Ctx) -> LoopRewrite {
    std::optional<BitLoop> Subject = matchBitLoop(L);
    if (!Subject || ProofsLeft == 0 || !endsOnSample(*Subject, Ctx.LI))
      return nullptr;
    auto PassesTrial = [&](Domain Where) {
      return prove(*Subject, Where, /*IsTrial=*/true, Ctx.LI).has_value();
    };
    SmallVector<Domain, 3> Domains;
    if (PassesTrial(Domain::NonNegative))
      Domains = {Domain::All, Domain::NonNegative, Domain::Positive};
    else if (PassesTrial(Domain::Positive))
      Domains = {Domain::Positive};
    ProofsLeft -= !Domains.empty();
    for (Domain Where : Domains)
      if (std::optional<Formulas> Results = prove(*Subject, Where, /*IsTrial=*/false, Ctx.LI)) {
        Ctx.report(L, "BitLoop", "replaced a loop over bits with bit operations");
        return [Subject, Where, Results] { replaceLoop(*Subject, Where, *Results); };
      }
    addStringMetadataToLoop(&L, NoFormulaMark, 1);
    Ctx.reportMissed(L, "NoFormula", "a loop over bits stays: no formula equals its result");
    return nullptr;
  });
}
} // namespace sysu
