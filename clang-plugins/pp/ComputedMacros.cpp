// The macros that have no body: `__LINE__`, `__DATE__` and the like, and the `__has_` tests,
// which answer for this compiler.

#include "basic/Attributes.h"
#include "basic/Builtins.h"
#include "basic/Limits.h"
#include "pp/Engine.h"
#include "pp/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

#include <cstdlib>
#include <ctime>

using namespace llvm;
using namespace sysu;

void Preprocessor::Engine::registerComputedMacros() {
  using enum Computed;
  static constexpr std::pair<StringLiteral, Computed> All[] = {
      {"_Pragma", PragmaOperator},
      {"__LINE__", Line},
      {"__FILE__", File},
      {"__FILE_NAME__", FileName},
      {"__BASE_FILE__", BaseFile},
      {"__INCLUDE_LEVEL__", IncludeLevel},
      {"__COUNTER__", Counter},
      {"__DATE__", Date},
      {"__TIME__", Time},
      {"__TIMESTAMP__", Timestamp},
      {"__FLT_EVAL_METHOD__", FloatEvalMethod},
      {"__has_include", HasInclude},
      {"__has_include_next", HasIncludeNext},
      {"__has_builtin", HasBuiltin},
      {"__has_attribute", HasAttribute},
      {"__has_feature", HasFeature},
      {"__has_extension", HasExtension},
      {"__is_identifier", IsIdentifier},
      {"__building_module", AlwaysFalseTest},
      {"__has_c_attribute", AlwaysFalseTest},
      {"__has_constexpr_builtin", AlwaysFalseTest},
      {"__has_declspec_attribute", AlwaysFalseTest},
      {"__has_warning", AlwaysFalseTest}};
  for (auto [Name, Kind] : All)
    Names.get(Name)->Definition = new (Arena) Macro{.Kind = Kind};
}

/// Answers as expand does.
bool Preprocessor::Engine::expandComputed(Token &Name, Computed Kind) {
  using enum Computed;
  if (Kind == PragmaOperator)
    return handlePragmaOperator(Name);
  if (Kind == Poisoned) {
    // A macro that was defined before the poisoning may still use the name.
    if (Sources.fileLoc(Name.Loc) == Sources.spellingLoc(Name.Loc))
      Diags.report(Name.Loc, diag::err_pp_poisoned);
    Name.set(Token::ExpandDisabled);
    return false;
  }

  bool IsString = is_contained({File, FileName, BaseFile, Date, Time, Timestamp}, Kind);
  std::string Text = IsString ? '"' + escapeForString(computeString(Name, Kind)) + '"'
                              : utostr(computeNumber(Name, Kind));
  if (!Name.isOneOf(tok::eod, tok::eof))
    makeToken(Name, IsString ? tok::string_literal : tok::numeric_constant, Text,
              SourceRange(Name.Loc));
  return false;
}

/// The presumed files from the one at \p Loc outwards.
static SmallVector<StringRef> includeStack(const SourceManager &Sources, SourceLocation Loc) {
  SmallVector<StringRef> Stack;
  for (; Loc.isValid(); Loc = Sources.presumed(Loc).IncludeLoc)
    Stack.push_back(Sources.presumed(Loc).File);
  return Stack;
}

/// SOURCE_DATE_EPOCH, which reproducible builds set, takes the place of \p When.
static std::string formatTime(const char *Format, std::time_t When) {
  std::tm Parts{};
  if (long long Fixed; to_integer(StringRef(std::getenv("SOURCE_DATE_EPOCH")), Fixed, 10))
    gmtime_r(&(When = Fixed), &Parts);
  else
    localtime_r(&When, &Parts);
  char Text[64];
  return {Text, std::strftime(Text, sizeof Text, Format, &Parts)};
}

