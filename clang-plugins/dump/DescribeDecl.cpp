// The description of declarations and attributes.

#include "asg/Mangle.h"
#include "dump/Describer.h"

#include "asg/Print.h"

#include "llvm/ADT/StringExtras.h"

using namespace sysu;
using namespace sysu::asg;
using namespace sysu::dump;

/// A named tag escapes the structure that it is written in, and a name with linkage its block.
const void *Describer::parentOf(const Decl &D) const {
  const void *File = &Out.Graph;
  if (const auto *Tag = dyn_cast<TagDecl>(&D); Tag && Tag->Name && Tag->Enclosing)
    return Tag->Function ? Tag->Function : File;
  const auto *Variable = dyn_cast<VarDecl>(&D);
  bool HasLinkage = isa<FunctionDecl>(D) || (Variable && Variable->hasLinkage());
  return HasLinkage && !D.IsAtFileScope ? File : nullptr;
}

void Describer::name(const Decl &D) {
  if (D.Name)
    word("name", D.name());
}

void Describer::describe(const Decl *D) {
  Head.Kind = nameOf(D->Kind);
  Head.Identity = Head.Declaration = D;
  Head.Range = D->Range;
  Head.Loc = D->Loc;
  Head.Parent = parentOf(*D);
  Out.beginNode(Head);

  switch (D->Kind) {
  case DeclKind::RecordDecl:
  case DeclKind::EnumDecl:
    return describeTag(cast<TagDecl>(*D));
  case DeclKind::TypedefDecl:
    name(*D);
    Out.type("type", cast<TypedefDecl>(D)->Underlying);
    child(cast<TypedefDecl>(D)->Underlying);
    break;
  case DeclKind::FieldDecl:
    describeEntity(cast<FieldDecl>(*D), /*HasSymbol=*/false, StorageClass::None);
    flag(cast<FieldDecl>(D)->isBitField(), "isBitfield", "");
    children(cast<FieldDecl>(D)->WidthExpr);
    break;
  case DeclKind::EnumConstantDecl:
    describeEntity(cast<EnumConstantDecl>(*D), /*HasSymbol=*/false, StorageClass::None);
    children(cast<EnumConstantDecl>(D)->Init);
    break;
  case DeclKind::FunctionDecl:
    describeFunction(cast<FunctionDecl>(*D));
    break;
  case DeclKind::VarDecl:
  case DeclKind::ParmVarDecl:
    describeVariable(cast<VarDecl>(*D));
    break;
  case DeclKind::LabelDecl:
    name(*D);
    break;
  case DeclKind::StaticAssertDecl:
    children(cast<StaticAssertDecl>(D)->Condition);
    childOrAbsent(cast<StaticAssertDecl>(D)->Message);
    break;
  case DeclKind::FileScopeAsmDecl:
    children(cast<FileScopeAsmDecl>(D)->Text);
    break;
  case DeclKind::EmptyDecl:
    break;
  }
  children(D->Attrs);
}

void Describer::describeTag(const TagDecl &Tag) {
  children(Tag.Attrs);
  if (const auto *Record = dyn_cast<RecordDecl>(&Tag)) {
    Out.text(" " + keywordOf(Tag));
    name(Tag);
    Out.string("tagUsed", keywordOf(Tag));
    flag(Tag.IsDefinition, "completeDefinition", " definition");
    if (Record->PackAlignment)
      child(PragmaPack{Record->PackAlignment});
  } else {
    name(Tag);
    if (const auto &Enum = cast<EnumDecl>(Tag); Enum.HasFixedType)
      Out.type("fixedUnderlyingType", Enum.IntegerType);
  }
  children(Tag.Members);
}

void Describer::describeEntity(const ValueDecl &D, bool HasSymbol, StorageClass Storage) {
  name(D);
  if (HasSymbol) {
    const Attr *Label = D.attr(AttrKind::AsmLabel);
    if (!Label && D.attr(AttrKind::Overloadable))
      Out.string("mangledName", mangledName(cast<FunctionDecl>(D)));
    else
      Out.string("mangledName", Label ? Label->Text : D.name());
  }
  Out.type("type", D.Ty);
  if (Storage != StorageClass::None)
    word("storageClass", keywordOf(Storage));
}

