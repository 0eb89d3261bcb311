// Draws a source line in terminal columns:
//
//       3 |   int x = a + b
//         |           ~ ^ ~

#include "basic/Snippet.h"

#include "basic/Scanner.h"
#include "basic/SourceManager.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace sysu;

/// A longer line is cut to this many bytes around the caret.
static constexpr size_t MaxLineBytes = 200;
static constexpr unsigned TabStop = 8;

/// Drops the first character of \p Text, and gives what is shown for it.
static std::string consumePrintable(StringRef &Text) {
  StringRef Before = Text;
  if (char32_t C = consumeUTF8(Text); Text.size() != Before.size())
    return sys::unicode::isPrintable(C) ? Before.drop_back(Text.size()).str()
                                        : "<" + codePointName(C) + ">";
  Text = Text.drop_front();
  return "<" + toHex(Before.take_front()) + ">";
}

std::string sysu::printable(StringRef Text) {
  std::string Shown;
  while (!Text.empty())
    Shown += consumePrintable(Text);
  return Shown;
}

namespace {

/// A line as the terminal shows it.
class DisplayLine {
public:
  DisplayLine(const SourceManager &Sources, SourceLocation Caret) {
    StringRef Line = Sources.lineText(Caret);
    size_t CaretByte = Sources.characters(Caret) - Line.data();
    LineStart = Caret.raw() - CaretByte;
    LineEnd = LineStart + Line.size();

    auto CharStart = [Line](size_t Byte) {
      for (int Back = 0; Back != 3 && Byte && Byte < Line.size() && (Line[Byte] & 0xC0) == 0x80;
           ++Back)
        --Byte;
      return Byte;
    };
    size_t From = 0;
    if (Line.size() > MaxLineBytes && CaretByte > MaxLineBytes / 2)
      From = CharStart(CaretByte - MaxLineBytes / 2);
    size_t To = CharStart(From + MaxLineBytes);
    WindowStart = LineStart + From;
    Text = From ? "..." : "";
    layOut(Line.slice(From, To));
    if (To < Line.size())
      Text += "...";
  }

  bool contains(SourceLocation Loc) const { return Loc.raw() >= LineStart && Loc.raw() <= LineEnd; }
  /// The column, from 0, of \p Loc or else of the nearer end of what is shown.
  unsigned column(SourceLocation Loc) const {
    uint32_t Byte = std::max(Loc.raw(), WindowStart) - WindowStart;
    return Columns[std::min<size_t>(Byte, Columns.size() - 1)];
  }

  std::string Text;

private:
  void layOut(StringRef Rest) {
    unsigned Column = Text.size();
    while (!Rest.empty()) {
      size_t Left = Rest.size();
      std::string Shown = Rest.consume_front("\t") ? std::string(TabStop - Column % TabStop, ' ')
                                                   : consumePrintable(Rest);
      Columns.append(Left - Rest.size(), Column);
      Column += std::max(sys::unicode::columnWidthUTF8(Shown), 0);
      Text += Shown;
    }
    Columns.push_back(Column);
  }

  uint32_t LineStart, LineEnd, WindowStart;
  SmallVector<unsigned, 128> Columns; ///< For each byte shown, and the end.
};

} // namespace

static void overwrite(std::string &Row, unsigned Column, StringRef Text) {
  Row.resize(std::max(Row.size(), Column + Text.size()), ' ');
  Row.replace(Column, Text.size(), Text);
}

void sysu::printSnippet(raw_ostream &OS, const SourceManager &Sources, SourceLocation Caret,
                        ArrayRef<SourceRange> Ranges, ArrayRef<FixIt> FixIts) {
  DisplayLine Line(Sources, Caret);
  std::string Marks, Suggestions;
  auto Underline = [&](SourceRange Range) {
    if (!SourceManager::hasText(Range.Begin) || !SourceManager::hasText(Range.End) ||
        (!Line.contains(Range.Begin) && !Line.contains(Range.End)))
      return;
    unsigned From = Line.column(Range.Begin), To = Line.column(Sources.endOfToken(Range.End));
    while (!Line.contains(Range.Begin) && From < To && Line.Text[From] == ' ')
      ++From;
    if (From < To)
      overwrite(Marks, From, std::string(To - From, '~'));
  };

  for (SourceRange Range : Ranges)
    Underline(Range);
  for (const FixIt &Fix : FixIts) {
    Underline(Fix.Range);
    if (Line.contains(Fix.Range.Begin) && !Fix.Text.empty())
      overwrite(Suggestions, Line.column(Fix.Range.Begin), Fix.Text);
  }
  overwrite(Marks, Line.column(Caret), "^");

  std::string Number = utostr(Sources.presumed(Caret).Line);
  unsigned Gutter = std::max<size_t>(Number.size(), 4) + 1;
  OS << right_justify(Number, Gutter) << " | " << Line.Text << '\n';
  for (const std::string *Row : {&Marks, &Suggestions}) {
    if (Row->empty())
      continue;
    OS.indent(Gutter) << " | ";
    OS.changeColor(raw_ostream::GREEN, Row == &Marks) << *Row;
    OS.resetColor() << '\n';
  }
}
