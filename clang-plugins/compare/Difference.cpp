#include "compare/Difference.h"

#include "basic/SourceManager.h"

#include "llvm/Support/Path.h"

#define SYSU_DIAGNOSTICS "compare/Diagnostics.def"
#include "basic/DeclareDiagnostics.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::compare;

std::string Difference::summary() const {
  std::string Where =
      Line ? (sys::path::filename(File) + ":" + Twine(Line) + ":" + Twine(Column) + ": ").str()
           : "";
  return Where + Subject + " should be " + Expected + ", and is " + Actual;
}

std::string compare::quoted(StringRef Text) {
  constexpr size_t Longest = 120;
  std::string Result = "'";
  for (char C : Text.take_front(Longest))
    if (static_cast<unsigned char>(C) < ' ')
      raw_string_ostream(Result).write_escaped({&C, 1});
    else
      Result += C;
  return Result + (Text.size() > Longest ? "'..." : "'");
}

static SourceLocation locate(const Difference &D, SourceManager &Sources) {
  if (!D.Line)
    return {};
  // The name comes from a dump, so it may be anything, such as a device that never ends.
  if (sys::fs::is_regular_file(D.File))
    if (auto Buffer = MemoryBuffer::getFile(D.File)) {
      StringRef Text = (*Buffer)->getBuffer(), Rest = Text;
      auto EndsLine = [](char C) { return C == '\n' || C == '\r'; };
      for (unsigned Line = 1; Line < D.Line && !Rest.empty(); ++Line) {
        Rest = Rest.drop_until(EndsLine);
        Rest = Rest.substr(Rest.starts_with("\r\n") ? 2 : 1);
      }
      if (D.Column && D.Column - 1 <= Rest.take_until(EndsLine).size() && !Rest.empty())
        return Sources.location(Sources.addFile(std::move(*Buffer)),
                                Text.size() - Rest.size() + D.Column - 1);
    }
  return Sources.addDetached({.File = D.File, .Line = D.Line, .Column = D.Column});
}

void compare::report(const Difference &D, StringRef ExpectedName, StringRef ActualName,
                     SourceManager &Sources, DiagnosticEngine &Diags) {
  Diags.report(locate(D, Sources), diag::err_dumps_differ)
      << D.Subject << ExpectedName << D.Expected << ActualName << D.Actual;
  if (!D.Path.empty())
    Diags.report({}, diag::note_difference_path) << D.Path;
}
