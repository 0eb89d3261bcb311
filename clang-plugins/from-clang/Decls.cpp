// Converting declarations.

#include "from-clang/Converter.h"

#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace sysu;
using llvm::cast;
using llvm::dyn_cast;
using llvm::isa;

llvm::ArrayRef<asg::Decl *> Converter::defineAll(const auto &Declarations) {
  llvm::SmallVector<asg::Decl *, 16> List;
  for (const clang::Decl *D : Declarations)
    if (!D->isImplicit() || isa<clang::FieldDecl>(D))
      List.push_back(define(*D));
  return Graph.copy(List);
}

llvm::ArrayRef<asg::Decl *> Converter::defineGroup(const clang::DeclStmt &Group) {
  return defineAll(Group.decls());
}

void Converter::convertUnit() {
  matchImplicitTypedefs();
  Graph.Declarations = defineAll(Clang.getTranslationUnitDecl()->decls()).vec();
  for (size_t Index = 0; Index < TagDefinitions.size(); ++Index)
    define(*TagDefinitions[Index]);
}

/// Both sides start with these declarations, so they are paired and not converted.
void Converter::matchImplicitTypedefs() {
  auto Match = [&](const clang::Decl *Theirs, const asg::Decl *Ours) {
    Decls[Theirs] = const_cast<asg::Decl *>(Ours);
    Defined.insert(Theirs);
  };
  const clang::TypedefDecl *Typedefs[] = {Clang.getInt128Decl(), Clang.getUInt128Decl(),
                                          Clang.getBuiltinVaListDecl()};
  for (auto [Theirs, Ours] : llvm::zip_equal(Typedefs, Graph.implicitTypedefs()))
    Match(Theirs, Ours);
  if (const asg::RecordDecl *Ours = Graph.baseElementOf(Graph.vaListType())->record()) {
    const auto *Theirs = cast<clang::RecordDecl>(Clang.getVaListTagDecl());
    Match(Theirs, Ours);
    for (auto [TheirField, OurField] : llvm::zip_equal(Theirs->fields(), Ours->Fields))
      Match(TheirField, OurField);
  }
}

asg::Decl *Converter::makeDecl(const clang::Decl &D) {
  SourceRange Range = Locations.convert(D.getSourceRange());
  SourceLocation Loc = Locations.convert(D.getLocation());
  const auto *Named = dyn_cast<clang::NamedDecl>(&D);
  Identifier *Name =
      Named && Named->getIdentifier() ? Graph.Identifiers.get(Named->getName()) : nullptr;
  switch (D.getKind()) {
  case clang::Decl::Typedef:
    return Graph.decl<asg::TypedefDecl>(Range, Loc, Name);
  case clang::Decl::Record:
    return Graph.decl<asg::RecordDecl>(Range, Loc, Name, cast<clang::RecordDecl>(D).isUnion());
  case clang::Decl::Enum:
    return Graph.decl<asg::EnumDecl>(Range, Loc, Name);
  case clang::Decl::Field:
    return Graph.decl<asg::FieldDecl>(Range, Loc, Name, Graph.intType());
  case clang::Decl::EnumConstant:
    return Graph.decl<asg::EnumConstantDecl>(Range, Loc, Name, Graph.intType());
  case clang::Decl::Function:
    return Graph.decl<asg::FunctionDecl>(Range, Loc, Name, Graph.intType());
  case clang::Decl::Var:
    return Graph.decl<asg::VarDecl>(Range, Loc, Name, Graph.intType());
  case clang::Decl::ParmVar:
    return Graph.decl<asg::ParmVarDecl>(Range, Loc, Name, Graph.intType());
  case clang::Decl::Label:
    return Graph.decl<asg::LabelDecl>(Range, Loc, Name);
  case clang::Decl::StaticAssert:
    return Graph.decl<asg::StaticAssertDecl>(Range, Loc, Name);
  case clang::Decl::FileScopeAsm:
    return Graph.decl<asg::FileScopeAsmDecl>(Range, Loc, Name);
  default:
    if (!isa<clang::EmptyDecl>(D))
      unsupported(D.getLocation(), llvm::Twine("Clang's ") + D.getDeclKindName() + "Decl");
    return Graph.decl<asg::EmptyDecl>(Range, Loc, Name);
  }
}

/// Without -fno-builtin, Clang declares a library function itself before the program does.
static const clang::Decl *previousWritten(const clang::Decl &D) {
  const clang::Decl *Previous = D.getPreviousDecl();
  const auto *Function = llvm::dyn_cast_if_present<clang::FunctionDecl>(Previous);
  bool IsClangs = Function && Function->isImplicit() && Function->getBuiltinID() &&
                  !Function->isThisDeclarationReferenced();
  return IsClangs ? nullptr : Previous;
}

