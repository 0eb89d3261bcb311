// Declarations in blocks, and the run-time sizes of variable arrays.

#include "irgen/DebugInfo.h"
#include "irgen/FunctionLowering.h"

namespace sysu::irgen {

void FunctionLowering::declare(const Decl &D) {
  locate(D.Loc);
  if (const auto *Typedef = dyn_cast<TypedefDecl>(&D))
    return evaluateBounds(Typedef->Underlying);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable || Variable->hasLinkage())
    return;
  evaluateBounds(Variable->Ty);
  if (Variable->isAutomatic())
    declareAutomatic(*Variable);
  else
    Unit.defineStaticLocal(*Variable, *this);
}

void FunctionLowering::declareAutomatic(const VarDecl &Variable) {
  QualType T = Variable.Ty;
  Align Alignment = Types.alignOfDefinition(Variable);
  bool HasCleanup = Variable.attr(AttrKind::Cleanup);
  Address Slot;
  if (T->isVariableArray()) {
    Slot = allocateVariableArray(Variable);
  } else if (Variable.IsNRVO && Sig.Result.How == Passing::ByAddress && !HasCleanup &&
             isSameUnqualifiedType(T, Sig.Result.Ty) && Alignment <= Types.alignOf(Sig.Result.Ty)) {
    Slot = {F.getArg(0), Alignment};
  } else {
    Slot = B.allocate(Types.inMemory(T), Alignment, Variable.name());
    // Scalars mostly leave memory, and the outermost block lasts as long as the frame.
    if (Unit.Language.OptLevel > 0 && ScopeDepth > 0 && isAggregate(T) && B.isReachable())
      startLifetime(Slot);
  }
  Locals[&Variable] = Slot;
  // A variable at the head of a switch's body is declared where control never comes.
  if (Debug)
    Debug->describeLocal(Variable, Slot.Pointer, 0,
                         B.isReachable() || T->isVariableArray() ? B.GetInsertBlock()
                                                                 : &F.getEntryBlock());
  // Only `{}` may initialise a variable array.
  if (Variable.Init && T->isVariableArray())
    B.CreateMemSet(Slot.Pointer, B.getInt8(0), sizeOf(T), Slot.Alignment, T.isVolatile());
  else if (Variable.Init)
    initialise({Slot, T}, *Variable.Init);
  if (HasCleanup)
    pushCleanup(nullptr, &Variable);
}

Address FunctionLowering::allocateVariableArray(const VarDecl &Variable) {
  pushCleanup(B.CreateStackSave(), nullptr);
  QualType Element = Variable.Ty;
  Value *Count = scaledByBounds(B.getInt64(1), Element);
  llvm::AllocaInst *Array = B.CreateAlloca(Types.inMemory(Element), Count, B.name(Variable.name()));
  Array->setAlignment(std::max(Types.alignOfDefinition(Variable), Align(16)));
  return {Array, Array->getAlign()};
}

/// Evaluates the bounds that are written in \p T itself, as its declaration or cast is reached.
void FunctionLowering::evaluateBounds(QualType T) {
  if (const auto *Decayed = dyn_cast<DecayedType>(T.type()))
    T = Decayed->Original;
  if (!T->IsVariablyModified || isa<TypedefType, AutoType>(T.type()))
    return;
  if (const auto *TypeOf = dyn_cast<TypeOfExprType>(T.type())) {
    if (Evaluated.try_emplace(TypeOf->Operand).second)
      discard(*TypeOf->Operand);
    return;
  }
  if (const auto *Sugar = dyn_cast<SugarType>(T.type()))
    return evaluateBounds(Sugar->Underlying);
  if (const auto *Pointer = dyn_cast<PointerType>(T.type()))
    return evaluateBounds(Pointer->Pointee);
  if (const auto *Callable = dyn_cast<FunctionType>(T.type()))
    return evaluateBounds(Callable->Result);
  if (T->isAtomic())
    return evaluateBounds(withoutAtomic(T));

  const auto *Array = dyn_cast<VariableArrayType>(T.type());
  if (Array && Array->Size && !Evaluated.contains(Array->Size)) {
    // In a slot, since the type may be used where this block does not dominate.
    Address Slot = B.allocate(B.getInt64Ty(), Align(8), "bound");
    B.store(asIndex(typed(*Array->Size)), Slot);
    Evaluated[Array->Size] = Slot.Pointer;
    if (Debug)
      Debug->describeBound(*Array->Size, Slot.Pointer, B.GetInsertBlock());
  }
  evaluateBounds(cast<ArrayType>(T.type())->Element);
}

Value *FunctionLowering::bound(const VariableArrayType &Array) {
  if (Value *Slot = Evaluated.lookup(Array.Size))
    return B.load(B.getInt64Ty(), {Slot, Align(8)});
  if (Value *Known = Array.Size ? folded(*Array.Size) : nullptr)
    return asIndex({Known, Array.Size->Ty});
  unsupported(Array.Size ? Array.Size->Loc : Function.Loc,
              "the size of an array whose bound is not evaluated in this function");
  return B.getInt64(1);
}

/// Multiplies \p Count by the variable dimensions of \p T, which becomes the type inside them.
Value *FunctionLowering::scaledByBounds(Value *Count, QualType &T) {
  for (; T->isVariableArray(); T = Graph.elementOf(T)) {
    Value *Bound = bound(*T->as<VariableArrayType>());
    Count = Count == B.getInt64(1) ? Bound : B.CreateNSWMul(Count, Bound);
  }
  return Count;
}

Value *FunctionLowering::sizeOf(QualType T) {
  Value *Count = scaledByBounds(B.getInt64(1), T);
  return B.CreateNUWMul(Count, B.getInt64(Graph.sizeOf(T)));
}

} // namespace sysu::irgen
