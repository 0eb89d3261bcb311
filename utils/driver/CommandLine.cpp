// Parsing a command line, and --help.

#include "driver/CommandLine.h"
#include "driver/Failure.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::opt;

namespace sysu::driver {
namespace {

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

constexpr OptTable::Info Options[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

struct Table : GenericOptTable {
  Table() : GenericOptTable(OptionStrTable, OptionPrefixesTable, Options) {}
};

const OptTable &table() {
  static const Table Instance;
  return Instance;
}

Error unknownOption(const ProgramInfo &Program, StringRef Spelling) {
  std::string Nearest;
  if (table().findNearest(Spelling, Nearest, Visibility(Program.Options)) <= 2)
    return failure("unknown option '" + Spelling + "'; did you mean '" + Nearest + "'?");
  return failure("unknown option '" + Spelling + "'; see '" + Program.Name + " --help'");
}

/// Replaces -Wp,A,B by A and B: the preprocessor is no separate program here.
SmallVector<const char *, 32> unwrapPreprocessorOptions(ArrayRef<const char *> Words,
                                                        StringSaver &Saver) {
  SmallVector<const char *, 32> Result;
  for (StringRef Word : Words) {
    if (!Word.consume_front("-Wp,")) {
      Result.push_back(Word.data());
      continue;
    }
    for (StringRef Part : split(Word, ',')) {
      Result.push_back(Saver.save(Part).data());
      // Only in this spelling do the two take a file name.
      if (Part == "-MD" || Part == "-MMD")
        Result.push_back("-MF");
    }
  }
  return Result;
}

} // namespace

Expected<InputArgList> parseCommandLine(const ProgramInfo &Program, ArrayRef<const char *> Words,
                                        BumpPtrAllocator &Storage) {
  // What follows "--" belongs to the user's program, even if it starts with '@'.
  ArrayRef<const char *> Own = Words.take_until([](StringRef Word) { return Word == "--"; });
  SmallVector<const char *, 32> Expanded(Own);
  if (Error E =
          cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine).expandResponseFiles(Expanded))
    return E;
  StringSaver Saver(Storage);
  Expanded = unwrapPreprocessorOptions(Expanded, Saver);
  append_range(Expanded, Words.drop_front(Own.size()));

  unsigned MissingIndex, MissingCount;
  InputArgList Args =
      table().ParseArgs(Expanded, MissingIndex, MissingCount, Visibility(Program.Options));
  if (MissingCount)
    return failure(Twine("'") + Expanded[MissingIndex] + "' needs a value");
  Error Unknown = Error::success();
  for (const Arg *A : Args.filtered(OPT_UNKNOWN))
    Unknown = joinErrors(std::move(Unknown), unknownOption(Program, A->getSpelling()));
  if (Unknown)
    return Unknown;
  return Args;
}

Expected<std::vector<Input>> readInputs(const ArgList &Args) {
  std::vector<Input> Inputs;
  StringRef Language = "none";
  for (const Arg *A : Args.filtered(OPT_x, OPT_INPUT)) {
    if (A->getOption().matches(OPT_x)) {
      Language = A->getValue();
      continue;
    }
    Expected<InputKind> Kind = classifyInput(A->getValue(), Language);
    if (!Kind)
      return Kind.takeError();
    Inputs.push_back({A->getValue(), *Kind});
  }
  return Inputs;
}

Error invalidValue(const ArgList &Args, const Arg &A, StringRef Choices) {
  return failure(Twine("invalid value '") + A.getValue() + "' in '" + A.getAsString(Args) +
                 "'; expected " + Choices);
}

void printHelp(const ProgramInfo &Program, raw_ostream &OS) {
  table().printHelp(OS, Program.Usage, Program.Summary, /*ShowHidden=*/false,
                    /*ShowAllAliases=*/false, Visibility(Program.Options));
  if (Program.Options == ForParse)
    OS << "\nForms: " << formNames(Stage::Tree, Stage::Tree) << '\n';
  if (Program.Options == ForCC)
    OS << "\nForms: " << formNames(Stage::Tokens, Stage::Link)
       << "\nInputs: .c .sy .i .tokens .json .ll .bc .s .o .a .so; @FILE holds more options\n";
}

void printVersion(raw_ostream &OS) {
  OS << programName() << " version " SYSU_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
}

} // namespace sysu::driver
