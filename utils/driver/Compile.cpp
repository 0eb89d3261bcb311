// Taking one input through the stages.

#include "driver/Compile.h"
#include "driver/BackEnd.h"
#include "driver/Explore.h"
#include "driver/Failure.h"
#include "driver/Interpret.h"
#include "driver/LLVMMessages.h"
#include "driver/LargeStack.h"
#include "driver/Optimiser.h"
#include "driver/ReadIR.h"
#include "driver/Toolchain.h"
#include "driver/Tree.h"
#include "pp/TokenDump.h"
#include "tac/Code.h"
#include "tac/Notations.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace sysu::driver {
namespace {

class Compilation {
public:
  Compilation(const Job &J, MemoryBufferRef Text, const Settings &Options, raw_ostream &Messages)
      : U(J.In, Text, Options.Front, Messages), J(J), Options(Options), Messages(Messages) {}

  Expected<int> run() {
    if (J.Aim != Goal::Interpret) {
      if (Error E = writeFile(J.Aim == Goal::ListDependencies ? "-" : J.Out.Path,
                              [&](raw_ostream &OS) { return write(OS); }))
        return E;
      return 0;
    }
    if (Error E = buildOptimisedIR())
      return E;
    CrashNote Note("interpreting", U);
    return interpretModule(*IR, Options.ProgramArguments, Options.Trace);
  }

  Unit U;

private:
  Stage goal() const { return stageOf(J.Out.Kind); }

  Error write(raw_ostream &OS) {
    Error Written = J.Out.Kind == Form::Page  ? writePage(OS)
                    : goal() == Stage::Tokens ? writeTokens(OS)
                    : goal() == Stage::Tree   ? writeTree(OS)
                    : J.Aim == Goal::Check    ? check()
                                              : writeCode(OS);
    if (Written)
      return Written;
    if (Error E = U.statusForWriting(J.Out.Path); E || J.RulePath.empty())
      return E;
    // Before the output gets its name, so that a failure here leaves neither.
    OS.flush();
    return writeFile(J.RulePath, [&](raw_ostream &Rule) {
      printDependencies(U.preprocessor(), J.Rule, Rule);
      return U.statusForWriting(J.RulePath);
    });
  }

  Error writePage(raw_ostream &OS) {
    CrashNote Note("making the page of", U);
    return explore(U, Options, Messages, OS);
  }

  Error writeTokens(raw_ostream &OS) {
    CrashNote Note("preprocessing", U);
    if (J.Aim == Goal::ListMacros)
      printMacros(U.preprocessor(), OS);
    else if (J.Aim == Goal::ListDependencies)
      printPreprocessed(U.preprocessor(), nulls());
    else if (J.Out.Kind == Form::Preprocessed)
      printPreprocessed(U.preprocessor(), OS, Options.LineMarkers);
    else
      dumpTokens(U.tokens(), U.Sources, OS, &U.Diags);
    return U.status();
  }

  Error check() {
    if (J.In.Kind == InputKind::IR)
      return buildIR();
    CrashNote Note("parsing", U);
    buildGraph(U);
    return U.status();
  }

  Error writeTree(raw_ostream &OS) {
    if (Error E = check())
      return E;
    CrashNote Note("writing the tree of", U);
    writeGraph(*U.Graph, J.Out.Kind, OS);
    return Error::success();
  }

  IRGenOptions loweringOptions() const {
    IRGenOptions Lowering = Options.Code.Lowering;
    Lowering.NameValues = J.Out.Kind == Form::IR || goal() == Stage::ThreeAddress;
    if (goal() == Stage::ThreeAddress)
      Lowering.Debug = DebugLevel::Full;
    else if (borrowsLines())
      Lowering.Debug = DebugLevel::Lines;
    return Lowering;
  }

  /// Remarks need lines even where the output is to have none.
  bool borrowsLines() const {
    return Options.Code.Remarks.any() && Options.Code.Lowering.Debug == DebugLevel::None &&
           goal() != Stage::ThreeAddress && J.In.Kind != InputKind::IR;
  }

