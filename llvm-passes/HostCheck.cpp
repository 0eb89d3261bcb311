// Stops a plugin that was loaded into another version of LLVM, with one line in place of a crash.
// Both plugins compile this file. It may call nothing in LLVM until it knows whose LLVM that is.

#include "llvm/Config/llvm-config.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

/// The program or library that holds \p Address.
static Dl_info ownerOf(void *Address) {
  Dl_info Owner{};
  dladdr(Address, &Owner);
  return Owner;
}

static bool hostIsOurVersion() {
  // A host before LLVM 16 has no LLVMGetVersion, and the search goes on into the library that the
  // plugin brought along. Every version has LLVMContextCreate, which tells the two apart.
  void *GetVersion = dlsym(RTLD_DEFAULT, "LLVMGetVersion");
  void *InEveryVersion = dlsym(RTLD_DEFAULT, "LLVMContextCreate");
  // The usual host runs on that very library, and is spared dladdr's slow search.
  if (InEveryVersion && InEveryVersion == dlsym(RTLD_NEXT, "LLVMContextCreate"))
    return true;
  if (!GetVersion || ownerOf(GetVersion).dli_fbase != ownerOf(InEveryVersion).dli_fbase)
    return false;
  unsigned Major = 0, Minor = 0, Patch = 0;
  reinterpret_cast<void (*)(unsigned *, unsigned *, unsigned *)>(GetVersion)(&Major, &Minor,
                                                                             &Patch);
  return Major == LLVM_VERSION_MAJOR;
}

// The priority puts this before the plugin's other constructors.
[[gnu::constructor(101)]] static void checkHost() {
  if (hostIsOurVersion())
    return;
  std::fprintf(stderr,
               "error: %s is built for LLVM %d, but was loaded into another version; use clang-%d "
               "or opt-%d\n",
               ownerOf(reinterpret_cast<void *>(&checkHost)).dli_fname, LLVM_VERSION_MAJOR,
               LLVM_VERSION_MAJOR, LLVM_VERSION_MAJOR);
  std::_Exit(EXIT_FAILURE);
}
