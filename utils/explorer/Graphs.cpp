// Each function's control-flow graph, laid out by one run of Graphviz.

#include "explorer/CodeRows.h"

#include "tac/Code.h"
#include "tac/Notations.h"
#include "tac/Spelling.h"

#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::explorer;

/// Graphviz takes minutes on a larger graph, and nobody could read it.
static constexpr size_t MostBlocks = 300;

/// The drawings of \p Graphs, one after another.
static Expected<std::string> layOut(StringRef Graphs) {
  ErrorOr<std::string> Dot = sys::findProgramByName("dot");
  if (!Dot)
    return createStringError("Graphviz's dot was not found (Debian: graphviz).");
  SmallString<128> Input, Output;
  int Descriptor;
  if (std::error_code Reason = sys::fs::createTemporaryFile("sysu-cfg", "dot", Descriptor, Input))
    return errorCodeToError(Reason);
  FileRemover InputRemover(Input);
  raw_fd_ostream File(Descriptor, /*shouldClose=*/true);
  File << Graphs;
  File.close();
  File.clear_error();
  if (std::error_code Reason = sys::fs::createTemporaryFile("sysu-cfg", "svg", Output))
    return errorCodeToError(Reason);
  FileRemover OutputRemover(Output);
  if (sys::ExecuteAndWait(*Dot,
                          {"dot", "-Tsvg", "-Nfontsize=11", "-Efontsize=10", "-Granksep=0.3",
                           "-Gbgcolor=transparent"},
                          std::nullopt, {Input.str(), Output.str(), ""}, /*SecondsToWait=*/60))
    return createStringError("Graphviz failed on this program.");
  auto Drawings = MemoryBuffer::getFile(Output);
  return Drawings ? Expected<std::string>((*Drawings)->getBuffer().str())
                  : errorCodeToError(Drawings.getError());
}

std::vector<FlowGraph> explorer::drawGraphs(const tac::Program &Code, const SourceMap &Map) {
  std::vector<FlowGraph> Graphs;
  std::string Descriptions;
  raw_string_ostream OS(Descriptions);
  for (const tac::Procedure &P : Code.Procedures) {
    FlowGraph &Graph = Graphs.emplace_back(FlowGraph{tac::nameOf(*P.Origin).str()});
    for (const tac::Block &B : tac::splitIntoBlocks(P)) {
      std::vector<Span> &Spans = Graph.Blocks.emplace_back();
      for (const tac::Instruction &I : B.Body)
        Spans.push_back(Map.find(I.location()));
    }
    if (Graph.Blocks.size() > MostBlocks)
      Graph.Problem =
          "This function has more than " + utostr(MostBlocks) + " blocks, so it is not drawn.";
    else
      tac::print({.Origin = Code.Origin, .Procedures = {P}}, tac::Notation::Cfg, false, OS);
  }

  std::string Drawings, Problem;
  if (Error E = layOut(Descriptions).moveInto(Drawings))
    Problem = toString(std::move(E));
  StringRef Rest = Drawings;
  for (FlowGraph &Graph :
       make_filter_range(Graphs, [](const FlowGraph &G) { return G.Problem.empty(); })) {
    auto [Drawing, After] = Rest.substr(Rest.find("<svg")).split("</svg>");
    Graph.Svg = Drawing.empty() ? "" : (Drawing + "</svg>").str();
    Graph.Problem = Problem;
    Rest = After;
  }
  return Graphs;
}
