// Constant evaluation of operators and conversions.

#include "asg/Evaluator.h"
#include "asg/Walk.h"

using namespace sysu;
using namespace sysu::asg;
using Result = Evaluator::Result;

static constexpr llvm::RoundingMode Nearest = llvm::RoundingMode::NearestTiesToEven;

/// The real or imaginary part of a complex value; nothing for any other value.
static Result partOf(const Value &V, bool Imaginary) {
  if (const auto *Pair = std::get_if<Complex<APSInt>>(&V))
    return Imaginary ? Pair->Imaginary : Pair->Real;
  if (const auto *Pair = std::get_if<Complex<APFloat>>(&V))
    return Imaginary ? Pair->Imaginary : Pair->Real;
  return std::nullopt;
}

template <typename Part> static Result negate(UnaryOp Op, const Complex<Part> &Z) {
  return Complex<Part>{Op == UnaryOp::Minus ? -Z.Real : Z.Real, -Z.Imaginary};
}

/// `-` and `~`, which for a complex number is its conjugate.
static Result negate(UnaryOp Op, const Value &V) {
  if (const auto *Integer = std::get_if<APSInt>(&V))
    return Op == UnaryOp::Minus ? -*Integer : ~*Integer;
  if (const auto *Floating = std::get_if<APFloat>(&V))
    return -*Floating;
  if (const auto *Pair = std::get_if<Complex<APSInt>>(&V))
    return negate(Op, *Pair);
  if (const auto *Pair = std::get_if<Complex<APFloat>>(&V))
    return negate(Op, *Pair);
  return std::nullopt;
}

Result Evaluator::unary(const UnaryOperator &E) {
  if (E.Op == UnaryOp::AddrOf)
    return address(*E.Operand);
  Result V = value(*E.Operand);
  if (!V)
    return V;
  switch (E.Op) {
  case UnaryOp::Plus:
    return V;
  case UnaryOp::Minus:
  case UnaryOp::Not:
    return negate(E.Op, *V);
  case UnaryOp::LNot:
    if (std::optional<bool> IsTrue = isTrue(*V))
      return integer(!*IsTrue, E.Ty);
    return std::nullopt;
  case UnaryOp::Real:
  case UnaryOp::Imag:
    if (E.Operand->Ty->isComplex())
      return partOf(*V, E.Op == UnaryOp::Imag);
    return E.Op == UnaryOp::Real ? V : zero(E.Ty);
  default:
    return std::nullopt;
  }
}

/// Whether a comparison holds of two values in the order \p Order.
static bool holds(BinaryOp Op, std::partial_ordering Order) {
  switch (Op) {
  case BinaryOp::LT:
    return std::is_lt(Order);
  case BinaryOp::GT:
    return std::is_gt(Order);
  case BinaryOp::LE:
    return std::is_lteq(Order);
  case BinaryOp::GE:
    return std::is_gteq(Order);
  case BinaryOp::EQ:
    return std::is_eq(Order);
  default:
    return std::is_neq(Order);
  }
}

static std::partial_ordering order(const APSInt &A, const APSInt &B) {
  return APSInt::compareValues(A, B) <=> 0;
}

static std::partial_ordering order(const APFloat &A, const APFloat &B) {
  using std::partial_ordering;
  if (A.isNaN() || B.isNaN())
    return partial_ordering::unordered;
  return A < B   ? partial_ordering::less
         : B < A ? partial_ordering::greater
                 : partial_ordering::equivalent;
}

static std::optional<APSInt> compute(BinaryOp Op, const APSInt &A, const APSInt &B) {
  switch (Op) {
  case BinaryOp::Mul:
    return A * B;
  case BinaryOp::Div:
    return B.isZero() ? std::nullopt : std::optional(A / B);
  case BinaryOp::Rem:
    return B.isZero() ? std::nullopt : std::optional(A % B);
  case BinaryOp::Add:
    return A + B;
  case BinaryOp::Sub:
    return A - B;
  case BinaryOp::Shl:
  case BinaryOp::Shr: {
    // Undefined counts fold as in Clang: a negative one reverses, a large one stops at the width.
    unsigned Count = (B.isNegative() ? -B : B).getLimitedValue(A.getBitWidth() - 1);
    return (Op == BinaryOp::Shl) != B.isNegative() ? A << Count : A >> Count;
  }
  case BinaryOp::And:
    return A & B;
  case BinaryOp::Xor:
    return A ^ B;
  default:
    return A | B;
  }
}

static std::optional<APFloat> compute(BinaryOp Op, const APFloat &A, const APFloat &B) {
  return Op == BinaryOp::Mul   ? A * B
         : Op == BinaryOp::Div ? A / B
         : Op == BinaryOp::Add ? A + B
                               : A - B;
}