asg::Decl *Converter::declareAny(const clang::Decl &D) {
  if (asg::Decl *Known = Decls.lookup(&D))
    return Known;
  llvm::SaveAndRestore<decltype(Current)> Inside(Current, &D);
  // The node is on record before its type is converted, since the type may lead back to it.
  asg::Decl *To = Decls[&D] = makeDecl(D);
  if (const clang::Decl *Previous = previousWritten(D))
    To->redeclare(*declareAny(*Previous));
  To->IsImplicit = D.isImplicit();
  To->IsReferenced = D.isThisDeclarationReferenced();
  To->First->IsUsed |= D.isUsed();
  To->IsAtFileScope = !isa<clang::ParmVarDecl>(D) && !D.getParentFunctionOrMethod(true);

  if (auto *Tag = dyn_cast<asg::TagDecl>(To))
    declareTag(*Tag, cast<clang::TagDecl>(D));
  else if (auto *Value = dyn_cast<asg::ValueDecl>(To))
    declareValue(*Value, cast<clang::ValueDecl>(D));
  // Nothing else leads to these.
  if (isa<asg::LabelDecl>(To) || (To->IsImplicit && isa<asg::FunctionDecl>(To)))
    define(D);
  return To;
}

void Converter::declareTag(asg::TagDecl &To, const clang::TagDecl &From) {
  To.Enclosing =
      declare<asg::RecordDecl>(dyn_cast<clang::RecordDecl>(From.getLexicalDeclContext()));
  To.Function = declare<asg::FunctionDecl>(
      llvm::dyn_cast_if_present<clang::FunctionDecl>(From.getParentFunctionOrMethod()));
  To.NamingTypedef = declare<asg::TypedefDecl>(From.getTypedefNameForAnonDecl());
  Graph.tagType(To);
  if (const clang::TagDecl *Definition = From.getDefinition())
    TagDefinitions.push_back(Definition);
  if (auto *Record = dyn_cast<asg::RecordDecl>(&To)) {
    Record->IsAnonymousMember = cast<clang::RecordDecl>(From).isAnonymousStructOrUnion();
  } else if (const auto &Theirs = cast<clang::EnumDecl>(From); Theirs.isFixed()) {
    auto &Enum = cast<asg::EnumDecl>(To);
    Enum.HasFixedType = true;
    Enum.IntegerType = type(Theirs.getIntegerType());
    Enum.PromotionType = type(Theirs.getPromotionType());
  }
}

static asg::StorageClass convertStorage(clang::StorageClass Storage) {
  switch (Storage) {
  case clang::SC_None:
    return asg::StorageClass::None;
  case clang::SC_Extern:
  case clang::SC_PrivateExtern:
    return asg::StorageClass::Extern;
  case clang::SC_Static:
    return asg::StorageClass::Static;
  case clang::SC_Auto:
    return asg::StorageClass::Auto;
  case clang::SC_Register:
    return asg::StorageClass::Register;
  }
  llvm_unreachable("unknown storage class");
}

void Converter::declareValue(asg::ValueDecl &To, const clang::ValueDecl &From) {
  To.Ty = type(From.getType());
  if (auto *Function = dyn_cast<asg::FunctionDecl>(&To)) {
    declareFunction(*Function, cast<clang::FunctionDecl>(From));
  } else if (auto *Constant = dyn_cast<asg::EnumConstantDecl>(&To)) {
    Constant->Value =
        cast<clang::EnumConstantDecl>(From).getInitVal().extOrTrunc(64).getSExtValue();
  } else if (auto *Variable = dyn_cast<asg::VarDecl>(&To)) {
    const auto &Theirs = cast<clang::VarDecl>(From);
    Variable->Storage = convertStorage(Theirs.getStorageClass());
    if (Theirs.getTSCSpec() != clang::TSCS_unspecified)
      Variable->Thread = Theirs.getTSCSpec() == clang::TSCS___thread ? asg::ThreadStorage::GNU
                                                                     : asg::ThreadStorage::C11;
    Variable->IsNRVO = Theirs.isNRVOVariable();
  }
}

void Converter::declareFunction(asg::FunctionDecl &To, const clang::FunctionDecl &From) {
  To.Storage = convertStorage(From.getStorageClass());
  To.IsInline = From.isInlineSpecified();
  To.HasWrittenPrototype = From.hasWrittenPrototype();
  unsigned Builtin = From.getBuiltinID();
  if (Builtin && !Clang.BuiltinInfo.isPredefinedLibFunction(Builtin))
    To.Builtin = findBuiltin(To.name());
}

