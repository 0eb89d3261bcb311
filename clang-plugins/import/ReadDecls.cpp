// Reading declarations.

#include "import/TreeReader.h"

#include "asg/Evaluate.h"
#include "asg/Print.h"
#include "basic/Limits.h"
#include "import/Verify.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace sysu;
using namespace sysu::import;
using llvm::SaveAndRestore;

template <typename T, typename... Fields>
T *TreeReader::makeDecl(const JsonNode &N, Fields... Values) {
  StringRef Name = N.text("name");
  T *D = Graph.decl<T>(N.Range, N.Loc, Name.empty() ? nullptr : Graph.Identifiers.get(Name),
                       Values...);
  D->IsImplicit = N.is("isImplicit");
  D->IsReferenced = N.is("isReferenced") || N.is("isUsed");
  D->IsUsed = N.is("isUsed");
  D->IsAtFileScope = !Function;
  return D;
}

/// Makes \p D known by its id, and by its name to the parser of types.
void TreeReader::enter(const JsonNode &N, Decl &D) {
  if (N.is("isInvalid"))
    damaged(N, "Clang found errors in this declaration");
  if (Decl *Earlier = findDecl(N.text("previousDecl"))) {
    if (Earlier->Kind != D.Kind || Earlier->Name != D.Name)
      return damaged(N, "'previousDecl' declares something else");
    D.redeclare(*Earlier);
    D.First->IsUsed |= D.IsUsed;
  }
  const auto *Variable = dyn_cast<VarDecl>(&D);
  (Variable && Variable->isAutomatic() ? Locals : Declarations)[text(N, "id")] = &D;
  if (!isa<FieldDecl>(D))
    Text.declare(D);
}

Decl *TreeReader::findDecl(StringRef Id) const {
  Decl *Local = Locals.lookup(Id);
  return Local || Id.empty() ? Local : Declarations.lookup(Id);
}

/// A function that is used without a declaration is first met here.
ValueDecl *TreeReader::referencedValue(const JsonNode &Use) {
  const JsonNode &Reference = object(Use, "referencedDecl");
  StringRef Id = text(Reference, "id"), Name = text(Reference, "name");
  if (auto *Known = llvm::dyn_cast_if_present<ValueDecl>(findDecl(Id)))
    return Known;
  if (Reference.kind() == "EnumConstantDecl")
    notCarried(Use, "the enumeration that declares '" + Name + "'");
  else if (Reference.kind() != "FunctionDecl")
    damaged(Reference, "'" + Name + "' is not declared");

  auto *Implicit = makeDecl<FunctionDecl>(Reference, writtenType(Reference), StorageClass::Extern);
  if (!Implicit->Ty->isFunction())
    damaged(Reference, "a function has a type that is not a function's");
  Implicit->IsImplicit = Implicit->IsAtFileScope = Implicit->IsUsed = true;
  Implicit->HasWrittenPrototype = Implicit->Ty->is<FunctionProtoType>();
  Implicit->Builtin = findBuiltin(Name);
  Declarations[Id] = Implicit;
  return Implicit;
}

LabelDecl *TreeReader::label(const JsonNode &N, StringRef Key) {
  Decl *&Known = Locals[text(N, Key)];
  if (!Function || (Known && !isa<LabelDecl>(Known)))
    damaged(N, "'" + Key + "' is not a label of this function");
  if (!Known || Failed)
    Known = Graph.decl<LabelDecl>(N.Range, N.Range.Begin, nullptr);
  return cast<LabelDecl>(Known);
}

Decl *TreeReader::decl(const JsonNode &N) {
  StringRef Kind = N.kind();
  if (Failed || (N.is("isImplicit") && Kind != "FieldDecl" && Kind != "ParmVarDecl"))
    return nullptr;
  if (Kind == "TypedefDecl")
    return typedefDecl(N);
  if (Kind == "RecordDecl")
    return recordDecl(N);
  if (Kind == "EnumDecl")
    return enumDecl(N);
  if (Kind == "FieldDecl" && Record)
    return fieldDecl(N);
  if (Kind == "FunctionDecl")
    return functionDecl(N);
  if (Kind == "VarDecl")
    return variableDecl(N, *makeDecl<VarDecl>(N, writtenType(N)));
  if (Kind == "EmptyDecl")
    return makeDecl<EmptyDecl>(N);
  if (Kind == "FileScopeAsmDecl")
    return makeDecl<FileScopeAsmDecl>(N, stringLiteral(child(N, 0), writtenType(child(N, 0))));
  if (Kind == "StaticAssertDecl") {
    const JsonNode &Message = child(N, 1);
    return makeDecl<StaticAssertDecl>(N, operand(N, 0),
                                      Message.isAbsent() ? nullptr : stringLiteral(Message, {}));
  }
  if (Kind == "LabelDecl") {
    LabelDecl *Label = label(N, "id");
    *Label = *makeDecl<LabelDecl>(N);
    return Label->First = Label->Latest = Label;
  }
  unsupported(N);
  return nullptr;
}

