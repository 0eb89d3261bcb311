// The control-flow graph, for Graphviz: a box for each basic block of three-address code.

#include "tac/Listing.h"
#include "tac/Spelling.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace sysu::tac {
namespace {

void drawBlock(const Block &B, const Procedure &P, StringRef Node, size_t Number, raw_ostream &OS) {
  OS << "    " << Node << " [label=\"B" << Number + 1 << "\\n";
  for (int64_t Label : B.Labels)
    OS << escapeForGraphviz(P.Labels[Label]) << ":\\l";
  for (const Instruction &I : B.Body)
    OS << "  " << escapeForGraphviz(spell(I, P)) << "\\l";
  OS << "\"];\n";
}

void drawProcedure(const Procedure &P, size_t Id, raw_ostream &OS) {
  std::vector<Block> Blocks = splitIntoBlocks(P);
  std::vector<size_t> BlockAt(P.Labels.size());
  for (auto [Number, B] : enumerate(Blocks))
    for (int64_t Label : B.Labels)
      BlockAt[Label] = Number;
  auto Node = [&](size_t Number) { return formatv("f{0}b{1}", Id, Number + 1).str(); };

  OS << "  subgraph cluster_" << Id << " {\n    label=\"" << escapeForGraphviz(nameOf(*P.Origin))
     << "\";\n";
  for (StringRef End : {"entry", "exit"})
    OS << formatv("    f{0}{1} [label=\"{1}\", shape=oval];\n", Id, End);
  OS << formatv("    f{0}entry -> {1};\n", Id, Node(0));
  for (auto [Number, B] : enumerate(Blocks)) {
    drawBlock(B, P, Node(Number), Number, OS);
    auto DrawEdge = [&, From = Node(Number)](StringRef To, StringRef Label) {
      OS << "    " << From << " -> " << To << (Label.empty() ? "" : " [label=" + Label + "]")
         << ";\n";
    };
    const Instruction &Last = B.Body.back();
    bool Forks = Last.isJump() && Last.fallsThrough(), JumpsIfTrue = Last.Code == Op::If;
    if (Last.isJump())
      DrawEdge(Node(BlockAt[Last.Result.Number]), !Forks ? "" : JumpsIfTrue ? "true" : "false");
    if (Last.fallsThrough())
      DrawEdge(Node(Number + 1), !Forks ? "" : JumpsIfTrue ? "false" : "true");
    if (Last.Code == Op::Return)
      DrawEdge(formatv("f{0}exit", Id).str(), "");
  }
  OS << "  }\n";
}

} // namespace

std::string escapeForGraphviz(StringRef Text) {
  std::string Escaped;
  for (char C : Text) {
    if (C == '"' || C == '\\')
      Escaped += '\\';
    Escaped += C;
    // Graphviz reads &lt; and its like even in plain labels.
    if (C == '&' && Text.contains(';'))
      Escaped += "amp;";
  }
  return Escaped;
}

void drawControlFlow(const Program &Whole, raw_ostream &OS) {
  OS << "digraph cfg {\n  node [shape=box, fontname=monospace];\n";
  for (auto [Id, P] : enumerate(Whole.Procedures))
    drawProcedure(P, Id, OS);
  OS << "}\n";
}

} // namespace sysu::tac
