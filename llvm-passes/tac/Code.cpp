// Questions about three-address code.

#include "tac/Code.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Constant.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;

namespace sysu::tac {

bool Variable::isInSource() const {
  const auto *InFunction = dyn_cast_if_present<DILocalVariable>(Debug);
  return Debug && !(InFunction && InFunction->isArtificial());
}

Type *Operand::type() const {
  if (Is == Constant)
    return Literal->getType();
  return Is == Value ? Var->Ty : PointerType::getUnqual(Var->Ty->getContext());
}

SmallVector<const Operand *, 3> Instruction::inputs() const {
  if (Code == Op::Call)
    return A.Is == Operand::Value ? SmallVector<const Operand *, 3>{&A}
                                  : SmallVector<const Operand *, 3>{};
  auto Present = [](ArrayRef<const Operand *> Operands) {
    return filter_to_vector<3>(Operands, [](const Operand *Input) { return bool(*Input); });
  };
  return Code == Op::Store ? Present({&Result, &B, &A}) : Present({&A, &B});
}

const DILocation *Instruction::location() const {
  const DILocation *Place = Origin ? Origin->getDebugLoc().get() : nullptr;
  return Place && Place->getLine() ? Place : nullptr;
}

std::vector<Block> splitIntoBlocks(const Procedure &P) {
  std::vector<Block> Blocks;
  for (ArrayRef<Instruction> Rest = P.Body; !Rest.empty();) {
    Block &Next = Blocks.emplace_back();
    // No procedure ends in a label.
    while (Rest.front().Code == Op::Label)
      Next.Labels.push_back(Rest.consume_front().Result.Number);
    size_t Size = 1;
    while (Size < Rest.size() && Rest[Size].Code != Op::Label && !Rest[Size - 1].isJump() &&
           Rest[Size - 1].fallsThrough())
      ++Size;
    Next.Body = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
  }
  return Blocks;
}

} // namespace sysu::tac
