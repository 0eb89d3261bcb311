// libSysuOpt.so:  opt -load-pass-plugin=libSysuOpt.so -passes=sysu-opt
//                 clang -O2 -fpass-plugin=libSysuOpt.so

#include "Pipeline.h"

#include "llvm/Plugins/PassPlugin.h"

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "sysu", "0.1.0", sysu::registerPasses};
}
