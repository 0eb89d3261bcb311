// From LLVM IR to three-address code: the walk over a function, arithmetic and calls.
//
// An instruction that has no textbook notation, such as an atomic or a vector shuffle, becomes a
// call of a built-in with its name, so that any IR can be shown.

#include "tac/Translator.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace sysu::tac {
namespace {

void addProcedure(GlobalScope &Globals, const Function &F) {
  Translator(Globals, Globals.Whole.Procedures.emplace_back(Procedure{&F})).run();
}

/// An index is sign-extended anyway, so `a[i]` need not show that `i` is.
bool onlyWidensIndices(const CastInst &I) {
  return isa<SExtInst>(I) && I.getSrcTy()->isIntegerTy() && !I.getSrcTy()->isIntegerTy(1) &&
         all_of(I.users(), [](const User *By) {
           return isa<GetElementPtrInst>(By) && By->getType()->isPointerTy();
         });
}

} // namespace

Program translate(const Module &M) {
  Program Whole{&M};
  GlobalScope Globals(Whole);
  for (const GlobalVariable &Global : M.globals())
    if (!Global.getName().starts_with("llvm."))
      Globals.variableFor(Global);
  for (const Function &F : M)
    if (!F.isDeclaration())
      addProcedure(Globals, F);
  return Whole;
}

Program translate(const Function &F) {
  Program Whole{F.getParent()};
  GlobalScope Globals(Whole);
  addProcedure(Globals, F);
  return Whole;
}

Translator::Translator(GlobalScope &Globals, Procedure &P)
    : Globals(Globals), P(P), Locals(Globals, P), Layout(P.Origin->getDataLayout()) {}

void Translator::run() {
  // InstVisitor takes no constant instructions; none is changed.
  for (BasicBlock &Block : const_cast<Function &>(*P.Origin)) {
    Current = &Block.front();
    emit(Op::Label, labelOf(Block));
    for (llvm::Instruction &I : Block) {
      Current = &I;
      visit(I);
    }
    if (P.Body.back().fallsThrough())
      leaveBy(*Current);
    Borrows.clear();
  }
  tidyJumps();
  Locals.assignNames();
}

Instruction &Translator::emit(Op Code, Operand Result, Operand A, Operand B, unsigned Operator) {
  return P.Body.emplace_back(Instruction{Code, Result, A, B, Operator, 1, Current});
}

Operand Translator::newTemporary(Type *Ty) {
  return Operand::valueOf(Locals.addTemporary(Ty, nullptr));
}

/// A use may come first, in a phi or in a block that is laid out earlier.
Operand Translator::resultOf(const Value &V) {
  if (V.getType()->isVoidTy())
    return {};
  auto [Entry, IsNew] = Known.try_emplace(&V);
  if (IsNew)
    Entry->second = sumOfVariable(Operand::valueOf(Locals.addTemporary(V.getType(), &V)));
  return Entry->second.Base;
}

Operand Translator::integer(int64_t Value) {
  return Operand::constant(ConstantInt::getSigned(Type::getInt64Ty(Current->getContext()), Value));
}

SmallVector<Operand> Translator::useAll(User::op_range Values) {
  SmallVector<Operand> Operands;
  for (Value *V : Values)
    if (!isa<MetadataAsValue, BasicBlock>(V))
      Operands.push_back(use(V));
  return Operands;
}

void Translator::emitCall(Operand Result, Operand Callee, ArrayRef<Operand> Arguments) {
  if (Current->mayWriteToMemory())
    beforeWrite(nullptr);
  for (Operand Argument : Arguments)
    emit(Op::Param, {}, Argument);
  emit(Op::Call, Result, Callee, integer(Arguments.size()));
}

void Translator::visitBinaryOperator(BinaryOperator &I) {
  Value *Only;
  if (match(&I, m_Neg(m_Value(Only))) || match(&I, m_Not(m_Value(Only)))) {
    Operand A = use(Only);
    emit(Op::Unary, resultOf(I), A, {}, I.getOpcode());
    return;
  }
  SmallVector<Operand> In = useAll(I.operands());
  if (const APInt *Term; match(&I, m_Add(m_Value(), m_APInt(Term))) && Term->isNegative())
    emit(Op::Binary, resultOf(I), In[0], Operand::constant(ConstantInt::get(I.getType(), -*Term)),
         llvm::Instruction::Sub);
  else
    emit(Op::Binary, resultOf(I), In[0], In[1], I.getOpcode());
}

