#include "driver/Explore.h"
#include "driver/BackEnd.h"
#include "driver/Failure.h"
#include "driver/LLVMMessages.h"
#include "driver/Optimiser.h"
#include "driver/Tree.h"
#include "explorer/CodeRows.h"
#include "explorer/FrontRows.h"
#include "explorer/PassLog.h"
#include "tac/Code.h"

#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace sysu::explorer;

namespace sysu::driver {
namespace {

std::unique_ptr<Module> lower(Unit &U, const Settings &Options, DebugLevel Debug,
                              LLVMContext &Context) {
  IRGenOptions Lowering = Options.Code.Lowering;
  Lowering.NameValues = true;
  Lowering.Debug = Debug;
  return generateIR(*U.Graph, Lowering, Context, U.Diags);
}

/// Each of these forms reads the file afresh, and quietly: \p U has said all there is to say.
void addPlainForms(Page &P, const Unit &U, const Settings &Options, const SourceMap &Map) {
  raw_null_ostream Quiet;
  P.Preprocessed = preprocessedRows(Unit(U.In, U.Text, U.Options, Quiet).preprocessor(), Map);
  P.Tokens = tokenRows(Unit(U.In, U.Text, U.Options, Quiet).preprocessor());

  // Three-address code reads as in a textbook only before an optimiser has been prepared for.
  FrontOptions Unoptimised = U.Options;
  Unoptimised.C.OptLevel = Unoptimised.SysY.OptLevel = 0;
  Unit Plain(U.In, U.Text, Unoptimised, Quiet);
  buildGraph(Plain);
  LLVMContext Context;
  if (auto IR =
          Plain.Diags.hasErrors() ? nullptr : lower(Plain, Options, DebugLevel::Full, Context)) {
    tac::Program Code = tac::translate(*IR);
    P.ThreeAddress = threeAddressRows(Code, Map);
    P.Graphs = drawGraphs(Code, Map);
  }
}

Error addCodeForms(Page &P, Unit &U, const Settings &Options, const SourceMap &Map,
                   raw_ostream &Messages) {
  LLVMContext Context;
  printLLVMMessages(Context, U, Options.Code.Remarks, Messages);
  std::unique_ptr<Module> IR = lower(U, Options, DebugLevel::Lines, Context);
  if (!IR || U.Diags.hasErrors())
    return reportedFailure();
  addFunctionAttributes(*IR, Options.Code);
  PassLog Passes(*IR, Map);
  P.IR = irRows(*IR, Map);

  std::unique_ptr<TargetMachine> Machine =
      createMachine(*U.Options.Machine, U.Lang, Options.Code, Form::Assembly);
  if (needsPasses(*IR, U.Lang, Options.Code))
    if (Error E =
            optimise(*IR, Machine.get(), U.Lang, Options.Code,
                     [&](PassInstrumentationCallbacks &Callbacks) { Passes.observe(Callbacks); }))
      return E;
  P.Passes = std::move(Passes.Log);
  P.Optimised = irRows(*IR, Map);

  std::string Assembly;
  raw_string_ostream OS(Assembly);
  emitMachineCode(*IR, *Machine, Form::Assembly, OS);
  P.Assembly = assemblyRows(Assembly, Map);
  return statusOf(Context);
}

} // namespace

Error explore(Unit &U, const Settings &Options, raw_ostream &Messages, raw_ostream &OS) {
  if (!U.In.needsPreprocessor())
    return failure("the page shows a program from its source on, and '" + U.In.Path +
                   "' is not source");
  const asg::Context &Graph = buildGraph(U);
  if (Error E = U.status())
    return E;

  SourceMap Map(U.Sources);
  Page P{Map.mainFile().str(),
         Options.Code.Pipeline.value_or("-O" + std::to_string(U.Lang.OptLevel)), Map.source()};
  P.Tree = treeRows(Graph, Map);
  P.Symbols = symbolRows(Graph, Map);
  if (Error E = addCodeForms(P, U, Options, Map, Messages))
    return E;
  addPlainForms(P, U, Options, Map);
  if (!P.Graphs.empty() &&
      all_of(P.Graphs, [](const FlowGraph &Graph) { return Graph.Svg.empty(); }))
    warn("the page has no flow graphs: " + P.Graphs.front().Problem);
  writePage(P, OS);
  return Error::success();
}

} // namespace sysu::driver
