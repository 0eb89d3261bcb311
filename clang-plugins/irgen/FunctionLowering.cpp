// A function's entry and its returns.

#include "irgen/FunctionLowering.h"

#include "irgen/DebugInfo.h"

namespace sysu::irgen {

FunctionLowering::FunctionLowering(ModuleLowering &Unit, const FunctionDecl &Function,
                                   llvm::Function &F)
    : Unit(Unit), Graph(Unit.Graph), Types(Unit.Types), Function(Function),
      Sig(Unit.ABI->signature(Unit.typeOfDefinition(Function))), F(F),
      B(F, Unit.Options.NameValues),
      Debug(Unit.Debug && !findAttr(Function, AttrKind::NoDebug) ? Unit.Debug.get() : nullptr) {
  llvm::FastMathFlags Flags;
  Flags.setFast(Unit.Language.FastMath);
  Flags.setAllowContract(!Unit.Language.SysY && Unit.Language.Contract != FPContract::Off &&
                         (Unit.Language.FastMath || Unit.Language.Contract == FPContract::Fast));
  B.setFastMathFlags(Flags);
}

void FunctionLowering::run() {
  if (Debug)
    Debug->beginFunction(Function, F);
  bindParameters();
  for (const Stmt *S : Function.Body->Body)
    statement(*S);
  if (B.isReachable()) {
    locate(Function.Body->Range.End);
    emitReturn(resultOf(nullptr));
  }
  finishGotos();
  B.finish();
  if (Debug)
    Debug->endFunction();
}

void FunctionLowering::setLocation(SourceLocation Loc) {
  B.SetCurrentDebugLocation(Debug->location(Loc));
}

void FunctionLowering::unsupported(SourceLocation Loc, const llvm::Twine &What) {
  Unit.Diags.report(Loc, diag::err_irgen_unsupported) << What;
}

void FunctionLowering::bindParameter(const ParmVarDecl &Parameter, TypedValue Argument) {
  StringRef Name = B.name(Parameter.name());
  QualType T = Parameter.Ty;
  Align Alignment = Types.alignOfDefinition(Parameter);
  if (T->isRecord() && Argument.Ty->isRecord() && Alignment <= Types.alignOfValue(Argument.Ty)) {
    Argument.V->setName(Name);
    Locals[&Parameter] = {Argument.V, Alignment};
    return;
  }
  Address Slot = Locals[&Parameter] = B.allocate(Types.inMemory(T), Alignment, Name);
  if (!Name.empty())
    Argument.V->setName(Name + ".arg");
  // A prototype and its definition may differ by a transparent union, or by the promotions.
  if (isAggregate(T) != isAggregate(Argument.Ty))
    B.copy(Slot, inMemory(Argument.V, Argument.Ty), Graph.sizeOf(T));
  else
    initialiseWith({Slot, T}, convert(Argument, T));
}

/// The stores have no source location, so that a breakpoint on the function comes after them.
void FunctionLowering::bindParameters() {
  SmallVector<Value *, 8> Received(llvm::make_pointer_range(F.args()));
  if (Sig.Result.How == Passing::ByAddress)
    Received.front()->setName(B.name("result"));
  for (auto [Parameter, How] : llvm::zip_equal(Function.Parameters, Sig.Arguments))
    bindParameter(*Parameter, {receive(How, ArrayRef(Received).drop_front(How.Index)), How.Ty});
  for (auto [Index, Parameter] : llvm::enumerate(Function.Parameters)) {
    if (Parameter->Ty->IsVariablyModified || isa<DecayedType>(Parameter->Ty.type())) {
      locate(Parameter->Loc);
      evaluateBounds(Parameter->Ty);
    }
    if (Debug)
      Debug->describeLocal(*Parameter, Locals[Parameter].Pointer, Index + 1, B.GetInsertBlock());
  }
}

/// The operand of `ret`, or null. A missing value is zero: `main` needs that, and it harms no
/// other.
Value *FunctionLowering::resultOf(Value *V) {
  llvm::Type *Returned = F.getReturnType();
  if (Returned->isVoidTy())
    return nullptr;
  if (!V)
    return Constant::getNullValue(Returned);
  if (Sig.Result.How == Passing::Direct)
    return V;
  SmallVector<Value *, 2> Pieces = toPieces(Sig.Result, V);
  return Pieces.size() == 1 ? Pieces[0] : B.pair(Pieces[0], Pieces[1]);
}

void FunctionLowering::emitReturn(Value *Result) {
  runCleanups(Cleanups, nullptr, /*RestoreStack=*/false);
  if (Result)
    B.CreateRet(Result);
  else
    B.CreateRetVoid();
  B.leaveBlock();
}

void FunctionLowering::returnStatement(const ReturnStmt &S) {
  Value *V = nullptr;
  if (S.Value && Sig.Result.How == Passing::ByAddress) {
    Value *Memory = F.getArg(0);
    if (!S.NRVOCandidate || Locals.lookup(S.NRVOCandidate).Pointer != Memory)
      initialise({{Memory, Types.alignOf(Sig.Result.Ty)}, Sig.Result.Ty}, *S.Value);
  } else if (S.Value) {
    V = value(*S.Value);
  }
  locate(S.Range.Begin);
  emitReturn(resultOf(V));
}

} // namespace sysu::irgen
