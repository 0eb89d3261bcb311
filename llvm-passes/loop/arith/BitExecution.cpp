// Symbolic execution of a loop. All paths of an iteration run together, each block under the
// condition on which it is reached. Flags are ignored: any value may stand for poison.

#include "loop/arith/BitExecution.h"
#include "loop/LoopFacts.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace sysu;

namespace {

using Bit = Diagrams::Bit;
using Word = Diagrams::Word;

constexpr unsigned MaxIterations = 66;

class Executor {
public:
  Executor(Loop &L, WordMap Inputs, Diagrams &D) : L(L), D(D), Values(std::move(Inputs)) {}

  std::optional<WordMap> run(LoopInfo &LI, Bit Domain);

private:
  Word get(const Value *V) const;
  std::optional<Word> divide(const Instruction &I, const Word &Dividend, const Word &Divisor);
  std::optional<Word> binary(const Instruction &I, const Word &A, const Word &B);
  Bit compare(const ICmpInst &I);
  std::optional<Word> lookUp(const LoadInst &Load) const;
  std::optional<Word> compute(const Instruction &I);
  void follow(BasicBlock *From, BasicBlock *To, Bit Condition);
  bool runBlock(BasicBlock &BB);

  Loop &L;
  Diagrams &D;
  WordMap Values;
  /// For the blocks still to run: when each is reached, and what its phis then hold.
  DenseMap<BasicBlock *, Bit> Reached;
  WordMap Incoming;
};

} // namespace

/// Whether \p V is an address in a constant table, computed for nothing but loads from it.
static bool isTableAddress(const Value *V) {
  auto *Address = dyn_cast<GetElementPtrInst>(V);
  auto *Table = Address ? dyn_cast<GlobalVariable>(Address->getPointerOperand()) : nullptr;
  return Table && Table->isConstant() && Address->getType()->isPointerTy() &&
         all_of(Address->users(), IsaPred<LoadInst>);
}

bool sysu::isBitwiseExecutable(const Instruction &I) {
  auto IsWord = [](const Value *V) {
    return isa<BasicBlock>(V) ||
           (V->getType()->isIntegerTy() && V->getType()->getIntegerBitWidth() <= 64 &&
            (!isa<Constant>(V) || isa<ConstantInt, UndefValue>(V)));
  };
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Load->isSimple() && IsWord(Load) && isTableAddress(Load->getPointerOperand());
  if (isTableAddress(&I))
    return all_of(drop_begin(I.operands()), IsWord);
  return isa<BinaryOperator, ICmpInst, TruncInst, ZExtInst, SExtInst, SelectInst, PHINode,
             BranchInst>(I) &&
         all_of(I.operands(), IsWord);
}

Word Executor::get(const Value *V) const {
  if (auto *C = dyn_cast<ConstantInt>(V))
    return Diagrams::constant(C->getValue());
  return isa<UndefValue>(V) ? Word(V->getType()->getIntegerBitWidth(), Diagrams::Zero)
                            : Values.at(V);
}

std::optional<Word> Executor::divide(const Instruction &I, const Word &Dividend,
                                     const Word &Divisor) {
  std::optional<APInt> Power = Diagrams::asConstant(Divisor);
  bool Signed = I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  if (!Power || !Power->isPowerOf2() || (Signed && Power->isNegative()))
    return std::nullopt;
  int Bits = Power->logBase2();
  Bit Negative = Signed ? Dividend.back() : Diagrams::Zero;
  Word Rounded = D.choose(Negative, D.add(Dividend, Diagrams::constant(*Power - 1)), Dividend);
  Word Quotient = Diagrams::shift(Rounded, -Bits, Signed ? Rounded.back() : Diagrams::Zero);
  if (I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::UDiv)
    return Quotient;
  return D.subtract(Dividend, Diagrams::shift(Quotient, Bits));
}

std::optional<Word> Executor::binary(const Instruction &I, const Word &A, const Word &B) {
  if (I.isIntDivRem())
    return divide(I, A, B);
  if (I.isShift()) {
    std::optional<APInt> Amount = Diagrams::asConstant(B);
    if (!Amount)
      return std::nullopt;
    int Bits = Amount->getLimitedValue(A.size());
    return Diagrams::shift(A, I.getOpcode() == Instruction::Shl ? Bits : -Bits,
                           I.getOpcode() == Instruction::AShr ? A.back() : Diagrams::Zero);
  }
  switch (I.getOpcode()) {
  case Instruction::Add:
    return D.add(A, B);
  case Instruction::Sub:
    return D.subtract(A, B);
  case Instruction::Mul:
    return D.multiply(A, B);
  default:
    Word Result;
    for (auto [X, Y] : zip(A, B))
      Result.push_back(I.getOpcode() == Instruction::And  ? D.both(X, Y)
                       : I.getOpcode() == Instruction::Or ? D.either(X, Y)
                                                          : D.differ(X, Y));
    return Result;
  }
}

