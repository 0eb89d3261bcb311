#include "ClangDumps.h"
#include "driver/Failure.h"
#include "driver/Process.h"
#include "from-clang/ClangJson.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "clang/Tooling/Tooling.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::check;
namespace tooling = clang::tooling;

Expected<std::vector<Compilation>> check::readCompilations(StringRef BuildDirectory,
                                                           ArrayRef<std::string> Files) {
  std::string Reason;
  auto Database = tooling::CompilationDatabase::loadFromDirectory(BuildDirectory, Reason);
  if (!Database)
    return sysu::driver::failure("cannot read compile_commands.json in '" + BuildDirectory + "'");
  std::vector<tooling::CompileCommand> Commands;
  if (Files.empty())
    copy_if(Database->getAllCompileCommands(), std::back_inserter(Commands),
            [](const tooling::CompileCommand &C) { return StringRef(C.Filename).ends_with(".c"); });
  for (const std::string &File : Files)
    append_range(Commands, Database->getCompileCommands(tooling::getAbsolutePath(File)));

  tooling::ArgumentsAdjuster WithoutOutputs = tooling::combineAdjusters(
      tooling::getClangStripOutputAdjuster(), tooling::getClangStripDependencyFileAdjuster());
  std::vector<Compilation> Jobs;
  for (const tooling::CompileCommand &Command : Commands) {
    std::vector<std::string> Words = WithoutOutputs(Command.CommandLine, Command.Filename);
    if (!Words.empty())
      Jobs.push_back({Command.Directory, Command.Filename, {Words.begin() + 1, Words.end()}});
  }
  return Jobs;
}

namespace {

/// Clang's own token dump can only go to standard error.
class TokenDumpAction : public clang::PreprocessorFrontendAction {
public:
  explicit TokenDumpAction(std::string &Dump) : OS(Dump) {}

private:
  void ExecuteAction() override {
    clang::Preprocessor &PP = getCompilerInstance().getPreprocessor();
    PP.EnterMainSourceFile();
    clang::Token Token;
    do {
      PP.Lex(Token);
      if (!Token.isAnnotation())
        print(PP, Token);
    } while (Token.isNot(clang::tok::eof));
  }

  void print(const clang::Preprocessor &PP, const clang::Token &Token) {
    const clang::SourceManager &Sources = PP.getSourceManager();
    OS << Token.getName() << " '" << PP.getSpelling(Token) << "'\t"
       << (Token.isAtStartOfLine() ? " [StartOfLine]" : "")
       << (Token.hasLeadingSpace() ? " [LeadingSpace]" : "")
       << (Token.isExpandDisabled() ? " [ExpandDisabled]" : "");
    if (Token.needsCleaning())
      OS << " [UnClean='"
         << StringRef(Sources.getCharacterData(Token.getLocation()), Token.getLength()) << "']";
    OS << "\tLoc=<" << Token.getLocation().printToString(Sources) << ">\n";
  }

  raw_string_ostream OS;
};

template <typename Action> Expected<std::string> runClang(const Compilation &Job) {
  // The driver finds its headers beside the path that it is told is its own.
  std::vector<std::string> Words = {SYSU_CLANG, "-fsyntax-only", "-fno-builtin", "-w", "-xc"};
  append_range(Words, Job.Arguments);
  Words.insert(Words.end(), {"-idirafter", sysu::driver::installedPath("include")});
  std::string Dump;
  auto Files = makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions());
  if (!tooling::ToolInvocation(std::move(Words), std::make_unique<Action>(Dump), Files.get()).run())
    return sysu::driver::failure("Clang refuses '" + Job.File +
                                 "', so there is nothing to compare with");
  return Dump;
}

} // namespace

Expected<std::string> check::clangTokenDump(const Compilation &Job) {
  return runClang<TokenDumpAction>(Job);
}
Expected<std::string> check::clangJsonTree(const Compilation &Job) {
  return runClang<ClangJsonAction>(Job);
}
