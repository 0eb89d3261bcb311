// The graph for Graphviz: the tree in solid edges, and a dashed edge from each use of a name to its
// declaration. A node that the tree shares is drawn once.
//
//   sysu-cc --emit=asg-dot f.c -o - | dot -Tsvg > f.svg

#include "dump/Dump.h"

#include "asg/Context.h"
#include "asg/Print.h"
#include "dump/SymbolTables.h"
#include "dump/TreeWriter.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

using namespace sysu;
using namespace sysu::asg;
using namespace sysu::dump;

namespace {

class GraphWriter final : public TreeWriter {
public:
  GraphWriter(const Context &Graph, llvm::raw_ostream &OS)
      : TreeWriter(Graph, /*ShowsNotes=*/false), OS(OS) {}

  void beginNode(const NodeHead &Head) override;
  void text(const llvm::Twine &Text) override { Details += Text.str(); }
  void type(StringRef Key, QualType T, bool Desugar, StringRef Label) override {
    if (Key == "type")
      TypeName = toString(Graph, T);
    else
      text(Label + toString(Graph, T));
  }
  void reference(StringRef Key, const Decl &D, StringRef Label) override {
    text(Label + D.name());
    address(Key, D);
  }
  void address(StringRef Key, const Decl &D) override {
    if (Key == "declId")
      Drawn[&D] = Path.back();
    else
      Uses.emplace_back(Path.back(), &D);
  }

  void finish();

private:
  void drawNode(unsigned Id, StringRef Looks);

  llvm::raw_ostream &OS;
  /// The ids from the root down to the node being described.
  std::vector<unsigned> Path;
  /// The three lines of its label, and its looks.
  StringRef Kind, Style;
  std::string Details, TypeName;
  llvm::DenseMap<const Decl *, unsigned> Drawn;
  std::vector<std::pair<unsigned, const Decl *>> Uses;
};

} // namespace

static void printEscaped(llvm::raw_ostream &OS, StringRef Text) {
  for (char C : llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text))
    if (C == '&')
      OS << "&amp;";
    else if (C == '\n')
      OS << "\\n";
    else
      OS << (C == '"' || C == '\\' ? "\\" : "") << C;
}

void GraphWriter::drawNode(unsigned Id, StringRef Looks) {
  // A long string literal would make a node wider than any page.
  constexpr size_t LongestLine = 60;
  OS << "  n" << Id << " [label=\"";
  llvm::ListSeparator Break("\\n");
  for (StringRef Line : {Kind, StringRef(Details).trim(), StringRef(TypeName)})
    if (!Line.empty()) {
      printEscaped(OS << Break, Line.take_front(LongestLine));
      OS << (Line.size() > LongestLine ? "..." : "");
    }
  OS << '"' << Looks << "];\n";
  Details.clear();
  TypeName.clear();
}

void GraphWriter::beginNode(const NodeHead &Head) {
  if (!Path.empty())
    drawNode(Path.back(), Style);
  unsigned Id = idOf(Head.Identity);
  Path.resize(Head.Depth);
  if (!Path.empty())
    OS << "  n" << Path.back() << " -> n" << Id << ";\n";
  Path.push_back(Id);
  Kind = Head.Kind;
  Style = Head.IsAbsent ? ", shape=point" : Head.Declaration ? ", fillcolor=\"#dbeafe\"" : "";
  if (Head.Declaration)
    Drawn[Head.Declaration] = Id;
}

void GraphWriter::finish() {
  drawNode(Path.back(), Style);
  for (auto [User, D] : Uses) {
    auto [Entry, IsElsewhere] = Drawn.try_emplace(D, idOf(D));
    if (IsElsewhere) {
      Kind = nameOf(D->Kind);
      Details = D->name();
      if (const auto *Value = dyn_cast<ValueDecl>(D))
        TypeName = toString(Graph, Value->Ty);
      drawNode(Entry->second, ", style=\"rounded,dashed\"");
    }
    OS << "  n" << User << " -> n" << Entry->second
       << " [style=dashed, color=\"#2563eb\", constraint=false];\n";
  }
}

void sysu::dumpGraph(const Context &Graph, llvm::raw_ostream &OS) {
  OS << "strict digraph asg {\n"
        "  ordering=out;\n"
        "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=monospace];\n";
  GraphWriter Writer(Graph, OS);
  describeTree(Writer, llvm::filter_to_vector(Graph.Declarations, [&](const Decl *D) {
                 return isInMainFile(Graph, *D);
               }));
  Writer.finish();
  OS << "}\n";
}
