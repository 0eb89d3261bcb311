// Lvalues: where an expression's object is, and loading and storing there.

#include "irgen/FunctionLowering.h"

#include "llvm/Support/SaveAndRestore.h"

namespace sysu::irgen {

/// Any other expression gets a temporary to stand in.
Place FunctionLowering::place(const Expr &E) {
  switch (E.Kind) {
  case StmtKind::DeclRefExpr:
    if (isa<EnumConstantDecl>(cast<DeclRefExpr>(E).Declaration))
      break;
    return variable(cast<DeclRefExpr>(E));
  case StmtKind::ParenExpr:
  case StmtKind::GenericSelectionExpr:
  case StmtKind::ChooseExpr:
    return place(*E.ignoreParens());
  case StmtKind::ArraySubscriptExpr:
    return subscript(cast<ArraySubscriptExpr>(E));
  case StmtKind::MemberExpr: {
    const auto &Member = cast<MemberExpr>(E);
    return member(Member.IsArrow ? pointee(*Member.Base) : place(*Member.Base), *Member.Field);
  }
  case StmtKind::UnaryOperator: {
    const auto &Unary = cast<UnaryOperator>(E);
    if (Unary.Op == UnaryOp::Deref)
      return pointee(*Unary.Operand);
    if (!E.isObject() && Unary.Op != UnaryOp::Extension)
      break;
    Place Whole = place(*Unary.Operand);
    if (Unary.Op == UnaryOp::Extension || !Whole.Ty->isComplex())
      return Whole;
    return {B.offset(Whole.At, Unary.Op == UnaryOp::Imag ? Graph.sizeOf(E.Ty) : 0),
            E.Ty.with(Whole.Ty.qualifiers()),
            {.AliasesAll = true}};
  }
  case StmtKind::StringLiteral:
    return {Unit.addressOfLiteral(E), E.Ty};
  case StmtKind::PredefinedExpr:
    return place(*cast<PredefinedExpr>(E).Value);
  case StmtKind::CompoundLiteralExpr: {
    evaluateBounds(E.Ty);
    Place Literal = temporary(E.Ty, "literal");
    initialise(Literal, *cast<CompoundLiteralExpr>(E).Init);
    return Literal;
  }
  case StmtKind::MaterializeTemporaryExpr: {
    Place Copy = temporary(E.Ty);
    initialise(Copy, *cast<MaterializeTemporaryExpr>(E).Operand);
    return Copy;
  }
  case StmtKind::ExprWithCleanups:
    return place(*cast<ExprWithCleanups>(E).Operand);
  default:
    break;
  }
  return {inMemory(value(E), E.Ty), withoutAtomic(E.Ty)};
}

Place FunctionLowering::variable(const DeclRefExpr &E) {
  const auto *Variable = dyn_cast<VarDecl>(E.Declaration);
  bool IsLocal = Variable && Variable->isAutomatic();
  Address At = IsLocal ? Locals.lookup(Variable) : Unit.addressOf(*E.Declaration);
  if (!At.Pointer) {
    unsupported(E.Loc, "a use of this variable outside its function");
    return temporary(E.Ty);
  }
  if (Variable && Variable->Thread != ThreadStorage::None)
    At.Pointer = B.CreateThreadLocalAddress(At.Pointer);
  return {At, E.Ty};
}

/// The array that \p Pointer is the first element of, or null.
static const Expr *decayedArray(const Expr &Pointer) {
  const auto *Cast = dyn_cast<ImplicitCastExpr>(Pointer.ignoreParens());
  return Cast && Cast->Conversion == CastKind::ArrayToPointerDecay ? Cast->Operand : nullptr;
}

/// A pointer that is made on the spot keeps what is known of its object, which may be packed.
Place FunctionLowering::pointee(const Expr &Pointer) {
  QualType T = withoutAtomic(Pointer.Ty)->pointee();
  if (const Expr *Array = decayedArray(Pointer)) {
    Place Whole = place(*Array);
    return {Whole.At, T, {.AliasesAll = Whole.Path.AliasesAll}};
  }
  const auto *Unary = dyn_cast<UnaryOperator>(Pointer.ignoreParens());
  if (Unary && Unary->Op == UnaryOp::AddrOf)
    return place(*Unary->Operand);
  return {{value(Pointer), Types.alignOf(T)}, T};
}

/// `&((T *)0)->field` is an offset, and no address inside an object.
static llvm::GEPNoWrapFlags boundsOf(const Value *Base) {
  bool IsNumber = isa<Constant>(Base) && !isa<llvm::GlobalValue>(Base->stripInBoundsOffsets());
  return IsNumber ? llvm::GEPNoWrapFlags::none() : llvm::GEPNoWrapFlags::inBounds();
}

Place FunctionLowering::member(const Place &Record, const FieldDecl &Field) {
  const RecordLayout &Layout = Types.layout(*Field.Parent);
  const FieldAccess &Access = Layout.Fields[Field.Index];
  Value *Pointer = Record.At.Pointer;
  if (Access.Offset && Field.isBitField())
    Pointer = B.CreatePtrAdd(Pointer, B.getInt64(Access.Offset), "", boundsOf(Pointer));
  else if (!Field.isBitField() && !Field.Parent->IsUnion)
    Pointer = B.CreateGEP(Layout.Ty, Pointer, {B.getInt32(0), B.getInt32(Access.Element)},
                          B.name(Field.name()), boundsOf(Pointer));
  return {{Pointer, llvm::commonAlignment(Record.At.Alignment, Access.Offset)},
          Field.Ty.with(Record.Ty.qualifiers() & Volatile),
          Unit.Aliases.pathToMember(Record, Field),
          Field.isBitField() ? &Field : nullptr};
}

Place FunctionLowering::element(const Place &Array, uint64_t Index) {
  QualType T = Graph.elementOf(Array.Ty);
  Value *Pointer =
      B.CreateConstInBoundsGEP2_64(Types.inMemory(Array.Ty), Array.At.Pointer, 0, Index);
  return {{Pointer, llvm::commonAlignment(Array.At.Alignment, Index * Graph.sizeOf(T))},
          T,
          {.AliasesAll = Array.Path.AliasesAll}};
}

Place FunctionLowering::subscript(const ArraySubscriptExpr &E) {
  auto IndexOf = [&] {
    llvm::SaveAndRestore Outside(InSubscript, true);
    return asIndex(typed(*E.index()));
  };
  Value *Index = E.index() == E.Left ? IndexOf() : nullptr;
  Place First = pointee(*E.base());
  Index = Index ? Index : IndexOf();

  // Indexing the array's own type keeps its shape in the IR.
  Value *Pointer = First.At.Pointer;
  const Expr *Array = decayedArray(*E.base());
  if (Array && Array->Ty->is<ConstantArrayType>())
    Pointer = B.CreateGEP(Types.inMemory(Array->Ty), Pointer, {B.getInt64(0), Index}, "",
                          boundsOf(Pointer));
  else
    Pointer = advance(Pointer, First.Ty, Index);

  uint64_t Step =
      Graph.sizeOf(First.Ty->isVariableArray() ? Graph.baseElementOf(First.Ty) : First.Ty);
  if (const auto *Known = dyn_cast<llvm::ConstantInt>(Index))
    Step *= Known->getZExtValue();
  return {{Pointer, llvm::commonAlignment(First.At.Alignment, Step)},
          First.Ty,
          {.AliasesAll = First.Path.AliasesAll}};
}

Value *FunctionLowering::advance(Value *Pointer, QualType Element, Value *Count) {
  // `(char *)0 + n` is a way to make a pointer of a number.
  if (isa<llvm::ConstantPointerNull>(Pointer))
    return B.CreateIntToPtr(B.CreateMul(Count, sizeOf(Element)), B.getPtrTy());
  if (Element->isVariableArray())
    Count = scaledByBounds(Count, Element);
  return B.CreateGEP(Types.inMemory(Element), Pointer, Count, "", boundsOf(Pointer));
}

Place FunctionLowering::temporary(QualType T, StringRef Name) {
  return {B.allocate(Types.inMemory(T), std::max(Types.alignOf(T), Types.alignOfValue(T)), Name),
          T};
}

/// Memory that holds the value \p V, to be read only.
Address FunctionLowering::inMemory(Value *V, QualType T) {
  if (isAggregate(T))
    return {V, Types.alignOfValue(T)};
  Place Slot = temporary(withoutAtomic(T).canonical().unqualified());
  Slot.Path.AliasesAll = true;
  store(V, Slot);
  return Slot.At;
}

Value *FunctionLowering::copyOf(Value *Aggregate, QualType T) {
  Place Copy = temporary(withoutAtomic(T));
  store(Aggregate, Copy);
  return Copy.At.Pointer;
}

Value *FunctionLowering::load(const Place &P) {
  if (P.BitField)
    return loadBitField(P);
  if (P.Ty->isAtomic())
    return fromBits(atomicLoad(P, SequentiallyConsistent), P);
  if (P.Ty->isRecord() || P.Ty->isArray())
    return loadAggregate(P);
  if (P.Ty->isVoid())
    return nullptr;
  bool IsVolatile = P.Ty.isVolatile();
  if (P.Ty->isComplex()) {
    llvm::Type *Part = Types.inMemory(partOf(P.Ty));
    Value *Real = B.load(Part, P.At, IsVolatile);
    return B.pair(Real, B.load(Part, B.offset(P.At, Graph.sizeOf(P.Ty) / 2), IsVolatile));
  }
  llvm::LoadInst *Load = B.load(Types.inMemory(P.Ty), P.At, IsVolatile);
  if (llvm::MDNode *Tag = Unit.Aliases.tag(P))
    Load->setMetadata(llvm::LLVMContext::MD_tbaa, Tag);
  return P.Ty->isBool() ? B.CreateTrunc(Load, B.getInt1Ty(), "", /*IsNUW=*/true) : Load;
}

static bool isPartlyVolatile(QualType T) {
  return T.isVolatile() || (T->record() && T->record()->HasVolatileMember);
}

/// The object itself serves as its value, unless reading it is an event or it is misaligned.
Value *FunctionLowering::loadAggregate(const Place &P) {
  if (!P.Ty.isVolatile() && P.At.Alignment >= Types.alignOfValue(P.Ty))
    return P.At.Pointer;
  Address Copy = temporary(P.Ty).At;
  B.copy(Copy, P.At, Graph.sizeOf(P.Ty), P.Ty.isVolatile());
  return Copy.Pointer;
}

Value *FunctionLowering::store(Value *V, const Place &P) {
  if (P.BitField)
    return storeBitField(V, P);
  bool IsVolatile = P.Ty.isVolatile();
  if (P.Ty->isAtomic()) {
    atomicStore(toBits(V, P), P, SequentiallyConsistent);
  } else if (P.Ty->isRecord() || P.Ty->isArray()) {
    B.copy(P.At, inMemory(V, P.Ty), Graph.sizeOf(P.Ty), isPartlyVolatile(P.Ty));
  } else if (P.Ty->isComplex()) {
    B.store(B.part(V, 0), P.At, IsVolatile);
    B.store(B.part(V, 1), B.offset(P.At, Graph.sizeOf(P.Ty) / 2), IsVolatile);
  } else {
    llvm::StoreInst *Store =
        B.store(P.Ty->isBool() ? B.CreateZExt(V, B.getInt8Ty()) : V, P.At, IsVolatile);
    if (llvm::MDNode *Tag = Unit.Aliases.tag(P))
      Store->setMetadata(llvm::LLVMContext::MD_tbaa, Tag);
  }
  return V;
}

/// The \p Width bits of \p Bits from \p Shift on, extended to its type.
static Value *extract(Builder &B, Value *Bits, unsigned Shift, unsigned Width, bool IsSigned) {
  unsigned Size = Bits->getType()->getIntegerBitWidth(), Above = Size - Shift - Width;
  if (IsSigned) {
    Bits = Above ? B.CreateShl(Bits, Above) : Bits;
    return Width < Size ? B.CreateAShr(Bits, Size - Width) : Bits;
  }
  Bits = Shift ? B.CreateLShr(Bits, Shift) : Bits;
  return Above ? B.CreateAnd(Bits, llvm::APInt::getLowBitsSet(Size, Width)) : Bits;
}

Value *FunctionLowering::loadBitField(const Place &P) {
  const FieldAccess &Access = Types.layout(*P.BitField->Parent).Fields[P.BitField->Index];
  bool IsSigned = P.Ty->isSignedInteger();
  Value *Storage = B.load(B.getIntNTy(8 * Access.UnitSize), P.At, P.Ty.isVolatile());
  return B.CreateIntCast(extract(B, Storage, Access.Shift, P.BitField->Width, IsSigned),
                         Types.asValue(P.Ty), IsSigned);
}

Value *FunctionLowering::storeBitField(Value *V, const Place &P) {
  const FieldAccess &Access = Types.layout(*P.BitField->Parent).Fields[P.BitField->Index];
  unsigned Size = 8 * Access.UnitSize, Width = P.BitField->Width;
  Value *Bits = B.CreateZExtOrTrunc(V, B.getIntNTy(Size));
  if (Width < Size) {
    auto Mask = llvm::APInt::getBitsSet(Size, Access.Shift, Access.Shift + Width);
    Bits = B.CreateAnd(Access.Shift ? B.CreateShl(Bits, Access.Shift) : Bits, Mask);
    Bits = B.CreateOr(B.CreateAnd(B.load(Bits->getType(), P.At, P.Ty.isVolatile()), ~Mask), Bits);
  }
  B.store(Bits, P.At, P.Ty.isVolatile());
  return extract(B, V, 0, Width, P.Ty->isSignedInteger());
}

} // namespace sysu::irgen
