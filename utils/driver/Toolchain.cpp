// Commands for Clang's driver, which knows where each system keeps its linker and start-up files.

#include "driver/Toolchain.h"
#include "basic/Target.h"
#include "driver/CommandLine.h"
#include "driver/Failure.h"
#include "driver/FrontOptions.h"
#include "driver/Process.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;
using namespace llvm::opt;

namespace sysu::driver {
namespace {

void append(std::vector<std::string> &Words, const ArgList &Args, const Arg &A) {
  ArgStringList Rendered;
  A.render(Args, Rendered);
  Words.insert(Words.end(), Rendered.begin(), Rendered.end());
}

void show(ArrayRef<std::string> Words) {
  std::string Line;
  raw_string_ostream OS(Line);
  for (StringRef Word : Words)
    sys::printArg(OS << ' ', Word, /*Quote=*/false);
  errs() << Line << '\n';
}

/// Clang would read a name that starts with '-' or '@' as an option.
std::string asOperand(const std::string &Path) {
  return Path != "-" && (Path.starts_with('-') || Path.starts_with('@')) ? "./" + Path : Path;
}

} // namespace

Toolchain::Toolchain(const ArgList &Args, const Target &Machine)
    : Args(Args), Machine(Machine), ShowsCommands(Args.hasArg(OPT_v, OPT_dry_run)),
      IsDryRun(Args.hasArg(OPT_dry_run)) {
  for (const Arg *A : Args.filtered(OPT_Wa, OPT_g, OPT_march, OPT_mcpu, OPT_D, OPT_U, OPT_I,
                                    OPT_iquote, OPT_isystem, OPT_pic_on, OPT_w))
    append(AssemblerOptions, Args, *A);
}

bool Toolchain::isForeign() const { return &Machine != &Target::host(); }

Toolchain::Command Toolchain::clang() const {
  Command Words = {SYSU_CLANG, "-Qunused-arguments"};
  if (isForeign())
    Words.push_back("--target=" + debianTriple(Machine));
  return Words;
}

Error Toolchain::run(const Command &Words) const {
  std::string Problem;
  int Code = sys::ExecuteAndWait(Words[0], SmallVector<StringRef>(Words.begin(), Words.end()),
                                 std::nullopt, {}, 0, 0, &Problem);
  if (Code < 0)
    return failure("'" + Words[0] + "' failed: " + Problem);
  return Code ? reportedFailure() : Error::success();
}

Error Toolchain::produce(Command Words, StringRef Path) const {
  Words.insert(Words.end(), {"-o", Path.str()});
  if (ShowsCommands)
    show(Words);
  if (IsDryRun)
    return Error::success();
  return produceFile(Path, [&](StringRef Draft) {
    Words.back() = Draft;
    return run(Words);
  });
}

Error Toolchain::assemble(const Job &J) const {
  Command Words = clang();
  append_range(Words, AssemblerOptions);
  Words.insert(Words.end(),
               {"-c", J.In.Kind == InputKind::Assembly ? "-xassembler" : "-xassembler-with-cpp",
                asOperand(J.In.Path)});
  return produce(Words, J.Out.Path);
}

Toolchain::Command Toolchain::linkCommand(const Plan &P) const {
  Command Words = clang();
  // lld links for every target, and reads all that this LLVM writes.
  if (StringRef Lld = SYSU_LLD; isForeign() && !Args.hasArg(OPT_fuse_ld) && sys::fs::exists(Lld))
    Words.push_back(("--ld-path=" + Lld).str());
  auto Object = P.LinkerInputs.begin();
  for (const Arg *A : Args.filtered(OPT_INPUT, OPT_ToLinker, OPT_pthread, OPT_v)) {
    if (A->getOption().matches(OPT_INPUT))
      Words.push_back(asOperand(*Object++));
    else
      append(Words, Args, *A);
  }

  // The runtime is an archive and comes last, so it supplies only what nothing else did.
  std::string Folder = installedPath(isForeign() ? "lib/" + debianTriple(Machine) : "lib");
  if (is_contained(Args.getAllArgValues(OPT_l), "sysy"))
    Words.insert(Words.end(), {"-L" + Folder, "-rpath", Folder});
  if (!Args.hasArg(OPT_nostdlib, OPT_nodefaultlibs, OPT_r))
    Words.push_back(Folder + "/libsysy.a");
  return Words;
}

Error Toolchain::link(const Plan &P) const {
  Error Linked = produce(linkCommand(P), P.Linked);
  if (!Linked)
    return Linked;
  return joinErrors(std::move(Linked), checkInstalled());
}

Error Toolchain::answerQueries() const {
  Command Words = clang();
  for (const Arg *A : Args.filtered(OPT_ToolchainQuery))
    append(Words, Args, *A);
  return run(Words);
}

Error Toolchain::checkInstalled() const {
  std::string Triple = debianTriple(Machine);
  if (!isForeign() || (sys::fs::exists("/usr/" + Triple + "/lib/crt1.o") &&
                       sys::fs::exists("/usr/lib/gcc-cross/" + Triple)))
    return Error::success();
  StringRef Port = Machine.arch() == Arch::AArch64   ? "arm64"
                   : Machine.arch() == Arch::RISCV64 ? "riscv64"
                                                     : "amd64";
  std::string Compiler = "gcc-" + Triple;
  std::replace(Compiler.begin(), Compiler.end(), '_', '-');
  return failure("the C library for " + Triple + " was not found; on Debian, install " + Compiler +
                 " and libc6-dev-" + Port + "-cross");
}

Error Toolchain::becomeProgram(Plan &P) const {
  Command Words;
  if (isForeign()) {
    std::string Name = ("qemu-" + Machine.triple().split('-').first).str();
    ErrorOr<std::string> Emulator = sys::findProgramByName(Name);
    if (!Emulator)
      return failure("'" + Name + "' was not found; on Debian, install qemu-user");
    Words = {*Emulator, "-L", "/usr/" + debianTriple(Machine)};
  }
  size_t Program = Words.size();
  Words.push_back(P.Linked);
  append_range(Words, Args.getAllArgValues(OPT_program_arguments));
  if (ShowsCommands)
    show(Words);
  if (IsDryRun)
    return Error::success();

  // A descriptor keeps the program within reach once its temporary file is gone.
  int Descriptor = open(P.Linked.c_str(), isForeign() ? O_RDONLY : O_RDONLY | O_CLOEXEC);
  if (Descriptor < 0)
    return fileFailure("run", P.Linked, errnoAsErrorCode());
  P.Temporaries.clear();
  std::string Path = "/proc/self/fd/" + std::to_string(Descriptor);
  if (!isForeign())
    return becomeProcess(Path, Words);
  Words[Program] = Path;
  return becomeProcess(Words[0], Words);
}

Error becomeProcess(StringRef Path, ArrayRef<std::string> Argv) {
  std::vector<char *> Pointers;
  for (const std::string &Word : Argv)
    Pointers.push_back(const_cast<char *>(Word.c_str()));
  Pointers.push_back(nullptr);
  std::signal(SIGXFSZ, SIG_DFL);
  execv(Path.str().c_str(), Pointers.data());
  return fileFailure("run", Path, errnoAsErrorCode());
}

} // namespace sysu::driver
