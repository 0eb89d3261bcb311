// Spares a function the passes that have nothing new to look at. The pipeline repeats its clean-ups
// for the sake of the few functions that a stage changes.

#include "Passes.h"
#include "Preserved.h"

#include "llvm/Analysis/LastRunTrackingAnalysis.h"

using namespace llvm;

PreservedAnalyses sysu::settled(PreservedAnalyses Preserved) {
  return Preserved.preserve<LastRunTrackingAnalysis>();
}

PreservedAnalyses sysu::runUnlessSettled(FunctionPassBody &Body, Function &F,
                                         FunctionAnalysisManager &AM) {
  // The analysis is a set of passes, which any change to the function empties.
  const void *Pass = reinterpret_cast<const void *>(&Body);
  if (AM.getResult<LastRunTrackingAnalysis>(F).shouldSkip(Pass))
    return PreservedAnalyses::all();
  PreservedAnalyses Preserved = Body(F, AM);
  if (Preserved.getChecker<LastRunTrackingAnalysis>().preserved())
    AM.getResult<LastRunTrackingAnalysis>(F).update(Pass, !Preserved.areAllPreserved());
  return Preserved;
}
