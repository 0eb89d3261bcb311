// Prints diagnostics in Clang's layout: the include stack, the message, the source line, and a
// note for each macro that the place came through.

#include "basic/Diagnostics.h"
#include "basic/Scanner.h"
#include "basic/Snippet.h"
#include "basic/SourceManager.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace sysu;

/// Of a longer chain of macros, only the two ends are shown.
static constexpr size_t MaxMacroNotes = 6;

namespace {

class DiagnosticPrinter final : public DiagnosticConsumer {
public:
  DiagnosticPrinter(const SourceManager &Sources, raw_ostream &Out) : Sources(Sources), Out(Out) {}
  void handle(const Diagnostic &D) override;

private:
  void printIncludeStack(SourceLocation Loc, Severity Level);
  void printMessage(SourceLocation Loc, Severity Level, const Twine &Message);
  void printMacroNotes(const Diagnostic &D);
  void printMacroNote(SourceLocation Loc, ArrayRef<SourceRange> Ranges);

  const SourceManager &Sources;
  raw_ostream &Out;
  // A diagnostic is gathered and written at once, so that parallel builds do not mix their lines.
  std::string Gathered;
  raw_string_ostream OS{Gathered};
  SourceLocation LastIncludeLoc;
};

} // namespace

static std::string optionSuffix(const Diagnostic &D) {
  if (!D.Info || !D.Info->Group)
    return "";
  bool IsPromoted = D.Level >= Severity::Error && D.Info->Set != WarningSet::Error;
  return (Twine(IsPromoted ? " [-Werror,-W" : " [-W") + D.Info->Group + "]").str();
}

void DiagnosticPrinter::handle(const Diagnostic &D) {
  OS.enable_colors(Out.colors_enabled());
  SourceLocation Loc = Sources.fileLoc(D.Loc);
  printIncludeStack(Loc, D.Level);
  printMessage(Loc, D.Level, printable(D.Message) + optionSuffix(D));

  // A file in UTF-16 has no line worth showing.
  if (SourceManager::hasText(Loc) && wideEncodingOf(Sources.text(Sources.fileOf(Loc))).empty()) {
    SmallVector<SourceRange> Ranges;
    for (auto [Begin, End] : D.Ranges) {
      while (End.isMacro())
        End = Sources.isMacroArgExpansion(End) ? Sources.immediateSpellingLoc(End)
                                               : Sources.immediateExpansionRange(End).End;
      Ranges.push_back({Sources.fileLoc(Begin), End});
    }
    printSnippet(OS, Sources, Loc, Ranges, D.FixIts);
    printMacroNotes(D);
  }
  Out << Gathered;
  Gathered.clear();
}

void DiagnosticPrinter::printIncludeStack(SourceLocation Loc, Severity Level) {
  SourceLocation IncludeLoc = Sources.presumed(Loc).IncludeLoc;
  if (std::exchange(LastIncludeLoc, IncludeLoc) == IncludeLoc || Level == Severity::Note)
    return;
  SmallVector<PresumedLocation> Stack;
  for (; IncludeLoc.isValid(); IncludeLoc = Stack.back().IncludeLoc)
    Stack.push_back(Sources.presumed(IncludeLoc));

  // A file that includes itself is named once.
  auto IsSame = [](auto &A, auto &B) { return A.File == B.File && A.Line == B.Line; };
  Stack.erase(unique(Stack, IsSame), Stack.end());
  for (const PresumedLocation &Place : reverse(Stack))
    OS << "In file included from " << printable(Place.File) << ':' << Place.Line << ":\n";
}

void DiagnosticPrinter::printMessage(SourceLocation Loc, Severity Level, const Twine &Message) {
  if (PresumedLocation Place = Sources.presumed(Loc); Place.isValid()) {
    OS.changeColor(raw_ostream::SAVEDCOLOR, true);
    OS << printable(Place.File) << ':' << Place.Line << ':' << Place.Column << ": ";
    OS.resetColor();
  }
  if (Level == Severity::Note)
    OS.changeColor(raw_ostream::CYAN, true) << "note: ";
  else if (Level == Severity::Warning)
    OS.changeColor(raw_ostream::MAGENTA, true) << "warning: ";
  else
    OS.changeColor(raw_ostream::RED, true)
        << (Level == Severity::Fatal ? "fatal " : "") << "error: ";
  OS.resetColor();
  if (Level != Severity::Note)
    OS.changeColor(raw_ostream::SAVEDCOLOR, true);
  OS << Message;
  OS.resetColor() << '\n';
}

void DiagnosticPrinter::printMacroNotes(const Diagnostic &D) {
  // A token of an argument was written by the caller, so the callee gets no note.
  SmallVector<SourceLocation> Chain;
  for (SourceLocation Loc = D.Loc; Loc.isMacro();) {
    if (Sources.isMacroArgExpansion(Loc)) {
      Loc = Sources.immediateSpellingLoc(Loc);
    } else {
      Chain.push_back(Loc);
      Loc = Sources.immediateExpansionRange(Loc).Begin;
    }
  }

  size_t Skipped = Chain.size() - std::min(Chain.size(), MaxMacroNotes);
  for (auto [Index, Loc] : enumerate(reverse(Chain))) {
    if (Index < MaxMacroNotes / 2 || Index >= MaxMacroNotes / 2 + Skipped)
      printMacroNote(Loc, D.Ranges);
    else if (Index == MaxMacroNotes / 2)
      printMessage({}, Severity::Note, "(skipping " + Twine(Skipped) + " expansions)");
  }
}

void DiagnosticPrinter::printMacroNote(SourceLocation Loc, ArrayRef<SourceRange> Ranges) {
  SourceLocation Spelling = Sources.spellingLoc(Loc);
  SourceLocation Name = Sources.spellingLoc(Sources.immediateExpansionRange(Loc).Begin);
  if (!SourceManager::hasText(Spelling) || !SourceManager::hasText(Name))
    return;
  if (Sources.name(Sources.fileOf(Spelling)) == ScratchName)
    printMessage(Spelling, Severity::Note, "expanded from here");
  else
    printMessage(Spelling, Severity::Note,
                 "expanded from macro '" +
                     StringRef(Sources.characters(Name), Sources.tokenLength(Name)) + "'");

  // In the macro's body, an argument's place is that of its parameter.
  auto InBody = [this](SourceLocation End) {
    return Sources.spellingLoc(
        Sources.isMacroArgExpansion(End) ? Sources.immediateExpansionRange(End).Begin : End);
  };
  SmallVector<SourceRange> Spelled;
  for (auto [Begin, End] : Ranges)
    if (Begin.isMacro() && End.isMacro())
      Spelled.push_back({InBody(Begin), InBody(End)});
  printSnippet(OS, Sources, Spelling, Spelled, {});
}

std::unique_ptr<DiagnosticConsumer> sysu::createDiagnosticPrinter(const SourceManager &Sources,
                                                                  raw_ostream &OS) {
  return std::make_unique<DiagnosticPrinter>(Sources, OS);
}
