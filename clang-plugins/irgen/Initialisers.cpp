// Initialising objects at run time.
//
// A list that is constant and mostly written out is copied from read-only data. One that leaves
// much to be zero starts with a memset, and then costs a store for each part that is not.

#include "irgen/Constants.h"
#include "irgen/FunctionLowering.h"

#include "asg/Walk.h"

namespace sysu::irgen {
namespace {

/// What storing each part of a list would take.
struct Census {
  uint64_t Stores = 0, Zeros = 0;
  /// Those that the stores would cover.
  uint64_t Bytes = 0;

  void count(const Context &Graph, const Expr &Init, bool IsBitField = false);
};

/// Past this many, stores give way to memcpy or memset.
constexpr uint64_t FewStores = 8;
/// Read-only data may be this many times what the list spells out.
constexpr uint64_t SparsestCopy = 8;

} // namespace

/// Looks through parentheses, and through braces around a whole value.
static const Expr &unwrapped(const Expr &Init) {
  const Expr *E = Init.ignoreParens();
  if (const auto *Full = dyn_cast<ExprWithCleanups>(E))
    return unwrapped(*Full->Operand);
  const auto *List = dyn_cast<InitListExpr>(E);
  return List && List->isTransparent() ? unwrapped(*List->Inits.front()) : *E;
}

void Census::count(const Context &Graph, const Expr &Init, bool IsBitField) {
  const Expr &E = unwrapped(Init);
  if (isa<ImplicitValueInitExpr>(E))
    return;
  const auto *List = dyn_cast<InitListExpr>(&E);
  if (List && E.Ty->isRecord())
    return forEachField(*List, [&](const FieldDecl &Field, const Expr &Part) {
      count(Graph, Part, Field.isBitField());
    });
  if (List && E.Ty->isArray()) {
    for (const Expr *Part : List->Inits)
      count(Graph, *Part);
    return;
  }
  const auto *Number = dyn_cast<IntegerLiteral>(E.ignoreParensAndCasts());
  ++(Number && Number->Value == 0 ? Zeros : Stores);
  if (const auto *String = dyn_cast<StringLiteral>(&E))
    Bytes += std::min(String->Bytes.size() + String->UnitSize, Graph.sizeOf(E.Ty));
  else if (!IsBitField)
    Bytes += Graph.sizeOf(E.Ty);
}

void FunctionLowering::initialise(const Place &P, const Expr &Init) {
  const Expr &E = unwrapped(Init);
  if (!isa<InitListExpr>(E) || !isAggregate(P.Ty))
    return fill(P, E, false);

  Census Parts;
  Parts.count(Graph, E);
  uint64_t Size = Graph.sizeOf(P.Ty);
  if (Parts.Stores > FewStores && Parts.Bytes >= Size / SparsestCopy &&
      !findNonConstant(Graph, E)) {
    Constant *Data = ConstantLowering(Unit, this).object(E, P.Ty);
    return B.copy(P.At, Unit.constantData(Data, P.At.Alignment, ".init"), Size, P.Ty.isVolatile());
  }
  bool ZeroFirst = Parts.Bytes < Size || Parts.Zeros > FewStores;
  if (ZeroFirst)
    zero(P);
  fill(P, E, ZeroFirst);
}

void FunctionLowering::zero(const Place &P) {
  if (isAggregate(P.Ty) || P.Ty->isAtomic())
    B.zero(P.At, Graph.sizeOf(P.Ty), P.Ty.isVolatile());
  else
    store(Constant::getNullValue(Types.asValue(P.Ty)), P);
}

/// Initialising an atomic object is an ordinary store, but its padding takes part in comparisons.
Place FunctionLowering::insideAtomic(Place P) {
  if (!P.Ty->isAtomic())
    return P;
  QualType Inner = withoutAtomic(P.Ty);
  if (Graph.sizeOf(Inner) != Graph.sizeOf(P.Ty) || Inner->builtinKind() == BuiltinKind::LongDouble)
    zero(P);
  return {P.At, Inner, {.AliasesAll = true}};
}

void FunctionLowering::initialiseWith(Place P, Value *V) { store(V, insideAtomic(P)); }

void FunctionLowering::fill(Place P, const Expr &Init, bool IsZeroed) {
  const Expr &E = unwrapped(Init);
  if (isa<NoInitExpr>(E))
    return;
  const auto *List = dyn_cast<InitListExpr>(&E);
  if (isa<ImplicitValueInitExpr>(E) || (List && List->Inits.empty() && !List->Filler))
    return IsZeroed ? void() : zero(P);
  P = insideAtomic(P);

  if (List && E.Ty->isRecord())
    return forEachField(*List, [&](const FieldDecl &Field, const Expr &Part) {
      fill(member(P, Field), Part, IsZeroed);
    });
  if (List && E.Ty->isArray())
    return fillArray(P, *List, IsZeroed);
  if (const auto *Update = dyn_cast<DesignatedInitUpdateExpr>(&E)) {
    fill(P, *Update->Base, IsZeroed);
    return fill(P, *Update->Update, false);
  }
  if (const auto *Name = dyn_cast<PredefinedExpr>(&E))
    return fillString(P, *Name->Value, IsZeroed);
  if (const auto *String = dyn_cast<StringLiteral>(&E))
    return fillString(P, *String, IsZeroed);

  const auto *Call = dyn_cast<CallExpr>(&E);
  llvm::DebugLoc Here = B.getCurrentDebugLocation();
  Value *V = Call ? call(*Call, &P) : value(E);
  B.SetCurrentDebugLocation(Here);
  if (isAggregate(P.Ty) ? V == P.At.Pointer
                        : IsZeroed && isa<Constant>(V) && cast<Constant>(V)->isNullValue())
    return;
  store(V, P);
}

void FunctionLowering::fillArray(const Place &P, const InitListExpr &List, bool IsZeroed) {
  // A range designator puts one node in many places, and its effects happen once.
  llvm::SmallDenseMap<const Expr *, uint64_t, 8> FirstPlace;
  for (auto [Index, Part] : llvm::enumerate(List.Inits)) {
    const auto *Number = dyn_cast<IntegerLiteral>(Part);
    if (IsZeroed && (isa<ImplicitValueInitExpr>(Part) || (Number && Number->Value == 0)))
      continue;
    auto [First, IsNew] = FirstPlace.try_emplace(Part, Index);
    if (!IsNew && hasSideEffects(*Part))
      initialiseWith(element(P, Index), load(element(P, First->second)));
    else
      fill(element(P, Index), *Part, IsZeroed);
  }
  uint64_t Written = List.Inits.size() * Graph.sizeOf(Graph.elementOf(P.Ty));
  uint64_t Size = Graph.sizeOf(P.Ty);
  if (!IsZeroed && Written < Size && !llvm::isa_and_present<NoInitExpr>(List.Filler))
    B.zero(B.offset(P.At, Written), Size - Written, P.Ty.isVolatile());
}

void FunctionLowering::fillString(const Place &P, const StringLiteral &Literal, bool IsZeroed) {
  uint64_t Size = Graph.sizeOf(P.Ty), Units = Literal.length() + 1;
  uint64_t Copied = Literal.Bytes.empty() ? 0 : std::min(Units * Literal.UnitSize, Size);
  if (Copied) {
    QualType Exact = Graph.constantArray(Graph.elementOf(P.Ty), Units);
    Constant *Text = ConstantLowering(Unit).object(Literal, Exact);
    B.copy(P.At, Unit.constantData(Text, Align(Literal.UnitSize), ".str"), Copied,
           P.Ty.isVolatile());
  }
  if (!IsZeroed && Copied < Size)
    B.zero(B.offset(P.At, Copied), Size - Copied, P.Ty.isVolatile());
}

} // namespace sysu::irgen
