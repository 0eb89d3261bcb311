// The order of the stages in `sysu-opt`. Each folder's Stages.cpp says what is in them.

#include "Pipeline.h"
#include "Lift.h"
#include "Passes.h"
#include "Stages.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace sysu;

namespace {

/// Skips the functions that mostly call others. The late stages give each function a thorough
/// round; an earlier one pays only where it makes a body small enough to inline, or prepares loops.
struct UnlessGluePassAdaptor : PassInfoMixin<UnlessGluePassAdaptor> {
  static bool isGlue(const Function &F) {
    constexpr unsigned MinCalls = 6;
    return hasNItemsOrMore(inst_begin(F), inst_end(F), MinCalls, [&](const Instruction &I) {
      auto *Call = dyn_cast<CallBase>(&I);
      const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      return Callee && Callee != &F && !Callee->isDeclaration();
    });
  }

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
    return isGlue(F) ? PreservedAnalyses::all() : Passes.run(F, AM);
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)> NameOf) {
    Passes.printPipeline(OS, NameOf);
  }
  static bool isRequired() { return true; }

  FunctionPassManager Passes;
};

} // namespace

/// Builds SSA form, and learns what can be learnt between functions before any is inlined.
static void addOpening(ModulePassManager &MPM, const PipelineOptions &Options) {
  MPM.addPass(LiftPass{.Wrap = true});
  FunctionPassManager Early;
  Early.addPass(HintsPass());
  addEarlyCleanup(Early);
  MPM.addPass(createModuleToFunctionPassAdaptor(std::move(Early)));
  addEarlyIPO(MPM, Options);
}

void sysu::addOptimiser(ModulePassManager &MPM, const PipelineOptions &Options) {
  addOpening(MPM, Options);
  MPM.addPass(GlobalSCCPPass());

  // A function is simplified before it is inlined into its callers.
  FunctionPassManager Simplify;
  addScalarSimplification(Simplify);
  UnlessGluePassAdaptor Thorough;
  addLoopSimplification(Thorough.Passes);
  addScalarOptimisation(Thorough.Passes);
  Simplify.addPass(std::move(Thorough));
  addInliner(MPM, std::move(Simplify));
  addLateIPO(MPM, Options);

  // What makes code larger or harder to read waits until nothing more will be inlined.
  FunctionPassManager Late;
  addLoopRewrites(Late);
  addNestOptimisation(Late);
  Late.addPass(ReassociatePass());
  addVectorisation(Late);
  addLateCleanup(Late);
  MPM.addPass(createModuleToFunctionPassAdaptor(std::move(Late)));
}

void sysu::addFullOptimiser(ModulePassManager &MPM, PassBuilder &PB,
                            const PipelineOptions &Options) {
  // The passes that LLVM lacks join at its extension points, which know nothing of Options.
  if (Options.WholeProgram)
    addOpening(MPM, Options);
  else
    MPM.addPass(LiftPass{.Wrap = true});
  MPM.addPass(PB.buildPerModuleDefaultPipeline(OptimizationLevel::O3));
}
