#include "irgen/AsmSyntax.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace sysu::irgen {
namespace {

/// The letters that an architecture adds to those of every one.
struct Letters {
  StringRef Registers, Memory, Immediates;
};

} // namespace

static Letters lettersOf(Arch Machine) {
  switch (Machine) {
  case Arch::X86_64:
    return {"ARQqflxyvk", "", "IJKLMNOeZGC"};
  case Arch::AArch64:
    return {"wxy", "Q", "IJKLMNSYZz"};
  case Arch::RISCV64:
    return {"fR", "A", "IJKS"};
  }
  llvm_unreachable("unknown architecture");
}

/// The one register that an x86 letter means, or nothing.
static StringRef namedX86Register(char Letter) {
  static constexpr std::pair<char, StringRef> Names[] = {
      {'a', "{ax}"}, {'b', "{bx}"}, {'c', "{cx}"}, {'d', "{dx}"},
      {'S', "{si}"}, {'D', "{di}"}, {'t', "{st}"}, {'u', "{st(1)}"}};
  const auto *Found = llvm::find_if(Names, [&](const auto &Name) { return Name.first == Letter; });
  return Found == std::end(Names) ? StringRef() : Found->second;
}

/// The count of GCC's operands before the labels: one that is read and written counts twice.
static unsigned countValues(const GCCAsmStmt &S) {
  return S.Outputs.size() + S.Inputs.size() +
         llvm::count_if(S.Outputs, [](const AsmOperand &O) { return O.Constraint.contains('+'); });
}

/// Takes `3` or `[name]` from the front of \p Text.
static std::optional<unsigned> consumeOperand(StringRef &Text, const GCCAsmStmt &S) {
  unsigned Number = 0;
  if (!Text.consume_front("[")) {
    bool IsValid = !Text.consumeInteger(10, Number) && Number < countValues(S) + S.Labels.size();
    return IsValid ? std::optional(Number) : std::nullopt;
  }
  StringRef Name;
  std::tie(Name, Text) = Text.split(']');
  for (const AsmOperand &Operand : llvm::concat<const AsmOperand>(S.Outputs, S.Inputs)) {
    if (!Name.empty() && Operand.Name == Name)
      return Number;
    ++Number;
  }
  for (auto [Index, Target] : llvm::enumerate(S.Labels))
    if (Target->Label->name() == Name)
      return countValues(S) + Index;
  return std::nullopt;
}

static bool addLetter(AsmConstraint &C, char Letter, Arch Machine) {
  Letters Own = lettersOf(Machine);
  if (Letter == 'g' || Letter == 'X')
    return llvm::all_of(StringRef("imr"), [&](char Each) { return addLetter(C, Each, Machine); });
  if (StringRef Named = namedX86Register(Letter); Machine == Arch::X86_64 && !Named.empty())
    C.Registers = C.Registers.empty() ? Named.str() : C.Registers;
  else if (Letter == 'r' || Letter == 'p' || Own.Registers.contains(Letter))
    C.Registers += Letter;
  else if (StringRef("moV").contains(Letter) || Own.Memory.contains(Letter))
    C.Memory += Letter == 'V' ? 'm' : Letter;
  else if (StringRef("insEF").contains(Letter) || Own.Immediates.contains(Letter))
    C.Immediates += Letter;
  else
    return StringRef("=+&%?!*<> ").contains(Letter);
  return true;
}

