// sysu-cc: the compiler, with GCC's options.
//
// It is built twice. The usual program links LLVM's archives, to start fast, and therefore cannot
// host a plugin; given one, it hands the command over to its twin on the shared LLVM.

#include "driver/Driver.h"
#include "driver/Process.h"
#include "driver/Toolchain.h"

using namespace sysu::driver;

int main(int Argc, const char **Argv) {
  static constexpr ProgramInfo Program = {"sysu-cc", "sysu-cc [options] FILE...",
                                          "Compiles C and SysY, from any form to any later one",
                                          ForCC};
  runProgram(Program, {Argv, Argv + Argc},
             [&](const llvm::opt::ArgList &Args) -> llvm::Expected<int> {
#ifndef SYSU_HOSTS_PLUGINS
               if (Args.hasArg(OPT_fpass_plugin))
                 return becomeProcess(installedPath("libexec/sysu-cc-shared"),
                                      std::vector<std::string>(Argv, Argv + Argc));
#endif
               return runDriver(Args);
             });
}
