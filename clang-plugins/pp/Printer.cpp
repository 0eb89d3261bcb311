// Prints preprocessed text (-E), the macros (-dM) and the dependencies (-M).

#include "pp/Printer.h"

#include "basic/Scanner.h"
#include "basic/SourceManager.h"
#include "pp/Macro.h"
#include "pp/Preprocessor.h"
#include "pp/Spelling.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace sysu;

/// A longer gap is bridged by a line marker.
static constexpr unsigned MaxBlankLines = 8;
static constexpr size_t RuleWidth = 75;

/// Whether the two would be read as something else if nothing stood between them.
static bool wouldJoin(const Token &Left, const Token &Right) {
  if (Left.Loc + Left.Length == Right.Loc) // They were written so.
    return false;
  auto StandsAlone = [](const Token &Tok) {
    return Tok.isOneOf(tok::l_paren, tok::r_paren, tok::comma, tok::semi);
  };
  if (StandsAlone(Left) || StandsAlone(Right))
    return false;

  // Comments, and what a third token could complete: `...`, `%:%:` and trigraphs.
  char First = Right.spelling().front();
  if ((Left.is(tok::slash) && (First == '/' || First == '*')) ||
      (Left.is(tok::period) && First == '.') || (Left.is(tok::hash) && First == '%') ||
      (Left.is(tok::question) && First == '?'))
    return true;
  SmallString<64> Both{Left.spelling(), Right.spelling().take_front(4)};
  const char *Start = Both.c_str();
  return Scanner{Both.end()}.scan(Start).End != Start + Left.Length;
}

namespace {

/// Keeps each token that starts a line on its own line number, so that messages about the
/// output name the right place.
class TextPrinter final : public PreprocessorObserver {
public:
  TextPrinter(const SourceManager &Sources, raw_ostream &OS, bool LineMarkers)
      : Sources(Sources), OS(OS), LineMarkers(LineMarkers) {}

  void print(const Token &Tok);
  void fileChanged(SourceLocation Loc, FileChange Change) override;
  void pragma(SourceLocation Loc, StringRef Text) override;
  void endLine();

private:
  void moveToLine(unsigned Target);
  void printMarker(StringRef Flag);

  const SourceManager &Sources;
  raw_ostream &OS;
  bool LineMarkers;
  StringRef File;
  unsigned Line = 1;
  bool IsSystem = false, IsLineEmpty = true;
  Token Previous;
};

} // namespace

void TextPrinter::endLine() {
  if (std::exchange(IsLineEmpty, true))
    return;
  // A stray backslash must not become a line splice.
  OS << (Previous.spelling() == "\\" ? "/**/\n" : "\n");
  ++Line;
}

void TextPrinter::printMarker(StringRef Flag) {
  if (!LineMarkers)
    return;
  OS << "# " << Line << " \"";
  OS.write_escaped(File) << '"' << Flag << (IsSystem ? " 3\n" : "\n");
}

void TextPrinter::moveToLine(unsigned Target) {
  if (Target == Line)
    return;
  endLine();
  if (LineMarkers && Target - Line < MaxBlankLines) {
    for (; Line != Target; ++Line)
      OS << '\n';
    return;
  }
  Line = Target;
  printMarker("");
}

void TextPrinter::print(const Token &Tok) {
  if (Tok.has(Token::StartOfLine) || IsLineEmpty) {
    PresumedLocation Place = Sources.presumed(Tok.Loc);
    moveToLine(Place.Line);
    if (IsLineEmpty)
      OS.indent(std::max<unsigned>(Place.Column - 1, Tok.is(tok::hash)));
    else
      OS << ' ';
  } else if (Tok.has(Token::LeadingSpace) || wouldJoin(Previous, Tok)) {
    OS << ' ';
  }
  OS << Tok.spelling();
  IsLineEmpty = false;
  Previous = Tok;
}

void TextPrinter::fileChanged(SourceLocation Loc, FileChange Change) {
  PresumedLocation Place = Sources.presumed(Loc);
  if (Change == FileChange::Enter && Place.IncludeLoc.isValid())
    moveToLine(Sources.presumed(Place.IncludeLoc).Line);
  endLine();
  File = Place.File;
  Line = Place.Line;
  IsSystem = Sources.isInSystemHeader(Loc);
  printMarker(Change == FileChange::Enter ? " 1" : Change == FileChange::Leave ? " 2" : "");
}

void TextPrinter::pragma(SourceLocation Loc, StringRef Text) {
  endLine();
  moveToLine(Sources.presumed(Loc).Line);
  OS << "#pragma " << Text << '\n';
  ++Line;
}

void sysu::printPreprocessed(Preprocessor &PP, raw_ostream &OS, bool LineMarkers) {
  TextPrinter Printer(PP.sources(), OS, LineMarkers);
  PP.setObserver(&Printer);
  for (Token Tok; PP.next(Tok), Tok.isNot(tok::eof);)
    Printer.print(Tok);
  Printer.endLine();
  PP.setObserver(nullptr);
}

static void printDefinition(const Identifier &Name, raw_ostream &OS) {
  const Macro &M = *Name.Definition;
  OS << "#define " << Name.name();
  if (M.IsFunctionLike) {
    OS << '(';
    ListSeparator Comma(",");
    for (const Identifier *Parameter : M.Parameters)
      OS << Comma << (Parameter->name() == "__VA_ARGS__" ? "" : Parameter->name());
    OS << (M.IsVariadic ? "...)" : ")");
  }
  OS << ' ' << joinTokens(M.Body) << '\n';
}

void sysu::printMacros(Preprocessor &PP, raw_ostream &OS) {
  Token Tok;
  do
    PP.next(Tok);
  while (Tok.isNot(tok::eof));

  std::vector<const Identifier *> Defined;
  PP.identifiers().forEach([&](const Identifier &Name) {
    if (Name.Definition && Name.Definition->Kind == Computed::No)
      Defined.push_back(&Name);
  });
  sort(Defined, [](const Identifier *A, const Identifier *B) { return A->name() < B->name(); });
  for (const Identifier *Name : Defined)
    printDefinition(*Name, OS);
}

std::string sysu::quoteForMake(StringRef Path) {
  std::string Quoted;
  for (auto [Index, C] : enumerate(Path)) {
    if (StringRef Before = Path.take_front(Index); C == ' ' || C == '\t')
      Quoted.append(Before.size() - Before.rtrim('\\').size() + 1, '\\');
    else if (C == '#' || C == '$')
      Quoted += C == '#' ? '\\' : '$';
    Quoted += C;
  }
  return Quoted;
}

void sysu::printDependencies(const Preprocessor &PP, const DependencyOptions &Options,
                             raw_ostream &OS) {
  std::string Targets = join(Options.Targets, " ");
  OS << Targets << ':';
  size_t Column = Targets.size() + 1;

  std::vector<std::string> Headers;
  for (auto [Path, IsSystem] : PP.dependencies()) {
    if (IsSystem && !Options.SystemHeaders)
      continue;
    std::string Quoted = quoteForMake(sys::path::remove_leading_dotslash(Path));
    if (Column + Quoted.size() + 3 > RuleWidth) {
      OS << " \\\n ";
      Column = 2;
    }
    OS << ' ' << Quoted;
    Column += Quoted.size() + 1;
    if (Path != PP.sources().name(PP.sources().mainFile()))
      Headers.push_back(Quoted);
  }
  OS << '\n';

  if (Options.PhonyTargets)
    for (const std::string &Header : Headers)
      OS << Header << ":\n";
}
