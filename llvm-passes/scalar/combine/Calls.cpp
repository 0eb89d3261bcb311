// The rules of sysu-combine for intrinsics, and for the C library's common functions.

#include "Library.h"
#include "scalar/combine/Combiner.h"

#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

static Value *combineMinMax(MinMaxIntrinsic &I, Combiner &B) {
  Intrinsic::ID Kind = I.getIntrinsicID();
  auto *Inner = dyn_cast<MinMaxIntrinsic>(I.getLHS());
  const APInt *C1, *C2;
  if (Inner && Inner->getIntrinsicID() == Kind && match(Inner->getRHS(), m_APInt(C1)) &&
      match(I.getRHS(), m_APInt(C2)))
    return B.CreateBinaryIntrinsic(Kind, Inner->getLHS(),
                                   ICmpInst::compare(*C1, *C2, I.getPredicate()) ? Inner->getRHS()
                                                                                 : I.getRHS());
  Value *X, *Y;
  if (match(I.getLHS(), m_OneUse(m_ZExt(m_Value(X)))) && match(I.getRHS(), m_ZExt(m_Value(Y))) &&
      X->getType() == Y->getType()) {
    bool IsMax = ICmpInst::isGT(I.getPredicate());
    return B.CreateZExt(B.CreateBinaryIntrinsic(IsMax ? Intrinsic::umax : Intrinsic::umin, X, Y),
                        I.getType());
  }
  if (match(I.getLHS(), m_OneUse(m_SExt(m_Value(X)))) && match(I.getRHS(), m_SExt(m_Value(Y))) &&
      X->getType() == Y->getType())
    return B.CreateSExt(B.CreateBinaryIntrinsic(Kind, X, Y), I.getType());
  return nullptr;
}

static Value *combineIntrinsic(IntrinsicInst &I, Combiner &B) {
  if (auto *Block = dyn_cast<MemIntrinsic>(&I))
    return combineMemoryIntrinsic(*Block, B);
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&I))
    return combineMinMax(*MinMax, B);
  switch (I.getIntrinsicID()) {
  case Intrinsic::abs:
    return B.isNonNegative(I.getArgOperand(0)) ? I.getArgOperand(0) : nullptr;
  case Intrinsic::objectsize:
    return lowerObjectSizeCall(&I, B.layout(), B.query().TLI, /*MustSucceed=*/false);
  case Intrinsic::pow:
    return match(I.getArgOperand(1), m_SpecificFP(2.0))
               ? B.CreateFMulFMF(I.getArgOperand(0), I.getArgOperand(0), &I)
               : nullptr;
  default:
    return nullptr;
  }
}

namespace {

/// A call of the library. Each method returns the call's result, having done its work another way.
class LibraryCall {
public:
  LibraryCall(CallInst &Call, Combiner &B) : Call(Call), B(B), TLI(*B.query().TLI) {}
  Value *rewrite(LibFunc Callee);

private:
  Value *argument(unsigned Index) const { return Call.getArgOperand(Index); }
  std::optional<StringRef> text(unsigned Index) const;
  bool mayCall(LibFunc Callee) const { return mayCallLibrary(*Call.getModule(), TLI, Callee); }
  Value *result(int64_t N) const { return ConstantInt::getSigned(Call.getType(), N); }
  Value *firstByte(unsigned Index);

  Value *stringLength();
  Value *compareStrings();
  Value *compareMemory();
  Value *copyString();
  Value *findCharacter();
  Value *printFormatted();

  CallInst &Call;
  Combiner &B;
  const TargetLibraryInfo &TLI;
};

} // namespace

/// The argument's text, if it is a constant with a terminating zero.
std::optional<StringRef> LibraryCall::text(unsigned Index) const {
  StringRef Bytes;
  if (!getConstantStringInfo(argument(Index), Bytes, /*TrimAtNul=*/false) || !Bytes.contains('\0'))
    return std::nullopt;
  return Bytes.take_front(Bytes.find('\0'));
}

Value *LibraryCall::firstByte(unsigned Index) {
  return B.CreateZExt(B.CreateLoad(B.getInt8Ty(), argument(Index)), Call.getType());
}

Value *LibraryCall::stringLength() {
  if (std::optional<StringRef> Text = text(0))
    return result(Text->size());
  return isOnlyUsedInZeroEqualityComparison(&Call) ? firstByte(0) : nullptr;
}

Value *LibraryCall::compareStrings() {
  std::optional<StringRef> L = text(0), R = text(1);
  if (L && R)
    return result(L->compare(*R));
  return R && R->empty() ? firstByte(0) : nullptr;
}

