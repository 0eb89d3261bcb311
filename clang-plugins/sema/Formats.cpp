// Checks the formats of printf and scanf (C17 7.21.6), with POSIX's and glibc's additions.
// Like Clang, it lets the signedness of an integer differ, but not its rank.

#include "basic/SourceManager.h"
#include "lex/Literals.h"
#include "sema/Analyses.h"
#include "sema/Sema.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace sysu;

namespace {

enum class Family : uint8_t { Print, Scan };

/// The type that a conversion takes: \p Pointers stars after \p Base.
struct Wanted {
  BuiltinKind Base;
  unsigned Pointers = 0;

  std::string name() const {
    return nameOf(Base).str() + (Pointers ? " " : "") + std::string(Pointers, '*');
  }
};

class FormatChecker {
public:
  FormatChecker(Sema &S, Family Kind, const asg::StringLiteral &Format, ArrayRef<Expr *> Arguments)
      : S(S), Kind(Kind), Format(Format), Rest(Format.Bytes.split('\0').first),
        Arguments(Arguments) {}

  void run();

private:
  bool checkConversion();
  bool checkWidth();
  bool skipScanSet();
  std::optional<Wanted> wantedBy(StringRef Length, char Letter) const;
  const Expr *takeArgument();
  void checkArgument(const Expr &Argument, Wanted Type);
  bool invalid(bool IsIncomplete);
  SourceLocation conversionLoc() const {
    return locateStringByte(Format.Range.Begin, Start - Format.Bytes.data(), S.Ctx.Sources);
  }

  Sema &S;
  Family Kind;
  const asg::StringLiteral &Format;
  StringRef Rest;
  ArrayRef<Expr *> Arguments;
  const char *Start = nullptr; ///< The `%` of the conversion being read.
};

} // namespace

/// The signed type of the same rank; any other type itself.
static BuiltinKind withoutSign(BuiltinKind Kind) {
  using enum BuiltinKind;
  switch (Kind) {
  case SChar:
  case UChar:
    return Char;
  case UShort:
    return Short;
  case UInt:
    return Int;
  case ULong:
    return Long;
  case ULongLong:
    return LongLong;
  default:
    return Kind;
  }
}

static bool matches(QualType T, Wanted Type) {
  for (unsigned Left = Type.Pointers; Left; --Left) {
    if (!T->isPointer())
      return false;
    T = T->pointee();
    if (T->isVoid())
      return true;
  }
  return Type.Base == BuiltinKind::Void ||
         withoutSign(T->arithmeticKind()) == withoutSign(Type.Base);
}

/// The usual conversion for an argument of type \p T; empty if there is none.
static StringRef conversionFor(QualType T, Family Kind) {
  if (T->isPointer() && T->pointee()->isCharacter())
    return Kind == Family::Print ? "%s" : "";
  if (Kind == Family::Scan && !(T = T->pointee()))
    return "";
  using enum BuiltinKind;
  static constexpr std::pair<BuiltinKind, llvm::StringLiteral> Usual[] = {
      {Short, "%hd"}, {UShort, "%hu"}, {Int, "%d"},        {UInt, "%u"},
      {Long, "%ld"},  {ULong, "%lu"},  {LongLong, "%lld"}, {ULongLong, "%llu"},
      {Float, "%f"},  {Double, "%lf"}, {LongDouble, "%Lf"}};
  for (auto [Type, Conversion] : Usual)
    if (T->arithmeticKind() == Type)
      return Type == Double && Kind == Family::Print ? "%f" : Conversion;
  return "";
}

void FormatChecker::run() {
  for (size_t Percent; (Percent = Rest.find('%')) != StringRef::npos;) {
    Start = Rest.data() + Percent;
    Rest = Rest.drop_front(Percent + 1);
    if (!checkConversion())
      return;
  }
  if (!Arguments.empty())
    S.report(Arguments.front()->Range.Begin, diag::warn_format_too_many) << Arguments.front();
}

// printf: % flags [width] [. precision] [length] letter
// scanf:  % [*] [width] [m] [length] (letter | [ set ])
/// False if the arguments can be followed no further.
bool FormatChecker::checkConversion() {
  if (Rest.drop_while(llvm::isDigit).starts_with("$")) // Arguments by number.
    return false;

  bool IsDiscarded = false, Allocates = false;
  if (Kind == Family::Print) {
    Rest = Rest.ltrim("-+ #0'I");
    if (!checkWidth() || (Rest.consume_front(".") && !checkWidth()))
      return false;
  } else {
    IsDiscarded = Rest.consume_front("*");
    Rest = Rest.ltrim("'").drop_while(llvm::isDigit);
    Allocates = Rest.consume_front("m");
  }

  StringRef Length = Rest.take_front(Rest.find_first_not_of("hljztLqZ"));
  Rest = Rest.drop_front(Length.size());
  if (Rest.empty())
    return invalid(/*IsIncomplete=*/true);
  char Letter = Rest.front();
  Rest = Rest.drop_front();
  if (Letter == '%' || (Letter == 'm' && Kind == Family::Print))
    return true;
  if (Letter == '[' && Kind == Family::Scan && !skipScanSet())
    return invalid(/*IsIncomplete=*/true);

  std::optional<Wanted> Type = wantedBy(Length, Letter);
  if (!Type)
    return invalid(/*IsIncomplete=*/false);
  if (IsDiscarded)
    return true;
  Type->Pointers += Allocates;
  const Expr *Argument = takeArgument();
  if (Argument)
    checkArgument(*Argument, *Type);
  return Argument;
}

