// Binary decision diagrams, and integer arithmetic on them.

#include "loop/arith/Diagrams.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace sysu;

Diagrams::Bit Diagrams::node(unsigned Variable, Bit IfClear, Bit IfSet) {
  if (IfClear == IfSet)
    return IfSet;
  auto [Entry, IsNew] = Unique.try_emplace({Variable, IfClear, IfSet}, Nodes.size());
  if (IsNew)
    Nodes.push_back({Variable, IfClear, IfSet});
  return Entry->second;
}

Diagrams::Bit Diagrams::choose(Bit If, Bit Then, Bit Else) {
  if (If == One || Then == Else)
    return Then;
  if (If == Zero || exhausted())
    return Else;
  if (Then == One && Else == Zero)
    return If;
  if (auto Known = Choices.find({If, Then, Else}); Known != Choices.end())
    return Known->second;
  --Budget;
  unsigned First = std::min({firstVariable(If), firstVariable(Then), firstVariable(Else)});
  auto Given = [&](bool Value) {
    auto Fix = [&](Bit B) {
      return firstVariable(B) != First ? B : Value ? Nodes[B].IfSet : Nodes[B].IfClear;
    };
    return choose(Fix(If), Fix(Then), Fix(Else));
  };
  Bit IfClear = Given(false);
  Bit Result = node(First, IfClear, Given(true));
  return Choices[{If, Then, Else}] = Result;
}

bool Diagrams::evaluate(Bit B, function_ref<bool(unsigned)> ValueOf) const {
  while (B > One)
    B = ValueOf(Nodes[B].Variable) ? Nodes[B].IfSet : Nodes[B].IfClear;
  return B == One;
}

Diagrams::Word Diagrams::constant(const APInt &Value) {
  Word W;
  for (unsigned Position = 0; Position < Value.getBitWidth(); ++Position)
    W.push_back(Value[Position]);
  return W;
}

std::optional<APInt> Diagrams::asConstant(const Word &W) {
  APInt Value(W.size(), 0);
  for (auto [Position, B] : enumerate(W)) {
    if (B > One)
      return std::nullopt;
    Value.setBitVal(Position, B);
  }
  return Value;
}

Diagrams::Word Diagrams::shift(const Word &W, int Amount, Bit Fill) {
  Word Result(W.size(), Fill);
  for (int To = 0, Size = W.size(); To < Size; ++To)
    if (To - Amount >= 0 && To - Amount < Size)
      Result[To] = W[To - Amount];
  return Result;
}

Diagrams::Word Diagrams::choose(Bit If, const Word &Then, const Word &Else) {
  Word Result;
  for (auto [T, E] : zip(Then, Else))
    Result.push_back(choose(If, T, E));
  return Result;
}

Diagrams::Word Diagrams::add(const Word &A, const Word &B, Bit Carry) {
  Word Sum;
  for (auto [X, Y] : zip(A, B)) {
    Bit Odd = differ(X, Y);
    Sum.push_back(differ(Carry, Odd));
    Carry = choose(Odd, Carry, X);
  }
  return Sum;
}

Diagrams::Word Diagrams::subtract(const Word &A, const Word &B) {
  Word Inverse;
  for (Bit Y : B)
    Inverse.push_back(invert(Y));
  return add(A, Inverse, One);
}

Diagrams::Word Diagrams::multiply(const Word &A, const Word &B) {
  Word Nothing(A.size(), Zero), Product = Nothing;
  for (auto [Position, Y] : enumerate(B))
    if (Y != Zero)
      Product = add(Product, choose(Y, shift(A, Position), Nothing));
  return Product;
}

Diagrams::Bit Diagrams::equal(const Word &A, const Word &B) {
  Bit Result = One;
  for (auto [X, Y] : zip(reverse(A), reverse(B)))
    Result = choose(differ(X, Y), Zero, Result);
  return Result;
}

Diagrams::Bit Diagrams::less(const Word &A, const Word &B, bool Signed) {
  Bit Result = Zero, Tied = One;
  for (auto [X, Y] : zip(reverse(A), reverse(B))) {
    Bit Differs = differ(X, Y);
    Result = choose(both(Tied, Differs), std::exchange(Signed, false) ? X : Y, Result);
    Tied = choose(Differs, Zero, Tied);
  }
  return Result;
}
