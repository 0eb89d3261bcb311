// The inside of the preprocessor. Tokens come from a stack of macro expansions on top of a stack
// of open files. Directives read expanded tokens and expansions read past directives, so this is
// one class, with a source file for each of the groups below.

#pragma once

#include "basic/SourceManager.h"
#include "lex/Lexer.h"
#include "pp/HeaderSearch.h"
#include "pp/Macro.h"
#include "pp/PPDiagnostics.h"

#include <ctime>
#include <deque>
#include <utility>

namespace sysu {

/// The flags that say what white space comes before a token.
inline constexpr uint8_t Spacing = Token::StartOfLine | Token::LeadingSpace;

using TokenBuffer = llvm::SmallVector<Token, 0>;

/// A tok::eof that stands nowhere: after an argument, or a fatal error.
inline Token endToken() {
  Token End;
  End.Kind = tok::eof;
  return End;
}

enum class Directive : uint8_t {
  Unknown,
  If,
  Ifdef,
  Ifndef,
  Elif,
  Elifdef,
  Elifndef,
  Else,
  Endif,
  Define,
  Undef,
  Include,
  IncludeNext,
  Line,
  Error,
  Warning,
  Pragma,
  Ident,
  Unsupported,
};

class Preprocessor::Engine {
public:
  Engine(Preprocessor &Owner, SourceManager &Sources, IdentifierTable &Names,
         DiagnosticEngine &Diags, const LangOptions &Lang, const Target &Machine,
         const PreprocessorOptions &Options);

  /// The next token, with macros expanded.
  void next(Token &Tok) {
    do
      nextUnexpanded(Tok);
    while (tok::isWord(Tok.Kind) && Tok.Name->Definition && expand(Tok));
  }

private:
  friend class Preprocessor;
  class Condition;
  class Substitution;

  /// Tokens that are read before any more of the file: a macro's replacement, or an argument.
  struct Expansion {
    const Token *Next, *End;
    Macro *From;            ///< Null for an argument, whose end is not read past.
    TokenBuffer *Storage;   ///< Null if the tokens are borrowed.
    uint32_t LocationShift; ///< Takes a token of a macro's own body to its place in this use.
    uint8_t TrailingFlags;  ///< The space left over after an empty argument at the end.
  };

  /// How far a file has matched `#ifndef GUARD ... #endif` with nothing outside.
  enum class GuardState : uint8_t { AtStart, Inside, Closed, None };

  struct OpenFile {
    Lexer Text;
    FoundHeader Origin;
    size_t OuterConditionals;
    GuardState Guarding = GuardState::AtStart;
    Identifier *Guard = nullptr;
  };

  struct Conditional {
    SourceLocation Loc;
    bool WasTaken, SawElse = false;
  };

  struct Argument {
    uint32_t Begin, End; ///< In Call::Written.
    uint32_t ExpandedBegin = 0, ExpandedEnd = 0;
    bool IsExpanded = false;
  };

  struct Call {
    TokenBuffer &Written, &Expanded;
    llvm::SmallVector<Argument, 8> Arguments;
    bool OmitsVariadic = false; ///< `f(a)` rather than `f(a,)`.
  };

