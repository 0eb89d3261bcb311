// sysu-reassociate: regroups long integer sums, products and bitwise chains.
//
//   (a + 1) + (b - a) + 2      =>    b + 3
//   (i + n) + m   in a loop    =>    (n + m) + i, where n + m can leave the loop
//
// A tree is flattened into terms, and built again only if that takes fewer operations or fewer in
// the loop. The new tree may overflow where the old did not, so it has no flags.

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

class Tree {
public:
  explicit Tree(BinaryOperator &Root);
  /// The instructions that the tree is made of.
  ArrayRef<Instruction *> nodes() const { return Nodes; }
  bool isWorthRebuilding(const Loop *L) const;
  Value *rebuild(const LoopInfo &LI);

private:
  using Weighted = std::pair<Value *, APInt>;

  bool isSum() const { return Opcode == Instruction::Add; }
  bool expand(Instruction &I, const APInt &Weight, SmallVectorImpl<Weighted> &Work) const;
  void addLeaf(Value *V, const APInt &Weight);
  size_t operationsNeeded() const;

  BinaryOperator &Root;
  Instruction::BinaryOps Opcode;
  SmallVector<Instruction *> Nodes;
  /// Each leaf with its coefficient in a sum, or else the number of times that it counts.
  SmallMapVector<Value *, APInt, 8> Terms;
  Constant *Identity, *Folded;
  bool HasPowers = false;
};

} // namespace

Tree::Tree(BinaryOperator &Root)
    : Root(Root),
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
  bool Negates = !Terms.empty() && all_of(Weights, [](const APInt &W) { return W.isAllOnes(); });
  return std::max<size_t>(Operands, 1) - 1 + Scalings + Negates;
}

bool Tree::isWorthRebuilding(const Loop *L) const {
  size_t Needed = operationsNeeded();
  if (HasPowers || Needed != Nodes.size())
    return !HasPowers && Needed < Nodes.size();
  // An index that is extended needs its flags more than it needs an addition fewer.
  if (!L || any_of(Root.users(), IsaPred<SExtInst>))
    return false;
  size_t Invariant =
      count_if(Terms, [&](const Weighted &T) { return L->isLoopInvariant(T.first); });
  auto IsHoistable = [&](Instruction *I) {
    return L->hasLoopInvariantOperands(I) && !isa<Constant>(I->getOperand(1));
  };
  return Invariant >= 2 && Invariant < Terms.size() && none_of(Nodes, IsHoistable);
}

Value *Tree::rebuild(const LoopInfo &LI) {
  // Outer values come first. A loop's own phi comes last, which keeps its recurrence short.
  auto Rank = [&](const Weighted &Term) {
    auto *I = dyn_cast<Instruction>(Term.first);
    return std::tuple(I ? LI.getLoopDepth(I->getParent()) : 0,
                      I && isa<PHINode>(I) && LI.isLoopHeader(I->getParent()),
                      Terms.find(Term.first));
  };
  SmallVector<Weighted> Sorted(Terms.begin(), Terms.end());
  sort(Sorted, [&](const Weighted &A, const Weighted &B) { return Rank(A) < Rank(B); });

  // While only subtracted terms have come, Result is their sum and waits to be subtracted.
  IRBuilder<> B(&Root);
  Value *Result = nullptr;
  bool Negated = false;
  for (auto &[V, Weight] : Sorted) {
    bool Subtracts = isSum() && Weight.isAllOnes();
    Value *Term = Weight.isOne() || Subtracts ? V : B.CreateMul(V, B.getInt(Weight));
    if (!Result)
      Result = Term;
    else if (Negated == Subtracts)
      Result = B.CreateBinOp(Opcode, Result, Term);
    else
      Result = Negated ? B.CreateSub(Term, Result) : B.CreateSub(Result, Term);
    Negated = Subtracts && (Negated || Result == Term);
  }
  if (Negated)
    return B.CreateSub(Folded, Result);
  return !Result ? Folded : Folded == Identity ? Result : B.CreateBinOp(Opcode, Result, Folded);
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
  for (BasicBlock *BB : BlockOrder(F)) {
    // Going backwards meets each tree at its root.
    DenseSet<Instruction *> InTree;
    for (Instruction &I : make_early_inc_range(reverse(*BB))) {
      if (!isAssociative(I) || I.use_empty() || InTree.contains(&I))
        continue;
      Tree Expression(cast<BinaryOperator>(I));
      InTree.insert_range(Expression.nodes());
      if (!Expression.isWorthRebuilding(LI.getLoopFor(BB)))
        continue;
      Report.done("Regrouped", &I, "regrouped " + Twine(Expression.nodes().size()) + " operations");
      I.replaceAllUsesWith(Expression.rebuild(LI));
      Replaced.emplace_back(&I);
    }
  }
  bool Changed = !Replaced.empty();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
  return preservedCFG(Changed);
}

} // namespace sysu
