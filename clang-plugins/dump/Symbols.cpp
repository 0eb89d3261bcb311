// Writing the symbol tables, in columns for people and as JSON.

#include "dump/Dump.h"

#include "asg/Context.h"
#include "asg/Print.h"
#include "basic/SourceManager.h"
#include "dump/JsonPrinter.h"
#include "dump/SymbolTables.h"
#include "dump/TreeWriter.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Unicode.h"

using namespace sysu;
using namespace sysu::asg;
using namespace sysu::dump;

namespace {

/// Empty where the column does not apply.
struct Cell {
  std::string Text;
  bool IsString = true;
};

struct Table {
  StringRef Title;
  std::vector<StringRef> Columns;
  std::vector<std::vector<Cell>> Rows;
};

} // namespace

static Cell text(StringRef Text) { return {Text.str()}; }
static Cell number(std::optional<uint64_t> N) { return {N ? llvm::utostr(*N) : "", false}; }
static Cell row(unsigned Index) { return Index ? number(Index) : Cell(); }

static Cell position(const Context &Graph, SourceLocation Loc) {
  PresumedLocation Place = Graph.Sources.presumed(Loc);
  if (!Place.isValid())
    return {};
  return {(Place.File + ":" + llvm::Twine(Place.Line) + ":" + llvm::Twine(Place.Column)).str()};
}

static Cell size(const Context &Graph, QualType Ty) {
  bool IsKnown = Ty && !Ty->isIncomplete() && !Ty->isFunction() && !Ty->isVariableArray();
  return IsKnown ? number(Graph.sizeOf(Ty)) : Cell();
}

static StringRef kindOf(const Decl &D) {
  switch (D.Kind) {
  case DeclKind::TypedefDecl:
    return "typedef";
  case DeclKind::FieldDecl:
    return cast<FieldDecl>(D).isBitField() ? "bit-field" : "field";
  case DeclKind::EnumConstantDecl:
    return "constant";
  case DeclKind::FunctionDecl:
    return "function";
  case DeclKind::VarDecl:
    return "variable";
  case DeclKind::ParmVarDecl:
    return "parameter";
  case DeclKind::LabelDecl:
    return "label";
  default:
    return keywordOf(cast<TagDecl>(D));
  }
}

static StringRef storageOf(const Decl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Function->hasInternalLinkage() ? "static" : Function->Body ? "global" : "extern";
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable)
    return "";
  if (Variable->isAutomatic())
    return "frame";
  if (Variable->Thread != ThreadStorage::None)
    return "thread";
  if (!Variable->hasLinkage() || Variable->hasInternalLinkage())
    return "static";
  return Variable->definition() == Variable ? "global" : "extern";
}

static Cell valueOf(const Decl &D) {
  const auto *Constant = dyn_cast<EnumConstantDecl>(&D);
  if (!Constant)
    return {};
  return Constant->Ty->isSignedInteger() ? Cell{llvm::itostr(Constant->Value), false}
                                         : number(Constant->Value);
}

static Table nameTable(const Context &Graph, const SymbolTables &Tables) {
  Table Names{"names",
              {"index", "name", "kind", "type", "block", "level", "link", "storage", "size",
               "offset", "value", "array", "body", "position"}};
  for (const NameEntry &Name : Tables.Names) {
    const Decl &D = *Name.Declaration;
    Names.Rows.push_back({number(Names.Rows.size() + 1), text(D.name()), text(kindOf(D)),
                          text(Name.Ty ? toString(Graph, Name.Ty) : ""), row(Name.Block),
                          number(Tables.Blocks[Name.Block - 1].Level), row(Name.Link),
                          text(storageOf(D)), size(Graph, Name.Ty), number(Name.Offset), valueOf(D),
                          row(Name.Array), row(Name.Body), position(Graph, D.Loc)});
  }
  return Names;
}

static Table blockTable(const Context &Graph, const SymbolTables &Tables) {
  Table Blocks{
      "blocks",
      {"index", "kind", "name", "level", "parent", "last", "lastParameter", "size", "position"}};
  for (const BlockEntry &Block : Tables.Blocks)
    Blocks.Rows.push_back({number(Blocks.Rows.size() + 1), text(Block.Kind),
                           text(Block.Owner ? Block.Owner->name() : ""), number(Block.Level),
                           row(Block.Parent), row(Block.LastName), row(Block.LastParameter),
                           number(Block.Size), position(Graph, Block.Loc)});
  return Blocks;
}

