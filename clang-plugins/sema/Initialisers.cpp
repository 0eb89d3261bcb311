// The items between one pair of braces are read left to right by a Cursor. Each array or record
// that they reach, with braces of its own or not, has a List of slots. A designator moves the
// position; a value for an aggregate that cannot take it whole goes to its first member instead.

#include "sema/Initialisers.h"

#include "asg/Walk.h"
#include "basic/Limits.h"
#include "sema/Sema.h"
#include "sema/TypeRelations.h"

using namespace sysu;

namespace {

struct Cursor {
  llvm::MutableArrayRef<ParsedInit> Items;
  size_t Next = 0;
  /// The item whose designators have been followed.
  size_t Designated = -1;

  bool done() const { return Next == Items.size(); }
  ParsedInit &item() const { return Items[Next]; }
  bool atDesignator() const { return !item().Designators.empty() && Next != Designated; }
};

/// An InitListExpr being filled. A position counts an array's elements or a record's fields.
struct List {
  InitListExpr *Node;
  /// Null for an array.
  const RecordDecl *Record;
  QualType Element;
  uint64_t End;
  /// Part of a DesignatedInitUpdateExpr, so that its gaps are left alone and not zeroed.
  bool IsUpdate;
  SmallVector<Expr *, 4> Slots = {};

  QualType typeAt(uint64_t Position) const {
    return Record ? Record->Fields[Position]->Ty : Element;
  }
  uint64_t after(uint64_t Position) const { return Record && Record->IsUnion ? End : Position + 1; }
  uint64_t skipPadding(uint64_t Position) const {
    while (Record && Position < End && Record->Fields[Position]->isUnnamedBitField())
      ++Position;
    return Position;
  }

  Expr *&slot(uint64_t Position) {
    if (Record && Record->IsUnion) {
      // Initialising another member forgets the one before.
      if (std::exchange(Node->UnionField, Record->Fields[Position]) != Record->Fields[Position])
        Slots.clear();
      Position = 0;
    }
    if (Position >= Slots.size())
      Slots.resize(Position + 1);
    return Slots[Position];
  }
};

class Builder {
public:
  Builder(Sema &S, bool MayFillFlexibleArray)
      : S(S), Ctx(S.Ctx), MayFillFlexibleArray(MayFillFlexibleArray) {}

  Expr *build(QualType &T, ParsedInit &Init);

private:
  Expr *unbraced(QualType T, Expr *Value);
  Expr *string(QualType &T, Expr *Value);
  bool isStringFor(QualType T, const ParsedInit &Item) const;
  Expr *braced(QualType T, ParsedInit &Init);
  Expr *bracedScalar(QualType T, ParsedInit &Init);
  void fill(List &L, Cursor &C, uint64_t Position, bool IsBraced);
  void member(List &L, uint64_t Position, Cursor &C);
  uint64_t designate(List &L, Cursor &C, ArrayRef<Designator> Path);
  uint64_t designateField(List &L, Cursor &C, ArrayRef<FieldDecl *> Fields,
                          ArrayRef<Designator> Path);
  uint64_t designateElements(List &L, Cursor &C, ArrayRef<Designator> Path);
  void descend(List &L, uint64_t Position, Cursor &C, ArrayRef<Designator> Rest);
  std::optional<uint64_t> index(const List &L, Expr *E);
  List &open(QualType T, SourceRange Range, bool IsUpdate);
  List &inner(List &L, uint64_t Position, SourceRange Range, bool KeepsValue);
  void close(List &L);
  /// Gives up on the rest of these braces.
  uint64_t fail(Cursor &C) {
    HasFailed = true;
    C.Next = C.Items.size();
    return 0;
  }

  Sema &S;
  Context &Ctx;
  bool MayFillFlexibleArray, HasFailed = false;
  std::deque<List> Lists;
  llvm::DenseMap<const Expr *, List *> ListOf;
};

} // namespace

static bool isAggregate(QualType T) { return T->isArray() || T->isRecord(); }

bool Builder::isStringFor(QualType T, const ParsedInit &Item) const {
  const auto *String =
      Item.Value && T->isArray() ? dyn_cast<StringLiteral>(Item.Value->ignoreParens()) : nullptr;
  if (!String)
    return false;
  QualType Element = Ctx.elementOf(T).unqualified();
  if (String->UnitSize == 1)
    return Element->isCharacter();
  return areCompatible(Ctx, Element, Ctx.elementOf(String->Ty).unqualified());
}

