// Spelling expressions, as they appear inside types: the bounds of arrays and operands of typeof.

#include "asg/Print.h"

#include "asg/Context.h"
#include "asg/Walk.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace sysu;
using namespace sysu::asg;
using llvm::raw_ostream;

StringRef sysu::asg::keywordOf(StorageClass Storage) {
  static constexpr llvm::StringLiteral Keywords[] = {"", "extern", "static", "auto", "register"};
  return Keywords[static_cast<unsigned>(Storage)];
}

static StringRef prefixOf(Encoding Prefix) {
  static constexpr llvm::StringLiteral Prefixes[] = {"", "L", "u8", "u", "U"};
  return Prefixes[static_cast<unsigned>(Prefix)];
}

/// Prints \p Code if it stands for itself between \p Quote marks or has a one-letter escape.
static bool printSimpleCharacter(raw_ostream &OS, uint32_t Code, char Quote) {
  if (Code > 0x7f)
    return false;
  char Character = static_cast<char>(Code);
  if (size_t Index = StringRef("\a\b\f\n\r\t\v").find(Character); Index != StringRef::npos)
    OS << '\\' << "abfnrtv"[Index];
  else if (llvm::isPrint(Character))
    OS << (Character == Quote || Character == '\\' ? "\\" : "") << Character;
  else
    return false;
  return true;
}

static void printUniversalName(raw_ostream &OS, uint32_t Code, bool Upper) {
  OS << (Code > 0xffff ? "\\U" : "\\u")
     << llvm::format_hex_no_prefix(Code, Code > 0xffff ? 8 : 4, Upper);
}

void sysu::asg::print(raw_ostream &OS, const StringLiteral &Literal) {
  OS << prefixOf(Literal.Prefix) << '"';
  bool AfterHex = false;
  for (size_t Index = 0, End = Literal.length(); Index < End; ++Index) {
    uint32_t Code = Literal.unit(Index);
    if (Literal.Prefix == Encoding::UTF16 && Code >> 10 == 0xd800 >> 10 &&
        Literal.unit(Index + 1) >> 10 == 0xdc00 >> 10)
      Code = 0x10000 + ((Code & 0x3ff) << 10) + (Literal.unit(++Index) & 0x3ff);
    // A digit would lengthen the escape before it.
    if (std::exchange(AfterHex, false) && Code < 0x80 && llvm::isHexDigit(static_cast<char>(Code)))
      OS << "\"\"";
    if (printSimpleCharacter(OS, Code, '"'))
      continue;
    if (Code <= 0xff) {
      OS << '\\' << (Code >> 6) << (Code >> 3 & 7) << (Code & 7);
      continue;
    }
    AfterHex = Literal.Prefix == Encoding::Wide || Code >> 11 == 0xd800 >> 11 || Code > 0x10ffff;
    if (AfterHex)
      OS << "\\x" << llvm::utohexstr(Code);
    else
      printUniversalName(OS, Code, /*Upper=*/true);
  }
  OS << '"';
}

static StringRef suffixOf(QualType Literal) {
  switch (Literal->builtinKind()) {
  case BuiltinKind::UInt:
    return "U";
  case BuiltinKind::Long:
  case BuiltinKind::LongDouble:
    return "L";
  case BuiltinKind::ULong:
    return "UL";
  case BuiltinKind::LongLong:
    return "LL";
  case BuiltinKind::ULongLong:
    return "ULL";
  case BuiltinKind::Float16:
    return "F16";
  case BuiltinKind::Float:
    return "F";
  case BuiltinKind::Float128:
    return "Q";
  default:
    return "";
  }
}

namespace {

struct ExprPrinter {
  raw_ostream &OS;
  const Context &Ctx;
  unsigned Depth = 0;

  void put(const Stmt *S) { dispatch(*S, *this); }
  void put(QualType T) { print(OS, Ctx, T); }
  void put(StringRef Text) { OS << Text; }
  void put(ArrayRef<Expr *> List) {
    llvm::interleaveComma(List, OS, [&](const Expr *E) { put(E); });
  }
  void all(const auto &...Parts) { (put(Parts), ...); }
  void newLine() { (OS << '\n').indent(4 * Depth); }

