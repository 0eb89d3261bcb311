// sysu-parse IN [OUT]: the syntax tree of a program, as `clang -Xclang -ast-dump=json` prints it.

#include "driver/Process.h"
#include "driver/Standalone.h"
#include "driver/Tree.h"

using namespace llvm;
using namespace sysu::driver;

static Expected<int> parseAndWrite(const opt::ArgList &Args) {
  Expected<Form> F =
      parseForm(Args.getLastArgValue(OPT_emit, "ast-json"), Stage::Tree, Stage::Tree);
  if (!F)
    return F.takeError();
  return runStandalone(Args, *F, [&](Unit &U, raw_ostream &OS) {
    const sysu::asg::Context &Graph = buildGraph(U);
    if (!U.Diags.hasErrors() && !Args.hasArg(OPT_fsyntax_only))
      writeGraph(Graph, *F, OS);
  });
}

int main(int Argc, const char **Argv) {
  static constexpr ProgramInfo Program = {
      "sysu-parse", "sysu-parse [options] IN [OUT]",
      "Prints the tree of a C or SysY file, or of a token dump, as Clang's -ast-dump=json does",
      ForParse};
  runProgram(Program, {Argv, Argv + Argc}, parseAndWrite);
}