ArrayRef<Decl *> TreeReader::decls(const JsonNode &N) {
  SmallVector<Decl *, 8> List;
  for (const JsonNode *Child : contents(N))
    if (Decl *D = decl(*Child))
      List.push_back(D);
  return Graph.copy(List);
}

Decl *TreeReader::typedefDecl(const JsonNode &N) {
  QualType Underlying = typeNode(child(N, 0));
  auto *Typedef = makeDecl<TypedefDecl>(N, Underlying, Underlying);
  text(N, "name");
  Typedef->Attrs = attributes(N);
  enter(N, *Typedef);
  if (const auto *Named = dyn_cast<TagType>(Underlying.type()); Named && !Failed) {
    TagDecl &Tag = *Named->Declaration;
    if (!Tag.Name && !Tag.NamingTypedef && !object(N, "type").text("qualType").ends_with(")"))
      Text.declareNamingTypedef(Tag, *Typedef);
  }
  return Typedef;
}

void TreeReader::startTag(const JsonNode &N, TagDecl &Tag) {
  Tag.Enclosing = Record;
  Tag.Function = Function;
  // Its first declaration was a mention in an expression, which the parser of types has met too.
  if (StringRef Earlier = N.text("previousDecl");
      !Earlier.empty() && !findDecl(Earlier) && Tag.Name)
    if (Scopes::Binding *Mention = Scopes::tag(*Tag.Name))
      Declarations[Earlier] = Mention->Declaration;
  enter(N, Tag);
  Graph.tagType(Tag);
  Tag.Attrs = attributes(N);
}

Decl *TreeReader::recordDecl(const JsonNode &N) {
  auto *D = makeDecl<RecordDecl>(N, text(N, "tagUsed") == "union");
  startTag(N, *D);
  if (!N.is("completeDefinition"))
    return D;
  if (D->definition())
    damaged(N, "this tag is defined twice");
  for (const JsonNode *Child : N.Children)
    if (Child->kind() == "MaxFieldAlignmentAttr") {
      unsigned Bits = 0;
      if (!llvm::to_integer(Child->text("alignment"), Bits) || !llvm::isPowerOf2_32(Bits))
        notCarried(N, "the value of '#pragma pack'");
      D->PackAlignment = Bits / 8;
    }
  SaveAndRestore Inside(Record, D);
  D->Members = decls(N);
  if (!Failed)
    Graph.completeRecord(*D);
  if (D->Size > limits::ObjectSize)
    damaged(N, "this type is too large");
  return LastRecord = D;
}

Decl *TreeReader::fieldDecl(const JsonNode &N) {
  // An anonymous member's field comes right after its type.
  bool IsAnonymous = N.is("isImplicit") && LastRecord && LastRecord->Enclosing == Record;
  if (IsAnonymous)
    LastRecord->IsAnonymousMember = true;
  auto *Field = makeDecl<FieldDecl>(N, IsAnonymous ? Graph.tagType(*LastRecord) : writtenType(N));
  if (!Field->Ty->isArray())
    requireComplete(N, Field->Ty);
  if (Field->Ty->isVoid() || Field->Ty->isFunction() || Field->Ty->IsVariablyModified)
    damaged(N, "a field cannot have this type");
  if (N.is("isBitfield")) {
    Field->WidthExpr = operand(N, 0);
    uint64_t Width = constant(N, *Field->WidthExpr);
    if (!Field->Ty->isInteger() || Width > Graph.widthOf(Field->Ty))
      damaged(N, "the bit-field does not fit its type");
  }
  Field->Attrs = attributes(N);
  enter(N, *Field);
  return Field;
}