Expr *Builder::string(QualType &T, Expr *Value) {
  const auto &String = cast<StringLiteral>(*Value->ignoreParens());
  if (const auto *Array = T->as<ConstantArrayType>(); !Array)
    T = Ctx.constantArray(Ctx.elementOf(T), String.length() + 1);
  else if (String.length() > Array->Size)
    S.report(Value->Range.Begin, diag::warn_string_too_long) << T << Value;
  auto Retype = [&](auto &Self, Expr &E) -> void {
    E.Ty = T;
    E.ValueCategory = Category::PRValue;
    forEachChild(E, [&](Stmt &Child) {
      if (cast<Expr>(Child).ignoreParens() == &String)
        Self(Self, cast<Expr>(Child));
    });
  };
  Retype(Retype, *Value);
  return Value;
}

Expr *Builder::unbraced(QualType T, Expr *Value) {
  Value = S.convertForAssignment(Value, T, Assigning::Initialiser);
  HasFailed |= !Value;
  return Value;
}

List &Builder::open(QualType T, SourceRange Range, bool IsUpdate) {
  auto *Node = Ctx.expr<InitListExpr>(Range, Range.Begin, T->isArray() ? T : T.unqualified());
  const RecordDecl *Record = T->record();
  const auto *Bounded = T->as<ConstantArrayType>();
  uint64_t End = Record    ? Record->Fields.size()
                 : Bounded ? Bounded->Size
                           : limits::InitialisedElements;
  Lists.push_back({Node, Record, Record ? QualType() : Ctx.elementOf(T), End, IsUpdate});
  return *(ListOf[Node] = &Lists.back());
}

/// The list of the aggregate at \p Position. With \p KeepsValue, a whole value that is already
/// there stays underneath it.
List &Builder::inner(List &L, uint64_t Position, SourceRange Range, bool KeepsValue) {
  Expr *&Slot = L.slot(Position);
  const auto *Update = llvm::dyn_cast_if_present<DesignatedInitUpdateExpr>(Slot);
  if (List *Known = ListOf.lookup(Update ? Update->Update : Slot))
    return *Known;
  Expr *Base = KeepsValue ? Slot : nullptr;
  List &Inner = open(L.typeAt(Position), Range, Base || (L.IsUpdate && !Slot));
  Slot = Inner.Node;
  if (Base)
    Slot = Ctx.expr<DesignatedInitUpdateExpr>(Base->Range, Base->Loc, Base->Ty, Base, Inner.Node);
  return Inner;
}

Expr *Builder::bracedScalar(QualType T, ParsedInit &Init) {
  auto *Node =
      Ctx.expr<InitListExpr>(Init.Range, Init.Range.Begin, T->isArray() ? T : T.unqualified());
  llvm::MutableArrayRef<ParsedInit> Items = Init.Items;
  bool IsPair = T->isComplex() && Items.size() == 2;
  if (Items.size() > 1 && !IsPair)
    S.report(Items[1].Range.Begin, diag::warn_excess_initialisers) << T;
  QualType Part = IsPair ? T->as<ComplexType>()->Element : T;
  SmallVector<Expr *, 2> Values;
  for (ParsedInit &Item : Items.take_front(IsPair ? 2 : 1)) {
    if (!Item.Designators.empty()) {
      S.report(Item.Designators[0].Loc, diag::err_designator_misplaced)
          << !Item.Designators[0].Field << T;
      HasFailed = true;
    } else if (Item.Value) {
      Values.push_back(unbraced(Part, Item.Value));
    } else {
      llvm::append_range(Values, cast<InitListExpr>(bracedScalar(Part, Item))->Inits);
    }
  }
  Node->Inits = Ctx.copy(Values);
  return Node;
}

Expr *Builder::braced(QualType T, ParsedInit &Init) {
  if (!isAggregate(T) || T->isVariableArray())
    return bracedScalar(T, Init);
  if (!Init.Items.empty() && Init.Items[0].Designators.empty() && isStringFor(T, Init.Items[0])) {
    Expr *String = string(T, Init.Items[0].Value);
    if (Init.Items.size() > 1)
      S.report(Init.Items[1].Range.Begin, diag::warn_excess_initialisers) << T;
    return Ctx.expr<InitListExpr>(Init.Range, Init.Range.Begin, T, Ctx.copy(ArrayRef(String)));
  }
  List &L = open(T, Init.Range, /*IsUpdate=*/false);
  Cursor C{Init.Items};
  fill(L, C, 0, /*IsBraced=*/true);
  return L.Node;
}

