// Tags (C17 6.7.2.3), and the members of structures and unions (6.7.2.1).

#include "basic/Limits.h"
#include "sema/Sema.h"

using namespace sysu;

static tok::Kind keywordOf(const Decl &Tag) {
  const auto *Record = dyn_cast<RecordDecl>(&Tag);
  return !Record ? tok::kw_enum : Record->IsUnion ? tok::kw_union : tok::kw_struct;
}

TagDecl *Sema::newTag(const Token &Keyword, Identifier *Name, SourceLocation NameLoc) {
  SourceLocation Loc = Name ? NameLoc : Keyword.Loc;
  TagDecl *Tag;
  if (Keyword.is(tok::kw_enum))
    Tag = Ctx.decl<EnumDecl>({Keyword.Loc, Loc}, Loc, Name);
  else
    Tag = Ctx.decl<RecordDecl>({Keyword.Loc, Loc}, Loc, Name, Keyword.is(tok::kw_union));
  if (!OpenTags.empty() && OpenTags.back().Depth == Names.depth())
    Tag->Enclosing = dyn_cast<RecordDecl>(OpenTags.back().Tag);
  Tag->Function = Function.Declaration;
  addToEnclosing(*Tag);
  if (Name)
    Names.bind(*Tag);
  return Tag;
}

std::pair<TagDecl *, bool> Sema::tag(const Token &Keyword, Identifier *Name, SourceLocation NameLoc,
                                     TagUse Use, const ParsedAttrs &Attrs, QualType Fixed) {
  Scopes::Binding *Visible = Name ? Scopes::tag(*Name) : nullptr;
  auto *Old = llvm::cast_if_present<TagDecl>(
      Visible && Use == TagUse::Reference ? Visible->Declaration : Names.inInnermost(Visible));
  bool Agrees = !Old || keywordOf(*Old) == Keyword.Kind;
  if (Old && Agrees && Use == TagUse::Reference)
    return {Old, false};

  TagDecl *Tag = newTag(Keyword, Name, NameLoc);
  auto IsOpen = [&](const OpenTag &Open) { return Open.Tag->First == Old->First; };
  if (!Agrees)
    conflict(*Tag, *Old, diag::err_tag_kind_differs);
  else if (Old && Use == TagUse::Definition &&
           (Old->definition() || llvm::any_of(OpenTags, IsOpen)))
    conflict(*Tag, Old->definition() ? *Old->definition() : *Old, diag::err_redefinition);
  else if (Old)
    Tag->redeclare(*Old);
  if (Fixed)
    fixEnumType(cast<EnumDecl>(*Tag), Fixed);
  applyAttrs(*Tag, Attrs);
  if (Tag->Previous)
    inheritAttrs(*Tag);
  return {Tag, true};
}

void Sema::startTagBody(TagDecl &Tag, unsigned PackAlignment) {
  if (auto *Record = dyn_cast<RecordDecl>(&Tag))
    Record->PackAlignment = PackAlignment;
  OpenTags.push_back({&Tag, Names.depth()});
}

Expr *Sema::checkBitField(const Declarator &D, QualType T, Expr *Width) {
  SourceLocation Loc = D.Name ? D.Loc : Width->Range.Begin;
  if (!T->isInteger())
    return report(Loc, diag::err_bit_field_type) << T;
  std::optional<llvm::APSInt> Bits = integerConstant(Width);
  if (!Bits)
    return nullptr;
  if (Bits->isNegative() || Bits->ugt(Ctx.widthOf(T)) || (D.Name && Bits->isZero()))
    return report(Loc, diag::err_bit_field_width) << (D.Name != nullptr) << Ctx.widthOf(T) << Width;
  return markConstant(Width, /*ShowsValue=*/true);
}

/// Enters the names that \p Field gives to the open record: its own, or those of its members.
void Sema::addFieldNames(FieldDecl &Field) {
  if (Field.Name) {
    if (auto [Entry, IsNew] = OpenTags.back().FieldNames.try_emplace(Field.Name, &Field); !IsNew)
      conflict(Field, *Entry->second, diag::err_duplicate_member);
  } else if (const RecordDecl *Inner = Field.Ty->record()) {
    for (FieldDecl *Member : Inner->Fields)
      addFieldNames(*Member);
  }
}

void Sema::declareField(Declarator &D, Expr *Width) {
  QualType T = typeOf(D);
  SourceLocation Loc = D.Name ? D.Loc : D.Spec.Begin;
  if (D.Spec.hasStorage() || D.Spec.InlineLoc.isValid() || D.Spec.isDeduced())
    report(D.Spec.Begin, diag::err_specifier_misplaced) << "a field";
  if (T->IsVariablyModified)
    T = requireFixedBounds(T, D);
  if (T->isFunction())
    report(Loc, diag::err_field_is_function) << D.Name;
  bool IsValid = !D.IsInvalid && !T->isFunction() &&
                 (T->isArray() || requireComplete(T, Loc, diag::err_incomplete_field));
  if (IsValid && Width)
    IsValid = (Width = checkBitField(D, T, Width)) != nullptr;
  if (!IsValid || (!D.Name && !Width)) {
    OpenTags.back().Tag->IsInvalid = true;
    return;
  }
  auto *Field = Ctx.decl<FieldDecl>({D.Spec.Begin, Width ? Width->Range.End : rangeOf(D).End}, Loc,
                                    D.Name, T, Width);
  applyAttrs(*Field, D);
  addFieldNames(*Field);
  OpenTags.back().Members.push_back(Field);
}

void Sema::declareAnonymousMember(const DeclSpec &Spec) {
  auto *Record = llvm::dyn_cast_if_present<RecordDecl>(Spec.OwnedTag);
  if (!Record || Record->Name) {
    declareNothing(Spec);
    return;
  }
  Record->IsAnonymousMember = true;
  auto *Field =
      Ctx.decl<FieldDecl>({Spec.Begin, Record->Loc}, Record->Loc, nullptr, Ctx.tagType(*Record));
  Field->IsImplicit = true;
  applyAttrs(*Field, Spec.Attrs);
  addFieldNames(*Field);
  OpenTags.back().Members.push_back(Field);
}

void Sema::finishRecord(RecordDecl &Record) {
  Ctx.completeRecord(Record);
  for (const FieldDecl *Field : Record.Fields)
    if (Field->Ty->is<IncompleteArrayType>() && !Record.IsUnion && Field != Record.Fields.back())
      report(Field->Loc, diag::err_flexible_array_not_last) << Field->Name;
  if (Record.Size > limits::ObjectSize)
    report(Record.Loc, diag::err_object_too_large) << limits::ObjectSize;
}

void Sema::finishTagBody(SourceLocation RightBrace, const ParsedAttrs &Attrs) {
  TagDecl &Tag = *OpenTags.back().Tag;
  Tag.Members = Ctx.copy(OpenTags.back().Members);
  Tag.Range.End = RightBrace;
  OpenTags.pop_back();
  applyAttrs(Tag, Attrs);
  if (auto *Record = dyn_cast<RecordDecl>(&Tag))
    finishRecord(*Record);
  else
    finishEnum(cast<EnumDecl>(Tag));
}
