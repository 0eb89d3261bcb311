// Tells the directives apart, and obeys the small ones: #line, line markers, #error and #warning.

#include "lex/Literals.h"
#include "pp/Engine.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace sysu;

static constexpr std::pair<StringLiteral, Directive> DirectiveNames[] = {
    {"if", Directive::If},
    {"ifdef", Directive::Ifdef},
    {"ifndef", Directive::Ifndef},
    {"elif", Directive::Elif},
    {"elifdef", Directive::Elifdef},
    {"elifndef", Directive::Elifndef},
    {"else", Directive::Else},
    {"endif", Directive::Endif},
    {"define", Directive::Define},
    {"undef", Directive::Undef},
    {"include", Directive::Include},
    {"include_next", Directive::IncludeNext},
    {"line", Directive::Line},
    {"error", Directive::Error},
    {"warning", Directive::Warning},
    {"pragma", Directive::Pragma},
    {"ident", Directive::Ident},
    {"sccs", Directive::Ident},
    {"embed", Directive::Unsupported},
    {"import", Directive::Unsupported}};

void Preprocessor::Engine::registerDirectives() {
  for (auto [Name, Kind] : DirectiveNames)
    Names.get(Name)->Directive = static_cast<uint8_t>(Kind);
}

Directive Preprocessor::Engine::directiveOf(const Token &Name) {
  return Name.identifier() ? static_cast<Directive>(Name.Name->Directive) : Directive::Unknown;
}

void Preprocessor::Engine::handleDirective(SourceLocation HashLoc) {
  Lex->beginDirective();
  Token Name;
  Lex->lex(Name);

  GuardState &Guarding = Files.back().Guarding;
  Directive Kind = directiveOf(Name);
  bool MayOpenGuard = Kind == Directive::If || Kind == Directive::Ifndef;
  if (Guarding == GuardState::Closed || (Guarding == GuardState::AtStart && !MayOpenGuard))
    Guarding = GuardState::None;

  obeyDirective(HashLoc, Name);
  finishDirective();
}

void Preprocessor::Engine::obeyDirective(SourceLocation HashLoc, const Token &Name) {
  switch (Directive Kind = directiveOf(Name)) {
  case Directive::If:
  case Directive::Ifdef:
  case Directive::Ifndef:
    return handleIf(Name);
  case Directive::Elif:
  case Directive::Elifdef:
  case Directive::Elifndef:
  case Directive::Else:
  case Directive::Endif:
    return handleBranch(Name);
  case Directive::Define:
    return handleDefine();
  case Directive::Undef:
    return handleUndef(Name);
  case Directive::Include:
  case Directive::IncludeNext:
    return handleInclude(Name, Kind == Directive::IncludeNext);
  case Directive::Line: {
    Token Number;
    next(Number);
    return handleLineMarker(Number, /*IsGNU=*/false);
  }
  case Directive::Error:
  case Directive::Warning:
    Diags.report(Name.Loc, Kind == Directive::Error ? diag::err_pp_message : diag::warn_pp_message)
        << Lex->readDirectiveText();
    return;
  case Directive::Pragma:
    return readPragma(HashLoc, *Lex);
  case Directive::Ident:
    return;
  case Directive::Unsupported:
    Diags.report(Name.Loc, diag::err_pp_unsupported_directive) << Name.spelling();
    return;
  case Directive::Unknown:
    if (Name.is(tok::numeric_constant))
      handleLineMarker(Name, /*IsGNU=*/true);
    else if (Name.isNot(tok::eod))
      diagnoseUnknownDirective(Name);
  }
}

void Preprocessor::Engine::diagnoseUnknownDirective(const Token &Name) {
  StringRef Meant;
  unsigned Best = Name.Length / 3 + 1;
  for (auto [Known, Kind] : DirectiveNames)
    if (unsigned Distance = Name.spelling().edit_distance_insensitive(Known, true, Best);
        Distance < Best) {
      Meant = Known;
      Best = Distance;
    }
  Diags.report(Name.Loc, diag::err_pp_invalid_directive) << !Meant.empty() << Meant;
}

void Preprocessor::Engine::expectEndOfDirective(const Token &Name, bool Expand) {
  if (!Lex->isInDirective())
    return;
  Token Extra;
  Expand ? next(Extra) : nextUnexpanded(Extra);
  if (Extra.isNot(tok::eod))
    Diags.report(Extra.Loc, diag::warn_pp_extra_tokens) << Name.spelling();
}

/// Drops whatever of the directive was not read.
void Preprocessor::Engine::finishDirective() {
  while (!Expansions.empty())
    popExpansion();
  Lex->skipDirective();
  PendingFlags = Token::StartOfLine;
}

// # line digits ["file"]
// # digits ["file" flags]
void Preprocessor::Engine::handleLineMarker(const Token &Number, bool IsGNU) {
  LineMarker Marker;
  if (Number.isNot(tok::numeric_constant) || !to_integer(Number.spelling(), Marker.Line, 10)) {
    Diags.report(Number.Loc, diag::err_pp_line_number) << IsGNU;
    return;
  }
  SourceLocation Loc = Sources.expansionLoc(Number.Loc);
  Marker.IsSystem = Sources.isInSystemHeader(Loc);

  Token Tok;
  next(Tok);
  std::optional<StringValue> File;
  if (Tok.isNot(tok::eod)) {
    if (Tok.isNot(tok::string_literal))
      Diags.report(Tok.Loc, diag::err_pp_line_file) << IsGNU;
    else
      File = parseString(Tok, Diags);
    if (!File || (IsGNU && !readLineMarkerFlags(Marker)))
      return;
    Marker.File = File->Bytes;
  }

  if (SourceLocation Includer = Sources.presumed(Loc).IncludeLoc;
      Marker.Change == LineMarker::LeavesFile &&
      (!Includer.isValid() || Sources.fileOf(Includer) != Sources.fileOf(Loc))) {
    Diags.report(Loc, diag::err_pp_line_leaves_nothing);
    return;
  }
  Sources.addLineMarker(Loc, Marker);
  finishDirective();
  using enum PreprocessorObserver::FileChange;
  notifyFileChange(Marker.Change == LineMarker::EntersFile   ? Enter
                   : Marker.Change == LineMarker::LeavesFile ? Leave
                                                             : Rename);
}

// flags: [1 | 2] [3 [4]]
bool Preprocessor::Engine::readLineMarkerFlags(LineMarker &Marker) {
  Token Tok;
  next(Tok);
  auto Accept = [&](StringRef Flag) {
    bool IsThere = Tok.spelling() == Flag;
    if (IsThere)
      next(Tok);
    return IsThere;
  };
  Marker.Change = Accept("1")   ? LineMarker::EntersFile
                  : Accept("2") ? LineMarker::LeavesFile
                                : LineMarker::SameFile;
  Marker.IsSystem = Accept("3");
  if (Marker.IsSystem)
    Accept("4");
  if (Tok.isNot(tok::eod))
    Diags.report(Tok.Loc, diag::err_pp_line_flag) << Tok.spelling();
  return Tok.is(tok::eod);
}
