// A tool of your own on the graph: `list-calls f.c` prints who calls whom.

#include "asg/Context.h"
#include "asg/Walk.h"
#include "basic/Diagnostics.h"
#include "basic/SourceManager.h"
#include "basic/Target.h"
#include "parse/Parse.h"
#include "pp/Preprocessor.h"

#include "llvm/Support/raw_ostream.h"

using namespace sysu;

static void listCalls(const asg::FunctionDecl &Caller, const asg::Stmt &S) {
  if (const auto *Call = llvm::dyn_cast<asg::CallExpr>(&S); Call && Call->directCallee())
    llvm::outs() << Caller.name() << " calls " << Call->directCallee()->name() << "\n";
  asg::forEachChild(S, [&](asg::Stmt &Child) { listCalls(Caller, Child); });
}

int main(int argc, char **argv) {
  auto Text = llvm::MemoryBuffer::getFileOrSTDIN(argc > 1 ? argv[1] : "-");
  if (!Text) {
    llvm::errs() << "list-calls: " << Text.getError().message() << "\n";
    return 1;
  }
  LangOptions Language;
  SourceManager Sources;
  IdentifierTable Names(Language);
  DiagnosticEngine Diags(Sources);
  Preprocessor PP(Sources, Names, Diags, Language, Target::host(), {});
  PP.enterMainFile(std::move(*Text));
  asg::Context Graph(Sources, Names, Language, Target::host());
  if (!parseTranslationUnit(PP, Graph, Diags))
    return 1;
  for (const asg::Decl *D : Graph.Declarations)
    if (const auto *Function = llvm::dyn_cast<asg::FunctionDecl>(D); Function && Function->Body)
      listCalls(*Function, *Function->Body);
}