/// For each block, those that are open with it, outermost first.
static Table displayTable(const SymbolTables &Tables) {
  Table Display{"display", {"block", "open"}};
  for (unsigned Block = 1; Block <= Tables.Blocks.size(); ++Block) {
    std::string Open = llvm::utostr(Block);
    unsigned Outer = Tables.Blocks[Block - 1].Parent;
    for (unsigned Count = 1; Outer && Count < IndentedDepth; ++Count) {
      Open.insert(0, llvm::utostr(Outer) + ", ");
      Outer = Tables.Blocks[Outer - 1].Parent;
    }
    Display.Rows.push_back({number(Block), {"[" + Open + "]", false}});
  }
  return Display;
}

static Table arrayTable(const Context &Graph, const SymbolTables &Tables) {
  Table Arrays{"arrays",
               {"index", "type", "element", "elementArray", "low", "high", "elementSize", "size"}};
  for (const ArrayEntry &Array : Tables.Arrays) {
    QualType Element = Graph.elementOf(Array.Ty);
    const auto *Constant = Array.Ty->as<ConstantArrayType>();
    Arrays.Rows.push_back({number(Arrays.Rows.size() + 1), text(toString(Graph, Array.Ty)),
                           text(toString(Graph, Element)), row(Array.ElementArray), number(0),
                           Constant && Constant->Size ? number(Constant->Size - 1) : Cell(),
                           size(Graph, Element), size(Graph, Array.Ty)});
  }
  return Arrays;
}

static std::array<Table, 4> tablesOf(const Context &Graph) {
  SymbolTables Tables = buildSymbolTables(Graph);
  return {nameTable(Graph, Tables), blockTable(Graph, Tables), displayTable(Tables),
          arrayTable(Graph, Tables)};
}

static size_t widthOf(StringRef Text) {
  int Columns = llvm::sys::unicode::columnWidthUTF8(Text);
  return Columns < 0 ? Text.size() : Columns;
}

static void printColumns(const Table &T, llvm::raw_ostream &OS) {
  // One long type does not widen the whole table.
  constexpr size_t WidestColumn = 40;
  auto Widths = llvm::map_to_vector(T.Columns, widthOf);
  for (const std::vector<Cell> &Row : T.Rows)
    for (auto [Width, Entry] : llvm::zip_equal(Widths, Row))
      Width = std::max(Width, std::min(widthOf(Entry.Text), WidestColumn));

  auto PrintLine = [&](auto TextOf) {
    size_t Padding = 0;
    for (auto [Column, Width] : llvm::enumerate(Widths)) {
      StringRef Text = TextOf(Column).empty() ? "-" : TextOf(Column);
      OS.indent(Padding) << Text;
      Padding = 2 + Width - std::min(Width, widthOf(Text));
    }
    OS << '\n';
  };
  OS << T.Title << '\n';
  PrintLine([&](size_t Column) { return T.Columns[Column]; });
  for (const std::vector<Cell> &Row : T.Rows)
    PrintLine([&](size_t Column) { return StringRef(Row[Column].Text); });
}

void sysu::dumpSymbols(const Context &Graph, llvm::raw_ostream &OS) {
  llvm::interleave(tablesOf(Graph), OS, [&](const Table &T) { printColumns(T, OS); }, "\n");
}

static void printRows(const Table &T, JsonPrinter &Json) {
  for (const std::vector<Cell> &Row : T.Rows) {
    Json.element();
    Json.open('{');
    for (auto [Column, Entry] : llvm::zip_equal(T.Columns, Row))
      if (!Entry.Text.empty()) {
        Json.key(Column);
        Entry.IsString ? Json.string(Entry.Text) : Json.raw(Entry.Text);
      }
    Json.close('}');
  }
}

void sysu::dumpJsonSymbols(const Context &Graph, llvm::raw_ostream &OS) {
  JsonPrinter Json(OS, IndentedDepth);
  Json.open('{');
  for (const Table &T : tablesOf(Graph)) {
    Json.key(T.Title);
    Json.open('[');
    printRows(T, Json);
    Json.close(']');
  }
  Json.close('}');
  Json.raw("\n");
}
