// Inline assembly statements.
//
// LLVM's call returns the outputs that go in registers, and takes the addresses of those in memory.
// Where a constraint allows both, a value that fits a register gets one.

#include "irgen/AsmSyntax.h"
#include "irgen/FunctionLowering.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"

namespace sysu::irgen {

struct FunctionLowering::AsmCall {
  struct Output {
    Place Target;
    AsmConstraint Constraint;
    /// That of its register; null if it is in memory.
    llvm::Type *Ty;
  };

  SmallVector<Output> Outputs;
  SmallVector<std::string> Constraints;
  SmallVector<Value *> Arguments;
  /// The arguments that are addresses, with the types of their objects.
  SmallVector<std::pair<unsigned, llvm::Type *>> Objects;

  void addValue(const llvm::Twine &Constraint, Value *V) {
    Constraints.push_back(Constraint.str());
    Arguments.push_back(V);
  }
  void addObject(const llvm::Twine &Constraint, Address At, llvm::Type *Ty) {
    Objects.emplace_back(Arguments.size(), Ty);
    addValue(Constraint, At.Pointer);
  }
};

/// Null if no register holds a \p T.
llvm::Type *FunctionLowering::registerType(QualType T) {
  if (!isAggregate(T) && !T->isComplex())
    return Types.inMemory(T);
  uint64_t Size = Graph.sizeOf(T);
  return llvm::isPowerOf2_64(Size) && Size <= 8 ? B.getIntNTy(8 * Size) : nullptr;
}

Value *FunctionLowering::inRegister(TypedValue Operand) {
  llvm::Type *Ty = registerType(Operand.Ty);
  if (isAggregate(Operand.Ty) || Operand.Ty->isComplex())
    return B.load(Ty, inMemory(Operand.V, Operand.Ty));
  return Operand.Ty->isBool() ? B.CreateZExt(Operand.V, Ty) : Operand.V;
}

/// Reports a constraint that is wrong, or wrong for its operand.
std::optional<AsmConstraint>
FunctionLowering::constraintOf(const GCCAsmStmt &S, const AsmOperand &Operand, bool IsOutput) {
  std::optional<AsmConstraint> C = AsmConstraint::parse(Operand, S, Graph.Machine.arch());
  if (!C || C->IsWritten != IsOutput) {
    Unit.Diags.report(Operand.Value->Loc, diag::err_irgen_asm_constraint)
        << unsigned{IsOutput} << Operand.Constraint;
    return std::nullopt;
  }
  QualType T = Operand.Value->Ty;
  if (T->isVoid() || !registerType(T)) {
    C->Registers.clear();
    C->Immediates.clear();
    C->TiedTo.reset();
  }
  bool InMemory = C->Registers.empty() && C->Immediates.empty() && !C->TiedTo;
  if (InMemory && (C->Memory.empty() || Operand.Value->sourceBitField())) {
    Unit.Diags.report(Operand.Value->Loc, diag::err_irgen_asm_operand) << Operand.Constraint;
    return std::nullopt;
  }
  // `register long r10 asm("r10")` picks the register.
  const auto *Name = dyn_cast<DeclRefExpr>(Operand.Value->ignoreParensAndImplicit());
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->Declaration) : nullptr;
  if (Variable && Variable->Storage == StorageClass::Register && !C->Registers.empty())
    if (const Attr *Register = Variable->attr(AttrKind::AsmLabel))
      C->Registers = registerCode(Register->Text, Graph.Machine.arch());
  return C;
}

bool FunctionLowering::addAsmOutput(AsmCall &Call, const GCCAsmStmt &S, const AsmOperand &Output) {
  std::optional<AsmConstraint> C = constraintOf(S, Output, true);
  if (!C)
    return false;
  Place Target = place(*Output.Value->ignoreParensAndCasts());
  bool InRegister = !C->Registers.empty();
  Call.Outputs.push_back({Target, *C, InRegister ? registerType(Target.Ty) : nullptr});
  if (InRegister)
    Call.Constraints.push_back((C->IsEarlyClobber ? "=&" : "=") + C->Registers);
  else
    Call.addObject("=*" + C->Memory, Target.At, Types.inMemory(Target.Ty));
  return true;
}

bool FunctionLowering::addAsmInput(AsmCall &Call, const GCCAsmStmt &S, const AsmOperand &Input) {
  std::optional<AsmConstraint> C = constraintOf(S, Input, false);
  if (!C)
    return false;
  const Expr &E = *Input.Value;
  if (C->TiedTo) {
    if (tieAsmInput(Call, *C->TiedTo, typed(E)))
      return true;
    Unit.Diags.report(E.Loc, diag::err_irgen_asm_operand) << Input.Constraint;
    return false;
  }
  if (C->Registers.empty() && C->Immediates.empty()) {
    Call.addObject("*" + C->Memory, place(E).At, Types.inMemory(E.Ty));
    return true;
  }
  Value *Known = C->Immediates.empty() ? nullptr : folded(E);
  Value *V = inRegister({Known ? Known : value(E), E.Ty});
  Call.addValue(C->Immediates + (C->Registers.empty() ? C->Memory : C->Registers), V);
  return true;
}

