// sysu-reassociate: regroups long integer sums, products and bitwise chains.
//
//   (a + 1) + (b - a) + 2      =>    b + 3
//   (i + n) + m   in a loop    =>    (n + m) + i, where n + m can leave the loop
//   s = (s + x) + y            =>    s = (x + y) + s, so that s waits for one addition a round
//
// A tree is flattened into terms, and built again only for one of these three gains. The new tree
// may overflow where the old did not, so it has no flags.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Blocks.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

namespace {

/// How many operations lie between the values that a loop carries round and each other value in it.
/// What depends only on counters is 0: the processor runs ahead to compute it.
class Delays {
public:
  Delays(const BlockOrder &Order, const LoopInfo &LI);
  unsigned of(const Value *V, const Loop *L) const {
    return L && !L->isLoopInvariant(V) ? Known.lookup(V) : 0;
  }

private:
  DenseMap<const Value *, unsigned> Known;
};

class Tree {
public:
  Tree(BinaryOperator &Root, const LoopInfo &LI, const Delays &Delay);
  /// The instructions that the tree is made of.
  ArrayRef<Instruction *> nodes() const { return Nodes; }
  bool isWorthRebuilding() const;
  Value *rebuild();

private:
  using Weighted = std::pair<Value *, APInt>;

  bool isSum() const { return Opcode == Instruction::Add; }
  bool expand(Instruction &I, const APInt &Weight, SmallVectorImpl<Weighted> &Work) const;
  void addLeaf(Value *V, const APInt &Weight);
  size_t operationsNeeded() const;
  SmallVector<Weighted> orderedTerms() const;
  bool freesInvariants() const;
  bool shortensRecurrence() const;

  BinaryOperator &Root;
  const LoopInfo &LI;
  const Loop *L;
  const Delays &Delay;
  Instruction::BinaryOps Opcode;
  SmallVector<Instruction *> Nodes;
  /// Each leaf with its coefficient in a sum, or else the number of times that it counts.
  SmallMapVector<Value *, APInt, 8> Terms;
  Constant *Identity, *Folded;
  bool HasPowers = false;
};

} // namespace

/// A header's phi that only hands on another has had a whole round to get ready.
static unsigned delayOfCarried(PHINode &Phi, const Loop &L) {
  constexpr unsigned Old = 1, Fresh = 4;
  Value *Next = L.getLoopLatch() ? Phi.getIncomingValueForBlock(L.getLoopLatch()) : nullptr;
  if (!Next || Phi.getType()->isPointerTy() || match(Next, m_Add(m_Value(), m_Constant())))
    return 0;
  return isa<PHINode>(Next) && cast<PHINode>(Next)->getParent() == Phi.getParent() ? Old : Fresh;
}

Delays::Delays(const BlockOrder &Order, const LoopInfo &LI) {
  for (BasicBlock *BB : Order) {
    const Loop *L = LI.getLoopFor(BB);
    if (!L || !L->isInnermost())
      continue;
    for (Instruction &I : *BB) {
      unsigned Latest = 0;
      for (Value *Operand : I.operand_values())
        Latest = std::max(Latest, of(Operand, L));
      if (isa<PHINode>(I) && BB == L->getHeader())
        Known[&I] = delayOfCarried(cast<PHINode>(I), *L);
      else if (Latest)
        Known[&I] = Latest + 1;
    }
  }
}

Tree::Tree(BinaryOperator &Root, const LoopInfo &LI, const Delays &Delay)
    : Root(Root), LI(LI), L(LI.getLoopFor(Root.getParent())), Delay(Delay),
      Opcode(Root.getOpcode() == Instruction::Sub ? Instruction::Add : Root.getOpcode()),
      Identity(ConstantExpr::getBinOpIdentity(Opcode, Root.getType())), Folded(Identity) {
  SmallVector<Weighted> Work{{&Root, APInt(Root.getType()->getIntegerBitWidth(), 1)}};
  while (!Work.empty()) {
    auto [V, Weight] = Work.pop_back_val();
    auto *I = dyn_cast<Instruction>(V);
    if (I && (I == &Root || (I->hasOneUse() && I->getParent() == Root.getParent())) &&
        expand(*I, Weight, Work))
      Nodes.push_back(I);
    else
      addLeaf(V, Weight);
  }
  Terms.remove_if([](const Weighted &Term) { return Term.second.isZero(); });
}

bool Tree::expand(Instruction &I, const APInt &Weight, SmallVectorImpl<Weighted> &Work) const {
  Value *X;
  const APInt *C;
  bool Subtracts = isSum() && I.getOpcode() == Instruction::Sub;
  if (I.getOpcode() == Opcode || Subtracts)
    Work.append({{I.getOperand(1), Subtracts ? -Weight : Weight}, {I.getOperand(0), Weight}});
  else if (isSum() && match(&I, m_Mul(m_Value(X), m_APInt(C))))
    Work.emplace_back(X, Weight * *C);
  else if (isSum() && match(&I, m_Shl(m_Value(X), m_APInt(C))))
    Work.emplace_back(X, Weight.shl(*C));
  else
    return false;
  return true;
}

