// sysu-rule-check: checks rewrites of integer code on every input, poison included.
//
//   sysu-rule-check generate SEED COUNT > before.bc
//   opt -load-pass-plugin=libSysuOpt.so -passes=sysu-combine before.bc -o after.bc
//   sysu-rule-check compare before.bc after.bc
//
// A function after must refine itself before: where that was defined this is, and where that gave
// a number this gives the same.

#include "RuleCheck.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/FunctionComparator.h"

using namespace llvm;
using namespace sysu;

/// Counts through poison and all values of each argument. Returns false after the last.
static bool nextInputs(MutableArrayRef<Number> Inputs, const Function &F) {
  for (auto [Input, Parameter] : zip(Inputs, F.args())) {
    if (!Input)
      Input = APInt::getZero(Parameter.getType()->getIntegerBitWidth());
    else if (Input->isAllOnes())
      Input.reset();
    else
      ++*Input;
    if (Input)
      return true;
  }
  return false;
}

static std::string describe(const std::optional<Number> &Result) {
  return !Result    ? "undefined behaviour"
         : !*Result ? "poison"
                    : std::to_string((*Result)->getSExtValue());
}

static bool refines(const Function &Before, const Function &After) {
  SmallVector<Number> Inputs(Before.arg_size());
  bool FrozenBit = false;
  do {
    FrozenBit = !FrozenBit;
    std::optional<Number> Expected = evaluate(Before, Inputs, FrozenBit);
    if (!Expected)
      continue;
    std::optional<Number> Found = evaluate(After, Inputs, FrozenBit);
    if (Found && (!*Expected || Found == Expected))
      continue;
    outs() << Before << After << "; on";
    for (const Number &Input : Inputs)
      outs() << ' ' << describe(std::make_optional(Input));
    outs() << ": was " << describe(Expected) << ", is " << describe(Found) << "\n\n";
    return false;
  } while (nextInputs(Inputs, Before));
  return true;
}

static std::unique_ptr<Module> read(StringRef Path, LLVMContext &Context) {
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Path, Problem, Context);
  if (!M)
    Problem.print("sysu-rule-check", errs());
  return M;
}

static bool compare(const Module &Before, const Module &After) {
  constexpr unsigned MaxShown = 8;
  GlobalNumberState Globals;
  unsigned Changed = 0, Wrong = 0;
  for (const Function &F : Before) {
    const Function *Twin = After.getFunction(F.getName());
    if (F.isDeclaration() || !Twin || FunctionComparator(&F, Twin, &Globals).compare() == 0)
      continue;
    ++Changed;
    if (!refines(F, *Twin) && ++Wrong == MaxShown)
      break;
  }
  outs() << Changed << " functions changed, " << Wrong << " wrongly\n";
  return Wrong == 0;
}

int main(int argc, char **argv) {
  SmallVector<StringRef> Words(argv + 1, argv + argc);
  LLVMContext Context;
  unsigned Seed = 0, Count = 0;
  if (Words.size() == 3 && Words[0] == "generate" && !Words[1].getAsInteger(10, Seed) &&
      !Words[2].getAsInteger(10, Count)) {
    Module M("rules", Context);
    generateFunctions(M, Seed, Count);
    WriteBitcodeToFile(M, outs());
    return 0;
  }
  if (Words.size() == 3 && Words[0] == "compare") {
    std::unique_ptr<Module> Before = read(Words[1], Context), After = read(Words[2], Context);
    return Before && After && compare(*Before, *After) ? 0 : 1;
  }
  errs() << "usage: sysu-rule-check generate SEED COUNT > BEFORE\n"
            "       sysu-rule-check compare BEFORE AFTER\n";
  return 2;
}