// width: digits | *
bool FormatChecker::checkWidth() {
  if (!Rest.consume_front("*")) {
    Rest = Rest.drop_while(llvm::isDigit);
    return true;
  }
  const Expr *Argument = takeArgument();
  if (Argument && !matches(Argument->Ty, {BuiltinKind::Int}))
    S.report(Argument->Range.Begin, diag::warn_format_star_type) << Argument->Ty << Argument;
  return Argument;
}

/// A `]` that comes first is a member of the set.
bool FormatChecker::skipScanSet() {
  Rest.consume_front("^");
  size_t Close = Rest.find(']', 1);
  Rest = Rest.substr(Close).substr(1);
  return Close != StringRef::npos;
}

std::optional<Wanted> FormatChecker::wantedBy(StringRef Length, char Letter) const {
  using enum BuiltinKind;
  bool Stores = Kind == Family::Scan || Letter == 'n';
  Wanted Type{None, Stores};
  if (StringRef("diouxXbBn").contains(Letter)) {
    bool IsSigned = StringRef("din").contains(Letter);
    Type.Base = llvm::StringSwitch<BuiltinKind>(Length)
                    .Case("hh", Stores ? (IsSigned ? SChar : UChar) : Int)
                    .Case("h", Stores ? (IsSigned ? Short : UShort) : Int)
                    .Case("", IsSigned ? Int : UInt)
                    .Cases({"l", "j", "z", "Z", "t"}, IsSigned ? Long : ULong)
                    .Cases({"ll", "q", "L"}, IsSigned ? LongLong : ULongLong)
                    .Default(None);
  } else if (StringRef("aefg").contains(llvm::toLower(Letter))) {
    Type.Base = llvm::StringSwitch<BuiltinKind>(Length)
                    .Case("", Stores ? Float : Double)
                    .Case("l", Double)
                    .Case("L", LongDouble)
                    .Default(None);
  } else if (Letter == 'p' && Length.empty()) {
    Type = {Void, Type.Pointers + 1};
  } else if (StringRef(Stores ? "csCS[" : "csCS").contains(Letter) &&
             (Length.empty() || Length == "l")) {
    bool IsWide = Length == "l" || llvm::isUpper(Letter);
    bool IsValue = !Stores && llvm::toLower(Letter) == 'c';
    Type = IsValue ? Wanted{Int} : Wanted{IsWide ? S.Ctx.wideCharType()->builtinKind() : Char, 1};
  }
  return Type.Base == None ? std::nullopt : std::optional(Type);
}

const Expr *FormatChecker::takeArgument() {
  if (!Arguments.empty())
    return Arguments.consume_front();
  S.report(conversionLoc(), diag::warn_format_too_few);
  return nullptr;
}

void FormatChecker::checkArgument(const Expr &Argument, Wanted Type) {
  if (matches(Argument.Ty, Type))
    return;
  const Expr &Written = *Argument.ignoreParensAndImplicit();
  QualType Shown = Written.Ty->isArray() || Written.Ty->isFunction() ? Argument.Ty : Written.Ty;
  SourceLocation Loc = Argument.Range.Begin;
  if (Kind == Family::Scan && Written.isLValue() && !Argument.Ty->isPointer()) {
    S.report(Loc, diag::warn_format_needs_address)
        << Type.name() << Shown << &Argument << FixIt::insert(Loc, "&");
    return;
  }
  StringRef Better = conversionFor(Argument.Ty, Kind);
  S.report(Loc, diag::warn_format_type)
      << Type.name() << Shown << !Better.empty() << Better << &Argument;
}

bool FormatChecker::invalid(bool IsIncomplete) {
  S.report(conversionLoc(), diag::warn_format_invalid)
      << IsIncomplete << StringRef(Start, Rest.data() - Start);
  return false;
}

/// The library's functions need no attribute: their format is their last named parameter.
static std::optional<Family> libraryFamily(const FunctionDecl &Callee, bool IsSysY) {
  if (Callee.hasInternalLinkage() || Callee.definition())
    return std::nullopt;
  StringRef Name = Callee.name();
  Name.consume_front("__builtin_");
  if (Name.consume_back("_chk"))
    Name.consume_front("__");
  if (llvm::is_contained({"printf", "fprintf", "sprintf", "snprintf", "dprintf"}, Name) ||
      (IsSysY && Name == "putf"))
    return Family::Print;
  if (llvm::is_contained({"scanf", "fscanf", "sscanf"}, Name))
    return Family::Scan;
  return std::nullopt;
}

void sysu::checkFormatString(Sema &S, const CallExpr &Call, const FunctionProtoType &Type) {
  const FunctionDecl *Callee = Call.directCallee();
  size_t Named = Type.Parameters.size();
  if (!Callee || !Named || !S.Diags.isEnabled(diag::warn_format_type, Call.Loc))
    return;

  std::optional<Family> Kind = libraryFamily(*Callee, S.Ctx.Language.SysY);
  size_t Position = Named - 1;
  if (const Attr *A = Callee->attr(AttrKind::Format);
      A && A->Numbers[1] == static_cast<int64_t>(Named + 1)) {
    Position = A->Numbers[0] - 1;
    if (A->Text == "printf" || A->Text == "gnu_printf")
      Kind = Family::Print;
    else if (A->Text == "scanf" || A->Text == "gnu_scanf")
      Kind = Family::Scan;
  }
  if (!Kind || Position >= Named || Call.Arguments.size() < Named)
    return;
  const auto *Format =
      dyn_cast<asg::StringLiteral>(Call.Arguments[Position]->ignoreParensAndCasts());
  if (Format && Format->UnitSize == 1)
    FormatChecker(S, *Kind, *Format, Call.Arguments.drop_front(Named)).run();
}
