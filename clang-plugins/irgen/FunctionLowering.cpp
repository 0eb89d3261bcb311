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

/// The stores have no source location, so that a breakpoint on the function comes after them.
void FunctionLowering::bindParameters() {
  SmallVector<Value *, 8> Received(llvm::make_pointer_range(F.args()));
  if (Sig.Result.How == Passing::ByAddress)
    Received.front()->setName(B.name("result"));
  for (auto [Parameter, How] : llvm::zip_equal(Function.Parameters, Sig.Arguments)) {
    StringRef Name = B.name(Parameter->name());
    Value *V = receive(How, ArrayRef(Received).drop_front(How.Index));
    Align Alignment = Types.alignOfDefinition(*Parameter);
    if (Parameter->Ty->isRecord() && Alignment <= Types.alignOfValue(How.Ty)) {
      V->setName(Name);
      Locals[Parameter] = {V, Alignment};
      continue;
    }
    Address Slot = B.allocate(Types.inMemory(Parameter->Ty), Alignment, Name);
    if (!Name.empty())
      V->setName(Name + ".arg");
    // An old-style definition receives its arguments promoted.
    initialiseWith({Slot, Parameter->Ty}, convert({V, How.Ty}, Parameter->Ty));
    Locals[Parameter] = Slot;
  }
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