template <typename Part>
static Result compute(BinaryOp Op, const Complex<Part> &X, const Complex<Part> &Y) {
  const auto &[A, B] = X;
  const auto &[C, D] = Y;
  if (Op == BinaryOp::Mul)
    return Complex<Part>{A * C - B * D, A * D + B * C};
  if (Op != BinaryOp::Div)
    return Complex<Part>{*compute(Op, A, C), *compute(Op, B, D)};
  Part Norm = C * C + D * D;
  auto Real = compute(Op, A * C + B * D, Norm), Imaginary = compute(Op, B * C - A * D, Norm);
  return Real ? Result(Complex<Part>{*Real, *Imaginary}) : std::nullopt;
}

/// Floating arithmetic with a complex operand. A real operand has no imaginary part at all, which
/// keeps the signs of zeros and makes no NaN of an infinity.
static Result computeComplex(BinaryOp Op, const Value &Left, const Value &Right) {
  using Pair = Complex<APFloat>;
  const auto *X = std::get_if<Pair>(&Left), *Y = std::get_if<Pair>(&Right);
  bool Scales = Op == BinaryOp::Mul || Op == BinaryOp::Div;
  if (!Y) {
    const auto &Real = std::get<APFloat>(Right);
    return Pair{*compute(Op, X->Real, Real),
                Scales ? *compute(Op, X->Imaginary, Real) : X->Imaginary};
  }
  if (X)
    return compute(Op, *X, *Y);
  const auto &Real = std::get<APFloat>(Left);
  if (Op == BinaryOp::Div)
    return compute(Op, Pair{Real, APFloat::getZero(Real.getSemantics())}, *Y);
  if (Op == BinaryOp::Sub)
    return Pair{Real - Y->Real, -Y->Imaginary};
  return computeComplex(Op, Right, Left);
}

static const LabelDecl *labelAt(const Address &A) {
  const auto *Label = llvm::dyn_cast_if_present<AddrLabelExpr>(A.Literal);
  return Label && !A.Offset ? Label->Label : nullptr;
}

Result Evaluator::combineAddresses(const BinaryOperator &E, const Value &Left,
                                   const Value &Right) const {
  const auto *A = std::get_if<Address>(&Left), *B = std::get_if<Address>(&Right);
  QualType Pointee = (A ? E.Left : E.Right)->Ty->pointee();
  QualType Element = Pointee ? Pointee : Ctx.charType();
  if (const auto *Count = std::get_if<APSInt>(A ? &Right : &Left)) {
    if (E.Op != BinaryOp::Add && (E.Op != BinaryOp::Sub || !A))
      return std::nullopt;
    uint64_t Steps = Count->extOrTrunc(64).getZExtValue();
    return advance(A ? *A : *B, E.Op == BinaryOp::Add ? Steps : -Steps, Element);
  }
  if (!A || !B)
    return std::nullopt;
  if (E.Op == BinaryOp::Sub && labelAt(*A) && labelAt(*B))
    return LabelDifference{labelAt(*A), labelAt(*B)};

  auto BaseOf = [](const Address &X) {
    return std::pair(X.Declaration ? X.Declaration->First : nullptr, X.Literal);
  };
  if (BaseOf(*A) == BaseOf(*B)) {
    if (isComparison(E.Op))
      return integer(holds(E.Op, uint64_t(A->Offset) <=> uint64_t(B->Offset)), E.Ty);
    auto Size = static_cast<int64_t>(Ctx.sizeOf(Element));
    if (E.Op != BinaryOp::Sub || !Size)
      return std::nullopt;
    return integer(static_cast<int64_t>(uint64_t(A->Offset) - B->Offset) / Size, E.Ty);
  }
  // Of two different bases only this is known: an object is not at the null pointer.
  std::optional<bool> IsLeftSet = isTrue(Left), IsRightSet = isTrue(Right);
  if ((E.Op != BinaryOp::EQ && E.Op != BinaryOp::NE) || !IsLeftSet || !IsRightSet ||
      IsLeftSet == IsRightSet)
    return std::nullopt;
  return integer(E.Op == BinaryOp::NE, E.Ty);
}

