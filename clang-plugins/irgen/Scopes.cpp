// Scopes, what happens as control leaves them, and the jumps that do.
//
// Each way out gets its own copy of the cleanups that it passes. Lifetime markers are only hints,
// so a jump out leaves them open, and a label that could bypass one takes it back.

#include "irgen/DebugInfo.h"
#include "irgen/FunctionLowering.h"

namespace sysu::irgen {

const Cleanup *FunctionLowering::openScope(SourceLocation Loc) {
  ++ScopeDepth;
  if (Debug)
    Debug->openBlock(Loc);
  return Cleanups;
}

void FunctionLowering::closeScope(const Cleanup *Outer, SourceLocation Loc) {
  if (Cleanups != Outer && B.isReachable()) {
    locate(Loc);
    runCleanups(Cleanups, Outer);
  }
  Cleanups = Outer;
  for (; !Lifetimes.empty() && Lifetimes.back().Depth == ScopeDepth; Lifetimes.pop_back())
    if (B.isReachable())
      B.CreateLifetimeEnd(Lifetimes.back().Start->getArgOperand(0));
  --ScopeDepth;
  if (Debug)
    Debug->closeBlock();
}

void FunctionLowering::pushCleanup(Value *SavedStack, const VarDecl *Variable) {
  Cleanups = &AllCleanups.emplace_front(Cleanup{Cleanups, SavedStack, Variable});
}

void FunctionLowering::runCleanups(const Cleanup *From, const Cleanup *Until, bool RestoreStack) {
  for (; From != Until; From = From->Outer) {
    if (const VarDecl *Variable = From->Variable) {
      const FunctionDecl &Callee = *Variable->attr(AttrKind::Cleanup)->Function;
      call(Unit.addressOf(Callee).Pointer, *Callee.functionType(),
           {{Locals[Variable].Pointer, Graph.pointerTo(Variable->Ty)}});
    } else if (RestoreStack) {
      B.CreateStackRestore(From->SavedStack);
    }
  }
}

void FunctionLowering::startLifetime(Address Slot) {
  Lifetimes.push_back({B.CreateLifetimeStart(Slot.Pointer), ScopeDepth});
}

void FunctionLowering::cancelLifetimes(unsigned FromDepth) {
  while (!Lifetimes.empty() && Lifetimes.back().Depth >= FromDepth)
    Lifetimes.pop_back_val().Start->eraseFromParent();
}

void FunctionLowering::leaveFor(Destination To, const Stmt &Jump) {
  if (!To.Block)
    return unsupported(Jump.Range.Begin, "a jump out of a statement's own condition");
  runCleanups(Cleanups, To.Cleanups);
  B.jump(To.Block);
}

Label &FunctionLowering::labelOf(const LabelDecl &D) {
  Label &Known = Labels[&D];
  if (!Known.Block)
    Known.Block = B.newBlock(D.name());
  return Known;
}

Constant *FunctionLowering::addressOfLabel(const LabelDecl &Target) {
  Label &Known = labelOf(Target);
  Known.HasAddress = true;
  return llvm::BlockAddress::get(F.getType(), Known.Block);
}

void FunctionLowering::enterLabel(const LabelStmt &S) {
  cancelLifetimes(0);
  Label &Known = labelOf(*S.Label);
  Known.Cleanups = Cleanups;
  B.enter(Known.Block);
  if (Debug)
    Debug->describeLabel(*S.Label, S.Range.Begin, Known.Block);
}

void FunctionLowering::goTo(const LabelDecl &Target, SourceLocation Loc) {
  BasicBlock *Next = labelOf(Target).Block;
  if (Cleanups) {
    Next = B.newBlock("goto.cleanup");
    PendingGotos.push_back({{Next, Cleanups}, &Target, Loc, B.getCurrentDebugLocation()});
  }
  B.jump(Next);
}

void FunctionLowering::computedGoto(const IndirectGotoStmt &S) {
  if (const auto *Known = dyn_cast<AddrLabelExpr>(S.Target->ignoreParensAndCasts()))
    return goTo(*Known->Label, S.Range.Begin);
  Value *Target = value(*S.Target);
  if (!ComputedTarget)
    ComputedTarget = llvm::PHINode::Create(B.getPtrTy(), 0, "", B.newBlock("goto.computed"));
  ComputedTarget->addIncoming(Target, B.GetInsertBlock());
  B.CreateBr(ComputedTarget->getParent());
  B.leaveBlock();
  // Gotos in a row from one scope need only one check.
  if (PendingGotos.empty() || PendingGotos.back().Target ||
      PendingGotos.back().From.Cleanups != Cleanups)
    PendingGotos.push_back({{nullptr, Cleanups}, nullptr, S.Range.Begin, {}});
}

void FunctionLowering::finishGotos() {
  auto Computable = llvm::make_filter_range(llvm::make_second_range(Labels),
                                            [](const Label &L) { return L.HasAddress; });
  for (const PendingGoto &Goto : PendingGotos) {
    if (!Goto.Target) {
      if (llvm::any_of(Computable,
                       [&](const Label &L) { return L.Cleanups != Goto.From.Cleanups; }))
        unsupported(Goto.Loc, "a computed goto across a variable length array or a cleanup");
      continue;
    }
    const Label &To = labelOf(*Goto.Target);
    const Cleanup *Common = Goto.From.Cleanups;
    while (Common && Common != To.Cleanups)
      Common = Common->Outer;
    if (Common != To.Cleanups)
      unsupported(Goto.Loc, "a jump into the scope of a variable length array or a cleanup");
    B.enter(Goto.From.Block);
    B.SetCurrentDebugLocation(Goto.DebugLoc);
    runCleanups(Goto.From.Cleanups, Common);
    B.jump(To.Block);
  }

  B.SetCurrentDebugLocation({});
  if (ComputedTarget) {
    B.enter(ComputedTarget->getParent());
    llvm::IndirectBrInst *Jump = B.CreateIndirectBr(ComputedTarget);
    for (const Label &L : Computable)
      Jump->addDestination(L.Block);
    B.leaveBlock();
  }
  // A label under `sizeof` is never lowered.
  for (const Label &L : llvm::make_second_range(Labels))
    if (!L.Block->getParent()) {
      B.enter(L.Block);
      B.stop();
    }
}

} // namespace sysu::irgen
