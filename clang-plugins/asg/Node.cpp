// The names of kinds and operators.

#include "asg/Expr.h"

using namespace sysu::asg;

template <typename Enum, size_t N>
static StringRef lookUp(const llvm::StringLiteral (&Names)[N], Enum Value) {
  return Names[static_cast<unsigned>(Value)];
}

StringRef sysu::asg::nameOf(TypeKind Kind) {
  static constexpr llvm::StringLiteral Names[] = {
#define TYPE(NAME) #NAME,
#include "asg/Nodes.def"
  };
  return lookUp(Names, Kind);
}

StringRef sysu::asg::nameOf(DeclKind Kind) {
  static constexpr llvm::StringLiteral Names[] = {
#define DECL(NAME) #NAME,
#include "asg/Nodes.def"
  };
  return lookUp(Names, Kind);
}

StringRef sysu::asg::nameOf(StmtKind Kind) {
  static constexpr llvm::StringLiteral Names[] = {
#define STMT(NAME) #NAME,
#include "asg/Nodes.def"
  };
  return lookUp(Names, Kind);
}

StringRef sysu::asg::spellingOf(UnaryOp Op) {
  static constexpr llvm::StringLiteral Spellings[] = {
#define UNARY(NAME, SPELLING) SPELLING,
#include "asg/Operators.def"
  };
  return lookUp(Spellings, Op);
}

StringRef sysu::asg::spellingOf(BinaryOp Op) {
  static constexpr llvm::StringLiteral Spellings[] = {
#define BINARY(NAME, SPELLING) SPELLING,
#include "asg/Operators.def"
  };
  return lookUp(Spellings, Op);
}

StringRef sysu::asg::nameOf(CastKind Kind) {
  static constexpr llvm::StringLiteral Names[] = {
#define CAST(NAME) #NAME,
#include "asg/Operators.def"
  };
  return lookUp(Names, Kind);
}

StringRef sysu::asg::nameOf(BuiltinKind Kind) {
  static constexpr llvm::StringLiteral Names[] = {"void",
                                                  "_Bool",
                                                  "char",
                                                  "signed char",
                                                  "unsigned char",
                                                  "short",
                                                  "unsigned short",
                                                  "int",
                                                  "unsigned int",
                                                  "long",
                                                  "unsigned long",
                                                  "long long",
                                                  "unsigned long long",
                                                  "__int128",
                                                  "unsigned __int128",
                                                  "_Float16",
                                                  "float",
                                                  "double",
                                                  "long double",
                                                  "__float128",
                                                  "<builtin fn type>"};
  return lookUp(Names, Kind);
}
