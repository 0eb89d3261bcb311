// Filters, formats and counts diagnostics.

#include "basic/Diagnostics.h"

#include "basic/Identifier.h"
#include "basic/Limits.h"
#include "basic/SourceManager.h"
#include "basic/WarningOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace sysu;

static constexpr DiagnosticInfo TooManyErrors{Severity::Fatal,
                                              "too many errors emitted, stopping now"};

/// Splits "a|b}rest" into its choices, and leaves "rest".
static SmallVector<StringRef> consumeChoices(StringRef &Text) {
  SmallVector<StringRef> Choices;
  size_t Start = 0;
  for (size_t I = 0, Depth = 1; Depth; ++I) {
    Depth += (Text[I] == '{') - (Text[I] == '}');
    if (Depth == 0 || (Depth == 1 && Text[I] == '|')) {
      Choices.push_back(Text.slice(Start, I));
      Start = I + 1;
    }
  }
  Text = Text.drop_front(Start);
  return Choices;
}

static void formatMessage(StringRef Text, ArrayRef<std::string> Arguments, std::string &Out) {
  for (size_t Percent; (Percent = Text.find('%')) != StringRef::npos;) {
    Out += Text.take_front(Percent);
    Text = Text.drop_front(Percent + 1);
    if (Text.consume_front("%")) {
      Out += '%';
      continue;
    }

    StringRef Modifier = Text.take_while(isAlpha);
    Text = Text.drop_front(Modifier.size());
    SmallVector<StringRef> Choices;
    if (Text.consume_front("{"))
      Choices = consumeChoices(Text);
    StringRef Argument = Arguments[Text.front() - '0'];
    Text = Text.drop_front();

    unsigned Number = 0;
    to_integer(Argument, Number, 10);
    if (Modifier == "select")
      formatMessage(Choices[Number], Arguments, Out);
    else if (Modifier == "s")
      Out += Number == 1 ? "" : "s";
    else if (Modifier == "ordinal")
      Out += (Argument + getOrdinalSuffix(Number)).str();
    else
      Out += Argument;
  }
  Out += Text;
}

struct DiagnosticBuilder::Pending {
  DiagnosticEngine &Engine;
  Diagnostic Result;
  SmallVector<std::string, 4> Arguments;
};

DiagnosticBuilder::DiagnosticBuilder(std::unique_ptr<Pending> State) : State(std::move(State)) {}
DiagnosticBuilder::DiagnosticBuilder(DiagnosticBuilder &&) noexcept = default;

DiagnosticBuilder::~DiagnosticBuilder() {
  if (!State)
    return;
  formatMessage(State->Result.Info->Text, State->Arguments, State->Result.Message);
  State->Engine.emit(State->Result);
}

const DiagnosticBuilder &DiagnosticBuilder::operator<<(const Twine &Text) const {
  if (State)
    State->Arguments.push_back(Text.str());
  return *this;
}

const DiagnosticBuilder &DiagnosticBuilder::operator<<(const Identifier *Name) const {
  return Name ? *this << "'" + Name->name() + "'" : *this << "(anonymous)";
}

const DiagnosticBuilder &DiagnosticBuilder::operator<<(SourceRange Range) const {
  if (State && Range.isValid())
    State->Result.Ranges.push_back(Range);
  return *this;
}

const DiagnosticBuilder &DiagnosticBuilder::operator<<(const FixIt &Fix) const {
  if (State && Fix.Range.Begin.isValid())
    State->Result.FixIts.push_back(Fix);
  return *this;
}

DiagnosticEngine::DiagnosticEngine(const SourceManager &Sources)
    : Sources(Sources), Options(std::make_unique<WarningOptions>(Sources)),
      ErrorLimit(limits::Errors) {}

DiagnosticEngine::~DiagnosticEngine() = default;

void DiagnosticEngine::applyWarningOption(StringRef Option) { Options->apply(Option); }

Severity DiagnosticEngine::severity(const DiagnosticInfo &Info, SourceLocation Loc) const {
  if (Info.Level == Severity::Note)
    return LastWasShown ? Severity::Note : Severity::Ignored;
  if (Stopped)
    return Severity::Ignored;
  if (Info.Level != Severity::Warning)
    return Info.Level;

  if (IgnoreWarnings && Info.Set != WarningSet::Error)
    return Severity::Ignored;
  Severity Level = Options->severity(Info, Loc);
  if (Level == Severity::Ignored || (IgnoreWarnings && Level == Severity::Warning) ||
      Sources.isInSystemHeader(Loc))
    return Severity::Ignored;
  return Level;
}

DiagnosticBuilder DiagnosticEngine::report(SourceLocation Loc, const DiagnosticInfo &Info) {
  Severity Level = severity(Info, Loc);
  if (Level == Severity::Error && ErrorLimit && Errors + 1 >= std::max(ErrorLimit, 2U)) {
    emit({&TooManyErrors, Severity::Fatal, {}, TooManyErrors.Text});
    Level = Severity::Ignored;
  }
  LastWasShown = Level != Severity::Ignored;
  if (!LastWasShown)
    return DiagnosticBuilder(nullptr);
  using Pending = DiagnosticBuilder::Pending;
  return DiagnosticBuilder(std::make_unique<Pending>(Pending{*this, {&Info, Level, Loc}}));
}

void DiagnosticEngine::emit(const Diagnostic &D) {
  Warnings += D.Level == Severity::Warning;
  Errors += D.Level >= Severity::Error;
  Stopped |= D.Level == Severity::Fatal;
  // Made on first use: asking whether standard error has colours is not free.
  if (!Consumer) {
    errs().enable_colors(errs().has_colors());
    Consumer = createDiagnosticPrinter(Sources, errs());
  }
  Consumer->handle(D);
}

void DiagnosticEngine::printSummary(raw_ostream &OS) const {
  if (!Warnings && !Errors)
    return;
  ListSeparator And(" and ");
  for (auto [Count, What] : {std::pair(Warnings, " warning"), std::pair(Errors, " error")})
    if (Count)
      OS << And << Count << What << (Count == 1 ? "" : "s");
  OS << " generated.\n";
}