  void operator()(const IntegerLiteral &E) { OS << E.Value << suffixOf(E.Ty); }
  void operator()(const FloatingLiteral &E) {
    llvm::SmallString<32> Digits;
    E.value().toString(Digits);
    OS << Digits << (llvm::all_of(Digits, llvm::isDigit) ? "." : "") << suffixOf(E.Ty);
  }
  void operator()(const ImaginaryLiteral &E) { all(E.Operand, "i"); }
  void operator()(const CharacterLiteral &E) {
    OS << prefixOf(E.Prefix) << '\'';
    uint32_t Code = E.Prefix == Encoding::Plain && E.Value >= ~0xffU ? E.Value & 0xff : E.Value;
    if (Code > 0xff)
      printUniversalName(OS, Code, /*Upper=*/false);
    else if (!printSimpleCharacter(OS, Code, '\''))
      OS << "\\x" << llvm::format_hex_no_prefix(Code, 2);
    OS << '\'';
  }
  void operator()(const StringLiteral &E) { print(OS, E); }
  void operator()(const PredefinedExpr &E) { put(E.Name); }
  void operator()(const DeclRefExpr &E) { put(E.Declaration->name()); }
  void operator()(const ParenExpr &E) { all("(", E.Operand, ")"); }
  void operator()(const UnaryOperator &E) {
    if (isPostfix(E.Op))
      return all(E.Operand, spellingOf(E.Op));
    bool IsSign = E.Op == UnaryOp::Plus || E.Op == UnaryOp::Minus;
    bool NeedsSpace = E.Op >= UnaryOp::Real || (IsSign && isa<UnaryOperator>(E.Operand));
    all(spellingOf(E.Op), NeedsSpace ? " " : "", E.Operand);
  }
  void operator()(const BinaryOperator &E) { all(E.Left, " ", spellingOf(E.Op), " ", E.Right); }
  void operator()(const CompoundAssignOperator &E) {
    all(E.Left, " ", spellingOf(E.Op), "= ", E.Right);
  }
  void operator()(const ConditionalOperator &E) { all(E.Condition, " ? ", E.Then, " : ", E.Else); }
  void operator()(const BinaryConditionalOperator &E) { all(E.Common, " ?: ", E.Else); }
  void operator()(const OpaqueValueExpr &E) { put(E.Source); }
  void operator()(const CStyleCastExpr &E) { all("(", E.Written, ")", E.Operand); }
  void operator()(const CallExpr &E) { all(E.Callee, "(", E.Arguments, ")"); }
  void operator()(const MemberExpr &E) {
    // The step into an anonymous member has the operator, and the step after it the name.
    const auto *Outer = dyn_cast<MemberExpr>(E.Base);
    all(E.Base, Outer && !Outer->Field->Name ? "" : E.IsArrow ? "->" : ".", E.Field->name());
  }
  void operator()(const ArraySubscriptExpr &E) { all(E.Left, "[", E.Right, "]"); }
  void operator()(const UnaryExprOrTypeTraitExpr &E) {
    put(E.Which == Trait::SizeOf ? "sizeof" : E.Which == Trait::AlignOf ? "_Alignof" : "__alignof");
    E.Operand ? all(" ", E.Operand) : all("(", E.OperandType, ")");
  }
  void operator()(const OffsetOfExpr &E) {
    all("__builtin_offsetof(", E.Base, ", ");
    llvm::ListSeparator Dot(".");
    for (const OffsetOfStep &Step : E.Path)
      if (Step.Index)
        all("[", Step.Index, "]");
      else if (Step.Field->Name)
        OS << Dot << Step.Field->name();
    put(")");
  }
  void operator()(const TypeTraitExpr &E) {
    all("__builtin_types_compatible_p(", E.Left, ", ", E.Right, ")");
  }
  void operator()(const CompoundLiteralExpr &E) { all("(", E.Ty, ")", E.Init); }
  void operator()(const InitListExpr &E) {
    ArrayRef<Expr *> Written = E.Inits;
    while (!Written.empty() && isa<ImplicitValueInitExpr>(Written.back()))
      Written = Written.drop_back();
    all("{", Written, "}");
  }
  void operator()(const ImplicitValueInitExpr &E) { put(E.Ty->isScalar() ? "0" : "{}"); }
  void operator()(const DesignatedInitUpdateExpr &E) { put(E.Base); }
  void operator()(const GenericSelectionExpr &E) {
    all("_Generic(", E.Controlling);
    for (const GenericAssociation &Case : E.Associations)
      Case.Ty ? all(", ", Case.Ty, ": ", Case.Value) : all(", default: ", Case.Value);
    put(")");
  }
  void operator()(const ChooseExpr &E) {
    all("__builtin_choose_expr(", E.Condition, ", ", E.Then, ", ", E.Else, ")");
  }
  void operator()(const StmtExpr &E) { all("(", E.Body, ")"); }
  void operator()(const AddrLabelExpr &E) { all("&&", E.Label->name()); }
  void operator()(const VAArgExpr &E) { all("__builtin_va_arg(", E.List, ", ", E.Ty, ")"); }
  void operator()(const AtomicExpr &E) { all(infoOf(E.Op).Name, "(", E.Arguments, ")"); }
  template <typename T>
    requires llvm::is_one_of<T, ImplicitCastExpr, ConstantExpr, MaterializeTemporaryExpr,
                             ExprWithCleanups>::value
  void operator()(const T &E) {
    put(E.Operand);
  }

  // Of a statement expression, only declarations and expressions bear on the type.

  void operator()(const CompoundStmt &S) {
    put("{");
    ++Depth;
    for (const Stmt *Child : S.Body) {
      newLine();
      all(Child, isa<CompoundStmt>(Child) ? "" : ";");
    }
    --Depth;
    newLine();
    put("}");
  }
  void operator()(const DeclStmt &S) {
    bool IsFirst = true;
    for (const Decl *D : S.Decls)
      if (const auto *Variable = dyn_cast<VarDecl>(D)) {
        if (!IsFirst)
          put(", ");
        else if (Variable->Storage != StorageClass::None)
          all(keywordOf(Variable->Storage), " ");
        print(OS, Ctx, Variable->Ty, Variable->name(), std::exchange(IsFirst, false));
        if (Variable->Init)
          all(" = ", Variable->Init);
      }
  }
  void operator()(const NullStmt &) {}
  void operator()(const Stmt &) { put("..."); }
};

} // namespace

void sysu::asg::print(raw_ostream &OS, const Context &Ctx, const Expr &E) {
  ExprPrinter{OS, Ctx}.put(&E);
}

std::string sysu::asg::toString(const Context &Ctx, const Expr &E) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  print(OS, Ctx, E);
  return Text;
}
