// The interpreter's way with rare types and operations, such as `long double`, `__int128`, vectors
// and most intrinsics: it turns the operands into constants, and has LLVM fold the instruction.

#include "tac/Machine.h"
#include "tac/Spelling.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace sysu::tac {
namespace {

Constant *foldBuiltin(Machine &M, const Step *S) {
  const llvm::Instruction *Origin = S->Source->Origin;
  if (Origin->mayReadOrWriteMemory() || Origin->isTerminator() || Origin->isEHPad())
    return nullptr;
  SmallVector<Constant *> Operands;
  for (const TypedCell &Argument : M.siteOf(S).Arguments)
    if (!Operands.emplace_back(M.decode(Argument.Ty, M.bytes(Argument.At))))
      return nullptr;
  if (const auto *Call = dyn_cast<CallBase>(Origin))
    Operands.push_back(dyn_cast<Constant>(Call->getCalledOperand()));
  if (Operands.size() < Origin->getNumOperands() || is_contained(Operands, nullptr))
    return nullptr;
  Operands.truncate(Origin->getNumOperands());
  return ConstantFoldInstOperands(Origin, Operands, M.Layout);
}

Constant *foldOperator(Machine &M, const Step *S) {
  const Instruction &I = *S->Source;
  Type *Ty = I.Code == Op::Binary ? I.Result.type() : I.A.type();
  Constant *A = M.decode(Ty, M.bytes(S->A));
  if (!A)
    return nullptr;
  if (I.Code == Op::Convert)
    return ConstantFoldCastOperand(I.Operator, A, I.Result.type(), M.Layout);
  Constant *B = M.decode(Ty, M.bytes(S->B));
  if (I.Code != Op::Unary && I.Code != Op::Binary)
    return ConstantFoldCompareInstOperands(I.Operator, A, B, M.Layout);
  if (I.Operator == llvm::Instruction::FNeg)
    return ConstantFoldUnaryOpOperand(I.Operator, B, M.Layout);
  if (llvm::Instruction::isIntDivRem(I.Operator) && B->isNullValue())
    M.fault(S, "division by zero");
  else
    return ConstantFoldBinaryOpOperands(I.Operator, A, B, M.Layout);
  return nullptr;
}

} // namespace

const Step *foldAction(Machine &M, const Step *S) {
  const Instruction &I = *S->Source;
  if (Constant *Folded = I.Code == Op::Call ? foldBuiltin(M, S) : foldOperator(M, S)) {
    std::memset(M.bytes(S->Result), 0, std::max(M.sizeOf(Folded->getType()), 8U));
    if (M.encode(*Folded, M.bytes(S->Result)))
      return S + 1;
  }
  return M.fault(S, "the interpreter cannot perform '" + spell(I, *M.frame().Running->Source) +
                        "'; use --run");
}

} // namespace sysu::tac
