// The tree as text, in the format of `clang -Xclang -ast-dump`.

#include "dump/Dump.h"

#include "asg/Context.h"
#include "basic/SourceManager.h"
#include "dump/TreeWriter.h"

#include "llvm/Support/raw_ostream.h"

using namespace sysu;
using namespace sysu::asg;
using namespace sysu::dump;

namespace {

class TextWriter final : public TreeWriter {
public:
  TextWriter(const Context &Graph, llvm::raw_ostream &OS)
      : TreeWriter(Graph, /*ShowsNotes=*/true), OS(OS) {}

  void beginNode(const NodeHead &Head) override;
  void text(const llvm::Twine &Text) override { OS << Text; }
  void type(StringRef Key, QualType T, bool Desugar, StringRef Label) override;
  void reference(StringRef Key, const Decl &D, StringRef Label) override;
  void address(StringRef Key, const Decl &D) override { id(&D); }

private:
  void id(const void *Identity) { (OS << " 0x").write_hex(idOf(Identity)); }
  void drawBranch(const NodeHead &Head);
  void location(SourceLocation Loc);
  void range(SourceRange Range);

  llvm::raw_ostream &OS;
  /// Two characters for each ancestor: a bar if it has more children to come.
  std::string Margin;
  llvm::DenseMap<uintptr_t, TypeSpellings> Types;
  PresumedLocation Last;
};

} // namespace

void TextWriter::drawBranch(const NodeHead &Head) {
  Margin.resize(2 * std::min(Head.Depth - 1, IndentedDepth));
  OS << '\n' << Margin;
  if (Head.Depth > IndentedDepth)
    OS << '[' << Head.Depth << ']';
  OS << (Head.IsLastChild ? "`-" : "|-");
  Margin += Head.IsLastChild ? "  " : "| ";
}

void TextWriter::beginNode(const NodeHead &Head) {
  if (Head.Depth)
    drawBranch(Head);
  OS << (Head.IsArrayFiller ? "array_filler: " : Head.IsAbsent ? "<<<NULL>>>" : "") << Head.Kind;
  if (Head.Kind.empty())
    return;
  id(Head.MayRecur ? Head.Identity : nullptr);
  const Decl *D = Head.Declaration;
  if (Head.Parent) {
    OS << " parent";
    id(Head.Parent);
  }
  if (D && D->Previous) {
    OS << " prev";
    id(D->Previous);
  }
  if (Head.Range)
    range(*Head.Range);
  if (Head.Loc) {
    OS << ' ';
    location(*Head.Loc);
  }
  if (D)
    OS << (D->IsImplicit ? " implicit" : "")
       << (D->isUsed()       ? " used"
           : D->IsReferenced ? " referenced"
                             : "");
}

/// Leaves out the file, and then the line, where they are those of the last location.
void TextWriter::location(SourceLocation Loc) {
  if (!Loc.isValid()) {
    OS << "<invalid sloc>";
    return;
  }
  PresumedLocation Place = Graph.Sources.presumed(Graph.Sources.spellingLoc(Loc));
  if (isMadeUp(Place.File))
    Place.Line = Place.Column = 1;
  if (Place.File != Last.File)
    OS << Place.File << ':' << Place.Line;
  else if (Place.Line != Last.Line)
    OS << "line:" << Place.Line;
  else
    OS << "col";
  OS << ':' << Place.Column;
  Last = Place;
}

void TextWriter::range(SourceRange Range) {
  OS << " <";
  location(Range.Begin);
  if (Range.End != Range.Begin) {
    OS << ", ";
    location(Range.End);
  }
  OS << '>';
}

void TextWriter::type(StringRef Key, QualType T, bool Desugar, StringRef Label) {
  auto [Entry, IsNew] = Types.try_emplace(T.bits());
  TypeSpellings &Spellings = Entry->second;
  if (IsNew)
    Spellings = spellingsOf(Graph, T);
  OS << Label << '\'' << Spellings.Written << '\'';
  if (Desugar && !Spellings.Desugared.empty())
    OS << ":'" << Spellings.Desugared << '\'';
}

void TextWriter::reference(StringRef Key, const Decl &D, StringRef Label) {
  OS << Label << nameOf(D.Kind).drop_back(StringRef("Decl").size());
  id(&D);
  if (D.Name)
    OS << " '" << D.name() << '\'';
  else if (const auto *Field = dyn_cast<FieldDecl>(&D))
    OS << " field_index " << Field->Index;
  else
    range(D.Range);
  if (const auto *Value = dyn_cast<ValueDecl>(&D))
    type("", Value->Ty, /*Desugar=*/true, " ");
}

void sysu::dumpTree(const Context &Graph, llvm::raw_ostream &OS) {
  TextWriter Writer(Graph, OS);
  describeTree(Writer);
  OS << '\n';
}