void Translator::visitUnaryOperator(UnaryOperator &I) {
  Operand A = use(I.getOperand(0));
  emit(Op::Unary, resultOf(I), A, {}, I.getOpcode());
}

void Translator::visitCmpInst(CmpInst &I) {
  if (isFoldedIntoBranch(I))
    return;
  SmallVector<Operand> In = useAll(I.operands());
  emit(Op::Compare, resultOf(I), In[0], In[1], I.getPredicate());
}

void Translator::visitCastInst(CastInst &I) {
  if (onlyWidensIndices(I) && isUsedNearby(I))
    return define(I, useSum(I.getOperand(0)));
  Operand A = use(I.getOperand(0));
  // In C a comparison is an int already.
  Instruction &Last = P.Body.back();
  if (isa<ZExtInst>(I) && I.getType()->isIntegerTy(32) && Last.Code == Op::Compare &&
      Last.Origin == I.getOperand(0) && Last.Origin->hasOneUse())
    Last.Result = resultOf(I);
  else
    emit(Op::Convert, resultOf(I), A, {}, I.getOpcode());
}

void Translator::visitFreezeInst(FreezeInst &I) {
  Operand A = use(I.getOperand(0));
  emit(Op::Copy, resultOf(I), A);
}

void Translator::visitCallBase(CallBase &I) {
  SmallVector<Operand> Arguments = useAll(I.args());
  Operand Callee = I.isInlineAsm() ? Operand::builtin("asm") : use(I.getCalledOperand());
  emitCall(I.use_empty() ? Operand() : resultOf(I), Callee, Arguments);
}

void Translator::visitIntrinsicInst(IntrinsicInst &I) {
  Intrinsic::ID Id = I.getIntrinsicID();
  if (I.isAssumeLikeIntrinsic() && I.use_empty())
    return;
  if (Id == Intrinsic::threadlocal_address)
    return define(I, useSum(I.getArgOperand(0)));

  SmallVector<Operand> In = useAll(I.args());
  if (Id == Intrinsic::expect) {
    emit(Op::Copy, resultOf(I), In[0]);
  } else if (Id == Intrinsic::fmuladd) {
    Operand Product = newTemporary(I.getType());
    emit(Op::Binary, Product, In[0], In[1], llvm::Instruction::FMul);
    emit(Op::Binary, resultOf(I), Product, In[2], llvm::Instruction::FAdd);
  } else {
    // The last argument of memcpy and its kin only says whether they are volatile.
    if (isa<MemIntrinsic>(I))
      In.pop_back();
    StringRef Name = Id ? Intrinsic::getBaseName(Id) : I.getCalledFunction()->getName();
    emitCall(resultOf(I), Operand::builtin(Name.drop_front(StringRef("llvm.").size())), In);
  }
}

void Translator::visitAllocaInst(AllocaInst &I) {
  if (I.isStaticAlloca())
    return;
  Operand Bytes = multiply(use(I.getArraySize()),
                           Layout.getTypeAllocSize(I.getAllocatedType()).getKnownMinValue());
  emitCall(Locals.lookup(I), Operand::builtin("alloca"), Bytes);
}

void Translator::visitInstruction(llvm::Instruction &I) {
  SmallVector<Operand> Arguments = useAll(I.operands());
  std::string Name = I.getOpcodeName();
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    Name += "." + AtomicRMWInst::getOperationName(Update->getOperation()).str();
  ArrayRef<unsigned> Indices;
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
    Indices = Extract->getIndices();
  else if (const auto *Insert = dyn_cast<InsertValueInst>(&I))
    Indices = Insert->getIndices();
  for (unsigned Index : Indices)
    Name += "." + utostr(Index);
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    Arguments.push_back(Operand::constant(Shuffle->getShuffleMaskForBitcode()));
  emitCall(resultOf(I), Operand::builtin(Globals.Whole.Words.insert(Name).first->first()),
           Arguments);
}

} // namespace sysu::tac
