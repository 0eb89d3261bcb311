// The stack of open files: #include, the end of a file, and the include guards that let a file be
// passed over unread.

#include "basic/Limits.h"
#include "pp/Engine.h"
#include "pp/Spelling.h"

using namespace llvm;
using namespace sysu;
using FileChange = PreprocessorObserver::FileChange;

void Preprocessor::Engine::enterMainFile(std::unique_ptr<MemoryBuffer> Buffer) {
  if (!Sources.hasRoomForFile(Buffer->getBufferSize())) {
    Diags.report({}, diag::fatal_pp_too_much_text) << 0;
    Buffer = MemoryBuffer::getMemBufferCopy("", Buffer->getBufferIdentifier());
  }
  FileID Main = Sources.addFile(std::move(Buffer));
  Sources.setMainFile(Main);
  enterFile(Main, Headers.addMainFile(Sources.name(Main), Sources.text(Main)));
  enterFile(Sources.addFile(MemoryBuffer::getMemBufferCopy(Predefines, BuiltInName)), {});
}

void Preprocessor::Engine::enterFile(FileID File, const FoundHeader &Origin) {
  Lexer Text(Sources.text(File), Sources.location(File), Lexing);
  Lex = &Files.emplace_back(OpenFile{Text, Origin, Conditionals.size()}).Text;
  Lex->checkEncoding();
  PendingFlags = Token::StartOfLine;
  notifyFileChange(FileChange::Enter);
}

/// False at the end of the main file.
bool Preprocessor::Engine::leaveFile(Token &End) {
  OpenFile &File = Files.back();
  for (; Conditionals.size() > File.OuterConditionals; Conditionals.pop_back())
    Diags.report(Conditionals.back().Loc, diag::err_pp_unterminated_conditional);

  // The arguments of a macro do not run on past the end of their file.
  if (Files.size() == 1 || IsReadingArguments) {
    End.Loc = Lex->endLocation();
    PendingFlags = std::exchange(End.Flags, 0);
    return false;
  }
  if (File.Guarding == GuardState::Closed && File.Origin.File)
    File.Origin.File->Guard = File.Guard;
  Files.pop_back();
  Lex = &Files.back().Text;
  PendingFlags = End.Flags;
  notifyFileChange(FileChange::Leave);
  return true;
}

void Preprocessor::Engine::notifyFileChange(FileChange Change) {
  if (Observer)
    Observer->fileChanged(Lex->location(), Change);
}

/// Obeys directives, and leaves files, until \p Tok is an ordinary token. A file's first token
/// and the one after an #endif are read here, so nothing else need watch for guards.
void Preprocessor::Engine::readPastDirectives(Token &Tok) {
  for (;; Lex->lex(Tok, std::exchange(PendingFlags, 0))) {
    if (Diags.hasFatalError()) {
      Tok = endToken();
      return;
    }
    if (Tok.is(tok::eof)) {
      if (!leaveFile(Tok))
        return;
    } else if (Tok.is(tok::hash) && Lex->isFirstOnLine(Tok)) {
      handleDirective(Tok.Loc);
    } else {
      if (Files.back().Guarding != GuardState::Inside)
        Files.back().Guarding = GuardState::None;
      return;
    }
  }
}

// header-name: "text" | <text> | tokens that expand to either
std::optional<HeaderName> Preprocessor::Engine::readHeaderName(SourceLocation &Loc) {
  Token Tok;
  if (Expansions.empty() || !nextFromExpansions(Tok))
    Lex->lexHeaderName(Tok);
  if (Tok.identifier() && Tok.Name->Definition && expand(Tok))
    next(Tok);
  Loc = Tok.Loc;

  StringRef Text = Tok.spelling();
  if (Tok.is(tok::less)) {
    SmallVector<Token> Pieces{Tok};
    while (!Tok.isOneOf(tok::greater, tok::eod, tok::eof)) {
      next(Tok);
      Pieces.push_back(Tok);
    }
    Text = Tok.is(tok::greater) ? StringRef(joinTokens(Pieces)).copy(Arena) : "";
  } else if (!Tok.isOneOf(tok::header_name, tok::string_literal)) {
    Text = "";
  }

  if (Text.size() > 2)
    return HeaderName{Text.drop_front().drop_back(), Text.front() == '<'};
  warnIfLookalike(Tok, Diags);
  Diags.report(Loc, Text.empty() ? diag::err_pp_expected_file_name : diag::err_pp_empty_file_name);
  return std::nullopt;
}

FoundHeader Preprocessor::Engine::findHeader(HeaderName Name, bool IsNext) {
  return Headers.find(Name, Files.back().Origin, IsNext);
}

void Preprocessor::Engine::handleInclude(const Token &Name, bool IsNext) {
  SourceLocation Loc;
  std::optional<HeaderName> Wanted = readHeaderName(Loc);
  if (!Wanted)
    return;
  expectEndOfDirective(Name, /*Expand=*/true);
  finishDirective();

  FoundHeader Found = findHeader(*Wanted, IsNext);
  const Header *File = Found.File;
  if (IsReadingArguments)
    Diags.report(Name.Loc, diag::err_pp_include_in_arguments);
  else if (!File)
    Diags.report(Loc, diag::fatal_pp_file_not_found) << Wanted->Text << SourceRange(Loc);
  else if (File->ReadError)
    Diags.report(Loc, diag::fatal_pp_file_unreadable) << Found.Path << File->ReadError.message();
  else if (File->IsOnce || (File->Guard && File->Guard->Definition))
    return;
  else if (Files.size() > limits::IncludeDepth)
    Diags.report(Loc, diag::fatal_pp_include_depth) << limits::IncludeDepth;
  else if (++Inclusions > limits::Inclusions)
    Diags.report(Loc, diag::fatal_pp_too_many_inclusions) << limits::Inclusions;
  else if (!Sources.hasRoomForFile(File->Text.size()))
    Diags.report(Loc, diag::fatal_pp_too_much_text) << 0;
  else
    enterFile(
        Sources.addFile(File->Name, File->Text, Sources.expansionRange(Loc).End, Found.IsSystem),
        Found);
}
