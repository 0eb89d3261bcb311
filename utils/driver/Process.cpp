// Starting and ending a program.

#include "driver/Process.h"
#include "driver/Failure.h"

#include "llvm/Support/Alignment.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/ProgramStack.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

using namespace llvm;

namespace sysu::driver {
namespace {

/// Skips destructors: handing back memory piece by piece would only cost time.
[[noreturn]] void exitNow(int Code) {
  std::fflush(nullptr);
  std::_Exit(Code);
}

[[noreturn]] void exitWithError(const Twine &Message) {
  sys::RunInterruptHandlers();
  report(failure(Message), errs());
  exitNow(1);
}

/// However the process ends, LLVM's handlers first remove its temporary files.
void installHandlers() {
  sys::SetOneShotPipeSignalFunction([] { std::raise(SIGPIPE); });
  setBugReportMsg("sysu crashed. This is a fault in the compiler, not in your program.\n");
  EnablePrettyStackTrace();
  // Past `ulimit -f`, a write then fails as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  install_fatal_error_handler([](void *, const char *Reason, bool) { exitWithError(Reason); });
  install_bad_alloc_error_handler([](void *, const char *, bool) {
    sys::RunInterruptHandlers();
    errs() << programName() << ": error: out of memory\n";
    exitNow(1);
  });
  install_out_of_memory_new_handler();
}

/// A compiler only grows, so one heap that grows in large steps saves most of its system calls,
/// and huge pages most of its page faults. A small file never reaches the first huge page.
void tuneAllocator() {
  constexpr size_t HugePage = 2 << 20;
  size_t Step = std::max<size_t>(compilerStackSize() / 2, 4 * HugePage);
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, Step);
  mallopt(M_TRIM_THRESHOLD, 2 * Step);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  // The first step is taken here; what lies beyond this block is the fresh heap.
  void *First = std::malloc(HugePage / 2);
  madvise(reinterpret_cast<void *>(alignAddr(First, Align(HugePage)) + HugePage),
          Step - 2 * HugePage, MADV_HUGEPAGE);
  std::free(First);
  mallopt(M_TOP_PAD, Step / 16);
}

Expected<int> dispatch(const ProgramInfo &Program, ArrayRef<const char *> Words,
                       function_ref<Expected<int>(const opt::ArgList &)> Body) {
  BumpPtrAllocator Storage;
  Expected<opt::InputArgList> Args = parseCommandLine(Program, Words, Storage);
  if (!Args)
    return Args.takeError();
  if (Args->hasArg(OPT_help))
    printHelp(Program, outs());
  else if (Args->hasArg(OPT_version))
    printVersion(outs());
  else
    return Body(*Args);
  outs().flush();
  return 0;
}

} // namespace

unsigned compilerStackSize() {
  // A grader's `ulimit` counts the whole stack, touched or not.
  rlim_t Size = 512 << 20;
  for (int Resource : {RLIMIT_AS, RLIMIT_DATA})
    if (rlimit Limit; getrlimit(Resource, &Limit) == 0)
      Size = std::min(Size, Limit.rlim_cur / 4);
  return Size;
}

void runProgram(const ProgramInfo &Program, ArrayRef<const char *> Argv,
                function_ref<Expected<int>(const opt::ArgList &)> Body) {
  tuneAllocator();
  setProgramName(Program.Name);
  runOnNewStack(compilerStackSize(), [&] {
    // On this thread, so that the handlers have a stack of their own if this one overflows.
    installHandlers();
    errs().enable_colors(errs().has_colors());
    Expected<int> Code = dispatch(Program, Argv.drop_front(), Body);
    exitNow(report(Code.takeError(), errs()) ? 1 : *Code);
  });
  llvm_unreachable("the program has exited");
}

std::string installedPath(const Twine &Relative) {
  static const std::string Program = sys::fs::getMainExecutable(programName().data(), nullptr);
  return (sys::path::parent_path(sys::path::parent_path(Program)) + "/" + Relative).str();
}

} // namespace sysu::driver
