// libSysuAst.so: Clang's tree of a C file, as sysu's graph.
//
//   clang -fplugin=libSysuAst.so -fsyntax-only f.c
//   clang -fplugin=libSysuAst.so -fsyntax-only -fplugin-arg-sysu-emit=llvm f.c

#include "ast-plugin/Emit.h"
#include "ast-plugin/Verify.h"
#include "from-clang/ClangUnit.h"
#include "sema/Subset.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/Support/ProgramStack.h"

using namespace sysu;
using namespace sysu::plugin;

/// Only address space: a page costs memory once a long chain of operators reaches it.
static constexpr unsigned StackSize = 1U << 30;

static void reportError(const clang::CompilerInstance &Clang, const llvm::Twine &Message) {
  clang::DiagnosticsEngine &Diags = Clang.getDiagnostics();
  Diags.Report(Diags.getCustomDiagID(clang::DiagnosticsEngine::Error, "sysu: %0")) << Message.str();
}

namespace {

class Consumer final : public clang::ASTConsumer {
public:
  Consumer(clang::CompilerInstance &Clang, Arguments Asked)
      : Clang(Clang), Asked(std::move(Asked)) {}

  void HandleTranslationUnit(clang::ASTContext &) override {
    // Clang has said what is wrong, and its tree is full of stand-ins.
    if (!Clang.getDiagnostics().hasErrorOccurred())
      llvm::runOnNewStack(StackSize, [this] { run(); });
  }

private:
  void run() {
    std::unique_ptr<ClangUnit> Unit = ClangUnit::convert(Clang);
    if (!Unit)
      return;
    if (Asked.ChecksSubset)
      checkSysYSubset(Unit->Graph, Unit->Diags);
    if (Asked.Verifies)
      verify(Clang, *Unit);
    if (!Asked.Emit || Clang.getDiagnostics().hasErrorOccurred())
      return;
    if (llvm::Error Failure = emit(Clang, *Unit, *Asked.Emit, Asked.Output))
      reportError(Clang, llvm::toString(std::move(Failure)));
  }

  clang::CompilerInstance &Clang;
  Arguments Asked;
};

class Action final : public clang::PluginASTAction {
  // Code generation may free the tree, so the plugin goes first.
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance &Clang,
                 const std::vector<std::string> &Words) override {
    llvm::Expected<Arguments> Parsed = parseArguments(Words);
    if (!Parsed) {
      reportError(Clang, llvm::toString(Parsed.takeError()));
      return false;
    }
    Asked = std::move(*Parsed);
    if (Asked.ShowsHelp) {
      llvm::outs() << helpText();
      return false;
    }
    const clang::LangOptions &Language = Clang.getLangOpts();
    if (Language.CPlusPlus || Language.ObjC || Language.OpenCL) {
      reportError(Clang, llvm::Twine(Language.CPlusPlus ? "C++" : "this language") +
                             " is not supported; the plugin takes only C");
      return false;
    }
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &Clang,
                                                        llvm::StringRef) override {
    return std::make_unique<Consumer>(Clang, Asked);
  }

  Arguments Asked;
};

} // namespace

static const clang::FrontendPluginRegistry::Add<Action>
    Registration("sysu", "turn the tree into sysu's graph, and write it");
