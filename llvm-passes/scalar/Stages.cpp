// The order of the scalar passes. LLVM has its own of each, so none joins LLVM's pipelines.

#include "Stages.h"
#include "Passes.h"

using namespace llvm;

template <typename... Pass> static void add(FunctionPassManager &FPM) {
  (FPM.addPass(Pass()), ...);
}

namespace sysu {

void addEarlyCleanup(FunctionPassManager &FPM) {
  add<SimplifyCFGPass, SROAPass, CSEPass, CombinePass, SimplifyCFGPass>(FPM);
}

void addScalarSimplification(FunctionPassManager &FPM) {
  add<SROAPass, CSEPass, CombinePass>(FPM);
  add<JumpThreadingPass, FormSwitchPass, SimplifyCFGPass>(FPM);
  add<TailRecursionPass, MergeArmsPass, IfConvertPass, SimplifyCFGPass, CombinePass>(FPM);
}

void addScalarOptimisation(FunctionPassManager &FPM) {
  add<SimplifyCFGPass, SROAPass, GVNPass, PREPass, SCCPPass, CombinePass>(FPM);
  add<JumpThreadingPass, RangesPass, MemoryForwardPass, DeadStoresPass, ADCEPass>(FPM);
  add<SimplifyCFGPass, MergeArmsPass, IfConvertPass, CombinePass, SimplifyCFGPass>(FPM);
}

void addLateCleanup(FunctionPassManager &FPM) {
  add<SwitchTablePass, SimplifyCFGPass, SROAPass, CSEPass, ReassociatePass, CombinePass, DCEPass>(
      FPM);
  add<IfConvertPass, SimplifyCFGPass, SinkPass, StrengthReducePass, TailCallsPass>(FPM);
}

} // namespace sysu