void Tree::addLeaf(Value *V, const APInt &Weight) {
  if (auto *C = dyn_cast<ConstantInt>(V)) {
    Constant *Scaled = ConstantInt::get(C->getType(), C->getValue() * Weight);
    Folded = ConstantFoldBinaryInstruction(Opcode, Folded, Scaled);
    return;
  }
  auto [Term, IsNew] = Terms.try_emplace(V, Weight);
  if (IsNew)
    return;
  if (isSum())
    Term->second += Weight;
  else if (Opcode == Instruction::Xor)
    Term->second ^= Weight;
  HasPowers |= Opcode == Instruction::Mul;
}

size_t Tree::operationsNeeded() const {
  auto Weights = make_second_range(Terms);
  size_t Operands = Terms.size() + (Folded != Identity);
  size_t Scalings = count_if(Weights, [](const APInt &W) { return !W.abs().isOne(); });
  bool Negates = !Terms.empty() && Folded == Identity &&
                 all_of(Weights, [](const APInt &W) { return W.isAllOnes(); });
  return std::max<size_t>(Operands, 1) - 1 + Scalings + Negates;
}

/// Outer values come first, and those that the loop waits for last.
SmallVector<Tree::Weighted> Tree::orderedTerms() const {
  auto Rank = [&](const Weighted &Term) {
    auto *I = dyn_cast<Instruction>(Term.first);
    return std::tuple(Delay.of(Term.first, L), I ? LI.getLoopDepth(I->getParent()) : 0,
                      Terms.find(Term.first));
  };
  SmallVector<Weighted> Ordered(Terms.begin(), Terms.end());
  sort(Ordered, [&](const Weighted &A, const Weighted &B) { return Rank(A) < Rank(B); });
  if (Folded != Identity || Ordered.empty())
    Ordered.insert(
        partition_point(Ordered, [&](const Weighted &T) { return !Delay.of(T.first, L); }),
        {Folded, APInt(Root.getType()->getIntegerBitWidth(), 1)});
  return Ordered;
}

bool Tree::freesInvariants() const {
  size_t Invariant =
      count_if(Terms, [&](const Weighted &T) { return L->isLoopInvariant(T.first); });
  auto IsHoistable = [&](Instruction *I) {
    return L->hasLoopInvariantOperands(I) && !isa<Constant>(I->getOperand(1));
  };
  return Invariant >= 2 && Invariant < Terms.size() && none_of(Nodes, IsHoistable);
}

bool Tree::shortensRecurrence() const {
  unsigned Ready = 0;
  for (auto &[V, Weight] : orderedTerms())
    if (unsigned Arrives = Delay.of(V, L))
      Ready = std::max(Ready, Arrives + !Weight.abs().isOne()) + 1;
  return Ready < Delay.of(&Root, L);
}

bool Tree::isWorthRebuilding() const {
  size_t Needed = operationsNeeded();
  if (HasPowers || Needed != Nodes.size())
    return !HasPowers && Needed < Nodes.size();
  // An index that is extended needs its flags more than it needs an addition fewer.
  return L && Nodes.size() > 1 && none_of(Root.users(), IsaPred<SExtInst>) &&
         (freesInvariants() || shortensRecurrence());
}

Value *Tree::rebuild() {
  // While only subtracted terms have come, Result is their sum and waits to be subtracted.
  IRBuilder<> B(&Root);
  Value *Result = nullptr;
  bool Negated = false;
  for (auto &[V, Weight] : orderedTerms()) {
    bool Subtracts = isSum() && Weight.isAllOnes();
    Value *Term = Weight.isOne() || Subtracts ? V : B.CreateMul(V, B.getInt(Weight));
    bool IsFirst = !Result;
    if (IsFirst)
      Result = Term;
    else if (Negated == Subtracts)
      Result = B.CreateBinOp(Opcode, Result, Term);
    else
      Result = Negated ? B.CreateSub(Term, Result) : B.CreateSub(Result, Term);
    Negated = Subtracts && (Negated || IsFirst);
  }
  return Negated ? B.CreateNeg(Result) : Result;
}

static bool isAssociative(const Instruction &I) {
  return isa<BinaryOperator>(I) && I.getType()->isIntegerTy() && !I.getType()->isIntegerTy(1) &&
         (I.isAssociative() || I.getOpcode() == Instruction::Sub);
}

namespace sysu {

PreservedAnalyses runReassociate(Function &F, FunctionAnalysisManager &AM) {
  const LoopInfo &LI = AM.getResult<LoopAnalysis>(F);
  Remarks Report("sysu-reassociate", F, AM);
  SmallVector<WeakTrackingVH> Replaced;
  BlockOrder Order(F);
  Delays Delay(Order, LI);
  for (BasicBlock *BB : Order) {
    // Going backwards meets each tree at its root.
    DenseSet<Instruction *> InTree;
    for (Instruction &I : make_early_inc_range(reverse(*BB))) {
      if (!isAssociative(I) || I.use_empty() || InTree.contains(&I))
        continue;
      Tree Expression(cast<BinaryOperator>(I), LI, Delay);
      InTree.insert_range(Expression.nodes());
      if (!Expression.isWorthRebuilding())
        continue;
      Report.done("Regrouped", &I, "regrouped " + Twine(Expression.nodes().size()) + " operations");
      I.replaceAllUsesWith(Expression.rebuild());
      Replaced.emplace_back(&I);
    }
  }
  bool Changed = !Replaced.empty();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
  return preservedCFG(Changed);
}

} // namespace sysu
