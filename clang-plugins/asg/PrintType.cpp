// Spelling types. A declarator is built from the name outwards, in the order in which the type's
// layers are met: a pointer goes on its left, an array or a function on its right.

#include "asg/Print.h"

#include "asg/Context.h"
#include "basic/SourceManager.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace sysu;
using namespace sysu::asg;
using llvm::raw_ostream;

StringRef sysu::asg::spellingOfQualifiers(unsigned Qualifiers, bool HasRestrictKeyword) {
  static constexpr llvm::StringLiteral Spellings[][2] = {
      {"", ""},
      {"const", "const"},
      {"__restrict", "restrict"},
      {"const __restrict", "const restrict"},
      {"volatile", "volatile"},
      {"const volatile", "const volatile"},
      {"volatile __restrict", "volatile restrict"},
      {"const volatile __restrict", "const volatile restrict"}};
  return Spellings[Qualifiers][HasRestrictKeyword];
}

StringRef sysu::asg::keywordOf(const TagDecl &Tag) {
  const auto *Record = dyn_cast<RecordDecl>(&Tag);
  return !Record ? "enum" : Record->IsUnion ? "union" : "struct";
}

static StringRef namelessness(const TagDecl &Tag) {
  const auto *Record = dyn_cast<RecordDecl>(&Tag);
  return Record && Record->IsAnonymousMember ? "anonymous" : "unnamed";
}

static StringRef printedName(const TagDecl &Tag) {
  return Tag.NamingTypedef && !Tag.Name ? Tag.NamingTypedef->name() : Tag.name();
}

namespace {

class TypePrinter {
public:
  TypePrinter(const Context &Ctx, StringRef Name)
      : Ctx(Ctx), Declarator(Name), HasName(!Name.empty()), HasCore(HasName) {}

  /// Takes layers off \p T into the declarator, and returns the type that a specifier names.
  QualType peel(QualType T);
  void printSpecifier(raw_ostream &OS, QualType T) const;
  void printDeclarator(raw_ostream &OS, bool AfterSpecifier) const {
    OS << (AfterSpecifier && HasCore ? " " : "") << Declarator << Attributes;
  }

private:
  void parenthesise() { Declarator = "(" + Declarator + ")"; }
  void addPointer(const PointerType &Pointer, unsigned Qualifiers);
  void addArray(const ArrayType &Array);
  void addFunction(const FunctionType &Function);
  void printScope(raw_ostream &OS, const TagDecl &Tag) const;
  void printTag(raw_ostream &OS, const TagType &T) const;
  StringRef spelling(unsigned Qualifiers) const {
    return spellingOfQualifiers(Qualifiers, Ctx.Language.atLeast(Standard::C99));
  }

  const Context &Ctx;
  std::string Declarator, Attributes;
  /// The declarator is the name and nothing else.
  bool HasName;
  /// It is more than brackets, so a space parts it from a word before it.
  bool HasCore;
};

} // namespace

QualType TypePrinter::peel(QualType T) {
  for (;; HasName = false) {
    const Type *Layer = T.type();
    unsigned Qualifiers = T.localQualifiers();
    if (const auto *Pointer = dyn_cast<PointerType>(Layer)) {
      addPointer(*Pointer, Qualifiers);
      T = Pointer->Pointee;
    } else if (const auto *Array = dyn_cast<ArrayType>(Layer)) {
      addArray(*Array);
      T = Array->Element.with(Qualifiers);
    } else if (const auto *Function = dyn_cast<FunctionType>(Layer)) {
      addFunction(*Function);
      T = Function->Result;
    } else if (isa<ParenType, DecayedType, AutoType, AttributedType>(Layer)) {
      T = cast<SugarType>(Layer)->Underlying.with(Qualifiers);
      if (isa<ParenType>(Layer) && HasCore && !isa<FunctionType>(T.type()))
        parenthesise();
      if (const auto *Attributed = dyn_cast<AttributedType>(Layer))
        Attributes.insert(0, (" __attribute__((" + Attributed->Name + "))").str());
    } else {
      return T;
    }
  }
}

void TypePrinter::addPointer(const PointerType &Pointer, unsigned Qualifiers) {
  Declarator.insert(0, ("*" + spelling(Qualifiers) + (Qualifiers && HasCore ? " " : "")).str());
  HasCore = true;
  if (isa<ArrayType>(Pointer.Pointee.type()))
    parenthesise();
}

void TypePrinter::addArray(const ArrayType &Array) {
  llvm::raw_string_ostream OS(Declarator);
  OS << '[';
  if (!isa<IncompleteArrayType>(Array)) {
    if (Array.Modifiers.Qualifiers)
      OS << spelling(Array.Modifiers.Qualifiers) << ' ';
    OS << (Array.Modifiers.IsStatic ? "static " : Array.Modifiers.IsStar ? "*" : "");
  }
  if (const auto *Constant = dyn_cast<ConstantArrayType>(&Array))
    OS << Constant->Size;
  if (const auto *Variable = dyn_cast<VariableArrayType>(&Array); Variable && Variable->Size)
    print(OS, Ctx, *Variable->Size);
  OS << ']';
}

