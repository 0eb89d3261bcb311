// Complex arithmetic. As C's annex G asks, a real operand has no imaginary part, not a zero one,
// and infinities survive: the compiler's support library handles those cases.

#include "basic/Target.h"
#include "irgen/FunctionLowering.h"

#include "llvm/IR/MDBuilder.h"

namespace sysu::irgen {

Value *FunctionLowering::conjugate(TypedValue Z) {
  return B.pair(B.part(Z.V, 0), negate({B.part(Z.V, 1), partOf(Z.Ty)}));
}

Value *FunctionLowering::complexEquality(BinaryOp Op, TypedValue Left, TypedValue Right) {
  QualType Part = partOf(withoutAtomic(Left.Ty)), Whole = Graph.complexOf(Part.unqualified());
  Value *Z = convert(Left, Whole), *W = convert(Right, Whole);
  auto Compare = [&](unsigned I) {
    Value *OfZ = B.part(Z, I);
    return compare(Op, {OfZ, Part}, {B.part(W, I), Part});
  };
  Value *Real = Compare(0);
  return Op == BinaryOp::EQ ? B.CreateAnd(Real, Compare(1)) : B.CreateOr(Real, Compare(1));
}

Value *FunctionLowering::complexArithmetic(BinaryOp Op, TypedValue Left, TypedValue Right) {
  QualType Part = partOf(Left.Ty);
  bool LeftIsReal = !Left.Ty->isComplex(), RightIsReal = !Right.Ty->isComplex();
  if (Op == BinaryOp::Mul && !LeftIsReal && !RightIsReal)
    return complexProduct(Left.V, Right.V, Part);
  if (Op == BinaryOp::Div && !RightIsReal)
    return complexQuotient(convert(Left, Right.Ty), Right.V, Part);

  auto Apply = [&](unsigned I) {
    Value *OfLeft = LeftIsReal ? Left.V : B.part(Left.V, I);
    return partArithmetic(Op, OfLeft, RightIsReal ? Right.V : B.part(Right.V, I), Part);
  };
  Value *Real = Apply(0);
  if (Op == BinaryOp::Mul || Op == BinaryOp::Div || (!LeftIsReal && !RightIsReal))
    return B.pair(Real, Apply(1));
  Value *Imaginary = B.part(LeftIsReal ? Right.V : Left.V, 1);
  return B.pair(Real, LeftIsReal && Op == BinaryOp::Sub ? negate({Imaginary, Part}) : Imaginary);
}

/// Never fused, so that z * conj(z) is real.
Value *FunctionLowering::partArithmetic(BinaryOp Op, Value *Left, Value *Right, QualType Part) {
  if (Part->isInteger())
    return integerArithmetic(Op, Left, Right, Part);
  if (Op == BinaryOp::Add || Op == BinaryOp::Sub)
    return Op == BinaryOp::Add ? B.CreateFAdd(Left, Right) : B.CreateFSub(Left, Right);
  return floatingArithmetic(Op, Left, Right);
}

/// The product as school has it.
Value *FunctionLowering::plainProduct(Value *Z, Value *W, QualType Part) {
  auto Sum = [&](BinaryOp Op, unsigned WithReal) {
    auto Times = [&](unsigned I, unsigned J) {
      Value *OfZ = B.part(Z, I);
      return partArithmetic(BinaryOp::Mul, OfZ, B.part(W, J), Part);
    };
    Value *First = Times(0, WithReal);
    return partArithmetic(Op, First, Times(1, 1 - WithReal), Part);
  };
  Value *Real = Sum(BinaryOp::Sub, 0);
  return B.pair(Real, Sum(BinaryOp::Add, 1));
}

Value *FunctionLowering::complexProduct(Value *Z, Value *W, QualType Part) {
  Value *Product = plainProduct(Z, W, Part);
  if (Part->isInteger() || Unit.Language.FastMath)
    return Product;
  BasicBlock *Special = B.newBlock("product.nan"), *Ordinary = B.newBlock("product.plain");
  Merge End(B, "product.end");
  B.branch(B.CreateFCmpUNO(B.part(Product, 0), B.part(Product, 1)), Special, Ordinary,
           llvm::MDBuilder(B.getContext()).createUnlikelyBranchWeights());
  B.enter(Special);
  End.arrive(complexLibraryCall("mul", Z, W, Part));
  B.enter(Ordinary);
  return End.finish(Product);
}

/// z / w is z * conj(w) / (w * conj(w)).
Value *FunctionLowering::complexQuotient(Value *Z, Value *W, QualType Part) {
  if (!Part->isInteger() && !Unit.Language.FastMath)
    return complexLibraryCall("div", Z, W, Part);
  Value *Imaginary = B.part(W, 1);
  Value *Conjugate = B.pair(B.part(W, 0), negate({Imaginary, Part}));
  Value *Norm = B.part(plainProduct(W, Conjugate, Part), 0);
  return complexArithmetic(BinaryOp::Div, {plainProduct(Z, Conjugate, Part), Graph.complexOf(Part)},
                           {Norm, Part});
}

/// Calls `__muldc3` or one of its kin, whose names have a letter for the format.
Value *FunctionLowering::complexLibraryCall(StringRef Operation, Value *Z, Value *W,
                                            QualType Part) {
  QualType Wide = Graph.builtin(std::max(Part->builtinKind(), BuiltinKind::Float));
  llvm::Type *Ty = Types.asValue(Wide);
  char Format = Ty->isFloatTy() ? 's' : Ty->isDoubleTy() ? 'd' : Ty->isX86_FP80Ty() ? 'x' : 't';
  SmallVector<TypedValue, 4> Parts;
  for (Value *Operand : {Z, W})
    for (unsigned I : {0, 1})
      Parts.push_back({convert({B.part(Operand, I), Part}, Wide), Wide});
  QualType Result = Graph.complexOf(Wide);
  Value *V = callLibrary(("__" + Operation + llvm::Twine(Format) + "c3").str(), Result, Parts);
  return convert({V, Result}, Graph.complexOf(Part));
}

} // namespace sysu::irgen
