// From options and inputs to jobs, and the names of their outputs.

#include "driver/Plan.h"
#include "driver/CommandLine.h"
#include "driver/Failure.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::opt;

namespace sysu::driver {
namespace {

/// What the options ask for of every input.
struct Request {
  Goal Aim;
  Form Kind;
  /// Where output goes without -o: to standard output, or to a file named after the input.
  bool Prints;
};

Expected<Request> readRequest(const ArgList &Args) {
  const Arg *Stop = Args.getLastArg(OPT_emit, OPT_E, OPT_S, OPT_c, OPT_fsyntax_only, OPT_M, OPT_MM);
  const Arg *Runs = Args.getLastArg(OPT_run, OPT_interpret, OPT_trace);
  if (const Arg *Other = Stop ? Stop : Args.getLastArg(OPT_shared); Runs && Other)
    return failure("'" + Runs->getSpelling() + "' does not go with '" + Other->getAsString(Args) +
                   "'");
  if (!Runs && Args.hasArg(OPT_program_arguments))
    return failure("arguments after '--' need --run or --interpret");

  // As in GCC, the earliest stop wins, wherever it stands.
  bool AsIR = Args.hasArg(OPT_emit_llvm);
  if (Args.hasArg(OPT_interpret, OPT_trace))
    return Request{Goal::Interpret, Form::Tac, true};
  if (Args.hasArg(OPT_M, OPT_MM))
    return Request{Goal::ListDependencies, Form::Preprocessed, true};
  if (Args.hasArg(OPT_E))
    return Request{Args.hasArg(OPT_dM) ? Goal::ListMacros : Goal::Write, Form::Preprocessed, true};
  if (Args.hasArg(OPT_fsyntax_only))
    return Request{Goal::Check, Form::IR, true};
  if (const Arg *A = Args.getLastArg(OPT_emit)) {
    Expected<Form> F = parseForm(A->getValue(), Stage::Tokens, Stage::Link);
    if (!F)
      return F.takeError();
    return Request{Goal::Write, *F, *F != Form::Bitcode && *F < Form::Object};
  }
  if (Args.hasArg(OPT_S))
    return Request{Goal::Write, AsIR ? Form::IR : Form::Assembly, false};
  if (Args.hasArg(OPT_c))
    return Request{Goal::Write, AsIR ? Form::Bitcode : Form::Object, false};
  if (AsIR)
    return failure("'-emit-llvm' needs -S or -c");
  return Request{Goal::Write, Form::Executable, false};
}

/// In the current folder, as GCC has it.
std::string namedAfter(const Input &In, StringRef Suffix) {
  return ((In.Path == "-" ? "stdin" : sys::path::stem(In.Path)) + "." + Suffix).str();
}

class Planner {
public:
  Planner(const ArgList &Args, Request Asked, std::vector<Input> Inputs)
      : Args(Args), Asked(Asked), Inputs(std::move(Inputs)) {}

  Expected<Plan> make() {
    for (const Input &In : Inputs)
      if (Error E = addInput(In))
        return E;
    if (Error E = links() ? nameLinked() : checkJobCount())
      return E;
    if (Error E = checkOutputs())
      return E;
    return std::move(Result);
  }

private:
  bool links() const { return Asked.Kind == Form::Executable; }

  Error addInput(const Input &In) {
    if (In.Path != "-")
      if (std::error_code Reason = sys::fs::access(In.Path, sys::fs::AccessMode::Exist))
        return fileFailure("read", In.Path, Reason);
    if (In.Kind == InputKind::ForLinker && links()) {
      Result.LinkerInputs.push_back(In.Path);
      return Error::success();
    }
    // Build files pass libraries to commands that do not link, and GCC lets them.
    if (In.Kind == InputKind::ForLinker && Inputs.size() > 1) {
      if (!Args.hasArg(OPT_w))
        warn("'" + In.Path + "' is unused, since nothing is linked");
      return Error::success();
    }
    if (Error E = checkReachable(In, Asked.Kind))
      return E;

    Job J{In, Asked.Aim, {links() ? Form::Object : Asked.Kind}};
    if (Error E = nameOutput(J).moveInto(J.Out.Path))
      return E;
    if (Args.hasArg(OPT_save_temps) && Asked.Aim == Goal::Write)
      keepTemporaries(J);
    if (Args.hasArg(OPT_M, OPT_MM, OPT_MD, OPT_MMD) && In.needsPreprocessor())
      addRule(J);
    if (links())
      Result.LinkerInputs.push_back(J.Out.Path);
    Result.Jobs.push_back(std::move(J));
    return Error::success();
  }

