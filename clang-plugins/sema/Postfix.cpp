// Subscripts, members, offsetof and compound literals.

#include "sema/Initialisers.h"
#include "sema/Sema.h"
#include "sema/Warnings.h"

using namespace sysu;

Expr *Sema::subscript(Expr *Left, Expr *Right, SourceLocation RightBracket, bool IsAddressed) {
  if (!Left || !Right)
    return nullptr;
  Left = value(Left);
  Right = value(Right);
  bool IsReversed = !Left->Ty->isPointer();
  const Expr &Base = IsReversed ? *Right : *Left, &Index = IsReversed ? *Left : *Right;
  QualType Element = Base.Ty->pointee();
  if (!Element || Element->isFunction())
    return report(Left->Loc, diag::err_subscript_base) << Left->Ty << Left;
  if (!Index.Ty->isInteger())
    return report(Index.Range.Begin, diag::err_subscript_index) << Index.Ty << &Index;
  if (!checkPointerArithmetic(Base, Base.Loc))
    return nullptr;
  auto *E = Ctx.expr<ArraySubscriptExpr>({Left->Range.Begin, RightBracket}, Base.Loc, Element,
                                         categoryOfObject(Element), Left, Right);
  // `&a[n]` is the usual way to write the end of an array.
  if (!IsAddressed)
    warnIfOutOfBounds(*this, *E);
  return E;
}

static bool findPath(const RecordDecl &Record, const Identifier &Name,
                     SmallVector<FieldDecl *, 2> &Path) {
  for (FieldDecl *Field : Record.Fields) {
    if (Field->Name != &Name && (Field->Name || Field->isBitField()))
      continue;
    Path.push_back(Field);
    if (Field->Name || findPath(*Field->Ty->record(), Name, Path))
      return true;
    Path.pop_back();
  }
  return false;
}

static void offerFields(const RecordDecl &Record, SpellingGuess &Guess) {
  for (FieldDecl *Field : Record.Fields)
    if (Field->Name)
      Guess.offer(*Field);
    else if (const RecordDecl *Inner = Field->Ty->record())
      offerFields(*Inner, Guess);
}

SmallVector<FieldDecl *, 2> Sema::findMember(QualType T, Identifier &Name, SourceLocation Loc) {
  SmallVector<FieldDecl *, 2> Path;
  const RecordDecl &Record = *T->record();
  if (findPath(Record, Name, Path) || Record.IsInvalid)
    return Path;
  SpellingGuess Guess(Name.name());
  offerFields(Record, Guess);
  if (const Decl *Best = Guess.best()) {
    report(Loc, diag::err_no_member)
        << T << &Name << true << Best->Name << FixIt::replace(SourceRange(Loc), Best->name());
    noteDeclared(*Best);
  } else {
    report(Loc, diag::err_no_member) << T << &Name << false << "";
  }
  return Path;
}

Expr *Sema::member(Expr *Base, const Token &Operator, Identifier &Name, SourceLocation NameLoc) {
  bool IsArrow = Operator.is(tok::arrow);
  Base = IsArrow ? value(Base) : Base;
  if (!Base)
    return nullptr;
  QualType Pointee = Base->Ty->pointee(), Record = IsArrow ? Pointee : Base->Ty;
  if (!Record || !Record->isRecord()) {
    if (IsArrow ? Base->Ty->isRecord() : Pointee && Pointee->isRecord())
      return report(Operator.Loc, diag::err_member_operator)
             << Base->Ty << IsArrow << Base
             << FixIt::replace(SourceRange(Operator.Loc), IsArrow ? "." : "->");
    return report(Operator.Loc, diag::err_member_base) << Base->Ty << IsArrow << Base;
  }
  if (!requireComplete(Record, Operator.Loc, diag::err_incomplete_member))
    return nullptr;
  SmallVector<FieldDecl *, 2> Path = findMember(Record, Name, NameLoc);
  if (Path.empty())
    return nullptr;

  if (!IsArrow && !Base->isObject()) {
    Base =
        Ctx.expr<MaterializeTemporaryExpr>(Base->Range, Base->Loc, Record, Category::XValue, Base);
    HasTemporaries = true;
  }
  Category Kind = IsArrow ? Category::LValue : Base->ValueCategory;
  for (FieldDecl *Field : Path) {
    markUse(*Field, NameLoc);
    Record = Field->Ty.with(Record.qualifiers() & ~Field->Ty.qualifiers());
    Base = Ctx.expr<MemberExpr>({Base->Range.Begin, NameLoc}, NameLoc, Record, Kind, Base, Field,
                                std::exchange(IsArrow, false), IsUnevaluated);
  }
  return Base;
}

Expr *Sema::offsetOf(SourceRange Range, QualType Base, ArrayRef<Designator> Designators) {
  if (!Base)
    return nullptr;
  SmallVector<OffsetOfStep> Path;
  QualType Current = Base;
  for (const Designator &Step : Designators) {
    if (!Step.Field) {
      Expr *Index = value(Step.Index);
      if (!Current->isArray())
        return report(Step.Loc, diag::err_subscript_base) << Current;
      if (!Index->Ty->isInteger())
        return report(Index->Loc, diag::err_subscript_index) << Index->Ty << Index;
      Path.push_back({nullptr, Index});
      Current = Ctx.elementOf(Current);
      continue;
    }
    if (!Current->isRecord())
      return report(Step.Loc, diag::err_member_base) << Current << false;
    if (!requireComplete(Current, Range.Begin, diag::err_incomplete_member))
      return nullptr;
    SmallVector<FieldDecl *, 2> Fields = findMember(Current, *Step.Field, Step.Loc);
    if (Fields.empty())
      return nullptr;
    if (Fields.back()->isBitField())
      return report(Step.Loc, diag::err_address_of) << "a bit-field";
    for (FieldDecl *Field : Fields)
      Path.push_back({Field, nullptr});
    Current = Fields.back()->Ty;
  }
  return Ctx.expr<OffsetOfExpr>(Range, Range.Begin, Ctx.sizeType(), Base, Ctx.copy(Path));
}

Expr *Sema::compoundLiteral(SourceLocation Begin, QualType T, ParsedInit &Init) {
  if (!T)
    return nullptr;
  if (T->isVariableArray())
    T = foldBounds(T) ? foldBounds(T) : T;
  if (T->isVariableArray() || T->isFunction())
    return report(Begin, diag::err_cannot_initialise) << T;
  if (!T->isArray() && !requireComplete(T, Begin, diag::err_incomplete_value))
    return nullptr;
  Expr *Value = buildInitialiser(*this, T, Init, /*MayFillFlexibleArray=*/false);
  if (!Value)
    return nullptr;

  bool IsAtFileScope = !Function.Declaration && Names.depth() == 0;
  if (IsAtFileScope) {
    checkStaticInitialiser(*Value);
    auto &List = cast<InitListExpr>(*Value);
    llvm::MutableArrayRef<Expr *> Marked = Ctx.copy(List.Inits);
    for (Expr *&Entry : Marked)
      Entry = markConstant(Entry, /*ShowsValue=*/false);
    List.Inits = Marked;
  }
  return Ctx.expr<CompoundLiteralExpr>({Begin, Init.Range.End}, Begin, T, Category::LValue, Value,
                                       IsAtFileScope);
}