Bit Executor::compare(const ICmpInst &I) {
  Word A = get(I.getOperand(0)), B = get(I.getOperand(1));
  ICmpInst::Predicate Predicate = I.getPredicate();
  if (ICmpInst::isGT(Predicate) || ICmpInst::isLE(Predicate))
    std::swap(A, B);
  Bit Result = I.isEquality() ? D.equal(A, B) : D.less(A, B, I.isSigned());
  return Predicate == ICmpInst::ICMP_NE || I.isNonStrictPredicate() ? D.invert(Result) : Result;
}

std::optional<Word> Executor::lookUp(const LoadInst &Load) const {
  auto *Address = cast<GetElementPtrInst>(Load.getPointerOperand());
  SmallVector<Constant *> Indices;
  for (Value *Index : Address->indices()) {
    std::optional<APInt> Known = Diagrams::asConstant(get(Index));
    if (!Known)
      return std::nullopt;
    Indices.push_back(ConstantInt::get(Index->getType(), *Known));
  }
  Constant *Element = ConstantExpr::getGetElementPtr(
      Address->getSourceElementType(), cast<Constant>(Address->getOperand(0)), Indices);
  auto *Entry = dyn_cast_or_null<ConstantInt>(
      ConstantFoldLoadFromConstPtr(Element, Load.getType(), Load.getDataLayout()));
  return Entry ? std::optional(get(Entry)) : std::nullopt;
}

std::optional<Word> Executor::compute(const Instruction &I) {
  if (isa<GetElementPtrInst>(I))
    return Word();
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return lookUp(*Load);
  if (isa<PHINode>(I))
    return Incoming.at(&I);
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return Word{compare(*Compare)};
  Word First = get(I.getOperand(0));
  if (isa<SelectInst>(I))
    return D.choose(First.front(), get(I.getOperand(1)), get(I.getOperand(2)));
  if (isa<BinaryOperator>(I))
    return binary(I, First, get(I.getOperand(1)));
  First.resize(I.getType()->getIntegerBitWidth(),
               isa<SExtInst>(I) ? Bit(First.back()) : Diagrams::Zero);
  return First;
}

void Executor::follow(BasicBlock *From, BasicBlock *To, Bit Condition) {
  if (Condition == Diagrams::Zero)
    return;
  Bit Before = Reached.lookup(To);
  for (PHINode &Phi : To->phis()) {
    Word Value = get(Phi.getIncomingValueForBlock(From));
    Incoming[&Phi] =
        Before == Diagrams::Zero ? Value : D.choose(Condition, Value, Incoming.at(&Phi));
  }
  Reached[To] = D.either(Before, Condition);
}

bool Executor::runBlock(BasicBlock &BB) {
  Bit Here = std::exchange(Reached[&BB], Diagrams::Zero);
  if (Here == Diagrams::Zero)
    return true;
  for (Instruction &I : drop_end(BB)) {
    std::optional<Word> Result = compute(I);
    if (!Result)
      return false;
    Values[&I] = std::move(*Result);
  }
  auto *Branch = cast<BranchInst>(BB.getTerminator());
  Bit Taken = Branch->isConditional() ? get(Branch->getCondition()).front() : Diagrams::One;
  follow(&BB, Branch->getSuccessor(0), D.both(Here, Taken));
  if (Branch->isConditional())
    follow(&BB, Branch->getSuccessor(1), D.choose(Taken, Diagrams::Zero, Here));
  return !D.exhausted();
}

std::optional<WordMap> Executor::run(LoopInfo &LI, Bit Domain) {
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  for (PHINode &Phi : L.getHeader()->phis())
    Incoming[&Phi] = get(Values.contains(&Phi) ? &Phi : startOf(Phi, L));
  Reached[L.getHeader()] = Domain;
  for (unsigned Iteration = 0; Iteration < MaxIterations; ++Iteration) {
    if (!all_of(Order, [&](BasicBlock *BB) { return runBlock(*BB); }))
      return std::nullopt;
    if (Reached[L.getHeader()] == Diagrams::Zero)
      return Reached[L.getUniqueExitBlock()] == Domain ? std::optional(Incoming) : std::nullopt;
  }
  return std::nullopt;
}

std::optional<WordMap> sysu::executeBitwise(Loop &L, LoopInfo &LI, WordMap Inputs, Bit Domain,
                                            Diagrams &D) {
  if (hasIrreducibleFlow(L, LI))
    return std::nullopt;
  return Executor(L, std::move(Inputs), D).run(LI, Domain);
}