  Expected<std::string> nameOutput(const Job &J) {
    if (J.Aim == Goal::Check || J.Aim == Goal::Interpret)
      return "-";
    if (!links())
      return Args
          .getLastArgValue(OPT_o, Asked.Prints ? "-" : namedAfter(J.In, suffixOf(J.Out.Kind)))
          .str();
    std::string Kept = namedAfter(J.In, "o");
    if (Args.hasArg(OPT_save_temps) && !is_contained(Result.LinkerInputs, Kept))
      return Kept;
    return temporary("o");
  }

  Expected<std::string> temporary(StringRef Suffix) {
    if (Error E = TemporaryFile::create(Suffix).moveInto(Result.Temporaries.emplace_back()))
      return E;
    return Result.Temporaries.back()->path();
  }

  void keepTemporaries(Job &J) {
    for (Form F : {Form::Preprocessed, Form::IR, Form::Assembly}) {
      std::string Path = namedAfter(J.In, suffixOf(F));
      if (F < J.Out.Kind && !errorToBool(checkReachable(J.In, F)) &&
          !sys::fs::equivalent(Path, J.In.Path))
        J.Kept.push_back({F, Path});
    }
  }

  void addRule(Job &J) {
    bool NamesProduct = Args.hasArg(OPT_o) && J.Aim != Goal::ListDependencies;
    SmallString<128> Beside(NamesProduct ? Args.getLastArgValue(OPT_o) : namedAfter(J.In, "o"));
    for (const Arg *A : Args.filtered(OPT_MT, OPT_MQ))
      J.Rule.Targets.push_back(A->getOption().matches(OPT_MQ) ? quoteForMake(A->getValue())
                                                              : A->getValue());
    if (J.Rule.Targets.empty())
      J.Rule.Targets.push_back(quoteForMake(Beside));
    J.Rule.SystemHeaders = !Args.hasArg(OPT_MM, OPT_MMD);
    J.Rule.PhonyTargets = Args.hasArg(OPT_MP);

    sys::path::replace_extension(Beside, "d");
    bool IsMainOutput = J.Aim == Goal::ListDependencies && !Args.hasArg(OPT_MD, OPT_MMD);
    J.RulePath = Args.getLastArgValue(OPT_MF, IsMainOutput ? J.Out.Path : Beside.str());
  }

  Error nameLinked() {
    if (Args.hasArg(OPT_run) && !Args.hasArg(OPT_o))
      return temporary("out").moveInto(Result.Linked);
    Result.Linked = Args.getLastArgValue(OPT_o, "a.out");
    if (Result.Linked == "-")
      return failure("the linker cannot write to standard output");
    return Error::success();
  }

  Error checkJobCount() const {
    if (Result.Jobs.size() > 1 && Asked.Aim == Goal::Interpret)
      return failure("--interpret takes a program of one file");
    if (Result.Jobs.size() > 1 && Asked.Aim != Goal::Check && Args.hasArg(OPT_o))
      return failure("'-o' names one output, but there are " + Twine(Result.Jobs.size()) +
                     " inputs");
    return Error::success();
  }

  Error checkOutputs() const {
    std::vector<Output> All = {{Form::Executable, Result.Linked}};
    for (const Job &J : Result.Jobs) {
      All.push_back(J.Out);
      All.push_back({Form::Object, J.RulePath});
      append_range(All, J.Kept);
    }
    for (const Output &Out : All)
      if (Error E = checkOverwrite(Out.Path, Out.Kind, Inputs))
        return E;
    return Error::success();
  }

  const ArgList &Args;
  Request Asked;
  std::vector<Input> Inputs;
  Plan Result;
};

} // namespace

Expected<Plan> makePlan(const ArgList &Args) {
  Expected<Request> Asked = readRequest(Args);
  if (!Asked)
    return Asked.takeError();
  Expected<std::vector<Input>> Inputs = readInputs(Args);
  if (!Inputs)
    return Inputs.takeError();
  // `sysu-cc -lfoo` takes main from a library.
  if (Inputs->empty() && !(Asked->Kind == Form::Executable && Args.hasArg(OPT_l, OPT_Wl)))
    return failure("no input files; see 'sysu-cc --help'");
  return Planner(Args, *Asked, std::move(*Inputs)).make();
}

} // namespace sysu::driver
