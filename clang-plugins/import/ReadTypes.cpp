// Reading types: from their text, and from the nodes that the dump has under a typedef.

#include "import/TreeReader.h"

#include "asg/Print.h"

#include "llvm/ADT/StringExtras.h"

using namespace sysu;
using namespace sysu::import;

/// Null if neither of its texts can be parsed.
QualType TreeReader::parseType(const JsonNode &N, StringRef Key) {
  const JsonNode &Type = object(N, Key);
  if (QualType T = Text.type(text(Type, "qualType"), N.Range.Begin))
    return T;
  QualType Plain = Text.type(Type.text("desugaredQualType"), N.Range.Begin);
  // Behind sugar, a bound was evaluated somewhere else.
  return Plain && !Plain->IsVariablyModified ? Plain : QualType();
}

QualType TreeReader::writtenType(const JsonNode &N, StringRef Key) {
  if (QualType T = Failed ? Graph.intType() : parseType(N, Key))
    return T;
  notCarried(N, "enough to make sense of the type '" + object(N, Key).text("qualType") + "'");
  return Graph.intType();
}

QualType TreeReader::derivedType(const JsonNode &N, std::initializer_list<QualType> Candidates,
                                 StringRef Key) {
  const JsonNode &Type = object(N, Key);
  StringRef Written = Type.text("qualType");
  for (QualType Candidate : Candidates) {
    if (!Candidate)
      continue;
    auto [Entry, IsNew] = Spellings.try_emplace(Candidate.bits());
    if (IsNew)
      Entry->second = toString(Graph, Candidate);
    if (Entry->second == Written)
      return Candidate;
  }

  QualType T = writtenType(N, Key);
  // An implicit cast is to the type of its place, and its own bounds are never needed.
  if (T->IsVariablyModified && N.kind() != "ImplicitCastExpr")
    notCarried(N, "the bounds in '" + Written + "'");
  // The name of a typedef may have been hidden since.
  if (StringRef Desugared = Type.text("desugaredQualType"); !Desugared.empty())
    if (QualType Plain = Text.type(Desugared, N.Range.Begin);
        Plain && !Plain->IsVariablyModified && !isSameType(T, Plain))
      return Plain;
  return T;
}

static unsigned qualifiersIn(StringRef Words) {
  return Words.contains("const") * Const | Words.contains("volatile") * Volatile |
         Words.contains("restrict") * Restrict;
}

QualType TreeReader::typeNode(const JsonNode &N) {
  if (Failed)
    return Graph.intType();
  StringRef Kind = N.kind();
  auto Inner = [&] { return typeNode(child(N, 0)); };
  if (Kind == "QualType")
    return Inner().with(qualifiersIn(N.text("qualifiers")));
  if (Kind == "PointerType")
    return Graph.pointerTo(Inner());
  if (Kind == "ParenType")
    return Graph.parenthesised(Inner());
  if (Kind == "AtomicType")
    return Graph.atomicOf(Inner());
  if (Kind == "DecayedType")
    return Graph.decayed(Inner());
  if (Kind == "TypeOfType")
    return Graph.typeOf(Inner());
  if (Kind == "TypeOfExprType")
    return Graph.typeOf(operand(N, 0));
  if (Kind == "AutoType")
    return Graph.deduced(Inner());
  if (Kind == "TypedefType" || Kind == "RecordType" || Kind == "EnumType")
    return namedTypeNode(N);
  if (Kind.ends_with("ArrayType"))
    return arrayTypeNode(N);
  if (Kind.starts_with("Function"))
    return functionTypeNode(N);
  if (Kind == "BuiltinType" || Kind == "ComplexType" || Kind == "PredefinedSugarType" ||
      Kind == "AttributedType")
    return writtenType(N);
  if (Kind == "ElaboratedType" || Kind == "MacroQualifiedType")
    return Inner();
  unsupported(N);
  return Graph.intType();
}

QualType TreeReader::namedTypeNode(const JsonNode &N) {
  Decl *D = findDecl(object(N, "decl").text("id"));
  if (auto *Typedef = llvm::dyn_cast_if_present<TypedefDecl>(D))
    return Graph.typedefType(*Typedef);
  if (auto *Tag = llvm::dyn_cast_if_present<TagDecl>(D))
    return Graph.writtenTagType(*Tag, N.is("isTagOwned"));
  // The declarations that every file starts with are known by name.
  QualType VaListTag = Graph.baseElementOf(Graph.vaListType());
  return derivedType(N, {VaListTag->isRecord() ? VaListTag.canonical() : QualType()});
}

QualType TreeReader::arrayTypeNode(const JsonNode &N) {
  QualType Element = typeNode(child(N, 0));
  requireComplete(N, Element);
  BracketModifiers Modifiers{static_cast<uint8_t>(qualifiersIn(N.text("indexTypeQualifiers"))),
                             N.text("sizeModifier") == "static", N.text("sizeModifier") == "*"};
  if (N.kind() == "IncompleteArrayType")
    return Graph.incompleteArray(Element, Modifiers);
  if (N.kind() == "VariableArrayType") {
    Expr *Size = Modifiers.IsStar ? nullptr : operand(N, 1);
    if (Size && (!Size->Ty->isInteger() || Size->isObject()))
      damaged(N, "the bound is not an integer value");
    return Graph.variableArray(Element, Size, Modifiers);
  }
  uint64_t Size = 0;
  if (!llvm::to_integer(N.text("size"), Size))
    damaged(N, "'size' is not a number");
  return Graph.constantArray(Element, Size, Modifiers);
}

QualType TreeReader::functionTypeNode(const JsonNode &N) {
  if (N.text("cc") != "cdecl")
    refuse(N, diag::err_json_unsupported, "the calling convention '" + N.text("cc") + "'");
  QualType Result = typeNode(child(N, 0));
  if (Failed || N.kind() == "FunctionNoProtoType")
    return Graph.functionWithoutPrototype(Result, N.is("noreturn"));
  SmallVector<QualType, 8> Parameters;
  for (const JsonNode *Parameter : N.Children.drop_front())
    Parameters.push_back(typeNode(*Parameter));
  return Graph.function(Result, Parameters, N.is("variadic"), N.is("noreturn"));
}