  Error buildIR() {
    printLLVMMessages(Context.emplace(), U, Options.Code.Remarks, Messages);
    if (J.In.Kind == InputKind::IR) {
      CrashNote Note("reading", U);
      return readIR(U.Text, *Options.Front.Machine, Options.Code.Chip, *Context, Messages)
          .moveInto(IR);
    }
    if (Error E = check())
      return E;
    CrashNote Note("generating IR for", U);
    IR = generateIR(*U.Graph, loweringOptions(), *Context, U.Diags);
    if (!IR || U.Diags.hasErrors())
      return reportedFailure();
    if (U.Lang.SysY)
      requestLargeStack(*IR);
    return Error::success();
  }

  TargetMachine &machine() {
    if (!Machine)
      Machine = createMachine(*Options.Front.Machine, U.Lang, Options.Code, J.Out.Kind);
    return *Machine;
  }

  Error buildOptimisedIR() {
    if (Error E = buildIR())
      return E;
    addFunctionAttributes(*IR, Options.Code);
    if (!needsPasses(*IR, U.Lang, Options.Code))
      return Error::success();
    CrashNote Note("optimising", U);
    // Three-address code is for no machine, and so has no vectors.
    if (Error E = optimise(*IR, goal() == Stage::ThreeAddress ? nullptr : &machine(), U.Lang,
                           Options.Code))
      return E;
    return statusOf(*Context);
  }

  Error writeCode(raw_ostream &OS) {
    if (Error E = buildOptimisedIR())
      return E;
    if (borrowsLines())
      StripDebugInfo(*IR);
    CrashNote Note("writing the code of", U);
    if (goal() == Stage::ThreeAddress) {
      tac::print(tac::translate(*IR), *tac::notationCalled(nameOf(J.Out.Kind)), Options.SourceLines,
                 OS);
    } else if (J.Out.Kind == Form::IR) {
      IR->print(OS, nullptr);
    } else if (J.Out.Kind == Form::Bitcode) {
      WriteBitcodeToFile(*IR, OS);
    } else {
      provideLargeStack(*IR);
      emitMachineCode(*IR, machine(), J.Out.Kind, OS);
    }
    return statusOf(*Context);
  }

  const Job &J;
  const Settings &Options;
  raw_ostream &Messages;
  std::optional<LLVMContext> Context;
  std::unique_ptr<TargetMachine> Machine;
  std::unique_ptr<Module> IR;
};

/// Each form that -save-temps keeps is compiled afresh, and quietly: the job itself has said all
/// there is to say. Those before a stage that failed are still of use.
Error keepTemporaries(const Job &J, MemoryBufferRef Text, const Settings &Options) {
  for (const Output &Kept : J.Kept) {
    raw_null_ostream Quiet;
    Job Partial{J.In, Goal::Write, Kept};
    if (Error E = Compilation(Partial, Text, Options, Quiet).run().takeError())
      return E;
  }
  return Error::success();
}

} // namespace

Expected<int> compile(const Job &J, const Settings &Options, const Toolchain &Tools, bool IsLast,
                      raw_ostream &Messages) {
  Expected<std::unique_ptr<MemoryBuffer>> Text = readFile(J.In.Path);
  if (!Text)
    return Text.takeError();
  Error Kept = keepTemporaries(J, **Text, Options);
  auto Work = std::make_unique<Compilation>(J, **Text, Options, Messages);
  Expected<int> Code = Work->run();
  Work->U.Diags.printSummary(Messages);
  // A header that is not found is how a missing cross toolchain first shows.
  Error Installed = Work->U.Diags.hasFatalError() ? Tools.checkInstalled() : Error::success();
  if (IsLast)
    BuryPointer(std::move(Work));
  if (Error E = joinErrors(joinErrors(Code.takeError(), std::move(Kept)), std::move(Installed)))
    return E;
  return Code;
}

} // namespace sysu::driver
