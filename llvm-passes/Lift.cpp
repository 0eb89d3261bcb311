// `clang -O0` marks every function `optnone`, and function passes silently skip those. On every
// function the mark only tells how the module was made, so it goes; on some it is the programmer's
// wish, and stays.

#include "Lift.h"
#include "Preserved.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace sysu;

/// Whether `clang -O0` leaves `optnone` off this definition.
static bool isExempt(const Function &F) {
  static constexpr StringLiteral GeneratedPrefixes[] = {"__", "_GLOBAL__", "_ZTW", "_ZTH", "."};
  return F.hasFnAttribute(Attribute::AlwaysInline) || F.hasMinSize() ||
         any_of(GeneratedPrefixes, [&](StringRef P) { return F.getName().starts_with(P); });
}

static bool lift(Module &M) {
  auto LooksUnoptimised = [](const Function &F) {
    return F.isDeclaration() || F.hasOptNone() || isExempt(F);
  };
  if (!all_of(M, LooksUnoptimised))
    return false;
  bool Lifted = false;
  for (Function &F : M) {
    if (!F.hasOptNone())
      continue;
    F.removeFnAttr(Attribute::OptimizeNone);
    if (!F.hasFnAttribute(Attribute::Naked))
      F.removeFnAttr(Attribute::NoInline);
    Lifted = true;
  }
  return Lifted;
}

/// Course programs overflow `int` and expect it to wrap. Only subscripts and steps by a constant
/// keep `nsw`: those are what the loop passes need.
static void letArithmeticWrap(Function &F) {
  SmallPtrSet<const Value *, 32> InSubscript;
  for (BasicBlock &BB : F)
    for (Instruction &I : reverse(BB)) {
      if (isa<GetElementPtrInst>(I) ||
          (isa<BinaryOperator, CastInst>(I) && InSubscript.contains(&I)))
        InSubscript.insert_range(I.operand_values());
      else if (isa<BinaryOperator>(I) && isa<OverflowingBinaryOperator>(I) &&
               (I.getOpcode() == Instruction::Mul || !isa<Constant>(I.getOperand(1))))
        I.setHasNoSignedWrap(false);
    }
}

PreservedAnalyses LiftPass::run(Module &M, ModuleAnalysisManager &) {
  bool Lifted = lift(M);
  if (Lifted && Wrap)
    for_each(M, letArithmeticWrap);
  return preservedUnless(Lifted);
}

PreservedAnalyses LiftPass::run(Function &F, FunctionAnalysisManager &) {
  return preservedUnless(F.hasOptNone() && lift(*F.getParent()));
}

PreservedAnalyses LiftPass::run(LazyCallGraph::SCC &C, CGSCCAnalysisManager &, LazyCallGraph &,
                                CGSCCUpdateResult &) {
  Function &F = C.begin()->getFunction();
  return preservedUnless(F.hasOptNone() && lift(*F.getParent()));
}