void TypePrinter::addFunction(const FunctionType &Function) {
  if (HasCore && !HasName)
    parenthesise();
  HasCore = true;
  llvm::raw_string_ostream OS(Declarator);
  OS << '(';
  if (const auto *Prototype = dyn_cast<FunctionProtoType>(&Function)) {
    llvm::ListSeparator Comma;
    for (QualType Parameter : Prototype->Parameters)
      print(OS << Comma, Ctx, Parameter);
    if (Prototype->IsVariadic)
      OS << Comma << "...";
    else if (Prototype->Parameters.empty())
      OS << "void";
  }
  OS << (Function.IsNoReturn ? ") __attribute__((noreturn))" : ")");
}

/// "f(int)::outer::". A tag with a name belongs to no structure, wherever it is written.
void TypePrinter::printScope(raw_ostream &OS, const TagDecl &Tag) const {
  if (const RecordDecl *Outer = Tag.Name ? nullptr : Tag.Enclosing) {
    printScope(OS, *Outer);
    if (StringRef Name = printedName(*Outer); !Name.empty())
      OS << Name << "::";
    else
      OS << '(' << namelessness(*Outer) << ' ' << keywordOf(*Outer) << ")::";
  } else if (const FunctionDecl *Function = Tag.Function) {
    OS << Function->name() << '(';
    if (const auto *Prototype = Function->Ty->as<FunctionProtoType>();
        Prototype && Function->HasWrittenPrototype) {
      llvm::ListSeparator Comma;
      for (const ParmVarDecl *Parameter : Function->Parameters)
        print(OS << Comma, Ctx, Parameter->Ty);
      if (Prototype->IsVariadic)
        OS << Comma << "...";
    }
    OS << ")::";
  }
}

void TypePrinter::printTag(raw_ostream &OS, const TagType &T) const {
  const TagDecl &Tag = *T.Declaration;
  StringRef Name = printedName(Tag);
  bool IsCanonical = T.Canonical == &T;
  if (!IsCanonical || Tag.Name || Name.empty())
    OS << keywordOf(Tag) << ' ';
  if (IsCanonical)
    printScope(OS, Tag);
  if (!Name.empty()) {
    OS << Name;
    return;
  }
  PresumedLocation Place = Ctx.Sources.presumed(Tag.Loc);
  OS << '(' << namelessness(Tag) << " at " << Place.File << ':' << Place.Line << ':' << Place.Column
     << ')';
}

void TypePrinter::printSpecifier(raw_ostream &OS, QualType T) const {
  if (unsigned Qualifiers = T.localQualifiers())
    OS << spelling(Qualifiers) << ' ';
  const Type &Leaf = *T.type();
  switch (Leaf.Kind) {
  case TypeKind::BuiltinType:
    OS << (Leaf.isBool() && Ctx.SpellsBoolAsMacro ? "bool" : nameOf(cast<BuiltinType>(Leaf).Which));
    return;
  case TypeKind::TypedefType:
    OS << cast<TypedefType>(Leaf).Declaration->name();
    return;
  case TypeKind::PredefinedSugarType:
    OS << cast<PredefinedSugarType>(Leaf).Name;
    return;
  case TypeKind::ComplexType:
    return print(OS << "_Complex ", Ctx, cast<ComplexType>(Leaf).Element);
  case TypeKind::TypeOfExprType:
    return print(OS << "typeof ", Ctx, *cast<TypeOfExprType>(Leaf).Operand);
  case TypeKind::TypeOfType:
    OS << "typeof(" << toString(Ctx, cast<TypeOfType>(Leaf).Underlying) << ')';
    return;
  case TypeKind::AtomicType:
    OS << "_Atomic(" << toString(Ctx, cast<AtomicType>(Leaf).Value) << ')';
    return;
  default:
    return printTag(OS, cast<TagType>(Leaf));
  }
}

void sysu::asg::print(raw_ostream &OS, const Context &Ctx, QualType T, StringRef Name,
                      bool WithSpecifier) {
  if (!T) {
    OS << "NULL TYPE";
    return;
  }
  TypePrinter Printer(Ctx, Name);
  QualType Specifier = Printer.peel(T);
  if (WithSpecifier)
    Printer.printSpecifier(OS, Specifier);
  Printer.printDeclarator(OS, WithSpecifier);
}

std::string sysu::asg::toString(const Context &Ctx, QualType T) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  print(OS, Ctx, T);
  return Text;
}
