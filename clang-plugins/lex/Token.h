// One token.

#pragma once

#include "basic/Identifier.h"
#include "basic/SourceLocation.h"
#include "basic/TokenKinds.h"

namespace sysu {

struct Token {
  enum Flag : uint8_t {
    StartOfLine = 1,
    LeadingSpace = 2,
    ExpandDisabled = 4, ///< Names a macro that was being expanded when this was read.
    Unclean = 8,        ///< Written with a line splice or a trigraph.
  };

  bool is(tok::Kind K) const { return Kind == K; }
  bool isNot(tok::Kind K) const { return Kind != K; }
  template <typename... Kinds> bool isOneOf(Kinds... K) const { return (is(K) || ...); }

  bool has(Flag F) const { return Flags & F; }
  void set(Flag F, bool On = true) { Flags = On ? Flags | F : Flags & ~F; }

  /// The name of an identifier or a keyword; null for other tokens.
  Identifier *identifier() const { return tok::isWord(Kind) ? Name : nullptr; }
  /// The text without line splices. It lives as long as the token's source does.
  llvm::StringRef spelling() const {
    return tok::isWord(Kind) ? Name->name() : llvm::StringRef(Text, Length);
  }

  void setIdentifier(Identifier *Word) {
    Kind = Word->kind();
    Name = Word;
    Length = Word->name().size();
  }
  void setSpelling(tok::Kind K, llvm::StringRef Spelling) {
    Kind = K;
    Text = Spelling.data();
    Length = Spelling.size();
  }

  union {
    Identifier *Name;
    const char *Text = "";
  };
  SourceLocation Loc;
  uint32_t Length = 0; ///< Of spelling().
  tok::Kind Kind = tok::unknown;
  uint8_t Flags = 0;
  uint16_t ParameterNumber = 0; ///< In a macro's body: which parameter this is, from 1.
};

static_assert(sizeof(Token) == 24);

} // namespace sysu
