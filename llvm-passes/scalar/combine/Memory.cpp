// The rules of sysu-combine for addresses, loads and small block moves. A constant offset is
// always counted in bytes, so that equal addresses look equal whatever types they came through.

#include "scalar/combine/Combiner.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace sysu;

static std::optional<APInt> constantOffset(GEPOperator &Address, const DataLayout &DL) {
  APInt Offset(DL.getIndexTypeSizeInBits(Address.getType()), 0);
  return Address.accumulateConstantOffset(DL, Offset) ? std::optional(Offset) : std::nullopt;
}

static Value *countInBytes(GetElementPtrInst &I, Combiner &B) {
  std::optional<APInt> Offset = constantOffset(cast<GEPOperator>(I), B.layout());
  if (!Offset)
    return nullptr;
  if (auto *Inner = dyn_cast<GEPOperator>(I.getPointerOperand()))
    if (std::optional<APInt> First = constantOffset(*Inner, B.layout()))
      return B.CreatePtrAdd(Inner->getPointerOperand(), B.getInt(*First + *Offset), "",
                            I.getNoWrapFlags().intersectForOffsetAdd(Inner->getNoWrapFlags()));
  if (I.getSourceElementType()->isIntegerTy(8))
    return nullptr;
  return B.CreatePtrAdd(I.getPointerOperand(), B.getInt(*Offset), "", I.getNoWrapFlags());
}

/// An array and the pointer that it decays to are indexed alike.
static Value *dropLeadingZero(GetElementPtrInst &I, Combiner &B) {
  auto *Array = dyn_cast<ArrayType>(I.getSourceElementType());
  if (!Array || I.getNumIndices() < 2 || !match(I.getOperand(1), m_Zero()))
    return nullptr;
  return B.CreateGEP(Array->getElementType(), I.getPointerOperand(),
                     SmallVector<Value *>(drop_begin(I.indices())), "", I.getNoWrapFlags());
}

static Value *extendIndices(GetElementPtrInst &I, Combiner &B) {
  Type *Wide = B.layout().getIndexType(I.getType());
  gep_type_iterator Indexed = gep_type_begin(I);
  for (Use &Index : I.indices())
    if ((Indexed++).isSequential() &&
        Index->getType()->getIntegerBitWidth() < Wide->getIntegerBitWidth())
      return B.setOperand(I, Index.getOperandNo(), B.CreateSExt(Index, Wide));
  return nullptr;
}

/// p + 8 + i + 4  =>  p + i + 12, which is one addressing mode.
static Value *gatherConstantOffsets(GetElementPtrInst &I, Combiner &B) {
  auto *Middle = dyn_cast<GetElementPtrInst>(I.getPointerOperand());
  Value *Base;
  const APInt *First, *Last;
  if (!Middle || !Middle->hasOneUse() || Middle->getParent() != I.getParent() ||
      !match(&I, m_PtrAdd(m_Value(), m_APInt(Last))) ||
      !match(Middle->getPointerOperand(), m_OneUse(m_PtrAdd(m_Value(Base), m_APInt(First)))) ||
      First->getBitWidth() != Last->getBitWidth() || isa<Constant>(Base))
    return nullptr;
  Value *Indexed =
      B.CreateGEP(Middle->getSourceElementType(), Base, SmallVector<Value *>(Middle->indices()));
  return B.CreatePtrAdd(Indexed, B.getInt(*First + *Last));
}

Value *sysu::combineAddress(GetElementPtrInst &I, Combiner &B) {
  if (I.getType()->isVectorTy())
    return nullptr;
  return B.firstOf(I, countInBytes, dropLeadingZero, extendIndices, gatherConstantOffsets);
}

/// *(c ? &a : &b)  =>  c ? a : b, after which neither variable has its address taken.
Value *sysu::combineLoad(LoadInst &I, Combiner &B) {
  auto *Choice = dyn_cast<SelectInst>(I.getPointerOperand());
  if (!Choice || !I.isSimple() || mustSuppressSpeculation(I))
    return nullptr;
  auto IsReadable = [&](Value *Address) {
    return isa<AllocaInst, GlobalVariable>(getUnderlyingObject(Address)) &&
           isDereferenceableAndAlignedPointer(Address, I.getType(), I.getAlign(), B.layout());
  };
  if (!IsReadable(Choice->getTrueValue()) || !IsReadable(Choice->getFalseValue()))
    return nullptr;
  Value *T = B.CreateAlignedLoad(I.getType(), Choice->getTrueValue(), I.getAlign());
  Value *F = B.CreateAlignedLoad(I.getType(), Choice->getFalseValue(), I.getAlign());
  return B.CreateSelect(Choice->getCondition(), T, F, "", Choice);
}

/// A copy or fill of one register's worth is a store.
Value *sysu::combineMemoryIntrinsic(MemIntrinsic &I, Combiner &B) {
  auto *Length = dyn_cast<ConstantInt>(I.getLength());
  auto *Copy = dyn_cast<MemTransferInst>(&I);
  if (I.isVolatile())
    return nullptr;
  if ((Length && Length->isZero()) || (Copy && Copy->getSource() == I.getDest()))
    return B.retire(I);
  if (!Length || Length->getValue().ugt(8) || !Length->getValue().isPowerOf2())
    return nullptr;

  unsigned Size = Length->getZExtValue();
  AAMDNodes Aliasing = I.getAAMetadata().adjustForAccess(Size);
  Value *Stored;
  const APInt *Byte;
  if (Copy) {
    LoadInst *Load = B.CreateAlignedLoad(B.getIntNTy(8 * Size), Copy->getRawSource(),
                                         Copy->getSourceAlign().valueOrOne());
    Load->setAAMetadata(Aliasing);
    Stored = Load;
  } else if (auto *Fill = dyn_cast<MemSetInst>(&I);
             Fill && match(Fill->getValue(), m_APInt(Byte))) {
    Stored = B.getInt(APInt::getSplat(8 * Size, *Byte));
  } else {
    return nullptr;
  }
  B.CreateAlignedStore(Stored, I.getRawDest(), I.getDestAlign().valueOrOne())
      ->setAAMetadata(Aliasing);
  return B.retire(I);
}
