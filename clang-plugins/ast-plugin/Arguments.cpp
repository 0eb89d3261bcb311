#include "ast-plugin/Arguments.h"

#include "llvm/ADT/StringSwitch.h"

using namespace sysu::plugin;
using llvm::StringRef;

StringRef sysu::plugin::helpText() {
  return R"(libSysuAst.so turns Clang's tree of a C file into sysu's graph, and writes it.

  -fplugin-arg-sysu-emit=FORM    ast-json (the default), ast, asg-dot, symbols, symbols-json,
                                 llvm, bc or none
  -fplugin-arg-sysu-out=FILE     write to FILE, not to standard output
  -fplugin-arg-sysu-subset=sysy  report each construct outside SysY
  -fplugin-arg-sysu-verify       report the first place where sysu's own parser differs
  -fplugin-arg-sysu-help         show this text

The two checks write nothing unless a form is named too.
Without -fsyntax-only, Clang also compiles the file as usual.
)";
}

static std::optional<Form> findForm(StringRef Name) {
  return llvm::StringSwitch<std::optional<Form>>(Name)
      .Case("ast", Form::Tree)
      .Case("ast-json", Form::JsonTree)
      .Case("asg-dot", Form::Graph)
      .Case("symbols", Form::Symbols)
      .Case("symbols-json", Form::JsonSymbols)
      .Case("llvm", Form::IR)
      .Case("bc", Form::Bitcode)
      .Default(std::nullopt);
}

static llvm::Error unknown(StringRef What, StringRef Word) {
  return llvm::createStringError("unknown " + What + " '" + Word + "'; see -fplugin-arg-sysu-help");
}

llvm::Expected<Arguments> sysu::plugin::parseArguments(llvm::ArrayRef<std::string> Words) {
  Arguments Parsed;
  bool IsSilent = false;
  for (StringRef Word : Words) {
    if (Word == "emit=none") {
      Parsed.Emit.reset();
      IsSilent = true;
    } else if (Word.consume_front("emit=")) {
      Parsed.Emit = findForm(Word);
      if (!Parsed.Emit)
        return unknown("form", Word);
    } else if (Word != "out=" && Word.consume_front("out=")) {
      Parsed.Output = Word;
    } else if (Word.consume_front("subset=")) {
      Parsed.ChecksSubset = true;
      if (Word != "sysy")
        return unknown("subset", Word);
    } else if (Word == "verify") {
      Parsed.Verifies = true;
    } else if (Word == "help") {
      Parsed.ShowsHelp = true;
    } else {
      return unknown("argument", Word);
    }
  }
  if (!Parsed.Emit && !IsSilent && !Parsed.ChecksSubset && !Parsed.Verifies)
    Parsed.Emit = Form::JsonTree;
  return Parsed;
}
