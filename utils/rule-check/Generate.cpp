// Makes random expressions of the kinds that rewrite rules look for. A rule needs coincidences,
// such as one value or constant in two places, so each function draws on only a few of each, and on
// only a few operations.

#include "RuleCheck.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"

#include <random>

using namespace llvm;

namespace {

constexpr unsigned Operations[] = {
    Instruction::Add,    Instruction::Add,    Instruction::Sub,  Instruction::Sub,
    Instruction::Mul,    Instruction::And,    Instruction::And,  Instruction::Or,
    Instruction::Xor,    Instruction::Shl,    Instruction::LShr, Instruction::AShr,
    Instruction::UDiv,   Instruction::SDiv,   Instruction::URem, Instruction::SRem,
    Instruction::Select, Instruction::Select, Instruction::ZExt, Instruction::ZExt,
    Instruction::PHI,    Instruction::Switch, Instruction::Call};

class Generator {
public:
  Generator(Module &M, unsigned Seed) : M(M), B(M.getContext()), Random(Seed) {}
  void addFunction(const Twine &Name);

private:
  unsigned below(size_t Limit) { return Random() % Limit; }
  bool oneIn(unsigned N) { return below(N) == 0; }
  template <typename Range> auto pick(const Range &From) { return From[below(std::size(From))]; }

  ConstantInt *constant(IntegerType *Ty);
  Value *leaf(IntegerType *Ty);
  Value *operand(IntegerType *Ty, unsigned Depth);
  Value *expression(IntegerType *Ty, unsigned Depth);
  Value *operation(IntegerType *Ty, unsigned Depth);
  Value *condition(unsigned Depth);
  Value *convert(Value *V, IntegerType *Ty);
  Value *choice(IntegerType *Ty, unsigned Depth, unsigned Arms);
  Value *withFlags(Value *V);

  Module &M;
  IRBuilder<NoFolder> B;
  std::mt19937 Random;
  IntegerType *Usual = nullptr, *Other = nullptr;
  SmallVector<unsigned> Opcodes, Constants;
  /// The values that dominate the insertion point.
  SmallVector<Value *> Available;
};

} // namespace

ConstantInt *Generator::constant(IntegerType *Ty) {
  unsigned Bits = Ty->getBitWidth();
  const unsigned Edges[] = {0, 0, 1, 2, ~0U, Bits, Bits - 1, 1U << (Bits - 1)};
  return B.getInt(APInt(32, oneIn(2) ? pick(Edges) : pick(Constants)).trunc(Bits));
}

Value *Generator::withFlags(Value *V) {
  auto *I = cast<Instruction>(V);
  if (isa<OverflowingBinaryOperator, TruncInst>(I)) {
    I->setHasNoSignedWrap(oneIn(2));
    I->setHasNoUnsignedWrap(oneIn(4));
  } else if (isa<PossiblyExactOperator>(I)) {
    I->setIsExact(oneIn(4));
  } else if (isa<ZExtInst>(I)) {
    I->setNonNeg(oneIn(4));
  } else if (auto *Or = dyn_cast<PossiblyDisjointInst>(I)) {
    Or->setIsDisjoint(oneIn(4));
  } else if (auto *Compare = dyn_cast<ICmpInst>(I)) {
    Compare->setSameSign(oneIn(8));
  }
  return I;
}

Value *Generator::convert(Value *V, IntegerType *Ty) {
  return V->getType() == Ty ? V : withFlags(B.CreateIntCast(V, Ty, oneIn(2)));
}

Value *Generator::leaf(IntegerType *Ty) {
  auto Fitting =
      to_vector(make_filter_range(Available, [&](Value *V) { return V->getType() == Ty; }));
  if (Ty->isIntegerTy(1) && (Fitting.empty() || oneIn(2)))
    return condition(0);
  return Fitting.empty() ? convert(pick(Available), Ty) : pick(Fitting);
}

Value *Generator::operand(IntegerType *Ty, unsigned Depth) {
  return oneIn(2) ? constant(Ty) : expression(Ty, Depth);
}

Value *Generator::expression(IntegerType *Ty, unsigned Depth) {
  if (Depth == 0 || oneIn(4))
    return leaf(Ty);
  Value *V = Ty->isIntegerTy(1) && oneIn(2) ? condition(Depth - 1) : operation(Ty, Depth - 1);
  return Available.emplace_back(V);
}

Value *Generator::condition(unsigned Depth) {
  Value *L = expression(Usual, Depth);
  Value *R = operand(Usual, Depth);
  auto Pred = CmpInst::Predicate(CmpInst::ICMP_EQ + below(oneIn(3) ? 2 : 10));
  return Available.emplace_back(withFlags(B.CreateICmp(Pred, L, R)));
}