asg::Decl *Converter::define(const clang::Decl &D) {
  asg::Decl *To = declareAny(D);
  if (!Defined.insert(&D).second)
    return To;
  llvm::SaveAndRestore<decltype(Current)> Inside(Current, &D);
  if (D.hasAttrs())
    To->Attrs = attributes({D.attr_begin(), D.attr_end()}, /*OfBuiltin=*/D.isImplicit());

  if (auto *Typedef = dyn_cast<asg::TypedefDecl>(To)) {
    Typedef->Underlying = type(cast<clang::TypedefDecl>(D).getUnderlyingType());
    Typedef->Written = type(cast<clang::TypedefDecl>(D).getTypeSourceInfo()->getType());
  } else if (const auto *Tag = dyn_cast<clang::TagDecl>(&D); Tag && Tag->isCompleteDefinition()) {
    cast<asg::TagDecl>(To)->Members = defineAll(Tag->decls());
    if (auto *Record = dyn_cast<asg::RecordDecl>(To))
      completeRecord(*Record, cast<clang::RecordDecl>(D));
    else
      completeEnum(cast<asg::EnumDecl>(*To), cast<clang::EnumDecl>(D));
  } else if (auto *Field = dyn_cast<asg::FieldDecl>(To)) {
    Field->WidthExpr = expr(cast<clang::FieldDecl>(D).getBitWidth());
  } else if (auto *Constant = dyn_cast<asg::EnumConstantDecl>(To)) {
    Constant->Init = expr(cast<clang::EnumConstantDecl>(D).getInitExpr());
  } else if (auto *Variable = dyn_cast<asg::VarDecl>(To)) {
    Variable->Init = expr(cast<clang::VarDecl>(D).getInit());
  } else if (auto *Function = dyn_cast<asg::FunctionDecl>(To)) {
    const auto &Theirs = cast<clang::FunctionDecl>(D);
    // What it inherits from Clang's own declaration goes with that declaration.
    To->Attrs = Graph.copy(llvm::filter_to_vector(To->Attrs, [&](const asg::Attr *A) {
      return !A->IsInherited || A->IsImplicit || (To->Previous && To->Previous->attr(A->Kind));
    }));
    llvm::SmallVector<asg::ParmVarDecl *, 8> Parameters;
    for (const clang::ParmVarDecl *Parameter : Theirs.parameters())
      Parameters.push_back(cast<asg::ParmVarDecl>(define(*Parameter)));
    Function->Parameters = Graph.copy(Parameters);
    if (Theirs.doesThisDeclarationHaveABody())
      Function->Body = dyn_cast<asg::CompoundStmt>(stmt(Theirs.getBody()));
  } else if (auto *Assertion = dyn_cast<asg::StaticAssertDecl>(To)) {
    Assertion->Condition = expr(cast<clang::StaticAssertDecl>(D).getAssertExpr());
    Assertion->Message = exprAs<asg::StringLiteral>(cast<clang::StaticAssertDecl>(D).getMessage());
  } else if (auto *Asm = dyn_cast<asg::FileScopeAsmDecl>(To)) {
    Asm->Text = exprAs<asg::StringLiteral>(cast<clang::FileScopeAsmDecl>(D).getAsmStringExpr());
  }
  return To;
}

/// The layout is our own, and checked, since some of Clang's options and pragmas change it.
void Converter::completeRecord(asg::RecordDecl &To, const clang::RecordDecl &From) {
  if (Diags.hasErrors())
    return;
  if (const auto *Pack = From.getAttr<clang::MaxFieldAlignmentAttr>())
    To.PackAlignment = Pack->getAlignment() / 8;
  Graph.completeRecord(To);

  const clang::ASTRecordLayout &Layout = Clang.getASTRecordLayout(&From);
  bool Agrees = To.Size == static_cast<uint64_t>(Layout.getSize().getQuantity()) &&
                To.Alignment == Layout.getAlignment().getAsAlign().value();
  for (const asg::FieldDecl *Field : To.Fields)
    Agrees &= Field->BitOffset == Layout.getFieldOffset(Field->Index);
  if (!Agrees)
    unsupported(From.getLocation(), "the layout of this " + From.getKindName());
}

void Converter::completeEnum(asg::EnumDecl &To, const clang::EnumDecl &From) {
  Graph.completeEnum(To);
  To.IntegerType = type(From.getIntegerType());
  To.PromotionType = type(From.getPromotionType());
}