std::string Preprocessor::Engine::computeString(const Token &Name, Computed Kind) {
  switch (Kind) {
  case Computed::File:
    return Sources.presumed(Name.Loc).File.str();
  case Computed::FileName:
    return sys::path::filename(Sources.presumed(Name.Loc).File).str();
  case Computed::BaseFile:
    return includeStack(Sources, Name.Loc).back().str();
  case Computed::Date:
    return formatTime("%b %e %Y", StartTime);
  case Computed::Time:
    return formatTime("%H:%M:%S", StartTime);
  default:
    sys::fs::file_status Status;
    if (sys::fs::status(Files.back().Origin.Path, Status))
      return "??? ??? ?? ??:??:?? ????";
    return formatTime("%a %b %e %H:%M:%S %Y", sys::toTimeT(Status.getLastModificationTime()));
  }
}

unsigned Preprocessor::Engine::computeNumber(Token &Name, Computed Kind) {
  switch (Kind) {
  case Computed::Line:
    // In a macro call that spans lines, GCC and Clang give the last.
    return Sources.presumed(Sources.expansionRange(Name.Loc).End).Line;
  case Computed::IncludeLevel:
    return includeStack(Sources, Name.Loc).size() - 1;
  case Computed::Counter:
    return Counter++;
  case Computed::FloatEvalMethod:
    return 0;
  default:
    return evaluateTest(Name, Kind);
  }
}

/// Reads `( operand )`. Moves \p Name to the `)`, or makes it the end of input if that came first.
bool Preprocessor::Engine::evaluateTest(Token &Name, Computed Kind) {
  bool AsksForHeader = Kind == Computed::HasInclude || Kind == Computed::HasIncludeNext;
  if (AsksForHeader && !Lex->isInDirective()) {
    Diags.report(Name.Loc, diag::err_pp_only_in_directive) << Name.Name;
    return false;
  }
  if (!isLeftParenNext()) {
    Diags.report(Name.Loc, diag::err_pp_missing_paren) << "(" << Name.Name;
    return false;
  }
  SaveAndRestore Nested(OperatorDepth, OperatorDepth + 1);
  if (OperatorDepth > limits::MacroNesting) {
    Diags.report(Name.Loc, diag::fatal_pp_nesting) << 0 << limits::MacroNesting;
    return false;
  }

  Token Tok;
  nextUnexpanded(Tok);
  bool Answer = false;
  if (SourceLocation Loc; AsksForHeader) {
    std::optional<HeaderName> Wanted = readHeaderName(Loc);
    Answer = Wanted && findHeader(*Wanted, Kind == Computed::HasIncludeNext).File;
    if (!Lex->isInDirective()) {
      Name.setSpelling(tok::eod, "");
      return false;
    }
  }

  // Of `gnu::packed` the last word is the subject.
  for (;;) {
    Kind == Computed::HasAttribute ? next(Tok) : nextUnexpanded(Tok);
    if (Tok.isOneOf(tok::r_paren, tok::eod, tok::eof))
      break;
    Answer = Tok.identifier() && answerTest(*Tok.Name, Kind);
  }
  if (Tok.isNot(tok::r_paren)) {
    Diags.report(Name.Loc, diag::err_pp_missing_paren) << ")" << Name.Name;
    Name.setSpelling(Tok.Kind, "");
  } else {
    Name.Loc = Tok.Loc;
  }
  return Answer;
}

bool Preprocessor::Engine::answerTest(const Identifier &Subject, Computed Kind) const {
  static constexpr StringLiteral C11Features[] = {"c_alignas",       "c_alignof",
                                                  "c_atomic",        "c_generic_selections",
                                                  "c_static_assert", "c_thread_local"};
  static constexpr StringLiteral GNUFeatures[] = {"attribute_deprecated_with_message",
                                                  "enumerator_attributes"};
  StringRef Feature = plainAttributeName(Subject.name());
  switch (Kind) {
  case Computed::HasBuiltin:
    return isBuiltinName(Subject.name());
  case Computed::HasAttribute:
    return isSupportedAttribute(Subject.name());
  case Computed::HasFeature:
    return is_contained(GNUFeatures, Feature) ||
           (is_contained(C11Features, Feature) && Lexing.Lang.atLeast(Standard::C11));
  case Computed::HasExtension:
    return is_contained(GNUFeatures, Feature) || is_contained(C11Features, Feature) ||
           Feature == "gnu_asm";
  case Computed::IsIdentifier:
    return Subject.kind() == tok::identifier;
  default:
    return false;
  }
}
