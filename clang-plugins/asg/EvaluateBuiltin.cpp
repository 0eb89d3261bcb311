// Constant evaluation of calls to builtin functions.

#include "asg/Evaluator.h"

using namespace sysu;
using namespace sysu::asg;
using Result = Evaluator::Result;

/// GCC's numbers for `__builtin_classify_type`.
static unsigned classify(QualType T) {
  if (T->isBool())
    return 4;
  if (T->isInteger())
    return 1;
  if (T->isPointer() || T->isArray() || T->isFunction())
    return 5;
  if (T->isArithmetic())
    return T->isComplex() ? 9 : 8;
  return T->isUnion() ? 13 : T->isRecord() ? 12 : 0;
}

std::optional<StringRef> Evaluator::string(const Expr &E) {
  std::optional<Address> Start = valueAs<Address>(E);
  const auto *Literal = Start ? llvm::dyn_cast_if_present<StringLiteral>(Start->Literal) : nullptr;
  if (!Literal || Literal->UnitSize != 1 || uint64_t(Start->Offset) > Literal->length())
    return std::nullopt;
  return Literal->Bytes.substr(Start->Offset).split('\0').first;
}

Result Evaluator::integerBuiltin(const CallExpr &E) {
  std::optional<APSInt> X = valueAs<APSInt>(*E.Arguments[0]);
  if (!X)
    return std::nullopt;
  using enum BuiltinID;
  switch (E.builtin()) {
  case Abs:
  case Labs:
  case Llabs:
    return X->isNegative() ? -*X : *X;
  case Bswap16:
  case Bswap32:
  case Bswap64:
    return APSInt(X->byteSwap());
  case Clz:
  case Clzl:
  case Clzll:
    return X->isZero() ? std::nullopt : Result(integer(X->countl_zero(), E.Ty));
  case Ctz:
  case Ctzl:
  case Ctzll:
    return X->isZero() ? std::nullopt : Result(integer(X->countr_zero(), E.Ty));
  case Ffs:
  case Ffsl:
  case Ffsll:
    return integer(X->isZero() ? 0 : X->countr_zero() + 1, E.Ty);
  case Popcount:
  case Popcountl:
  case Popcountll:
    return integer(X->popcount(), E.Ty);
  case Parity:
  case Parityl:
  case Parityll:
    return integer(X->popcount() % 2, E.Ty);
  case AtomicAlwaysLockFree:
  case AtomicIsLockFree:
  case C11AtomicIsLockFree:
    if (X->isPowerOf2() && X->ule(8))
      return integer(1, E.Ty);
    return E.builtin() == AtomicAlwaysLockFree ? Result(integer(0, E.Ty)) : std::nullopt;
  default:
    return std::nullopt;
  }
}

Result Evaluator::floatingBuiltin(const CallExpr &E) {
  std::optional<APFloat> X = valueAs<APFloat>(*E.Arguments[0]);
  if (!X)
    return std::nullopt;
  using enum BuiltinID;
  switch (E.builtin()) {
  case Fabs:
  case Fabsf:
  case Fabsl:
    return llvm::abs(*X);
  case Copysign:
  case Copysignf:
  case Copysignl:
    if (std::optional<APFloat> Sign = valueAs<APFloat>(*E.Arguments[1]))
      return APFloat::copySign(*X, *Sign);
    return std::nullopt;
  case Isnan:
    return integer(X->isNaN(), E.Ty);
  case Isinf:
    return integer(X->isInfinity(), E.Ty);
  case IsinfSign:
    return integer(!X->isInfinity() ? 0 : X->isNegative() ? -1 : 1, E.Ty);
  case Isfinite:
    return integer(X->isFinite(), E.Ty);
  case Isnormal:
    return integer(X->isNormal(), E.Ty);
  case Signbit:
  case Signbitf:
  case Signbitl:
    return integer(X->isNegative(), E.Ty);
  default:
    return std::nullopt;
  }
}

Result Evaluator::call(const CallExpr &E) {
  using enum BuiltinID;
  switch (BuiltinID ID = E.builtin()) {
  case None:
    return std::nullopt;
  case ConstantP: {
    const Expr &Operand = *E.Arguments[0];
    Result V = Operand.isObject() ? read(Operand) : value(Operand);
    const auto *Pointer = V ? std::get_if<Address>(&*V) : nullptr;
    return integer((V && !(Pointer && Pointer->Declaration)) ||
                       isa<StringLiteral>(Operand.ignoreParens()),
                   E.Ty);
  }
  case ClassifyType:
    return integer(classify(E.Arguments[0]->Ty), E.Ty);
  case Expect:
  case ExpectWithProbability:
    return value(*E.Arguments[1]) ? value(*E.Arguments[0]) : std::nullopt;
  case Complex:
    return complex(E.Arguments[0], *E.Arguments[1]);
  case Inff:
  case Inf:
  case Infl:
  case HugeValf:
  case HugeVal:
  case HugeVall:
    return APFloat::getInf(Ctx.floatFormat(E.Ty));
  case Nanf:
  case Nan:
  case Nanl:
  case Nansf:
  case Nans:
  case Nansl: {
    std::optional<StringRef> Text = string(*E.Arguments[0]);
    llvm::APInt Payload(64, 0);
    if (!Text || (!Text->empty() && Text->getAsInteger(0, Payload)))
      return std::nullopt;
    return ID < Nansf ? APFloat::getQNaN(Ctx.floatFormat(E.Ty), false, &Payload)
                      : APFloat::getSNaN(Ctx.floatFormat(E.Ty), false, &Payload);
  }
  case Strlen:
    if (std::optional<StringRef> Text = string(*E.Arguments[0]))
      return integer(Text->size(), E.Ty);
    return std::nullopt;
  default:
    if (E.Arguments.empty())
      return std::nullopt;
    return E.Arguments[0]->Ty->isInteger() ? integerBuiltin(E) : floatingBuiltin(E);
  }
}