Decl *TreeReader::enumDecl(const JsonNode &N) {
  auto *Enum = makeDecl<EnumDecl>(N);
  startTag(N, *Enum);
  if (N.find("fixedUnderlyingType")) {
    Enum->HasFixedType = true;
    Enum->IntegerType = Enum->PromotionType = writtenType(N, "fixedUnderlyingType");
    if (!Enum->IntegerType->isInteger())
      damaged(N, "an enumeration is held in a type that is not an integer");
  }
  SmallVector<Decl *, 16> Members;
  uint64_t Next = 0;
  for (const JsonNode *Child : contents(N))
    if (Child->kind() == "EnumConstantDecl") {
      Members.push_back(enumerator(*Child, Next));
      Next = cast<EnumConstantDecl>(Members.back())->Value + uint64_t{1};
    } else if (Decl *Other = decl(*Child)) {
      Members.push_back(Other);
    }
  Enum->Members = Graph.copy(Members);
  if (!Members.empty() && !Failed)
    Graph.completeEnum(*Enum);
  return Enum;
}

Decl *TreeReader::enumerator(const JsonNode &N, int64_t Value) {
  auto *Constant = makeDecl<EnumConstantDecl>(N, writtenType(N), nullptr, Value);
  if (!Constant->Ty->isInteger())
    damaged(N, "an enumerator is not an integer");
  if (!contents(N).empty()) {
    Constant->Init = operand(N, 0);
    Constant->Value = constant(N, *Constant->Init);
  }
  Constant->Attrs = attributes(N);
  enter(N, *Constant);
  return Constant;
}

StorageClass TreeReader::storageOf(const JsonNode &N) {
  using enum StorageClass;
  for (StorageClass Storage : {None, Extern, Static, Auto, Register})
    if (N.text("storageClass") == keywordOf(Storage))
      return Storage;
  damaged(N, "'storageClass' is unknown");
  return None;
}

Decl *TreeReader::functionDecl(const JsonNode &N) {
  auto *D = makeDecl<FunctionDecl>(N, Graph.intType(), storageOf(N), N.is("inline"));
  text(N, "name");
  // A bound in the type may name a parameter. Otherwise it may name a typedef that one hides.
  bool HasBound = object(N, "type").text("qualType").contains('[');
  QualType Ty = HasBound ? QualType() : parseType(N, "type");
  enter(N, *D);

  Text.enterScope();
  SmallVector<ParmVarDecl *, 8> Parameters;
  const JsonNode *Body = nullptr;
  for (const JsonNode *Child : contents(N)) {
    if (Child->kind() == "ParmVarDecl") {
      Parameters.push_back(makeDecl<ParmVarDecl>(*Child, writtenType(*Child)));
      Parameters.back()->IsAtFileScope = false;
      variableDecl(*Child, *Parameters.back());
    } else if (Child->kind() == "CompoundStmt" && !Body) {
      Body = Child;
    } else {
      decl(*Child);
    }
  }
  D->Parameters = Graph.copy(Parameters);
  D->Ty = Ty ? Ty : writtenType(N);
  D->HasWrittenPrototype = D->Ty->is<FunctionProtoType>();
  if (!D->Ty->isFunction())
    damaged(N, "a function has a type that is not a function's");
  if (Body && !Failed)
    functionBody(*Body, *D);
  Text.leaveScope();
  D->Attrs = attributes(N);
  return D;
}

void TreeReader::functionBody(const JsonNode &N, FunctionDecl &D) {
  requireComplete(N, D.functionType()->Result);
  for (const ParmVarDecl *Parameter : D.Parameters)
    requireComplete(N, Parameter->Ty);
  if (const char *Fault =
          Function || D.definition() ? "a body is out of place" : findFault(Graph, D))
    return damaged(N, Fault);

  SaveAndRestore Inside(Function, &D);
  D.Body = dyn_cast<CompoundStmt>(stmt(N));
  for (const auto &Local : Locals)
    if (const auto *Label = dyn_cast<LabelDecl>(Local.second); Label && !Label->Statement)
      damaged(N, "a label in this function is used and not placed");
}

Decl *TreeReader::variableDecl(const JsonNode &N, VarDecl &D) {
  D.Storage = storageOf(N);
  D.Thread = N.find("tls") ? ThreadStorage::C11 : ThreadStorage::None;
  D.IsNRVO = N.is("nrvo");
  enter(N, D);
  if (isa<ParmVarDecl>(D)) {
    D.Attrs = attributes(N);
    return &D;
  }
  text(N, "name");
  if (!D.hasLinkage() || N.find("init"))
    requireComplete(N, D.Ty);
  if (N.find("init"))
    D.Init = operand(N, 0, D.Ty);
  else if (!contents(N).empty())
    damaged(N, "'init' is missing");
  D.Attrs = attributes(N);
  if (const char *Fault = Failed ? nullptr : findFault(Graph, D))
    damaged(N, Fault);
  return &D;
}
