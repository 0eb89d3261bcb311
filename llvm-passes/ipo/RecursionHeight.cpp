// The guess is the sum of the stepping arguments' distances from what the body compares them with.
// It only chooses between two correct ways to run, so it may be wrong.

#include "RecursionHeight.h"

#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

/// How far \p Actual is from the integer \p Formal, if that is a constant.
static std::optional<int64_t> stepOf(Argument &Formal, Value *Actual) {
  int64_t Step = 0;
  for (unsigned Depth = 0; Depth < 3 && Actual != &Formal; ++Depth) {
    const APInt *By = nullptr;
    if (match(Actual, m_Add(m_Value(), m_APInt(By))) && By->isSignedIntN(32))
      Step += By->getSExtValue();
    else if (match(Actual, m_Sub(m_Value(), m_APInt(By))) && By->isSignedIntN(32))
      Step -= By->getSExtValue();
    else
      return std::nullopt;
    Actual = cast<User>(Actual)->getOperand(0);
  }
  return Actual == &Formal ? std::optional(Step) : std::nullopt;
}

static Value *limitOf(Argument &Formal) {
  for (User *U : Formal.users()) {
    Value *Other = nullptr;
    if (!match(U, m_c_ICmp(m_Specific(&Formal), m_Value(Other))))
      continue;
    if (isa<ConstantInt, Argument>(Other))
      return Other;
    auto *Global = dyn_cast_or_null<GlobalVariable>(getLoadStorePointerOperand(Other));
    if (Global && Global->getValueType() == Formal.getType() && !Global->hasExternalWeakLinkage())
      return Global;
  }
  return nullptr;
}

std::optional<RecursionHeight> RecursionHeight::find(Function &F, const CallList &SelfCalls) {
  RecursionHeight Height;
  SmallPtrSet<CallBase *, 4> Stepping;
  for (Argument &A : F.args()) {
    auto Step = [&](CallBase *Call) { return stepOf(A, Call->getArgOperand(A.getArgNo())); };
    if (!A.getType()->isIntegerTy() || isPassedUnchanged(A, SelfCalls) || !all_of(SelfCalls, Step))
      continue;
    Value *Limit = limitOf(A);
    if (!Limit && all_of(SelfCalls, [&](CallBase *Call) { return *Step(Call) <= 0; }))
      Limit = Constant::getNullValue(A.getType());
    if (!Limit)
      continue;
    Height.Gauges.push_back({A.getArgNo(), Limit});
    Stepping.insert_range(
        make_filter_range(SelfCalls, [&](CallBase *Call) { return *Step(Call); }));
  }
  return Stepping.size() == SelfCalls.size() ? std::optional(Height) : std::nullopt;
}

Value *RecursionHeight::emit(IRBuilderBase &B) const {
  Function &F = *B.GetInsertBlock()->getParent();
  Value *Sum = nullptr;
  for (auto [Index, Limit] : Gauges) {
    Value *Current = F.getArg(Index);
    if (auto *Other = dyn_cast<Argument>(Limit))
      Limit = F.getArg(Other->getArgNo());
    else if (isa<GlobalVariable>(Limit))
      Limit = B.CreateAlignedLoad(Current->getType(), Limit, Align(1));
    Value *Distance = B.CreateZExtOrTrunc(
        B.CreateBinaryIntrinsic(Intrinsic::abs, B.CreateSub(Current, Limit), B.getFalse()),
        B.getInt64Ty());
    Sum = Sum ? B.CreateAdd(Sum, Distance) : Distance;
  }
  return B.CreateFreeze(Sum, "height");
}
