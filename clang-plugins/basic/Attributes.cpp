#include "basic/Attributes.h"

#include "llvm/ADT/StringSwitch.h"

using namespace sysu;
using llvm::StringRef;

const AttrInfo &sysu::infoOf(AttrKind Kind) {
  static constexpr AttrInfo Table[] = {
#define ATTRIBUTE(CLASS, SPELLING, ARGUMENTS, SUBJECTS)                                            \
  {#CLASS "Attr", SPELLING, ARGUMENTS, SUBJECTS},
#include "basic/Attributes.def"
  };
  return Table[std::to_underlying(Kind)];
}

StringRef sysu::plainAttributeName(StringRef Name) {
  if (Name == "__const")
    return "const";
  bool IsWrapped = Name.size() > 4 && Name.starts_with("__") && Name.ends_with("__");
  return IsWrapped ? Name.drop_front(2).drop_back(2) : Name;
}

std::optional<AttrKind> sysu::findAttribute(StringRef Name) {
  return llvm::StringSwitch<std::optional<AttrKind>>(plainAttributeName(Name))
#define ATTRIBUTE(CLASS, SPELLING, ARGUMENTS, SUBJECTS) .Case(SPELLING, AttrKind::CLASS)
#define OTHER_SPELLING(CLASS, SPELLING) .Case(SPELLING, AttrKind::CLASS)
#include "basic/Attributes.def"
      .Default(std::nullopt);
}

bool sysu::isUnsupportedAttribute(StringRef Name) {
  return llvm::StringSwitch<bool>(plainAttributeName(Name))
#define UNSUPPORTED(SPELLING) .Case(SPELLING, true)
#include "basic/Attributes.def"
      .Default(false);
}