/// Makes \p Input start out in the register of an output. Integers of two sizes meet in the larger.
bool FunctionLowering::tieAsmInput(AsmCall &Call, unsigned Output, TypedValue Input) {
  llvm::Type *&Shared = Call.Outputs[Output].Ty;
  if (!Shared)
    return false;
  Value *V = inRegister(Input);
  if (V->getType() != Shared) {
    if (!V->getType()->isIntOrPtrTy() || !Shared->isIntOrPtrTy())
      return false;
    V = V->getType()->isPointerTy() ? B.CreatePtrToInt(V, B.getInt64Ty()) : V;
    Shared = Shared->isPointerTy() ? B.getInt64Ty() : Shared;
    if (V->getType()->getIntegerBitWidth() > Shared->getIntegerBitWidth())
      Shared = V->getType();
    V = B.CreateZExt(V, Shared);
  }
  Call.addValue(llvm::Twine(Output), V);
  return true;
}

void FunctionLowering::storeAsmOutputs(const AsmCall &Call, Value *Results) {
  unsigned Index = 0;
  for (const AsmCall::Output &Output : Call.Outputs) {
    if (!Output.Ty)
      continue;
    Value *V = Results->getType()->isStructTy() ? B.part(Results, Index++) : Results;
    QualType T = Output.Target.Ty;
    if (V->getType()->isIntegerTy())
      V = fromBits(V, Output.Target);
    store(V, {Output.Target.At, withoutAtomic(T), Output.Target.Path, Output.Target.BitField});
  }
}

/// In GCC's numbering: outputs, inputs, the inputs that `+` implies, and labels.
bool FunctionLowering::addAsmOperands(AsmCall &Call, const GCCAsmStmt &S) {
  if (!llvm::all_of(S.Outputs, [&](const AsmOperand &O) { return addAsmOutput(Call, S, O); }) ||
      !llvm::all_of(S.Inputs, [&](const AsmOperand &I) { return addAsmInput(Call, S, I); }))
    return false;
  for (auto [Index, Output] : llvm::enumerate(Call.Outputs)) {
    const Place &Target = Output.Target;
    if (Output.Constraint.IsAlsoRead && Output.Ty)
      tieAsmInput(Call, Index, {load(Target), Target.Ty});
    else if (Output.Constraint.IsAlsoRead)
      Call.addObject("*" + Output.Constraint.Memory, Target.At, Types.inMemory(Target.Ty));
  }
  Call.Constraints.append(S.Labels.size(), "!i");
  for (StringRef Clobber : S.Clobbers) {
    if (!isValidClobber(Clobber, Graph.Machine.arch())) {
      Unit.Diags.report(S.Range.Begin, diag::err_irgen_asm_register) << Clobber;
      return false;
    }
    Call.Constraints.push_back("~" + registerCode(Clobber, Graph.Machine.arch()));
  }
  // GCC takes every x86 statement to change the flags.
  if (Graph.Machine.arch() == Arch::X86_64)
    Call.Constraints.push_back("~{dirflag},~{fpsr},~{flags}");
  return true;
}

void FunctionLowering::inlineAsm(const GCCAsmStmt &S) {
  std::optional<std::string> Text = translateAsmText(S, Graph.Machine.arch());
  if (!Text) {
    Unit.Diags.report(S.Range.Begin, diag::err_irgen_asm_escape);
    return;
  }
  AsmCall Call;
  if (!addAsmOperands(Call, S))
    return;
  locate(S.Range.Begin);

  SmallVector<llvm::Type *> Results;
  for (const AsmCall::Output &Output : Call.Outputs)
    if (Output.Ty)
      Results.push_back(Output.Ty);
  llvm::Type *Result = Results.empty()       ? B.getVoidTy()
                       : Results.size() == 1 ? Results.front()
                                             : llvm::StructType::get(B.getContext(), Results);
  auto *Ty = llvm::FunctionType::get(
      Result, llvm::map_to_vector(Call.Arguments, [](Value *V) { return V->getType(); }), false);
  auto *Code = llvm::InlineAsm::get(Ty, *Text, llvm::join(Call.Constraints, ","),
                                    S.IsVolatile || S.Outputs.empty() || !S.Labels.empty());

  // Each way out of an `asm goto` has a block of its own, to store the outputs in.
  SmallVector<BasicBlock *> Exits;
  for (size_t I = 0; I != S.Labels.size(); ++I)
    Exits.push_back(B.newBlock("asm.goto"));
  BasicBlock *Next = Exits.empty() ? nullptr : B.newBlock("asm.next");
  llvm::CallBase *Run =
      Next ? cast<llvm::CallBase>(B.CreateCallBr(Code, Next, Exits, Call.Arguments))
           : B.CreateCall(Code, Call.Arguments);
  Run->addFnAttr(llvm::Attribute::NoUnwind);
  for (auto [Index, Object] : Call.Objects)
    Run->addParamAttr(Index,
                      llvm::Attribute::get(B.getContext(), llvm::Attribute::ElementType, Object));
  addSourceLocation(*Run, S.Range.Begin);
  if (Next) {
    B.leaveBlock();
    for (auto [Exit, Target] : llvm::zip_equal(Exits, S.Labels)) {
      B.enter(Exit);
      storeAsmOutputs(Call, Run);
      goTo(*Target->Label, Target->Loc);
    }
    B.enter(Next);
  }
  storeAsmOutputs(Call, Run);
}

} // namespace sysu::irgen
