// Calls, and moving values into and out of the form that the calling convention gives them.

#include "irgen/FunctionLowering.h"

#include "llvm/Support/SaveAndRestore.h"

namespace sysu::irgen {

/// The result may be built in \p Into, whose address is then returned.
Value *FunctionLowering::call(const CallExpr &E, const Place *Into) {
  llvm::SaveAndRestore Outside(InSubscript, false);
  const FunctionDecl *Direct = E.directCallee();
  if (Direct && Direct->Builtin != BuiltinID::None) {
    if (Value *Known = folded(E))
      return Known;
    if (infoOf(Direct->Builtin).Kind != BuiltinInfo::Library)
      return builtin(Direct->Builtin, E);
  }
  if (Direct && isSysYTimer(*Direct))
    return callSysYTimer(*Direct, E.Range.Begin);

  Value *Callee = Direct ? Unit.addressOf(*Direct).Pointer : value(*E.Callee);
  SmallVector<TypedValue, 8> Arguments;
  for (const Expr *Argument : E.Arguments)
    Arguments.push_back(typed(*Argument));
  locate(E.Range.Begin);
  if (Value *Result = Direct ? libraryIntrinsic(*Direct, Arguments) : nullptr)
    return Result;
  const auto &Ty = *withoutAtomic(E.Callee->Ty)->pointee()->as<FunctionType>();
  return call(Callee, Ty, Arguments, Into, E.Range.Begin);
}

Value *FunctionLowering::callLibrary(StringRef Name, QualType Result,
                                     ArrayRef<TypedValue> Arguments) {
  QualType Ty = Graph.function(Result, typesOf(Arguments), false);
  auto *Callee = Graph.decl<FunctionDecl>({}, {}, Graph.Identifiers.get(Name), Ty);
  return call(Unit.addressOf(*Callee).Pointer, *Callee->functionType(), Arguments);
}

/// What the back end and the optimiser look for on the call itself.
void FunctionLowering::addCallAttributes(llvm::CallInst &Call, const llvm::Function &Callee,
                                         SourceLocation Loc) {
  using llvm::Attribute;
  if (Callee.hasFnAttribute(Attribute::ReturnsTwice))
    Call.addFnAttr(Attribute::ReturnsTwice);
  if (findAttr(Function, AttrKind::Flatten) && !Callee.hasFnAttribute(Attribute::NoInline))
    Call.addFnAttr(Attribute::AlwaysInline);
  if (Callee.hasFnAttribute("dontcall-error") || Callee.hasFnAttribute("dontcall-warn"))
    addSourceLocation(Call, Loc);
}

void FunctionLowering::addSourceLocation(llvm::CallBase &Call, SourceLocation Loc) {
  Call.setMetadata("srcloc", llvm::MDNode::get(B.getContext(), llvm::ConstantAsMetadata::get(
                                                                   B.getInt64(Loc.raw()))));
}

Value *FunctionLowering::call(Value *Callee, const FunctionType &Ty, ArrayRef<TypedValue> Arguments,
                              const Place *Into, SourceLocation Loc) {
  const auto *Prototype = dyn_cast<FunctionProtoType>(&Ty);
  const auto *Known = dyn_cast<llvm::Function>(Callee);
  std::optional<Signature> OfThisCall;
  if (!Prototype || Prototype->Parameters.size() != Arguments.size()) {
    // Without a prototype the callee may be variadic, unless it is known not to be.
    size_t Named =
        Prototype && Prototype->IsVariadic ? Prototype->Parameters.size() : Arguments.size();
    OfThisCall =
        Unit.ABI->signature(Ty.Result, typesOf(Arguments), Named,
                            Prototype ? Prototype->IsVariadic : !Known || Known->isVarArg());
  }
  const Signature &How = OfThisCall ? *OfThisCall : Unit.ABI->signature(Ty);

  Unit.checkStackArguments(How, Loc);
  SmallVector<Value *, 8> Passed;
  if (How.Result.How == Passing::ByAddress) {
    bool IsInPlace = Into && isAggregate(Into->Ty) && !Into->Ty.isVolatile() &&
                     Into->At.Alignment >= Types.alignOf(How.Result.Ty);
    Passed.push_back((IsInPlace ? *Into : temporary(How.Result.Ty)).At.Pointer);
  }
  for (auto [Way, Argument] : llvm::zip_equal(How.Arguments, Arguments))
    pass(Way, Argument.V, Passed);
  llvm::CallInst *Call = B.CreateCall(How.Ty, Callee, Passed);
  Call->setAttributes(How.Attributes);
  if (Known)
    addCallAttributes(*Call, *Known, Loc);
  if (Ty.IsNoReturn || (Known && Known->doesNotReturn()))
    B.stop();

  if (How.Result.How == Passing::ByAddress)
    return receive(How.Result, Passed.front());
  if (How.Result.Pieces.size() == 2)
    return receive(How.Result, {B.part(Call, 0), B.part(Call, 1)});
  return How.Result.Ty->isVoid() ? nullptr : receive(How.Result, Call);
}

void FunctionLowering::pass(const Passing &How, Value *V, llvm::SmallVectorImpl<Value *> &Passed) {
  switch (How.How) {
  case Passing::Ignored:
    return;
  case Passing::Direct:
    return Passed.push_back(V);
  case Passing::InPieces:
    return Passed.append(toPieces(How, V));
  case Passing::OnStack:
  case Passing::ByAddress: {
    // `byval` makes its own copy, but wants the source as aligned as that.
    Align Needed = std::max(How.StackAlignment.valueOrOne(), Types.alignOf(How.Ty));
    if (How.How == Passing::OnStack && isAggregate(How.Ty) && Needed == Types.alignOf(How.Ty))
      return Passed.push_back(V);
    Address Copy = B.allocate(Types.inMemory(How.Ty), Needed);
    store(V, {Copy, How.Ty});
    return Passed.push_back(Copy.Pointer);
  }
  }
}

/// The bytes from the start of the value to the end of its last piece.
static uint64_t extentOf(const Passing &How) {
  const Piece &Last = How.Pieces.back();
  llvm::Type *Ty = Last.Ty;
  uint64_t Count = Ty->isArrayTy() ? Ty->getArrayNumElements() : 1;
  Ty = Ty->isArrayTy() ? Ty->getArrayElementType() : Ty;
  return Last.Offset + Count * (Ty->isPointerTy() ? 8 : Ty->getScalarSizeInBits() / 8);
}

/// A slot for the value that its pieces do not overrun.
Address FunctionLowering::roomForPieces(const Passing &How) {
  uint64_t Extent = How.Pieces.empty() ? 0 : extentOf(How);
  return B.allocate(Extent > Graph.sizeOf(How.Ty) ? Types.bytes(Extent) : Types.inMemory(How.Ty),
                    Types.alignOf(How.Ty));
}

SmallVector<Value *, 2> FunctionLowering::toPieces(const Passing &How, Value *V) {
  Address Whole = inMemory(V, How.Ty);
  if (extentOf(How) > Graph.sizeOf(How.Ty)) {
    Address Roomy = roomForPieces(How);
    B.copy(Roomy, Whole, Graph.sizeOf(How.Ty));
    Whole = Roomy;
  }
  SmallVector<Value *, 2> Pieces;
  for (const Piece &Each : How.Pieces)
    Pieces.push_back(B.load(Each.Ty, B.offset(Whole, Each.Offset)));
  return Pieces;
}

/// The value of a parameter or a result, from the LLVM values that \p Received starts with. A
/// record's memory is the receiver's own.
Value *FunctionLowering::receive(const Passing &How, ArrayRef<Value *> Received) {
  if (How.How == Passing::Direct)
    return Received.front();
  if (How.How == Passing::OnStack || How.How == Passing::ByAddress)
    return load({{Received.front(), Types.alignOf(How.Ty)}, How.Ty});
  Address Whole = roomForPieces(How);
  for (auto [Each, V] : llvm::zip(How.Pieces, Received))
    B.store(V, B.offset(Whole, Each.Offset));
  return load({Whole, How.Ty});
}

Value *FunctionLowering::vaList(const Expr &E) {
  return E.isObject() ? place(E).At.Pointer : value(E);
}

Value *FunctionLowering::vaArg(const VAArgExpr &E) {
  evaluateBounds(E.Ty);
  Value *List = vaList(*E.List);
  QualType T = withoutAtomic(E.Ty)->Canonical.type();
  locate(E.Loc);
  if (Graph.sizeOf(T) == 0)
    return temporary(T).At.Pointer;
  return load({Unit.ABI->nextArgument(B, List, T), T, {.AliasesAll = true}});
}

} // namespace sysu::irgen