/// Gives items to the members from \p Position on. A list without braces of its own stops when it
/// is full, or at a designator, which belongs to the braces around it.
void Builder::fill(List &L, Cursor &C, uint64_t Position, bool IsBraced) {
  for (bool HasWarned = false; !C.done();) {
    Position = L.skipPadding(Position);
    if (!IsBraced && (C.atDesignator() || Position >= L.End))
      return;
    if (C.atDesignator()) {
      C.Designated = C.Next;
      Position = designate(L, C, C.item().Designators);
    } else if (Position < L.End) {
      member(L, Position, C);
      Position = L.after(Position);
    } else {
      if (!std::exchange(HasWarned, true))
        S.report(C.item().Range.Begin, diag::warn_excess_initialisers) << L.Node->Ty;
      ++C.Next;
    }
  }
}

/// Initialises the member at \p Position from the next item, and from more if its braces are
/// elided.
void Builder::member(List &L, uint64_t Position, Cursor &C) {
  QualType T = L.typeAt(Position);
  ParsedInit *Item = &C.item();
  if (T->is<IncompleteArrayType>() && (Item->Value || !Item->Items.empty()) &&
      !(MayFillFlexibleArray && &L == &Lists.front())) {
    S.report(Item->Range.Begin, diag::err_flexible_array_initialised);
    fail(C);
    return;
  }
  if (Item->Items.size() == 1 && Item->Items[0].Designators.empty() &&
      isStringFor(T, Item->Items[0]))
    Item = &Item->Items[0];

  Expr *Value = Item->Value;
  if (!Value) {
    Value = braced(T, *Item);
  } else if (isStringFor(T, *Item)) {
    Value = string(T, Value);
  } else if (!isAggregate(T) ||
             (T->isRecord() && isSameUnqualifiedType(T, valueTypeOf(Value->Ty)))) {
    Value = unbraced(T, Value);
  } else {
    List &Inner = inner(L, Position, Item->Range, /*KeepsValue=*/false);
    if (Inner.skipPadding(0) == Inner.End) {
      S.report(Item->Range.Begin, diag::err_empty_aggregate_needs_braces) << T;
      fail(C);
      return;
    }
    fill(Inner, C, 0, /*IsBraced=*/false);
    Inner.Node->Range.End = C.Items[C.Next - 1].Range.End;
    return;
  }
  L.slot(Position) = Value;
  ++C.Next;
}

/// Follows \p Path inside \p L, initialises what it names, and returns the next position in \p L.
uint64_t Builder::designate(List &L, Cursor &C, ArrayRef<Designator> Path) {
  const Designator &Step = Path.front();
  if (!Step.Field != !L.Record) {
    S.report(Step.Loc, diag::err_designator_misplaced) << !Step.Field << L.Node->Ty;
    return fail(C);
  }
  if (!Step.Field)
    return designateElements(L, C, Path);
  SmallVector<FieldDecl *, 2> Fields = S.findMember(L.Node->Ty, *Step.Field, Step.Loc);
  return Fields.empty() ? fail(C) : designateField(L, C, Fields, Path);
}

/// One field designator names several \p Fields when it reaches into anonymous members.
uint64_t Builder::designateField(List &L, Cursor &C, ArrayRef<FieldDecl *> Fields,
                                 ArrayRef<Designator> Path) {
  uint64_t Position = Fields.front()->Index;
  if (Fields.size() == 1) {
    descend(L, Position, C, Path.drop_front());
  } else {
    List &Inner = inner(L, Position, {Path.front().Loc, C.item().Range.End}, /*KeepsValue=*/true);
    fill(Inner, C, designateField(Inner, C, Fields.drop_front(), Path), /*IsBraced=*/false);
  }
  return L.after(Position);
}

void Builder::descend(List &L, uint64_t Position, Cursor &C, ArrayRef<Designator> Rest) {
  if (Rest.empty())
    return member(L, Position, C);
  QualType T = L.typeAt(Position);
  if (!isAggregate(T)) {
    S.report(Rest.front().Loc, diag::err_designator_misplaced) << !Rest.front().Field << T;
    fail(C);
  } else if (T->is<IncompleteArrayType>() && !(MayFillFlexibleArray && &L == &Lists.front())) {
    S.report(Rest.front().Loc, diag::err_flexible_array_initialised);
    fail(C);
  } else {
    List &Inner = inner(L, Position, {Rest.front().Loc, C.item().Range.End}, /*KeepsValue=*/true);
    fill(Inner, C, designate(Inner, C, Rest), /*IsBraced=*/false);
  }
}

std::optional<uint64_t> Builder::index(const List &L, Expr *E) {
  std::optional<llvm::APSInt> Value = S.integerConstant(E);
  if (!Value)
    return std::nullopt;
  if (Value->isNegative() || (Value->uge(L.End) && L.Node->Ty->is<ConstantArrayType>()))
    S.report(E->Range.Begin, diag::err_designator_out_of_bounds)
        << toString(*Value, 10) << L.Node->Ty << E;
  else if (Value->uge(limits::InitialisedElements))
    S.report(E->Range.Begin, diag::err_designator_past_limit) << limits::InitialisedElements << E;
  else
    return Value->getZExtValue();
  return std::nullopt;
}

