// Walking the tree of a nest.

#include "Nest.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace sysu::nest {

unsigned For::height() const {
  unsigned Below = 0;
  for (const Statement &S : Body)
    if (const For *Inner = S.loop())
      Below = std::max(Below, Inner->height());
  return Below + 1;
}

std::vector<Poly> For::spans() const {
  std::vector<Poly> Spans;
  for (const Poly &Lower : Bounds)
    for (const Poly &Upper : Bounds)
      if (Lower.coefficient(Counter) == 1 && Upper.coefficient(Counter) == -1)
        Spans.push_back(Lower + Upper);
  return Spans;
}

const For *For::onlyChild() const { return Body.size() == 1 ? Body.front().loop() : nullptr; }

VarSet For::definitions() const {
  VarSet Defined;
  forEachLoop(*this, [&](const For &L) {
    Defined.set(L.Counter);
    for (const Carried &C : L.Carries)
      Defined |= C.Current->Uses;
    Defined |= resultsOf(L.Body);
  });
  return Defined;
}

bool fillsItsBytes(Type *Ty) {
  return !Ty->isIntegerTy() ||
         (Ty->getIntegerBitWidth() >= 8 && isPowerOf2_32(Ty->getIntegerBitWidth()));
}

const Expr *Nest::newTemporary(Type *Ty) {
  return Exprs.temporary(Vars.add({Variable::Temporary}), Ty);
}

const Expr *Nest::newBuffer(Type *Element, uint64_t Length) {
  Arrays.push_back({.Size = Length * sizeOf(Element)});
  return Exprs.get({.Form = Expr::Buffer,
                    .Ty = Layout.getAllocaPtrType(Element->getContext()),
                    .Detail = unsigned(Arrays.size() - 1)});
}

const Expr *Nest::bufferElement(const Expr *Buffer, Type *Ty, const Poly &Index) {
  Poly Offset = Index * sizeOf(Ty);
  return Exprs.get({.Form = Expr::Place,
                    .Ty = Ty,
                    .Operands = {Buffer},
                    .Detail = Buffer->Detail,
                    .Polynomial = Offset,
                    .Subscripts = {Offset},
                    .Alignment = Align(sizeOf(Ty))});
}

void forEachLoop(const For &Root, function_ref<void(const For &)> Visit) {
  Visit(Root);
  forEachLoop(Root.Body, Visit);
  for (const For &Rest : Root.Remainder)
    forEachLoop(Rest, Visit);
}

void forEachLoop(const Block &Code, function_ref<void(const For &)> Visit) {
  for (const Statement &S : Code)
    if (const For *L = S.loop())
      forEachLoop(*L, Visit);
}

static void forEachOperand(const Statement &S, function_ref<void(const Expr *)> Visit) {
  if (const Access *A = S.access()) {
    Visit(A->Place);
    Visit(A->Guard);
    if (A->IsStore)
      Visit(A->Value);
    return;
  }
  for (const Carried &C : S.loop()->Carries)
    Visit(C.Initial);
}

void forEachOwnExpr(const For &L, function_ref<void(const Expr *)> Visit) {
  for (const Statement &S : L.Body)
    forEachOperand(S, Visit);
  for (const Carried &C : L.Carries)
    Visit(C.Next);
}

void forEachExpr(const For &Root, function_ref<void(const Expr *)> Visit) {
  SmallPtrSet<const Expr *, 32> Seen;
  auto Descend = [&](this const auto &Self, const Expr *E) -> void {
    if (!Seen.insert(E).second)
      return;
    for (const Expr *Operand : E->Operands)
      Self(Operand);
    Visit(E);
  };
  forEachLoop(Root, [&](const For &L) { forEachOwnExpr(L, Descend); });
}

VarSet usesOf(ArrayRef<Statement> Code) {
  VarSet Used;
  auto Note = [&](const Expr *E) { Used |= E->Uses; };
  for (const Statement &S : Code) {
    forEachOperand(S, Note);
    if (S.loop())
      forEachLoop(*S.loop(), [&](const For &L) {
        Note(L.Hint);
        forEachOwnExpr(L, Note);
      });
  }
  return Used;
}

VarSet resultsOf(ArrayRef<Statement> Code) {
  VarSet Defined;
  for (const Statement &S : Code) {
    if (const For *L = S.loop()) {
      for (const Carried &C : L->Carries)
        Defined |= C.Final->Uses;
    } else if (!S.access()->IsStore) {
      Defined |= S.access()->Value->Uses;
    }
  }
  return Defined;
}

VarSet varyingWith(const For &Root) {
  VarSet Varying;
  Varying.set(Root.Counter);
  for (const Carried &C : Root.Carries)
    Varying |= C.Current->Uses;
  for (bool Grew = true; std::exchange(Grew, false);) {
    auto Derive = [&](const Expr *Defined, const Expr *First, const Expr *Second) {
      if (First->uses(Varying) || Second->uses(Varying))
        Grew |= Varying |= Defined->Uses;
    };
    forEachLoop(Root, [&](const For &L) {
      for (const Statement &S : L.Body) {
        if (const Access *A = S.access(); A && !A->IsStore)
          Derive(A->Value, A->Place, A->Guard);
        if (S.loop())
          for (const Carried &C : S.loop()->Carries) {
            Derive(C.Current, C.Initial, C.Next);
            Derive(C.Final, C.Initial, C.Next);
          }
      }
    });
  }
  return Varying;
}

int directionOf(const Nest &N, const Expr *Place, Var Counter, const VarSet &Varying) {
  if (Place->Operands[0]->uses(Varying))
    return 0;
  Poly Stride = Place->Polynomial.stride(Counter);
  return (Stride == N.sizeOf(Place->Ty)) - (Stride == -N.sizeOf(Place->Ty));
}

void rewrite(Statement &S, Rewriter &Rewrite) {
  if (Access *A = S.access())
    *A = {A->IsStore, Rewrite(A->Place), Rewrite(A->Guard), Rewrite(A->Value)};
  else
    rewrite(*S.loop(), Rewrite);
}

void rewrite(For &L, Rewriter &Rewrite) {
  L.Hint = Rewrite(L.Hint);
  for (Statement &S : L.Body)
    rewrite(S, Rewrite);
  for (Carried &C : L.Carries)
    C = {Rewrite(C.Current), Rewrite(C.Final), Rewrite(C.Initial), Rewrite(C.Next)};
  for (For &Rest : L.Remainder)
    rewrite(Rest, Rewrite);
}

} // namespace sysu::nest