Value *LibraryCall::compareMemory() {
  if (match(argument(2), m_Zero()))
    return result(0);
  if (match(argument(2), m_One())) {
    Value *L = firstByte(0);
    return B.CreateSub(L, firstByte(1));
  }
  return nullptr;
}

Value *LibraryCall::copyString() {
  std::optional<StringRef> Text = text(1);
  if (!Text || !mayCall(LibFunc_memcpy))
    return nullptr;
  B.CreateMemCpy(argument(0), Align(), argument(1), Align(), Text->size() + 1);
  return argument(0);
}

Value *LibraryCall::findCharacter() {
  std::optional<StringRef> Text = text(0);
  const APInt *Wanted;
  if (!Text || !match(argument(1), m_APInt(Wanted)))
    return nullptr;
  char Character = char(Wanted->getZExtValue());
  size_t Position = Character ? Text->find(Character) : Text->size();
  if (Position == StringRef::npos)
    return Constant::getNullValue(Call.getType());
  return B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), argument(0), Position);
}

/// The functions that stand in for printf return other values, so its own must be unused.
Value *LibraryCall::printFormatted() {
  std::optional<StringRef> Format = text(0);
  if (!Format || !Call.use_empty())
    return nullptr;
  Type *Printed = Call.arg_size() == 2 ? argument(1)->getType() : nullptr;
  bool IsPlain = !Format->contains('%');
  if (*Format == "%c" && Printed == Call.getType() && mayCall(LibFunc_putchar))
    return emitPutChar(argument(1), B, &TLI);
  if (IsPlain && Format->size() == 1 && mayCall(LibFunc_putchar))
    return emitPutChar(result(uint8_t(Format->front())), B, &TLI);
  if (*Format == "%s\n" && Printed == B.getPtrTy() && mayCall(LibFunc_puts))
    return emitPutS(argument(1), B, &TLI);
  if (IsPlain && Format->ends_with("\n") && mayCall(LibFunc_puts))
    return emitPutS(B.CreateGlobalString(Format->drop_back(), "line"), B, &TLI);
  return nullptr;
}

Value *LibraryCall::rewrite(LibFunc Callee) {
  switch (Callee) {
  case LibFunc_strlen:
    return stringLength();
  case LibFunc_strcmp:
    return compareStrings();
  case LibFunc_memcmp:
    return compareMemory();
  case LibFunc_strcpy:
    return copyString();
  case LibFunc_strchr:
    return findCharacter();
  case LibFunc_printf:
    return printFormatted();
  case LibFunc_memcpy:
    B.CreateMemCpy(argument(0), Align(), argument(1), Align(), argument(2));
    return argument(0);
  case LibFunc_memmove:
    B.CreateMemMove(argument(0), Align(), argument(1), Align(), argument(2));
    return argument(0);
  case LibFunc_memset:
    B.CreateMemSet(argument(0), B.CreateTrunc(argument(1), B.getInt8Ty()), argument(2), Align());
    return argument(0);
  case LibFunc_abs:
  case LibFunc_labs:
  case LibFunc_llabs:
    return B.CreateBinaryIntrinsic(Intrinsic::abs, argument(0), B.getFalse());
  case LibFunc_sqrt:
  case LibFunc_sqrtf:
    // Only a negative argument sets errno, which the intrinsic would not.
    return cannotBeOrderedLessThanZero(argument(0), B.query())
               ? B.CreateUnaryIntrinsic(Intrinsic::sqrt, argument(0), &Call)
               : nullptr;
  case LibFunc_fabs:
  case LibFunc_fabsf:
    return B.CreateUnaryIntrinsic(Intrinsic::fabs, argument(0));
  default:
    return nullptr;
  }
}

Value *sysu::combineCall(CallInst &I, Combiner &B) {
  if (auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
    return combineIntrinsic(*Intrinsic, B);
  const Function *Target = I.getCalledFunction();
  const TargetLibraryInfo &TLI = *B.query().TLI;
  LibFunc Callee;
  if (!Target || !Target->isDeclaration() || I.isMustTailCall() || I.hasOperandBundles() ||
      I.isStrictFP() || !TLI.getLibFunc(I, Callee) || !TLI.has(Callee))
    return nullptr;
  Value *Result = LibraryCall(I, B).rewrite(Callee);
  if (!Result)
    return nullptr;
  B.replace(I, Result);
  return B.retire(I);
}