std::optional<AsmConstraint> AsmConstraint::parse(const AsmOperand &Operand, const GCCAsmStmt &S,
                                                  Arch Machine) {
  // Alternatives go in step across the operands, so the first of each is one valid choice.
  StringRef Text = Operand.Constraint.split(',').first;
  AsmConstraint C;
  C.IsAlsoRead = Text.contains('+');
  C.IsWritten = C.IsAlsoRead || Text.contains('=');
  C.IsEarlyClobber = Text.contains('&');
  while (!Text.empty()) {
    if (Text.starts_with("@cc") && Machine != Arch::RISCV64) {
      C.Registers = ("{" + std::exchange(Text, {}) + "}").str();
    } else if (llvm::isDigit(Text.front()) || Text.front() == '[') {
      C.TiedTo = consumeOperand(Text, S);
      if (!C.TiedTo || *C.TiedTo >= S.Outputs.size() || C.IsWritten)
        return std::nullopt;
    } else if (addLetter(C, Text.front(), Machine)) {
      Text = Text.drop_front();
    } else {
      return std::nullopt;
    }
  }
  bool HasPlace = !C.Registers.empty() || !C.Memory.empty();
  if (!HasPlace && (C.IsWritten || (!C.TiedTo && C.Immediates.empty())))
    return std::nullopt;
  return C;
}

/// Translates what follows a `%`.
static bool translateEscape(StringRef &Text, const GCCAsmStmt &S, std::string &Out) {
  if (Text.empty())
    return false;
  if (StringRef("%{|}=").contains(Text.front())) {
    Out += Text.front() == '=' ? "${:uid}" : Text.take_front();
    Text = Text.drop_front();
    return true;
  }
  StringRef Modifier = Text.take_front(llvm::isAlpha(Text.front()));
  Text = Text.drop_front(Modifier.size());
  std::optional<unsigned> Operand = consumeOperand(Text, S);
  if (Operand)
    Out += ("${" + llvm::Twine(*Operand) + (Modifier.empty() ? "" : ":") + Modifier + "}").str();
  return Operand.has_value();
}

std::optional<std::string> translateAsmText(const GCCAsmStmt &S, Arch Machine) {
  // On x86, {a|b} chooses between AT&T's and Intel's syntax.
  bool HasDialects = !S.IsBasic && Machine == Arch::X86_64;
  std::string Out;
  for (StringRef Text = S.Text; !Text.empty();) {
    char Next = Text.front();
    Text = Text.drop_front();
    if (Next == '%' && !S.IsBasic) {
      if (!translateEscape(Text, S, Out))
        return std::nullopt;
    } else if (Next == '$') {
      Out += "$$";
    } else if (HasDialects && StringRef("{|}").contains(Next)) {
      Out += Next == '{' ? "$(" : Next == '|' ? "$|" : "$)";
    } else {
      Out += Next;
    }
  }
  return Out;
}

static StringRef registerPattern(Arch Machine) {
  switch (Machine) {
  case Arch::X86_64:
    return "[re]?([abcd]x|[sd]i|[sb]p)|[abcd][lh]|([sd]i|[sb]p)l|r[0-9]+[bwd]?|st(\\([0-7]\\))?|"
           "[txyz]?mm[0-9]+|(k|cr|dr|bnd)[0-8]|flags|dirflag|fpsr|fpcr|argp|frame|redzone";
  case Arch::AArch64:
    return "([wxrsdqvzp]|pn)[0-9]+|w?sp|lr|fp|ffr|za|zt0|fpmr";
  case Arch::RISCV64:
    return "([xfv]|f?[ast])[0-9]+|zero|ra|[sgtf]p|vl|vtype|vxsat|vxrm|fflags|frm";
  }
  llvm_unreachable("unknown architecture");
}

bool isValidClobber(StringRef Name, Arch Machine) {
  return Name == "memory" || Name == "cc" ||
         llvm::Regex(("^[%#]?(" + registerPattern(Machine) + ")$").str()).match(Name);
}

std::string registerCode(StringRef Name, Arch Machine) {
  Name = Name.ltrim("%#");
  if (Machine == Arch::AArch64) {
    if (Name == "x30" || Name == "x29")
      return Name == "x30" ? "{lr}" : "{fp}";
    if (Name.size() > 1 && Name.front() == 'r' && llvm::isDigit(Name[1]))
      return registerCode(("x" + Name.drop_front()).str(), Machine);
  }
  return ("{" + Name + "}").str();
}

} // namespace sysu::irgen
