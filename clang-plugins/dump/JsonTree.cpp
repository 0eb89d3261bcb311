// The tree as JSON, in the format of `clang -Xclang -ast-dump=json`.

#include "dump/Dump.h"

#include "asg/Context.h"
#include "basic/SourceManager.h"
#include "dump/JsonPrinter.h"
#include "dump/TreeWriter.h"

#include "llvm/Support/StringSaver.h"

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
  LLVM_ATTRIBUTE_ALWAYS_INLINE void literal(StringRef Key, StringRef Value) override {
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
  /// The names of its files are in quotes.
  struct Place : LocationDetails {
    SourceLocation Loc;
  };

  void closeNodes(unsigned Depth);
  void describeDeclaration(const NodeHead &Head);
  void location(SourceLocation Loc);
  void fileLocation(SourceLocation Loc);
  const Place &placeOf(SourceLocation Loc);
  StringRef quotedFile(StringRef Name);
  // Inlined, a key is a constant and is stored in an instruction or two.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void number(StringRef Key, unsigned Value) {
    Json.key(Key);
    Json.number(Value);
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void object(StringRef Key, auto WriteMembers) {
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
  /// Most locations come again soon: in a parent's range, or in the next use of a macro.
  std::vector<Place> Places = std::vector<Place>(1024);
  LocationDetails Last;
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver FileNames{Arena};
  llvm::DenseMap<std::pair<const char *, size_t>, StringRef> QuotedFiles;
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

  id("id", Head.MayRecur ? Head.Identity : nullptr);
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

/// Equal names give the same pointer, and an empty one null.
StringRef JsonWriter::quotedFile(StringRef Name) {
  if (Name.empty())
    return {};
  StringRef &Quoted = QuotedFiles[{Name.data(), Name.size()}];
  if (Quoted.empty())
    Quoted = FileNames.save(JsonPrinter::quote(Name));
  return Quoted;
}

const JsonWriter::Place &JsonWriter::placeOf(SourceLocation Loc) {
  Place &Cached = Places[Loc.raw() % Places.size()];
  if (Cached.Loc == Loc)
    return Cached;
  LocationDetails Details = Graph.Sources.details(Loc);
  if (isMadeUp(Details.File))
    Details = {Details.File, 0, 1, 1, Details.TokenLength, Details.PresumedFile, 1};
  for (StringRef *Name : {&Details.File, &Details.PresumedFile, &Details.IncludedFrom})
    *Name = quotedFile(*Name);
  return Cached = {Details, Loc};
}

/// Leaves out each file and line that is the same as in the last location.
void JsonWriter::fileLocation(SourceLocation Loc) {
  if (!Loc.isValid())
    return;
  const Place &Here = placeOf(Loc);
  number("offset", Here.Offset);
  bool IsNewFile = Here.File.data() != Last.File.data();
  if (IsNewFile)
    literal("file", Here.File.empty() ? "\"\"" : Here.File);
  if (IsNewFile || Here.Line != Last.Line)
    number("line", Here.Line);
  if (const char *File = Here.PresumedFile.data();
      File && File != Last.PresumedFile.data() && File != Here.File.data())
    literal("presumedFile", Here.PresumedFile);
  if (Here.PresumedLine != Last.PresumedLine && Here.PresumedLine != Here.Line)
    number("presumedLine", Here.PresumedLine);
  number("col", Here.Column);
  number("tokLen", Here.TokenLength);
  if (!Here.IncludedFrom.empty())
    object("includedFrom", [&] { literal("file", Here.IncludedFrom); });
  Last = Here;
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