Result Evaluator::combine(const BinaryOperator &E, const Value &Left, const Value &Right) const {
  if (std::holds_alternative<LabelDifference>(Left) ||
      std::holds_alternative<LabelDifference>(Right))
    return std::nullopt;
  if (std::holds_alternative<Address>(Left) || std::holds_alternative<Address>(Right))
    return combineAddresses(E, Left, Right);

  auto Reals = [&](const auto &A, const auto &B) -> Result {
    if (isComparison(E.Op))
      return integer(holds(E.Op, order(A, B)), E.Ty);
    return compute(E.Op, A, B);
  };
  if (!E.Left->Ty->isComplex() && !E.Right->Ty->isComplex())
    return E.Left->Ty->isInteger() ? Reals(std::get<APSInt>(Left), std::get<APSInt>(Right))
                                   : Reals(std::get<APFloat>(Left), std::get<APFloat>(Right));

  BinaryOp Op = isComparison(E.Op) ? BinaryOp::Sub : E.Op;
  const auto *Integers = std::get_if<Complex<APSInt>>(&Left);
  Result V = Integers ? compute(Op, *Integers, std::get<Complex<APSInt>>(Right))
                      : computeComplex(Op, Left, Right);
  if (!isComparison(E.Op))
    return V;
  // Two infinities differ by a NaN, which says nothing of whether they are equal.
  if (const auto *Pair = std::get_if<Complex<APFloat>>(&*V))
    if (Pair->Real.isNaN() || Pair->Imaginary.isNaN())
      return std::nullopt;
  return integer(*isTrue(*V) == (E.Op == BinaryOp::NE), E.Ty);
}

Result Evaluator::binary(const BinaryOperator &E) {
  if (E.Op == BinaryOp::Assign)
    return std::nullopt;
  if (E.Op == BinaryOp::Comma)
    return hasSideEffects(*E.Left) ? std::nullopt : value(*E.Right);
  if (isLogical(E.Op)) {
    std::optional<bool> IsTrue = condition(*E.Left);
    if (IsTrue && *IsTrue == (E.Op == BinaryOp::LAnd))
      IsTrue = condition(*E.Right);
    return IsTrue ? Result(integer(*IsTrue, E.Ty)) : std::nullopt;
  }
  Result Left = value(*E.Left);
  Result Right = Left ? value(*E.Right) : std::nullopt;
  return Right ? combine(E, *Left, *Right) : std::nullopt;
}

Result Evaluator::convert(const Value &V, QualType To) const {
  if (To->isBool()) {
    std::optional<bool> IsTrue = isTrue(V);
    return IsTrue ? Result(integer(*IsTrue, To)) : std::nullopt;
  }
  if (const auto *Pair = To->as<ComplexType>()) {
    Result Real = convert(partOf(V, false).value_or(V), Pair->Element);
    Result Imaginary = convert(partOf(V, true).value_or(APSInt::get(0)), Pair->Element);
    return Real ? pairOf(*Real, *Imaginary) : std::nullopt;
  }
  if (Result Real = partOf(V, false))
    return convert(*Real, To);

  if (const auto *Pointer = std::get_if<Address>(&V)) {
    if (To->isPointer() || (To->isInteger() && Pointer->hasBase() && Ctx.widthOf(To) == 64))
      return V;
    return Pointer->hasBase() ? std::nullopt : convert(APSInt::getUnsigned(Pointer->Offset), To);
  }
  if (std::holds_alternative<LabelDifference>(V))
    return To->isInteger() ? Result(V) : std::nullopt;

  const auto *Integer = std::get_if<APSInt>(&V);
  if (To->isPointer())
    return Address{.Offset = Integer->extOrTrunc(64).getSExtValue()};
  bool IsExact;
  if (To->isInteger()) {
    APSInt Converted = integer(0, To);
    if (Integer)
      return APSInt(Integer->extOrTrunc(Converted.getBitWidth()), Converted.isUnsigned());
    std::get<APFloat>(V).convertToInteger(Converted, llvm::RoundingMode::TowardZero, &IsExact);
    return Converted;
  }
  if (!To->isRealFloating())
    return std::nullopt;
  APFloat Converted = Integer ? APFloat(Ctx.floatFormat(To)) : std::get<APFloat>(V);
  if (Integer)
    Converted.convertFromAPInt(*Integer, Integer->isSigned(), Nearest);
  else
    Converted.convert(Ctx.floatFormat(To), Nearest, &IsExact);
  return Converted;
}

Result Evaluator::conversion(const CastExpr &E) {
  switch (E.Conversion) {
  case CastKind::LValueToRValue:
    return read(*E.Operand);
  case CastKind::ArrayToPointerDecay:
  case CastKind::FunctionToPointerDecay:
    return address(*E.Operand);
  case CastKind::NoOp:
  case CastKind::AtomicToNonAtomic:
  case CastKind::NonAtomicToAtomic:
    return value(*E.Operand);
  case CastKind::ToVoid:
  case CastKind::ToUnion:
  case CastKind::BuiltinFnToFnPtr:
    return std::nullopt;
  default: {
    Result V = value(*E.Operand);
    return V ? convert(*V, E.Ty) : std::nullopt;
  }
  }
}
