// Carrying out a plan.

#include "driver/Driver.h"
#include "basic/Target.h"
#include "driver/Compile.h"
#include "driver/Failure.h"
#include "driver/Process.h"
#include "driver/Toolchain.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

#include <atomic>

using namespace llvm;
using namespace llvm::opt;

namespace sysu::driver {
namespace {

class Driver {
public:
  Driver(const ArgList &Args, const Settings &Options)
      : Args(Args), Options(Options), Tools(Args, *Options.Front.Machine),
        IsDryRun(Args.hasArg(OPT_dry_run)) {}

  Expected<int> run() {
    if (Args.hasArg(OPT_print_plugins))
      return printPlugins();
    if (Args.hasArg(OPT_ToolchainQuery))
      return exitCode(Tools.answerQueries());
    if (Args.hasArg(OPT_v, OPT_dry_run)) {
      printVersion(errs());
      // Some configure scripts use GCC's options only if they find "gcc" or "clang" here.
      errs() << "Target: " << Options.Front.Machine->triple()
             << "\nLinks with: " << Tools.clang().front() << '\n';
      if (!Args.hasArg(OPT_INPUT))
        return 0;
    }

    Expected<Plan> P = makePlan(Args);
    if (!P)
      return P.takeError();
    if (Args.hasArg(OPT_v, OPT_dry_run))
      showJobs(P->Jobs);
    if (!IsDryRun && !P->Jobs.empty() && P->Jobs[0].Aim == Goal::Interpret)
      return compile(P->Jobs[0], Options, Tools, /*IsLast=*/true, errs());
    if (!runJobs(P->Jobs))
      return 1;
    if (P->Linked.empty())
      return 0;
    if (Error E = Tools.link(*P))
      return E;
    return exitCode(Args.hasArg(OPT_run) ? Tools.becomeProgram(*P) : Error::success());
  }

private:
  static Expected<int> exitCode(Error E) { return E ? Expected<int>(std::move(E)) : 0; }

  int printPlugins() const {
    std::string Clang = Tools.clang().front();
    auto PrintLine = [](const Twine &Program, const Twine &Load, StringRef Rest) {
      sys::printArg(outs(), Program.str(), /*Quote=*/false);
      sys::printArg(outs() << ' ', Load.str(), /*Quote=*/false);
      outs() << ' ' << Rest << '\n';
    };
    PrintLine(Clang, "-fplugin=" + installedPath("lib/libSysuAst.so"), "-fsyntax-only FILE.c");
    PrintLine(sys::path::parent_path(Clang) + "/opt",
              "-load-pass-plugin=" + installedPath("lib/libSysuOpt.so"),
              "-passes=sysu-opt -S FILE.ll");
    outs().flush();
    return 0;
  }

  static void showJobs(ArrayRef<Job> Jobs) {
    for (const Job &J : Jobs)
      if (!J.In.isAssembly())
        errs() << " (in process) " << J.In.Path << " -> "
               << (J.Aim == Goal::Check ? "checked" : nameOf(J.Out.Kind)) << ' ' << J.Out.Path
               << '\n';
  }

  bool runJob(const Job &J, bool IsLast, raw_ostream &Messages) const {
    if (J.In.isAssembly())
      return !report(Tools.assemble(J), Messages);
    return IsDryRun || !report(compile(J, Options, Tools, IsLast, Messages).takeError(), Messages);
  }

  /// Returns whether all succeeded. One that fails does not stop the rest.
  bool runJobs(ArrayRef<Job> Jobs) const {
    bool AnyPrints = any_of(Jobs, [](const Job &J) {
      return J.Aim != Goal::Check && (J.Out.Path == "-" || J.RulePath == "-");
    });
    if (Jobs.size() > 1 && !AnyPrints && !IsDryRun && !Args.hasArg(OPT_mllvm, OPT_passes) &&
        Options.Code.Plugins.empty())
      return runSideBySide(Jobs);
    bool Succeeded = true;
    for (const Job &J : Jobs)
      Succeeded &= runJob(J, &J == &Jobs.back(), errs());
    return Succeeded;
  }

  /// Messages come out in the order of the inputs, whichever job ends first.
  bool runSideBySide(ArrayRef<Job> Jobs) const {
    std::vector<std::string> Messages(Jobs.size());
    std::atomic<size_t> Next = 0;
    std::atomic<bool> Succeeded = true;
    auto Work = [&] {
      for (size_t I = Next++; I < Jobs.size(); I = Next++) {
        raw_string_ostream OS(Messages[I]);
        OS.enable_colors(Options.Front.Colour);
        if (!runJob(Jobs[I], I + 1 == Jobs.size(), OS))
          Succeeded = false;
      }
    };
    std::vector<llvm::thread> Helpers;
    size_t Workers = std::min<size_t>(Jobs.size(), hardware_concurrency().compute_thread_count());
    while (Helpers.size() + 1 < Workers)
      Helpers.emplace_back(std::optional(compilerStackSize()), Work);
    Work();
    for (llvm::thread &Helper : Helpers)
      Helper.join();
    for (const std::string &Text : Messages)
      errs() << Text;
    return Succeeded;
  }

  const ArgList &Args;
  const Settings &Options;
  Toolchain Tools;
  bool IsDryRun;
};

} // namespace

Expected<int> runDriver(const ArgList &Args) {
  Settings Options;
  if (Error E = readFrontOptions(Args).moveInto(Options.Front))
    return E;
  if (Error E = readCodeOptions(Args, *Options.Front.Machine).moveInto(Options.Code))
    return E;
  Options.Front.C.KnowsLibrary =
      Options.Code.Lowering.AssumeLibrary && !Args.getLastArgValue(OPT_emit).starts_with("ast");
  Options.LineMarkers = !Args.hasArg(OPT_P);
  Options.SourceLines = Args.hasArg(OPT_source_lines);
  Options.Trace = Args.hasArg(OPT_trace);
  Options.ProgramArguments = Args.getAllArgValues(OPT_program_arguments);
  return Driver(Args, Options).run();
}

} // namespace sysu::driver
