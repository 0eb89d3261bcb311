#include "Changes.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace sysu;

Changes::Changes(const char *PassName, Module &M, ModuleAnalysisManager &AM)
    : PassName(PassName), FAM(AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager()) {}

void Changes::report(Instruction &At, const Twine &Message) {
  OptimizationRemarkEmitter(At.getFunction(), nullptr).emit([&] {
    return OptimizationRemark(PassName, "Done", &At) << Message.str();
  });
  touch(*At.getFunction());
}

void Changes::report(Function &At, const Twine &Message) {
  OptimizationRemarkEmitter(&At, nullptr).emit([&] {
    return OptimizationRemark(PassName, "Done", &At) << Message.str();
  });
  touch(At);
}

void Changes::reportMissed(const Function &At, const Twine &Message) const {
  OptimizationRemarkEmitter(&At, nullptr).emit([&] {
    return OptimizationRemarkMissed(PassName, "Missed", &At) << Message.str();
  });
}

void Changes::touch(Function &F) {
  FAM.invalidate(F, PreservedAnalyses::none());
  Any = true;
}

void Changes::touchUsers(Value &V) {
  for (User *U : V.users())
    if (auto *I = dyn_cast<Instruction>(U))
      touch(*I->getFunction());
}

void Changes::forget(Function &F) {
  FAM.clear(F, F.getName());
  Any = true;
}

PreservedAnalyses Changes::preserved() const {
  if (!Any)
    return PreservedAnalyses::all();
  PreservedAnalyses PA = PreservedAnalyses::allInSet<AllAnalysesOn<Function>>();
  PA.preserve<FunctionAnalysisManagerModuleProxy>();
  return PA;
}
