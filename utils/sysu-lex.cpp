// sysu-lex IN [OUT]: the tokens of a program, as `clang -Xclang -dump-tokens` prints them.

#include "driver/Process.h"
#include "driver/Standalone.h"
#include "pp/TokenDump.h"

using namespace sysu::driver;

int main(int Argc, const char **Argv) {
  static constexpr ProgramInfo Program = {
      "sysu-lex", "sysu-lex [options] IN [OUT]",
      "Prints the tokens of a C or SysY file as Clang's -dump-tokens does", ForLex};
  runProgram(Program, {Argv, Argv + Argc}, [](const llvm::opt::ArgList &Args) {
    return runStandalone(Args, Form::Tokens, [](Unit &U, llvm::raw_ostream &OS) {
      sysu::dumpTokens(U.tokens(), U.Sources, OS, &U.Diags);
    });
  });
}
