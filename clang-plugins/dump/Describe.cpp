// The walk over the tree, and the description of types.

#include "dump/Describer.h"

#include "asg/Print.h"
#include "basic/SourceManager.h"

#include "llvm/ADT/StringExtras.h"

using namespace sysu;
using namespace sysu::asg;
using namespace sysu::dump;

void sysu::dump::describeTree(TreeWriter &Writer, ArrayRef<Decl *> Declarations) {
  Describer(Writer).run(Declarations);
}

void sysu::dump::describeTree(TreeWriter &Writer) {
  describeTree(Writer, Writer.Graph.Declarations);
}

bool sysu::dump::isMadeUp(StringRef File) {
  return File == ScratchName || File == BuiltInName || File == CommandLineName;
}

TypeSpellings sysu::dump::spellingsOf(const Context &Graph, QualType T) {
  TypeSpellings Spellings{toString(Graph, T), {}};
  if (T && T.desugared() != T)
    if (std::string Desugared = toString(Graph, T.desugared()); Desugared != Spellings.Written)
      Spellings.Desugared = std::move(Desugared);
  return Spellings;
}

void Describer::run(ArrayRef<Decl *> Declarations) {
  Head.Kind = "TranslationUnitDecl";
  Head.Identity = &Out.Graph;
  Head.Range = SourceRange();
  Head.Loc = SourceLocation();
  Out.beginNode(Head);
  children(Declarations);
  finishNode(0);

  while (!Stack.empty()) {
    Pending Next = Stack.back();
    Stack.pop_back();
    size_t FirstChild = Stack.size();
    Head = {Next.Depth, Next.IsLastChild};
    SharesChildren = Next.MayBeShared;
    std::visit([&](auto What) { describe(What); }, Next.What);
    finishNode(FirstChild);
  }
}

void Describer::finishNode(size_t FirstChild) {
  if (Stack.size() == FirstChild)
    return;
  Stack.back().IsLastChild = true;
  std::reverse(Stack.begin() + FirstChild, Stack.end());
}

void Describer::describe(Absent) {
  Head.IsAbsent = true;
  Out.beginNode(Head);
}

void Describer::describe(DeclNote Note) {
  Out.beginNode(Head);
  Out.reference("", *Note.Declaration, "");
}

void Describer::declaredBy(const Decl &D) {
  if (Out.ShowsNotes)
    child(DeclNote{&D});
  else
    Out.reference("decl", D);
}

void Describer::describe(QualType T) {
  SharesChildren = true;
  unsigned Qualifiers = T.localQualifiers();
  Head.Kind = Qualifiers ? "QualType" : nameOf(T->Kind);
  Out.beginNode(Head);
  Out.type("type", T, /*Desugar=*/Qualifiers && !Out.ShowsNotes);
  if (Qualifiers) {
    word("qualifiers", spellingOfQualifiers(Qualifiers, /*HasRestrictKeyword=*/false));
    return child(QualType(T.type()));
  }

  const Type &Layer = *T.type();
  Out.text(isa<SugarType>(Layer) ? " sugar" : "");
  flag(Layer.IsVariablyModified, "isVariablyModified", " variably_modified");
  if (const auto *Sugar = dyn_cast<SugarType>(&Layer)) {
    describeSugar(*Sugar);
  } else if (const auto *Array = dyn_cast<ArrayType>(&Layer)) {
    describeArray(*Array);
  } else if (const auto *Function = dyn_cast<FunctionType>(&Layer)) {
    describeFunction(*Function);
  } else if (const auto *Tag = dyn_cast<TagType>(&Layer)) {
    declaredBy(*Tag->Declaration);
    flag(Tag->OwnsTag, "isTagOwned", " owns_tag");
    Out.text(" " + (Tag->Canonical == T ? "canonical" : keywordOf(*Tag->Declaration)));
  } else if (const auto *Pointer = dyn_cast<PointerType>(&Layer)) {
    child(Pointer->Pointee);
  } else if (const auto *Complex = dyn_cast<ComplexType>(&Layer)) {
    child(Complex->Element);
  } else if (const auto *Atomic = dyn_cast<AtomicType>(&Layer)) {
    child(Atomic->Value);
  }
}

void Describer::describeArray(const ArrayType &Array) {
  if (const auto *Constant = dyn_cast<ConstantArrayType>(&Array)) {
    Out.literal("size", llvm::utostr(Constant->Size));
    Out.text(" " + llvm::Twine(Constant->Size));
  }
  if (Array.Modifiers.IsStatic || Array.Modifiers.IsStar)
    word("sizeModifier", Array.Modifiers.IsStar ? "*" : "static");
  if (unsigned Qualifiers = Array.Modifiers.Qualifiers)
    word("indexTypeQualifiers", spellingOfQualifiers(Qualifiers, /*HasRestrictKeyword=*/false));
  else
    Out.text(" ");
  child(Array.Element);
  if (const auto *Variable = dyn_cast<VariableArrayType>(&Array))
    childOrAbsent(Variable->Size);
}

void Describer::describeFunction(const FunctionType &Function) {
  const auto *Prototype = dyn_cast<FunctionProtoType>(&Function);
  flag(Prototype && Prototype->IsVariadic, "variadic", " variadic");
  flag(Function.IsNoReturn, "noreturn", " noreturn");
  word("cc", "cdecl");
  child(Function.Result);
  if (Prototype)
    children(Prototype->Parameters);
}

void Describer::describeSugar(const SugarType &Sugar) {
  if (const auto *Typedef = dyn_cast<TypedefType>(&Sugar)) {
    declaredBy(*Typedef->Declaration);
  } else if (const auto *Decayed = dyn_cast<DecayedType>(&Sugar)) {
    child(Decayed->Original);
  } else if (const auto *TypeOf = dyn_cast<TypeOfExprType>(&Sugar)) {
    child(TypeOf->Operand);
  } else if (isa<AutoType>(Sugar)) {
    Out.literal("undeduced", "false");
    Out.string("typeKeyword", "__auto_type");
  }
  child(Sugar.Underlying);
}