  LLVM_ATTRIBUTE_ALWAYS_INLINE void nextUnexpanded(Token &Tok) {
    if (!Expansions.empty() && nextFromExpansions(Tok))
      return;
    Lex->lex(Tok, std::exchange(PendingFlags, 0));
    if (Tok.isOneOf(tok::hash, tok::eof)) [[unlikely]]
      readPastDirectives(Tok);
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool nextFromExpansions(Token &Tok) {
    do {
      Expansion &Top = Expansions.back();
      if (Top.Next != Top.End) [[likely]] {
        const Token &Stored = *Top.Next++;
        Tok = Stored;
        Tok.Loc = Stored.Loc + Top.LocationShift;
        Tok.Flags = Stored.Flags | std::exchange(PendingFlags, 0);
        return true;
      }
      if (!Top.From) {
        Tok = endToken();
        return true;
      }
      popExpansion();
    } while (!Expansions.empty());
    return false;
  }

  // Files.cpp
  void enterMainFile(std::unique_ptr<llvm::MemoryBuffer> Buffer);
  void enterFile(FileID File, const FoundHeader &Origin);
  bool leaveFile(Token &End);
  void readPastDirectives(Token &Tok);
  void handleInclude(const Token &Name, bool IsNext);
  std::optional<HeaderName> readHeaderName(SourceLocation &Loc);
  FoundHeader findHeader(HeaderName Name, bool IsNext);
  void notifyFileChange(PreprocessorObserver::FileChange Change);

  // Directives.cpp
  void registerDirectives();
  static Directive directiveOf(const Token &Name);
  void handleDirective(SourceLocation HashLoc);
  void obeyDirective(SourceLocation HashLoc, const Token &Name);
  void diagnoseUnknownDirective(const Token &Name);
  void finishDirective();
  void expectEndOfDirective(const Token &Name, bool Expand = false);
  void handleLineMarker(const Token &Number, bool IsGNU);
  bool readLineMarkerFlags(LineMarker &Marker);

  // Conditionals.cpp and Condition.cpp
  void handleIf(const Token &Name);
  void handleBranch(const Token &Name);
  bool beginBranch(const Token &Name);
  bool testBranch(const Token &Name, Identifier *&Guard);
  void skipToTakenBranch();
  bool evaluateCondition(Identifier *&Guard);

  // Definitions.cpp
  Identifier *macroName(const Token &Name, bool ToChange);
  void handleDefine();
  void handleUndef(const Token &DirectiveName);
  bool readParameters(Macro &New, llvm::SmallVectorImpl<Identifier *> &Parameters);
  bool readBody(Macro &New, Token Tok);
  bool checkOperators(const Macro &New, llvm::ArrayRef<Token> Body, bool InVaOpt);
  void define(Identifier &Name, const Macro &New);

  // Expansion.cpp and Substitution.cpp
  bool expand(Token &Name);
  bool expandCall(Token &Name, Macro &M);
  bool isLeftParenNext() const;
  Token readArguments(const Macro &M, Call &Use);
  bool checkArgumentCount(const Token &Name, const Macro &M, Call &Use, SourceLocation RightParen);
  void replace(const Token &Name, Macro &M, SourceLocation End, Call *Use);
  uint8_t substitute(const Macro &M, Call *Use, uint32_t LocationShift, TokenBuffer &Out);
  void expandAlone(llvm::ArrayRef<Token> Tokens, TokenBuffer &Out);
  void popExpansion();
  bool spend(size_t Tokens);
  bool hasRoomFor(size_t Bytes);
  TokenBuffer &takeBuffer();
  void makeToken(Token &Tok, tok::Kind Kind, llvm::StringRef Text, SourceRange Use);

  // ComputedMacros.cpp
  void registerComputedMacros();
  bool expandComputed(Token &Name, Computed Kind);
  std::string computeString(const Token &Name, Computed Kind);
  unsigned computeNumber(Token &Name, Computed Kind);
  bool evaluateTest(Token &Name, Computed Kind);
  bool answerTest(const Identifier &Subject, Computed Kind) const;

  // Pragmas.cpp
  bool handlePragmaOperator(Token &Name);
  void readPragma(SourceLocation Loc, Lexer &From);
  void handleSharedPragma(SourceLocation Loc, llvm::ArrayRef<Token> Words);
  bool handleOwnPragma(SourceLocation Loc, llvm::ArrayRef<Token> Words);
  bool handleMacroStackPragma(SourceLocation Loc, llvm::ArrayRef<Token> Operands, bool IsPush);
  bool handleDiagnosticPragma(SourceLocation Loc, llvm::ArrayRef<Token> Operands);
  bool handleMessagePragma(SourceLocation Loc, llvm::ArrayRef<Token> Operands, bool IsError);
  bool handlePackPragma(SourceLocation Loc, llvm::ArrayRef<Token> Operands);

  Preprocessor &Owner;
  SourceManager &Sources;
  IdentifierTable &Names;
  DiagnosticEngine &Diags;
  LexerContext Lexing;
  const Target &Machine;
  HeaderSearch Headers;
  std::string Predefines;
  PreprocessorObserver *Observer = nullptr;
  Identifier *const Defined, *const VaArgs, *const VaOpt;

  std::deque<OpenFile> Files;
  Lexer *Lex = nullptr; ///< Of the innermost file.
  std::vector<Conditional> Conditionals;
  unsigned Inclusions = 0;

  llvm::SmallVector<Expansion, 16> Expansions;
  /// Flags for the next token: those of a macro's name pass to what replaces it, or follows it.
  uint8_t PendingFlags = 0;
  unsigned ArgumentDepth = 0; ///< Arguments being expanded.
  unsigned OperatorDepth = 0; ///< Operands of `_Pragma` and the `__has_` tests being read.
  bool IsReadingArguments = false;
  SourceLocation OutermostUse;
  size_t Spent = 0; ///< On OutermostUse, in tokens.
  std::deque<TokenBuffer> Buffers;
  llvm::SmallVector<TokenBuffer *> FreeBuffers;

  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 65536> Arena;
  TokenBuffer BodyBeingRead;
  unsigned Counter = 0;
  const std::time_t StartTime = std::time(nullptr);
  llvm::DenseMap<Identifier *, std::vector<Macro *>> PushedMacros;
  std::vector<std::pair<Identifier *, unsigned>> PushedPacks; ///< Label and alignment.
};

} // namespace sysu