void Describer::describeFunction(const FunctionDecl &Function) {
  describeEntity(Function, /*HasSymbol=*/true, Function.Storage);
  flag(Function.IsInline, "inline", " inline");
  const auto *Prototype = Function.Ty->as<FunctionProtoType>();
  flag(Prototype && Prototype->IsVariadic, "variadic", "");
  children(Function.Parameters, Function.Body);
}

void Describer::describeVariable(const VarDecl &Variable) {
  describeEntity(Variable, /*HasSymbol=*/!Variable.isAutomatic() && !isa<ParmVarDecl>(Variable),
                 Variable.Storage);
  if (Variable.Thread != ThreadStorage::None) {
    Out.string("tls", "static");
    Out.text(" tls");
  }
  flag(Variable.IsNRVO, "nrvo", " nrvo");
  if (Variable.Init) {
    word("init", "c", " ", "init");
    child(Variable.Init);
  }
}

void Describer::describe(PragmaPack Pack) {
  Head.Kind = "MaxFieldAlignmentAttr";
  Head.Range = SourceRange();
  Out.beginNode(Head);
  flag(true, "implicit", " Implicit");
  // Clang's JSON lacks the number; with it, ours can be read back.
  Out.literal("alignment", llvm::utostr(8 * Pack.Alignment));
  Out.text(" " + llvm::Twine(8 * Pack.Alignment));
}

void Describer::describe(const Attr *A) {
  SharesChildren = true;
  Head.Kind = infoOf(A->Kind).ClassName;
  Head.Range = A->IsImplicit ? SourceRange() : A->Range;
  Out.beginNode(Head);
  flag(A->IsInherited, "inherited", " Inherited");
  flag(A->IsImplicit, "implicit", " Implicit");

  using enum AttrKind;
  if (llvm::is_contained(
          {Aligned, AlwaysInline, Error, Restrict, Section, Unused, WarnUnusedResult}, A->Kind))
    Out.text(" " + A->Spelling);
  describeArguments(*A);
}

void Describer::describeArguments(const Attr &A) {
  auto Quoted = [&](StringRef Key) {
    if (!Key.empty() && !A.Text.empty())
      Out.string(Key, A.Text);
    Out.text(" \"" + A.Text + "\"");
  };
  switch (A.Kind) {
  case AttrKind::Aligned:
  case AttrKind::Constructor:
  case AttrKind::Destructor:
  case AttrKind::Restrict:
    return A.AlignmentType ? Out.type("", A.AlignmentType) : childOrAbsent(A.Alignment);
  case AttrKind::Cleanup:
    return Out.reference("cleanup_function", *A.Function);
  case AttrKind::Alias:
    return Quoted("aliasee");
  case AttrKind::Section:
    return Quoted("section_name");
  case AttrKind::TLSModel:
    return Quoted("tls_model");
  case AttrKind::AsmLabel:
  case AttrKind::Error:
  case AttrKind::Target:
  case AttrKind::WarnUnusedResult:
    return Quoted("");
  case AttrKind::Deprecated:
    Quoted("message");
    return Out.text(" \"\"");
  case AttrKind::Unavailable:
    Quoted("message");
    return Out.text(" IR_None");
  case AttrKind::Visibility: {
    StringRef Level = A.Text == "internal" ? "hidden" : A.Text;
    Out.string("visibility", Level);
    return Out.text(" " + Level.take_front().upper() + Level.drop_front());
  }
  default:
    if (!A.Text.empty())
      Out.text(" " + A.Text);
    for (int64_t Number : A.Numbers)
      Out.text(" " + llvm::Twine(Number));
    for (size_t Count = A.Numbers.size(); A.Kind == AttrKind::Sentinel && Count < 2; ++Count)
      Out.text(" 0");
  }
}