/// A branch or a switch with \p Arms ways, and the phi that joins them.
Value *Generator::choice(IntegerType *Ty, unsigned Depth, unsigned Arms) {
  Value *Chooser = expression(Arms == 2 ? B.getInt1Ty() : Usual, Depth + (Arms == 2));
  Function *F = B.GetInsertBlock()->getParent();
  SmallVector<BasicBlock *> Blocks(Arms + 1);
  for (BasicBlock *&BB : Blocks)
    BB = BasicBlock::Create(M.getContext(), "", F);
  if (Arms == 2) {
    B.CreateCondBr(Chooser, Blocks[0], Blocks[1]);
  } else {
    SwitchInst *Switch = B.CreateSwitch(Chooser, Blocks[0]);
    APInt Label = constant(Usual)->getValue();
    for (unsigned Arm : seq(1U, Arms))
      Switch->addCase(B.getInt(Label += 1 + oneIn(4)), Blocks[Arm]);
  }
  auto *Phi = PHINode::Create(Ty, Arms, "", Blocks.back());
  for (BasicBlock *BB : drop_end(Blocks)) {
    size_t Outside = Available.size();
    B.SetInsertPoint(BB);
    Value *Result = operand(Ty, Depth);
    Phi->addIncoming(Result, B.GetInsertBlock());
    B.CreateBr(Blocks.back());
    Available.truncate(Outside);
  }
  B.SetInsertPoint(Blocks.back());
  return Phi;
}

Value *Generator::operation(IntegerType *Ty, unsigned Depth) {
  unsigned Opcode = pick(Opcodes);
  if (Ty->isIntegerTy(1) && !oneIn(8))
    Opcode = pick<std::array<unsigned, 5>>({Instruction::And, Instruction::Or, Instruction::Xor,
                                            Instruction::Select, Instruction::PHI});
  if (Opcode == Instruction::PHI || Opcode == Instruction::Switch)
    return choice(Ty, Depth, Opcode == Instruction::PHI ? 2 : 4);
  if (Opcode == Instruction::ZExt)
    return convert(expression(oneIn(4)      ? B.getInt1Ty()
                              : Ty == Usual ? Other
                                            : Usual,
                              Depth + 1),
                   Ty);
  if (Opcode == Instruction::Select) {
    Value *Cond = expression(B.getInt1Ty(), Depth + 1);
    Value *T = operand(Ty, Depth);
    return B.CreateSelect(Cond, T, operand(Ty, Depth));
  }
  Value *L = oneIn(6) ? constant(Ty) : expression(Ty, Depth);
  Value *R = operand(Ty, Depth);
  if (Opcode != Instruction::Call)
    return withFlags(B.CreateBinOp(Instruction::BinaryOps(Opcode), L, R));
  const Intrinsic::ID Kinds[] = {Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax,
                                 Intrinsic::abs};
  Intrinsic::ID Kind = pick(Kinds);
  return B.CreateBinaryIntrinsic(Kind, L, Kind == Intrinsic::abs ? B.getInt1(oneIn(2)) : R);
}

void Generator::addFunction(const Twine &Name) {
  unsigned Bits = 3 + below(3);
  Usual = B.getIntNTy(Bits);
  Other = B.getIntNTy(oneIn(2) ? Bits - 1 : Bits + 2);
  Opcodes = {pick(Operations), pick(Operations), pick(Operations)};
  Constants = {below(128), below(128), below(Bits)};

  // Three arguments of 3 bits, two of 4 or one of 5: under a thousand inputs.
  SmallVector<Type *> Parameters(6 - Bits, Usual);
  IntegerType *Result = oneIn(3) ? B.getInt1Ty() : oneIn(6) ? Other : Usual;
  auto *F = Function::Create(FunctionType::get(Result, Parameters, /*isVarArg=*/false),
                             Function::ExternalLinkage, Name, M);
  Available.clear();
  for (Argument &A : F->args()) {
    Available.push_back(&A);
    if (oneIn(4))
      A.addAttr(Attribute::NoUndef);
  }
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  unsigned Depth = 1 + below(2);
  B.CreateRet(Result->isIntegerTy(1) && oneIn(2) ? condition(Depth) : operation(Result, Depth));
}

void sysu::generateFunctions(Module &M, unsigned Seed, unsigned Count) {
  M.setDataLayout("n2:3:4:5:6:7:16"); // Rules that want a native width find one.
  Generator Functions(M, Seed);
  for (unsigned Index : seq(Count))
    Functions.addFunction("f" + Twine(Index));
}
