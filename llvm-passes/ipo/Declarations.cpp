// sysu-declarations: gives the C library's functions the attributes that LLVM has on record for
// them, from which sysu-attributes then starts.
//
//   declare i64 @strlen(ptr)   =>   declare i64 @strlen(ptr captures(none)) memory(argmem: read)
//   ...

#include "Changes.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

using namespace llvm;

namespace sysu {

PreservedAnalyses runDeclarations(Module &M, ModuleAnalysisManager &AM) {
  Changes Log("sysu-declarations", M, AM);
  for (Function &F : M) {
    if (!F.isDeclaration() || F.isIntrinsic() || F.hasFnAttribute(Attribute::NoBuiltin))
      continue;
    // A caller built with -fno-builtin may mean another function by the name.
    auto *Call = dyn_cast_or_null<CallBase>(F.use_empty() ? nullptr : F.user_back());
    if (!Call || Call->isNoBuiltin())
      continue;
    if (!inferNonMandatoryLibFuncAttrs(F, Log.get<TargetLibraryAnalysis>(*Call->getFunction())))
      continue;
    Log.report(*Call, "'" + F.getName() + "' is the C library's");
    Log.touchUsers(F);
  }
  return Log.preserved();
}

} // namespace sysu
