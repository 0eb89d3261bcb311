// The producers of the graph, and its writers.

#include "driver/Tree.h"
#include "asg/Context.h"
#include "dump/Dump.h"
#include "import/JsonReader.h"
#include "parse/Parse.h"
#include "sema/Subset.h"

using namespace llvm;

namespace sysu::driver {

asg::Context &buildGraph(Unit &U) {
  U.Graph = std::make_shared<asg::Context>(U.Sources, U.Names, U.Lang, *U.Options.Machine);
  if (U.In.Kind == InputKind::JsonTree)
    readJsonTree(U.Text, U.Sources, *U.Graph, U.Diags);
  else
    parseTranslationUnit(U.tokens(), *U.Graph, U.Diags);
  if (U.Options.ChecksSubset && !U.Diags.hasErrors())
    checkSysYSubset(*U.Graph, U.Diags);
  return *U.Graph;
}

void writeGraph(const asg::Context &Graph, Form F, raw_ostream &OS) {
  switch (F) {
  case Form::Tree:
    return dumpTree(Graph, OS);
  case Form::JsonTree:
    return dumpJsonTree(Graph, OS);
  case Form::Graph:
    return dumpGraph(Graph, OS);
  case Form::Symbols:
    return dumpSymbols(Graph, OS);
  case Form::JsonSymbols:
    return dumpJsonSymbols(Graph, OS);
  default:
    llvm_unreachable("not a form of the graph");
  }
}

} // namespace sysu::driver
