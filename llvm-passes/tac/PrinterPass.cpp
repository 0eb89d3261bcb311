// print<sysu-tac> and its kin. Like LLVM's own printers they write to standard error, and they fit
// anywhere in a pipeline: among function passes they print one function at a time.

#include "tac/Code.h"
#include "tac/Notations.h"

#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace sysu::tac {
namespace {

struct PrinterPass : PassInfoMixin<PrinterPass> {
  Notation How;
  bool SourceLines;

  template <typename Unit> PreservedAnalyses run(Unit &IR, AnalysisManager<Unit> &) {
    buffer_ostream OS(errs());
    print(translate(IR), How, SourceLines, OS);
    return PreservedAnalyses::all();
  }

  static bool isRequired() { return true; }
};

template <typename Manager>
bool parsePrinter(StringRef Name, Manager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
  if (!Name.consume_front("print<sysu-") || !Name.consume_back(">"))
    return false;
  bool SourceLines = Name.consume_back(";source-lines");
  std::optional<Notation> How = notationCalled(Name);
  if (How)
    Passes.addPass(PrinterPass{{}, *How, SourceLines});
  return How.has_value();
}

} // namespace

void registerPrinters(PassBuilder &PB) {
  PB.registerPipelineParsingCallback(parsePrinter<ModulePassManager>);
  PB.registerPipelineParsingCallback(parsePrinter<FunctionPassManager>);
}

} // namespace sysu::tac
