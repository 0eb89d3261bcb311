#include "ast-plugin/Verify.h"

#include "compare/TreeOutline.h"
#include "dump/Dump.h"
#include "from-clang/ClangJson.h"
#include "from-clang/ClangUnit.h"
#include "parse/Parse.h"
#include "pp/Preprocessor.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace sysu;
using namespace sysu::compare;

static std::unique_ptr<llvm::MemoryBuffer> mainFileOf(const clang::CompilerInstance &Clang) {
  const clang::SourceManager &Sources = Clang.getSourceManager();
  return llvm::MemoryBuffer::getMemBuffer(Sources.getBufferOrFake(Sources.getMainFileID()));
}

namespace {

/// Keeps the first error of our front end.
class FirstError final : public DiagnosticConsumer {
public:
  FirstError(const SourceManager &Sources, std::optional<Difference> &Found)
      : Sources(Sources), Found(Found) {}

  void handle(const Diagnostic &D) override {
    if (D.Level < Severity::Error || Found)
      return;
    LocationDetails Where = Sources.details(Sources.expansionLoc(D.Loc));
    Found.emplace(Place{Where.File, Where.Line, Where.Column}, "the verdict", "no error",
                  quoted(D.Message));
  }

private:
  const SourceManager &Sources;
  std::optional<Difference> &Found;
};

} // namespace

/// The tree to equal is Clang's under -fno-builtin, which the user's compilation may not have, so a
/// second Clang parses the file.
static std::string clangTree(clang::CompilerInstance &Clang) {
  auto Invocation = std::make_shared<clang::CompilerInvocation>(Clang.getInvocation());
  Invocation->getLangOpts().NoBuiltin = true;
  Invocation->getDependencyOutputOpts() = {};
  Invocation->getDiagnosticOpts().ShowCarets = false;
  clang::FrontendOptions &Frontend = Invocation->getFrontendOpts();
  // The second Clang has this plugin too, and must not verify in its turn.
  Frontend.PluginArgs["sysu"] = {"emit=none"};
  std::unique_ptr<llvm::MemoryBuffer> Text = mainFileOf(Clang);
  if (Frontend.Inputs.front().getFile() == "-")
    Frontend.Inputs = {{Text->getMemBufferRef(), Frontend.Inputs.front().getKind()}};

  clang::CompilerInstance Second(std::move(Invocation));
  Second.setVirtualFileSystem(Clang.getVirtualFileSystemPtr());
  Second.createDiagnostics(new clang::IgnoringDiagConsumer);
  std::string Json;
  ClangJsonAction Action(Json);
  Second.ExecuteAction(Action);
  return Json;
}

static PreprocessorOptions preprocessorOptionsOf(const clang::CompilerInstance &Clang) {
  PreprocessorOptions Options;
  Options.StandardIncludes = false;
  for (const clang::HeaderSearchOptions::Entry &Entry : Clang.getHeaderSearchOpts().UserEntries) {
    using namespace clang::frontend;
    (Entry.Group == Quoted   ? Options.QuotePaths
     : Entry.Group == Angled ? Options.AngledPaths
     : Entry.Group == After  ? Options.AfterPaths
                             : Options.SystemPaths)
        .push_back(Entry.Path);
  }
  for (const auto &[Text, IsUndef] : Clang.getPreprocessorOpts().Macros)
    Options.Macros.push_back({Text, IsUndef});
  Options.Includes = Clang.getPreprocessorOpts().Includes;
  return Options;
}

static std::optional<Difference> firstDifference(clang::CompilerInstance &Clang,
                                                 const ClangUnit &Unit) {
  SourceManager Sources;
  IdentifierTable Names(Unit.Language);
  DiagnosticEngine Diags(Sources);
  std::optional<Difference> Refusal;
  Diags.setConsumer(std::make_unique<FirstError>(Sources, Refusal));
  // Clang has found no error, so its options have made warnings of any that can be.
  for (const std::string &Option : Clang.getDiagnosticOpts().Warnings)
    if (llvm::StringRef(Option).starts_with("no-"))
      Diags.applyWarningOption(Option);
  Preprocessor PP(Sources, Names, Diags, Unit.Language, Unit.Graph.Machine,
                  preprocessorOptionsOf(Clang));
  PP.enterMainFile(mainFileOf(Clang));
  asg::Context Graph(Sources, Names, Unit.Language, Unit.Graph.Machine);
  if (!parseTranslationUnit(PP, Graph, Diags))
    return Refusal;

  std::string Json;
  llvm::raw_string_ostream OS(Json);
  dumpJsonTree(Graph, OS);
  TreeOutline Theirs, Ours;
  if (llvm::Error E = llvm::joinErrors(readTreeOutline(clangTree(Clang)).moveInto(Theirs),
                                       readTreeOutline(Json).moveInto(Ours)))
    return Difference({}, "the JSON", "a tree", quoted(llvm::toString(std::move(E))));
  return firstDifference(Theirs.Root, Ours.Root);
}

void plugin::verify(clang::CompilerInstance &Clang, const ClangUnit &Unit) {
  std::optional<Difference> Found = ::firstDifference(Clang, Unit);
  if (!Found)
    return;
  clang::SourceLocation Loc;
  if (auto File = Clang.getFileManager().getOptionalFileRef(Found->File); File && Found->Line)
    Loc = Clang.getSourceManager().translateFileLineCol(*File, Found->Line, Found->Column);
  clang::DiagnosticsEngine &Diags = Clang.getDiagnostics();
  Diags.Report(Loc, Diags.getCustomDiagID(clang::DiagnosticsEngine::Error,
                                          "sysu: %0 differs: Clang has %1, and sysu has %2"))
      << Found->Subject << Found->Expected << Found->Actual;
  if (!Found->Path.empty())
    Diags.Report(Diags.getCustomDiagID(clang::DiagnosticsEngine::Note, "in %0")) << Found->Path;
}
