#include "explorer/FrontRows.h"

#include "basic/SourceManager.h"
#include "compare/TreeOutline.h"
#include "dump/Dump.h"
#include "pp/Preprocessor.h"
#include "pp/Printer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::explorer;
using compare::OutlineNode;

Rows explorer::preprocessedRows(Preprocessor &PP, const SourceMap &Map) {
  std::string Text;
  raw_string_ostream OS(Text);
  printPreprocessed(PP, OS);
  Rows Result;
  StringRef File;
  unsigned Line = 0;
  for (StringRef Content : split(StringRef(Text).rtrim('\n'), '\n')) {
    StringRef Marker = Content;
    bool IsMarker = Marker.consume_front("# ") && !Marker.consumeInteger(10, Line);
    if (IsMarker)
      File = Marker.split('"').second.rsplit('"').first;
    Result.push_back({Content.str(), IsMarker ? Span() : Map.find(File, Line++)});
  }
  return Result;
}

Rows explorer::tokenRows(Preprocessor &PP) {
  const SourceManager &Sources = PP.sources();
  Rows Result;
  for (Token Tok; PP.next(Tok), Tok.isNot(tok::eof);) {
    SourceLocation Written = Sources.fileLoc(Tok.Loc);
    if (Sources.fileOf(Written) != Sources.mainFile())
      continue;
    LocationDetails Where = Sources.details(Written);
    Result.push_back(
        {formatv("{0,-8} {1,-17} {2}", formatv("{0}:{1}", Where.Line, Where.Column).str(),
                 tok::name(Tok.Kind), Tok.spelling()),
         Span::at(Where.Line, Where.Column, Where.TokenLength)});
  }
  return Result;
}

namespace {

class TreeLister {
public:
  explicit TreeLister(StringRef MainFile) : MainFile(MainFile) {}

  void list(const OutlineNode &Node, unsigned Depth) {
    constexpr unsigned DeepestIndent = 40;
    Span From = spanOf(Node);
    if (Node.kind().empty() || (Depth == 0 && !From.Line))
      return;
    std::string Text(2 * std::min<size_t>(Depth, DeepestIndent), ' ');
    Text += Node.kind();
    for (StringRef Key : {"name", "referencedDecl.name", "opcode", "value", "castKind"})
      if (StringRef Value = Node.find(Key).value_or(""); !Value.empty())
        Text += (" " + Value).str();
    if (std::optional<StringRef> Type = Node.find("type.qualType"))
      Text += (" : " + *Type).str();
    Result.push_back({std::move(Text), From});
    for (const OutlineNode &Child : Node.Children)
      list(Child, Depth + 1);
  }

  Rows Result;

private:
  /// The token at one end of \p Node: in a macro's argument, or else the macro's name.
  Span tokenAt(const OutlineNode &Node, const std::string &End) const {
    bool IsArgument = Node.find(End + "expansionLoc.isMacroArgExpansion").has_value();
    for (const char *Part : {"", IsArgument ? "spellingLoc." : "", "expansionLoc."}) {
      auto Number = [&](const char *Key) {
        unsigned Value = 0;
        to_integer(Node.find(End + Part + Key).value_or(""), Value);
        return Value;
      };
      if (Node.find(End + Part + "file") == MainFile)
        return Span::at(Number("line"), Number("col"), Number("tokLen"));
    }
    return {};
  }

  Span spanOf(const OutlineNode &Node) const {
    Span First = tokenAt(Node, "range.begin."), Last = tokenAt(Node, "range.end.");
    bool IsInOrder = std::pair(First.Line, First.Column) <= std::pair(Last.Line, Last.Column);
    return First.Line && IsInOrder ? Span{First.Line, First.Column, Last.Line, Last.EndColumn}
                                   : First;
  }

  StringRef MainFile;
};

} // namespace

Rows explorer::treeRows(const asg::Context &Graph, const SourceMap &Map) {
  std::string Json;
  raw_string_ostream OS(Json);
  dumpJsonTree(Graph, OS);
  compare::TreeOutline Tree = cantFail(compare::readTreeOutline(Json));
  TreeLister Lister(Map.mainFile());
  for (const OutlineNode &Declaration : Tree.Root.Children)
    Lister.list(Declaration, 0);
  return std::move(Lister.Result);
}

Rows explorer::symbolRows(const asg::Context &Graph, const SourceMap &Map) {
  std::string Text;
  raw_string_ostream OS(Text);
  dumpSymbols(Graph, OS);
  Rows Result;
  for (StringRef Content : split(StringRef(Text).rtrim('\n'), '\n')) {
    // The last column is the position.
    auto [Front, ColumnText] = Content.rsplit("  ").second.rsplit(':');
    auto [File, LineText] = Front.rsplit(':');
    unsigned Line, Column;
    bool HasPosition = to_integer(LineText, Line) && to_integer(ColumnText, Column);
    Result.push_back({Content.str(), HasPosition ? Map.find(File, Line, Column) : Span()});
  }
  return Result;
}
