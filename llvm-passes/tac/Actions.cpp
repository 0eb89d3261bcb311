// The interpreter's inner work: one small function for each operation on each common type.
// Integers are held unsigned, so that arithmetic wraps; a `bool` is a byte that is 0 or 1.

#include "tac/Machine.h"

#include "llvm/IR/Instructions.h"

#include <functional>

using namespace llvm;

namespace sysu::tac {
namespace {

using Action = Step::Action;
using IR = llvm::Instruction;
template <typename T> using Signed = std::make_signed_t<T>;

/// Calls \p Choose with a value of the C++ type that holds \p Ty; null if none does.
template <typename Chooser> Action withInteger(Type *Ty, Chooser Choose) {
  switch (Ty->isPointerTy() ? 64 : Ty->isIntegerTy() ? Ty->getIntegerBitWidth() : 0) {
  case 8:
    return Choose(uint8_t());
  case 16:
    return Choose(uint16_t());
  case 32:
    return Choose(uint32_t());
  case 64:
    return Choose(uint64_t());
  default:
    return nullptr;
  }
}

template <typename Chooser> Action withReal(Type *Ty, Chooser Choose) {
  return Ty->isFloatTy() ? Choose(float()) : Ty->isDoubleTy() ? Choose(double()) : nullptr;
}

/// Takes `bool` too, as long as it is read unsigned.
template <typename Chooser> Action withNumber(Type *Ty, bool IsSigned, Chooser Choose) {
  if (Ty->isFloatingPointTy())
    return withReal(Ty, Choose);
  if (Ty->isIntegerTy(1))
    return IsSigned ? nullptr : Choose(uint8_t());
  return withInteger(
      Ty, [&]<typename T>(T) -> Action { return IsSigned ? Choose(Signed<T>()) : Choose(T()); });
}

Action orFolding(Action Fast) { return Fast ? Fast : foldAction; }

template <typename T, typename Wide, typename Operation>
const Step *apply(Machine &M, const Step *S) {
  M.set<T>(S->Result, Operation()(Wide(M.get<T>(S->A)), Wide(M.get<T>(S->B))));
  return S + 1;
}

template <typename T, bool IsLeft> const Step *shift(Machine &M, const Step *S) {
  T Value = M.get<T>(S->A);
  unsigned By = M.get<T>(S->B) & (sizeof(T) * 8 - 1);
  M.set<T>(S->Result, IsLeft ? T(uint64_t(Value) << By) : T(Value >> By));
  return S + 1;
}

template <typename T, bool WantsRemainder> const Step *divide(Machine &M, const Step *S) {
  T Dividend = M.get<T>(S->A), Divisor = M.get<T>(S->B);
  if (Divisor == 0)
    return M.fault(S, "division by zero");
  // The least integer over -1 would trap here.
  if (std::is_signed_v<T> && Divisor == T(-1))
    M.set<T>(S->Result, WantsRemainder ? 0 : 0 - uint64_t(Dividend));
  else
    M.set<T>(S->Result, WantsRemainder ? Dividend % Divisor : Dividend / Divisor);
  return S + 1;
}

template <typename T> Action integerAction(unsigned Opcode) {
  static constexpr std::pair<unsigned, Action> Actions[] = {
      {IR::Add, apply<T, uint64_t, std::plus<>>},
      {IR::Sub, apply<T, uint64_t, std::minus<>>},
      {IR::Mul, apply<T, uint64_t, std::multiplies<>>},
      {IR::And, apply<T, T, std::bit_and<>>},
      {IR::Or, apply<T, T, std::bit_or<>>},
      {IR::Xor, apply<T, T, std::bit_xor<>>},
      {IR::Shl, shift<T, true>},
      {IR::LShr, shift<T, false>},
      {IR::AShr, shift<Signed<T>, false>},
      {IR::UDiv, divide<T, false>},
      {IR::URem, divide<T, true>},
      {IR::SDiv, divide<Signed<T>, false>},
      {IR::SRem, divide<Signed<T>, true>}};
  return find_if(Actions, [&](const auto &Entry) { return Entry.first == Opcode; })->second;
}

struct NegateSecond {
  template <typename T> T operator()(T, T Value) const { return -Value; }
};

template <typename T> Action realAction(unsigned Opcode) {
  switch (Opcode) {
  case IR::FAdd:
    return apply<T, T, std::plus<>>;
  case IR::FSub:
    return apply<T, T, std::minus<>>;
  case IR::FMul:
    return apply<T, T, std::multiplies<>>;
  case IR::FDiv:
    return apply<T, T, std::divides<>>;
  case IR::FNeg:
    return apply<T, T, NegateSecond>;
  default:
    return nullptr;
  }
}

enum class Outcome { Stored, JumpsIfTrue, JumpsIfFalse };

template <typename T, typename Relation, Outcome Use> const Step *test(Machine &M, const Step *S) {
  bool Holds = Relation()(M.get<T>(S->A), M.get<T>(S->B));
  if (Use == Outcome::Stored) {
    M.set<uint64_t>(S->Result, Holds);
    return S + 1;
  }
  // As a branch, not a conditional move: the next step can then start before the test is done.
  if (LLVM_LIKELY(Holds != (Use == Outcome::JumpsIfTrue)))
    return S + 1;
  return S + S->Count;
}

template <Outcome Use> Action testAction(unsigned Code, Type *Ty) {
  auto Relation = CmpInst::Predicate(Code);
  return withNumber(Ty, CmpInst::isSigned(Relation), [&]<typename T>(T) -> Action {
    switch (CmpInst::isSigned(Relation) ? ICmpInst::getUnsignedPredicate(Relation) : Relation) {
    case CmpInst::ICMP_EQ:
    case CmpInst::FCMP_OEQ:
      return test<T, std::equal_to<>, Use>;
    case CmpInst::ICMP_NE:
    case CmpInst::FCMP_UNE:
      return test<T, std::not_equal_to<>, Use>;
    case CmpInst::ICMP_ULT:
    case CmpInst::FCMP_OLT:
      return test<T, std::less<>, Use>;
    case CmpInst::ICMP_ULE:
    case CmpInst::FCMP_OLE:
      return test<T, std::less_equal<>, Use>;
    case CmpInst::ICMP_UGT:
    case CmpInst::FCMP_OGT:
      return test<T, std::greater<>, Use>;
    case CmpInst::ICMP_UGE:
    case CmpInst::FCMP_OGE:
      return test<T, std::greater_equal<>, Use>;
    default:
      return nullptr;
    }
  });
}

template <typename From, typename To> const Step *convert(Machine &M, const Step *S) {
  M.set<To>(S->Result, static_cast<To>(M.get<From>(S->A)));
  return S + 1;
}

const Step *keepLowestBit(Machine &M, const Step *S) {
  M.set<uint8_t>(S->Result, M.get<uint8_t>(S->A) & 1);
  return S + 1;
}

/// The step's count is the width of its operand.
const Step *widenAny(Machine &M, const Step *S) {
  unsigned Bits = std::min(S->Count, 64);
  uint64_t Value = 0;
  std::memcpy(&Value, M.bytes(S->A), divideCeil(Bits, 8));
  M.set<int64_t>(S->Result, SignExtend64(Value, Bits));
  return S + 1;
}

/// A \p Size of 0 stands for the step's count.
template <size_t Size> const Step *copyBytes(Machine &M, const Step *S) {
  std::memmove(M.bytes(S->Result), M.bytes(S->A), Size ? Size : S->Count);
  return S + 1;
}

template <typename Index> uint64_t distance(const Machine &M, const Step *S) {
  return uint64_t(M.get<Index>(S->B)) * S->Scale;
}

LLVM_ATTRIBUTE_NOINLINE const Step *badAccess(Machine &M, const Step *S, uint64_t Distance,
                                              bool IsStore) {
  return M.fault(S, M.Objects.explain(M.get<Pointer>(S->A), Distance, S->Count, IsStore));
}

/// The value is in the step's result, whichever way it moves.
template <bool IsStore, typename Index, size_t Size> const Step *access(Machine &M, const Step *S) {
  uint64_t Distance = distance<Index>(M, S), Bytes = Size ? Size : S->Count;
  char *Place = M.Objects.reach<IsStore>(M.get<Pointer>(S->A), Distance, Bytes);
  if (!Place)
    return badAccess(M, S, Distance, IsStore);
  char *Value = M.bytes(S->Result);
  std::memmove(IsStore ? Place : Value, IsStore ? Value : Place, Bytes);
  return S + 1;
}

template <typename Index> const Step *locate(Machine &M, const Step *S) {
  M.set<Pointer>(S->Result, M.get<Pointer>(S->A) + distance<Index>(M, S));
  return S + 1;
}

template <bool IsStore, typename Index> Action accessAction(uint64_t Size) {
  return Size == 1   ? access<IsStore, Index, 1>
         : Size == 4 ? access<IsStore, Index, 4>
         : Size == 8 ? access<IsStore, Index, 8>
                     : access<IsStore, Index, 0>;
}

template <typename Index> Action indexedAction(Op Code, uint64_t Size) {
  if (Code == Op::Locate)
    return locate<Index>;
  return Code == Op::Store ? accessAction<true, Index>(Size) : accessAction<false, Index>(Size);
}

} // namespace

Action copyAction(uint64_t Size) {
  return Size == 1   ? copyBytes<1>
         : Size == 4 ? copyBytes<4>
         : Size == 8 ? copyBytes<8>
                     : copyBytes<0>;
}

Action binaryAction(unsigned Opcode, Type *Ty) {
  if (Ty->isIntegerTy(1) && IR::isBitwiseLogicOp(Opcode))
    return integerAction<uint8_t>(Opcode);
  if (Ty->isFloatingPointTy())
    return orFolding(withReal(Ty, [&]<typename T>(T) { return realAction<T>(Opcode); }));
  return orFolding(withInteger(Ty, [&]<typename T>(T) { return integerAction<T>(Opcode); }));
}

Action compareAction(unsigned Relation, Type *Ty) {
  return orFolding(testAction<Outcome::Stored>(Relation, Ty));
}

Action branchAction(unsigned Relation, Type *Ty, bool Sense) {
  return Sense ? testAction<Outcome::JumpsIfTrue>(Relation, Ty)
               : testAction<Outcome::JumpsIfFalse>(Relation, Ty);
}

Action convertAction(unsigned Opcode, Type *From, Type *To) {
  if (Opcode == IR::BitCast)
    return copyBytes<0>;
  if (To->isIntegerTy(1))
    return Opcode == IR::Trunc ? keepLowestBit : foldAction;
  bool FromSigned = Opcode == IR::SExt || Opcode == IR::SIToFP;
  return orFolding(withNumber(From, FromSigned, [&]<typename F>(F) {
    return withNumber(To, Opcode == IR::FPToSI,
                      []<typename T>(T) -> Action { return convert<F, T>; });
  }));
}

Action widenAction(Type *From) {
  return From->isIntegerTy(32) ? convert<int32_t, int64_t> : widenAny;
}

Action memoryAction(Op Code, uint64_t Size, bool IsNarrow) {
  return IsNarrow ? indexedAction<int32_t>(Code, Size) : indexedAction<int64_t>(Code, Size);
}

const Step *jumpAction(Machine &, const Step *S) { return S + S->Count; }

} // namespace sysu::tac