static bool hasSideEffects(const ParsedInit &Init) {
  return Init.Value
             ? hasSideEffects(*Init.Value)
             : llvm::any_of(Init.Items, [](const ParsedInit &I) { return hasSideEffects(I); });
}

uint64_t Builder::designateElements(List &L, Cursor &C, ArrayRef<Designator> Path) {
  const Designator &Step = Path.front();
  std::optional<uint64_t> First = index(L, Step.Index);
  std::optional<uint64_t> Last = First && Step.Last ? index(L, Step.Last) : First;
  if (!Last)
    return fail(C);
  if (*Last < *First) {
    S.report(Step.Loc, diag::err_designator_range_empty);
    return fail(C);
  }
  // One node is evaluated once, however many elements it fills; a list is made anew for each.
  bool IsShared = Path.size() == 1 && C.item().Value && !isAggregate(L.Element);
  if (*Last > *First && !IsShared && hasSideEffects(C.item())) {
    S.report(Step.Loc, diag::err_not_supported)
        << "a range of aggregates whose value has side effects";
    return fail(C);
  }
  // Only the last element of a range goes on to the items that follow.
  for (uint64_t Position = *First; Position < *Last && !HasFailed; ++Position) {
    Expr *Before = Position > *First && Path.size() == 1 ? L.Slots[Position - 1] : nullptr;
    Cursor One{C.item(), 0, 0};
    if (Before && !isa<InitListExpr>(Before))
      L.slot(Position) = Before;
    else
      descend(L, Position, One, Path.drop_front());
  }
  if (*Last > *First && Path.size() == 1 && !HasFailed && !isa<InitListExpr>(L.Slots[*Last - 1])) {
    Expr *Shared = L.Slots[*Last - 1];
    L.slot(*Last) = Shared;
    ++C.Next;
  } else {
    descend(L, *Last, C, Path.drop_front());
  }
  return *Last + 1;
}

/// Fills the gaps, and moves the slots into the node.
void Builder::close(List &L) {
  InitListExpr &Node = *L.Node;
  auto Gap = [&](QualType T) -> Expr * {
    if (L.IsUpdate)
      return Ctx.expr<NoInitExpr>({}, {}, T);
    return Ctx.expr<ImplicitValueInitExpr>({}, {}, T);
  };
  if (!L.Record) {
    if (Node.Ty->is<IncompleteArrayType>())
      Node.Ty = Ctx.constantArray(L.Element, L.End = L.Slots.size());
    if (L.Slots.size() < L.End || llvm::is_contained(L.Slots, nullptr))
      Node.Filler = Gap(L.Element);
    llvm::replace(L.Slots, static_cast<Expr *>(nullptr), Node.Filler);
  } else if (L.Record->IsUnion) {
    if (uint64_t First = L.skipPadding(0); !Node.UnionField && First < L.End)
      Node.UnionField = L.Record->Fields[First];
  } else {
    L.Slots.resize(L.End);
    for (auto [Slot, Field] : llvm::zip_equal(L.Slots, L.Record->Fields))
      if (!Slot && !Field->isUnnamedBitField())
        Slot = Gap(Field->Ty);
    llvm::erase(L.Slots, nullptr);
  }
  Node.Inits = Ctx.copy(L.Slots);
}

Expr *Builder::build(QualType &T, ParsedInit &Init) {
  if (isStringFor(T, Init))
    return string(T, Init.Value);
  Expr *Result = Init.Value ? Init.Value : braced(T, Init);
  // GNU C lets a compound literal initialise an array.
  if (Init.Value &&
      !(isa<CompoundLiteralExpr>(Result->ignoreParens()) &&
        areCompatible(Ctx, withoutQualifiers(Ctx, T), withoutQualifiers(Ctx, Result->Ty))))
    return S.report(Result->Range.Begin, diag::err_array_needs_braces) << T << Result;
  if (HasFailed)
    return nullptr;
  if (Init.Value)
    Result->ValueCategory = Category::PRValue;
  for (List &L : Lists)
    close(L);
  if (T->is<IncompleteArrayType>())
    T = Ctx.constantArray(Ctx.elementOf(T), Result->Ty->as<ConstantArrayType>()->Size);
  return Result;
}

Expr *sysu::buildInitialiser(Sema &S, QualType &T, ParsedInit &Init, bool MayFillFlexibleArray) {
  if (Init.Value && !T->isArray())
    return S.convertForAssignment(Init.Value, T, Assigning::Initialiser);
  return Builder(S, MayFillFlexibleArray).build(T, Init);
}
