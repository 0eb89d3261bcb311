// The tree as JSON, in the format of `clang -Xclang -ast-dump=json`.

#include "dump/Dump.h"

#include "asg/Context.h"
#include "basic/SourceManager.h"
#include "dump/JsonPrinter.h"
#include "dump/TreeWriter.h"

using namespace sysu;
using namespace sysu::asg;
using namespace sysu::dump;

namespace {

class JsonWriter final : public TreeWriter {
public:
  JsonWriter(const Context &Graph, llvm::raw_ostream &OS)
      : TreeWriter(Graph, /*ShowsNotes=*/false), Json(OS, 2 * IndentedDepth) {}
  ~JsonWriter() override { closeNodes(0); }

  void beginNode(const NodeHead &Head) override;
  void string(StringRef Key, StringRef Value) override {
    Json.key(Key);
    Json.string(Value);
  }
  void literal(StringRef Key, StringRef Value) override {
    Json.key(Key);
    Json.raw(Value);
  }
  void type(StringRef Key, QualType T, bool Desugar, StringRef Label) override;
  void reference(StringRef Key, const Decl &D, StringRef Label) override;
  void address(StringRef Key, const Decl &D) override { id(Key, &D); }

private:
  void id(StringRef Key, const void *Identity) {
    Json.key(Key);
    Json.id(idOf(Identity));
  }
  void closeNodes(unsigned Depth);
  void describeDeclaration(const NodeHead &Head);
  void location(SourceLocation Loc);
  void fileLocation(SourceLocation Loc);
  void number(StringRef Key, unsigned Value) {
    Json.key(Key);
    Json.number(Value);
  }
  void object(StringRef Key, auto WriteMembers) {
    Json.key(Key);
    Json.open('{');
    WriteMembers();
    Json.close('}');
  }

  struct QuotedType {
    std::string Written, Desugared;
    const TypedefDecl *Alias = nullptr;
  };

  JsonPrinter Json;
  /// How many nodes are open. All but the innermost have an open array of children.
  unsigned OpenNodes = 0;
  llvm::DenseMap<uintptr_t, QuotedType> Types;
  SourceLocation LastLoc;
  LocationDetails Last;
  std::string QuotedIncluder;
};

} // namespace

void JsonWriter::closeNodes(unsigned Depth) {
  for (bool HasChildren = false; OpenNodes > Depth; --OpenNodes, HasChildren = true) {
    if (HasChildren)
      Json.close(']');
    Json.close('}');
  }
}

void JsonWriter::beginNode(const NodeHead &Head) {
  if (Head.Depth && Head.Depth == OpenNodes) {
    // The first child names the array for all of them.
    Json.key(Head.IsArrayFiller ? "array_filler" : "inner");
    Json.open('[');
  }
  closeNodes(Head.Depth);
  if (Head.Depth)
    Json.element();
  Json.breakLongLine();
  Json.open('{');
  ++OpenNodes;
  if (Head.Kind.empty())
    return;

  id("id", Head.Identity);
  string("kind", Head.Kind);
  if (Head.Loc)
    object("loc", [&] { location(*Head.Loc); });
  if (Head.Range)
    object("range", [&] {
      object("begin", [&] { location(Head.Range->Begin); });
      object("end", [&] { location(Head.Range->End); });
    });
  if (Head.Declaration)
    describeDeclaration(Head);
}

void JsonWriter::describeDeclaration(const NodeHead &Head) {
  const Decl &D = *Head.Declaration;
  if (D.IsImplicit)
    literal("isImplicit", "true");
  if (D.isUsed() || D.IsReferenced)
    literal(D.isUsed() ? "isUsed" : "isReferenced", "true");
  if (Head.Parent)
    id("parentDeclContextId", Head.Parent);
  if (D.Previous)
    id("previousDecl", D.Previous);
}

void JsonWriter::location(SourceLocation Loc) {
  if (!Loc.isMacro())
    return fileLocation(Loc);
  const SourceManager &Sources = Graph.Sources;
  object("spellingLoc", [&] { fileLocation(Sources.spellingLoc(Loc)); });
  object("expansionLoc", [&] {
    fileLocation(Sources.expansionLoc(Loc));
    if (Sources.isMacroArgExpansion(Loc))
      literal("isMacroArgExpansion", "true");
  });
}

static bool differ(StringRef A, StringRef B) {
  return (A.data() != B.data() || A.size() != B.size()) && A != B;
}

/// Leaves out each file and line that is the same as in the last location.
void JsonWriter::fileLocation(SourceLocation Loc) {
  if (!Loc.isValid())
    return;
  if (Loc == LastLoc) {
    number("offset", Last.Offset);
  } else {
    LocationDetails Place = Graph.Sources.details(Loc);
    if (isMadeUp(Place.File))
      Place = {Place.File, 0, 1, 1, Place.TokenLength, Place.PresumedFile, 1};
    number("offset", Place.Offset);
    bool IsNewFile = differ(Place.File, Last.File);
    if (IsNewFile)
      string("file", Place.File);
    if (IsNewFile || Place.Line != Last.Line)
      number("line", Place.Line);
    if (differ(Place.PresumedFile, Last.PresumedFile) && Place.PresumedFile != Place.File)
      string("presumedFile", Place.PresumedFile);
    if (Place.PresumedLine != Last.PresumedLine && Place.PresumedLine != Place.Line)
      number("presumedLine", Place.PresumedLine);
    if (differ(Place.IncludedFrom, Last.IncludedFrom))
      QuotedIncluder = JsonPrinter::quote(Place.IncludedFrom);
    Last = Place;
    LastLoc = Loc;
  }
  number("col", Last.Column);
  number("tokLen", Last.TokenLength);
  if (!Last.IncludedFrom.empty())
    object("includedFrom", [&] { literal("file", QuotedIncluder); });
}

void JsonWriter::type(StringRef Key, QualType T, bool Desugar, StringRef Label) {
  if (Key.empty())
    return;
  auto [Entry, IsNew] = Types.try_emplace(T.bits());
  QuotedType &Quoted = Entry->second;
  if (IsNew) {
    TypeSpellings Spellings = spellingsOf(Graph, T);
    Quoted.Written = JsonPrinter::quote(Spellings.Written);
    if (!Spellings.Desugared.empty())
      Quoted.Desugared = JsonPrinter::quote(Spellings.Desugared);
    if (const auto *Typedef = T ? T->as<TypedefType>() : nullptr)
      Quoted.Alias = Typedef->Declaration;
  }
  object(Key, [&] {
    if (Desugar && !Quoted.Desugared.empty())
      literal("desugaredQualType", Quoted.Desugared);
    literal("qualType", Quoted.Written);
    if (Desugar && Quoted.Alias)
      id("typeAliasDeclId", Quoted.Alias);
  });
}

void JsonWriter::reference(StringRef Key, const Decl &D, StringRef Label) {
  if (Key.empty())
    return;
  object(Key, [&] {
    id("id", &D);
    string("kind", nameOf(D.Kind));
    string("name", D.name());
    if (const auto *Value = dyn_cast<ValueDecl>(&D))
      type("type", Value->Ty, /*Desugar=*/true, "");
  });
}

void sysu::dumpJsonTree(const Context &Graph, llvm::raw_ostream &OS) {
  {
    JsonWriter Writer(Graph, OS);
    describeTree(Writer);
  }
  OS << '\n';
}
