// Printing a program in a linear notation: its declarations, and each procedure's listing.

#include "tac/Notations.h"
#include "tac/Listing.h"
#include "tac/Spelling.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace sysu::tac {
namespace {

/// The lines of the files that debug records name, read on demand.
class SourceText {
public:
  /// Empty if the file is gone.
  StringRef lineAt(const DILocation &Place) {
    auto [Entry, IsNew] = Files.try_emplace(Place.getFile());
    if (IsNew)
      read(Place, Entry->second);
    ArrayRef<StringRef> Lines = Entry->second.Lines;
    return Place.getLine() <= Lines.size() ? Lines[Place.getLine() - 1].trim() : "";
  }

private:
  struct File {
    std::unique_ptr<MemoryBuffer> Buffer;
    SmallVector<StringRef, 0> Lines;
  };

  static void read(const DILocation &Place, File &Into) {
    SmallString<128> Path(Place.getFilename());
    sys::path::make_absolute(Place.getDirectory(), Path);
    if (!sys::fs::is_regular_file(Path))
      return;
    if (ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer = MemoryBuffer::getFile(Path)) {
      Into.Buffer = std::move(*Buffer);
      StringRef Text = Into.Buffer->getBuffer();
      Text.consume_front("\xEF\xBB\xBF");
      Text.split(Into.Lines, Text.detectEOL().back());
    }
  }

  DenseMap<const DIFile *, File> Files;
};

Listing listTextbook(const Procedure &P) {
  Listing Lines;
  for (const Instruction &I : P.Body)
    Lines.push_back({spell(I, P), &I});
  return Lines;
}

class Printer {
public:
  Printer(bool SourceLines, raw_ostream &OS) : SourceLines(SourceLines), OS(OS) {}

  void print(const Program &Whole, Listing (*List)(const Procedure &)) {
    for (const Variable *V : Whole.Globals)
      if (!isStringLiteral(*V))
        printGlobal(*V);
    for (const Procedure &P : Whole.Procedures) {
      printHeading(P);
      printListing(List(P));
      OS << "end\n";
    }
  }

private:
  static constexpr size_t SourceColumn = 36, LongestSourceLine = 120;

  void printGlobal(const Variable &V) {
    const auto *Global = cast<GlobalVariable>(V.Origin);
    OS << (Global->hasInitializer() ? "declare " : "extern ") << declaration(V);
    if (Global->hasInitializer() && !Global->getInitializer()->isNullValue())
      OS << " = " << spell(*Global->getInitializer());
    OS << '\n';
    IsFirst = false;
  }

  void printHeading(const Procedure &P) {
    OS << (std::exchange(IsFirst, false) ? "" : "\n") << "function " << nameOf(*P.Origin) << '(';
    ListSeparator Comma;
    for (const Variable *V : P.Parameters)
      OS << Comma << declaration(*V);
    if (P.Origin->isVarArg())
      OS << Comma << "...";
    OS << ")\n";
    for (const Variable *V : P.Declared)
      if (V->Storage == Variable::Local)
        OS << "  declare " << declaration(*V) << '\n';
  }

  void printListing(const Listing &Lines) {
    const DILocation *Shown = nullptr;
    for (const Line &L : Lines) {
      bool IsLabel = L.Source->Code == Op::Label;
      OS.indent(IsLabel ? 0 : 2) << L.Text;
      const DILocation *Place = SourceLines && !IsLabel ? L.Source->location() : nullptr;
      if (Place && (!Shown || Place->getLine() != Shown->getLine() ||
                    Place->getFile() != Shown->getFile())) {
        printSource(*Place, L.Text.size());
        Shown = Place;
      }
      OS << '\n';
    }
  }

  void printSource(const DILocation &Place, size_t Column) {
    OS.indent(SourceColumn - std::min(Column, SourceColumn - 2)) << "# " << Place.getLine();
    if (StringRef Text = Sources.lineAt(Place); !Text.empty() && Text.size() <= LongestSourceLine)
      OS << ": " << Text;
  }

  bool SourceLines, IsFirst = true;
  raw_ostream &OS;
  SourceText Sources;
};

} // namespace

std::optional<Notation> notationCalled(StringRef Name) {
  return StringSwitch<std::optional<Notation>>(Name)
      .Case("tac", Notation::Tac)
      .Case("quads", Notation::Quads)
      .Case("triples", Notation::Triples)
      .Case("stack", Notation::Stack)
      .Case("dag", Notation::Dag)
      .Case("cfg", Notation::Cfg)
      .Default(std::nullopt);
}

void print(const Program &Whole, Notation How, bool SourceLines, raw_ostream &OS) {
  switch (How) {
  case Notation::Tac:
    return Printer(SourceLines, OS).print(Whole, listTextbook);
  case Notation::Quads:
    return Printer(SourceLines, OS).print(Whole, listQuads);
  case Notation::Triples:
    return Printer(SourceLines, OS).print(Whole, listTriples);
  case Notation::Stack:
    return Printer(SourceLines, OS).print(Whole, listStackCode);
  case Notation::Dag:
    return drawDags(Whole, OS);
  case Notation::Cfg:
    return drawControlFlow(Whole, OS);
  }
}

} // namespace sysu::tac
