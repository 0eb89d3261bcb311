// sysu-declarations: gives the C library's functions the attributes that LLVM has on record for
// them, from which sysu-attributes then starts.
//
//   declare i64 @strlen(ptr)   =>   declare i64 @strlen(ptr captures(none)) memory(argmem: read)
//   ...

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

using namespace llvm;

namespace sysu {

PreservedAnalyses runDeclarations(Module &M, ModuleAnalysisManager &AM) {
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  bool Changed = false;
  for (Function &F : M) {
    if (!F.isDeclaration() || F.isIntrinsic() || F.hasFnAttribute(Attribute::NoBuiltin))
      continue;
    // A caller built with -fno-builtin may mean another function by the name.
    auto *Call = dyn_cast_or_null<CallBase>(F.use_empty() ? nullptr : F.user_back());
    if (!Call || Call->isNoBuiltin())
      continue;
    Function &Caller = *Call->getFunction();
    if (!inferNonMandatoryLibFuncAttrs(F, FAM.getResult<TargetLibraryAnalysis>(Caller)))
      continue;
    Changed = true;
    OptimizationRemarkEmitter(&Caller, nullptr).emit([&] {
      return OptimizationRemark("sysu-declarations", "Known", Call)
             << ore::NV("Callee", &F) << " is the C library's";
    });
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

} // namespace sysu
