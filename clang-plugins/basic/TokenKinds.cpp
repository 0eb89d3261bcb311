// The names and spellings of token kinds.

#include "basic/TokenKinds.h"

using namespace llvm;

namespace sysu::tok {

StringRef name(Kind K) {
  static constexpr StringLiteral Names[] = {
#define TOKEN(Name) #Name,
#define KEYWORD(Spelling, Dialects) #Spelling,
#include "basic/Tokens.def"
  };
  return Names[K];
}

StringRef spelling(Kind K) {
  static constexpr StringLiteral Spellings[] = {
#define TOKEN(Name) "",
#define PUNCTUATOR(Name, Spelling) Spelling,
#define KEYWORD(Spelling, Dialects) #Spelling,
#include "basic/Tokens.def"
  };
  return Spellings[K];
}

} // namespace sysu::tok
