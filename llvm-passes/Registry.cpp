// Teaches a PassBuilder the names in Passes.def, and where the passes go in LLVM's own pipelines.

#include "Lift.h"
#include "Passes.h"
#include "Pipeline.h"
#include "Stages.h"
#include "tac/Notations.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace sysu;

/// The names that -print-after and -print-before take.
static void registerClassNames(PassInstrumentationCallbacks &Callbacks) {
#define FUNCTION_PASS(NAME, ID, SUMMARY) Callbacks.addClassToPassName(sysu::ID##Pass::name(), NAME);
#define CGSCC_PASS FUNCTION_PASS
#define MODULE_PASS FUNCTION_PASS
#include "Passes.def"
  Callbacks.addClassToPassName(LiftPass::name(), "sysu-lift");
}

#define ADD_IF_NAMED(NAME, ID, SUMMARY)                                                            \
  if (Name == NAME) {                                                                              \
    Passes.addPass(sysu::ID##Pass());                                                              \
    return true;                                                                                   \
  }

static bool addNamed(StringRef Name, FunctionPassManager &Passes) {
#define FUNCTION_PASS ADD_IF_NAMED
#include "Passes.def"
  return false;
}

static bool addNamed(StringRef Name, CGSCCPassManager &Passes) {
#define CGSCC_PASS ADD_IF_NAMED
#include "Passes.def"
  FunctionPassManager Inner;
  if (!addNamed(Name, Inner))
    return false;
  Passes.addPass(createCGSCCToFunctionPassAdaptor(std::move(Inner)));
  return true;
}

/// Takes passes of all three kinds, so that `-passes=` may list them in any order.
static bool addNamed(StringRef Name, ModulePassManager &Passes) {
#define MODULE_PASS ADD_IF_NAMED
#include "Passes.def"
  if (FunctionPassManager Inner; addNamed(Name, Inner)) {
    Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Inner)));
    return true;
  }
  if (CGSCCPassManager Inner; addNamed(Name, Inner)) {
    Passes.addPass(createModuleToPostOrderCGSCCPassAdaptor(std::move(Inner)));
    return true;
  }
  return false;
}

template <typename Manager>
static bool parsePass(StringRef Name, Manager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
  Manager Named;
  if (Name != "sysu-lift" && !addNamed(Name, Named))
    return false;
  Passes.addPass(LiftPass());
  Passes.addPass(std::move(Named));
  return true;
}

static std::string pipelineText(const PassBuilder::PipelineElement &Element) {
  if (Element.InnerPipeline.empty())
    return Element.Name.str();
  return Element.Name.str() + "(" + join(map_to_vector(Element.InnerPipeline, pipelineText), ",") +
         ")";
}

/// A list that starts with one of our function passes is parsed as a module's. It must still take
/// what a function's would: another plugin's function passes, and `loop(...)`.
static bool parseForeign(PassBuilder &PB, const PassBuilder::PipelineElement &Element,
                         ModulePassManager &Passes) {
  FunctionPassManager Inner;
  if (Passes.isEmpty() || errorToBool(PB.parsePassPipeline(Inner, pipelineText(Element))))
    return false;
  Passes.addPass(createModuleToFunctionPassAdaptor(std::move(Inner)));
  return true;
}

static bool parseOptimiser(StringRef Name, ModulePassManager &Passes,
                           ArrayRef<PassBuilder::PipelineElement>) {
  bool WholeProgram = Name == "sysu-opt<whole-program>";
  if (Name != "sysu-opt" && !WholeProgram)
    return false;
  addOptimiser(Passes, {.WholeProgram = WholeProgram});
  return true;
}

void sysu::registerPasses(PassBuilder &PB) {
  if (PassInstrumentationCallbacks *Callbacks = PB.getPassInstrumentationCallbacks())
    registerClassNames(*Callbacks);
  PB.registerPipelineParsingCallback(parsePass<FunctionPassManager>);
  PB.registerPipelineParsingCallback(parsePass<CGSCCPassManager>);
  PB.registerPipelineParsingCallback(parsePass<ModulePassManager>);
  PB.registerPipelineParsingCallback(parseOptimiser);
  PB.registerPipelineParsingCallback([&PB](StringRef Name, ModulePassManager &Passes,
                                           ArrayRef<PassBuilder::PipelineElement> Inner) {
    return parseForeign(PB, {Name, Inner}, Passes);
  });
  tac::registerPrinters(PB);
  extendWithIPOPasses(PB);
  extendWithLoopPasses(PB);
  extendWithNestPasses(PB);
}
