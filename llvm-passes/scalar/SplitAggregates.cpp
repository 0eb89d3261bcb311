// sysu-sroa: scalar replacement of aggregates. Cuts a local into pieces that can live in registers.
//
//   %p = alloca {i32, i32}
//   memcpy(%p, %q, 8)           =>    %y = load i32, (%q + 4)
//   %y = load i32, (%p + 4)
//
// The declared type plays no part: a local is bytes, cut wherever an access begins or ends. An
// access that spans several pieces is put together with shifts, or for a copy done piece by piece.
// A local stays whole if its address escapes or is indexed by a variable.

#include "Preserved.h"
#include "Remarks.h"
#include "scalar/Promote.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace sysu;

namespace {

/// Bytes that are only ever copied go through registers up to this many.
constexpr uint64_t MaxCopiedInRegisters = 32;
/// Bounds the instructions that one local's copies and fills may turn into.
constexpr size_t MaxGrowth = 2048;

struct Access {
  Use *Address;
  uint64_t Begin, End;

  Instruction &instruction() const { return *cast<Instruction>(Address->getUser()); }
  bool isScalar() const { return isa<LoadInst, StoreInst>(instruction()); }
};

struct Piece {
  uint64_t Begin, End;
  /// Null while the piece is only copied; a byte array if it is to stay in memory.
  Type *Ty = nullptr;
  bool IsLoadedOrStored = false;
  AllocaInst *Slot = nullptr;

  uint64_t size() const { return End - Begin; }
};

class Splitter {
public:
  Splitter(AllocaInst &Whole, uint64_t Size)
      : Whole(Whole), Size(Size), DL(Whole.getDataLayout()), B(&Whole) {}
  /// Returns false, having changed nothing, if the local must stay whole.
  bool run();

private:
  bool collect();
  bool record(Use &Address, int64_t Offset);
  void cut();
  bool chooseTypes();
  MutableArrayRef<Piece> piecesOf(const Access &A);

  AllocaInst *slotOf(Piece &P);
  void describe(const Piece &P);
  Value *convert(Value *V, Type *To);
  unsigned shiftOf(const Piece &P, const Access &A) const;
  void rewriteLoad(LoadInst &Load, const Access &A);
  void rewriteStore(StoreInst &Store, const Access &A);
  void rewriteFill(MemSetInst &Fill, Piece &P);
  void rewriteCopy(MemTransferInst &Copy, const Access &A, Piece &P);
  void rewrite(const Access &A);

  AllocaInst &Whole;
  uint64_t Size;
  const DataLayout &DL;
  IRBuilder<> B;
  SmallVector<Access> Accesses;
  SmallVector<Instruction *> Addresses;
  SmallPtrSet<Instruction *, 4> Copies;
  SmallVector<Piece> Pieces;
};

} // namespace

/// Whether a value of \p Ty is nothing but its bytes, and so can pass through an integer.
static bool isPlainBytes(Type *Ty, const DataLayout &DL) {
  if (Ty->isPointerTy())
    return !DL.isNonIntegralPointerType(Ty);
  return (Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy()) && !Ty->isScalableTy() &&
         DL.typeSizeEqualsStoreSize(Ty->getScalarType());
}

bool Splitter::collect() {
  SmallVector<std::pair<Instruction *, int64_t>> Work{{&Whole, 0}};
  while (!Work.empty()) {
    auto [Address, At] = Work.pop_back_val();
    Addresses.push_back(Address);
    for (Use &U : Address->uses()) {
      auto *Field = dyn_cast<GetElementPtrInst>(U.getUser());
      APInt Step(DL.getIndexTypeSizeInBits(Whole.getType()), 0);
      if (Field && Field->accumulateConstantOffset(DL, Step) && Step.isSignedIntN(32))
        Work.emplace_back(Field, At + Step.getSExtValue());
      else if (!record(U, At))
        return false;
    }
  }
  return true;
}

bool Splitter::record(Use &Address, int64_t Offset) {
  auto *I = cast<Instruction>(Address.getUser());
  uint64_t Length = Size;
  if (I->isVolatile() || I->isAtomic())
    return false;
  if (auto *Block = dyn_cast<MemIntrinsic>(I)) {
    // A copy within one local would have its two ends cut differently.
    if (!isa<ConstantInt>(Block->getLength()) || Block->isForceInlined() ||
        !Copies.insert(I).second)
      return false;
    Length = cast<ConstantInt>(Block->getLength())->getZExtValue();
  } else if (isa<LoadInst>(I) || (isa<StoreInst>(I) && Address.getOperandNo() == 1)) {
    if (!isPlainBytes(getLoadStoreType(I), DL))
      return false;
    Length = DL.getTypeStoreSize(getLoadStoreType(I));
  } else if (!isa<LifetimeIntrinsic>(I)) {
    return false;
  }
  if (Offset < 0 || Length > Size || uint64_t(Offset) > Size - Length)
    return false;
  Accesses.push_back({&Address, uint64_t(Offset), Offset + Length});
  return true;
}

void Splitter::cut() {
  SmallVector<uint64_t> Cuts{0, Size};
  for (const Access &A : Accesses)
    Cuts.append({A.Begin, A.End});
  sort(Cuts);
  Cuts.erase(unique(Cuts), Cuts.end());
  DenseSet<std::pair<uint64_t, uint64_t>> Scalars;
  for (const Access &A : Accesses)
    if (A.isScalar())
      Scalars.insert({A.Begin, A.End});

  for (auto [Begin, End] : zip(Cuts, drop_begin(Cuts))) {
    if (Scalars.contains({Begin, End}) || End - Begin > MaxCopiedInRegisters) {
      Pieces.push_back({Begin, End});
      continue;
    }
    // What no register holds is cut again: padding first, then the largest powers of two.
    for (uint64_t At = Begin; At < End; At = Pieces.back().End)
      Pieces.push_back({At, At + std::min(bit_floor(End - At), At % 8 ? At & -At : 16)});
  }
}

MutableArrayRef<Piece> Splitter::piecesOf(const Access &A) {
  auto StartingAt = [&](uint64_t Offset) {
    return partition_point(Pieces, [&](const Piece &P) { return P.Begin < Offset; });
  };
  return {StartingAt(A.Begin), StartingAt(A.End)};
}

bool Splitter::chooseTypes() {
  // Of a union's members a pointer tells alias analysis most, and an integer converts best.
  auto Merit = [](Type *Ty) { return !Ty ? 0 : Ty->isPointerTy() ? 3 : Ty->isIntegerTy() ? 2 : 1; };
  size_t Growth = 0;
  for (const Access &A : Accesses) {
    MutableArrayRef<Piece> Covered = piecesOf(A);
    Growth += std::max<size_t>(Covered.size(), 1) - 1;
    if (Growth > MaxGrowth)
      return false;
    if (!A.isScalar())
      continue;
    Type *Ty = getLoadStoreType(&A.instruction());
    if (Covered.size() > 1 && A.End - A.Begin > (Ty->isIntegerTy() ? 16 : 8))
      return false;
    if (Covered.size() == 1 && Merit(Ty) > Merit(Covered.front().Ty))
      Covered.front().Ty = Ty;
    for (Piece &P : Covered)
      P.IsLoadedOrStored = true;
  }
  for (Piece &P : Pieces) {
    if (P.Ty)
      continue;
    if (P.IsLoadedOrStored || P.size() <= 8)
      P.Ty = B.getIntNTy(8 * P.size());
    else if (P.size() <= MaxCopiedInRegisters)
      P.Ty = FixedVectorType::get(B.getInt8Ty(), P.size());
    else
      P.Ty = ArrayType::get(B.getInt8Ty(), P.size());
  }
  return Pieces.size() > 1 || !Pieces.front().Ty->isArrayTy();
}

AllocaInst *Splitter::slotOf(Piece &P) {
  if (!P.Slot) {
    P.Slot = new AllocaInst(P.Ty, Whole.getAddressSpace(), nullptr,
                            commonAlignment(Whole.getAlign(), P.Begin),
                            Whole.getName() + "." + Twine(P.Begin), Whole.getIterator());
    describe(P);
  }
  return P.Slot;
}

/// Tells the debugger which part of the variable the piece is.
void Splitter::describe(const Piece &P) {
  for (DbgVariableRecord *Declare : findDVRDeclares(&Whole)) {
    std::optional<DIExpression *> Part = Declare->getExpression();
    std::optional<uint64_t> Bits = Declare->getFragmentSizeInBits();
    if (!Bits || 8 * P.End > *Bits || (*Part)->isComplex())
      continue;
    if (8 * P.size() < *Bits)
      Part = DIExpression::createFragmentExpression(*Part, 8 * P.Begin, 8 * P.size());
    if (Part)
      DbgVariableRecord::createDVRDeclare(P.Slot, Declare->getVariable(), *Part,
                                          Declare->getDebugLoc(), *Declare);
  }
}

Value *Splitter::convert(Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  Type *Integer = B.getIntNTy(DL.getTypeSizeInBits(To));
  return B.CreateBitOrPointerCast(B.CreateBitOrPointerCast(V, Integer), To);
}

unsigned Splitter::shiftOf(const Piece &P, const Access &A) const {
  return 8 * (DL.isLittleEndian() ? P.Begin - A.Begin : A.End - P.End);
}

void Splitter::rewriteLoad(LoadInst &Load, const Access &A) {
  Value *Result = nullptr;
  MutableArrayRef<Piece> Covered = piecesOf(A);
  for (Piece &P : Covered) {
    Value *Part = B.CreateLoad(P.Ty, slotOf(P));
    if (Covered.size() > 1)
      Part = B.CreateShl(B.CreateZExt(convert(Part, B.getIntNTy(8 * P.size())),
                                      B.getIntNTy(8 * (A.End - A.Begin))),
                         shiftOf(P, A));
    Result = Result ? B.CreateOr(Result, Part) : Part;
  }
  Load.replaceAllUsesWith(convert(Result, Load.getType()));
}

void Splitter::rewriteStore(StoreInst &Store, const Access &A) {
  MutableArrayRef<Piece> Covered = piecesOf(A);
  Value *Stored = Store.getValueOperand();
  if (Covered.size() > 1)
    Stored = convert(Stored, B.getIntNTy(8 * (A.End - A.Begin)));
  for (Piece &P : Covered) {
    Value *Part = Stored;
    if (Covered.size() > 1)
      Part = B.CreateTrunc(B.CreateLShr(Stored, shiftOf(P, A)), B.getIntNTy(8 * P.size()));
    B.CreateStore(convert(Part, P.Ty), slotOf(P));
  }
}

void Splitter::rewriteFill(MemSetInst &Fill, Piece &P) {
  AllocaInst *Slot = slotOf(P);
  if (P.Ty->isArrayTy()) {
    B.CreateMemSet(Slot, Fill.getValue(), P.size(), Slot->getAlign());
    return;
  }
  Value *Ones = B.getInt(APInt::getSplat(8 * P.size(), APInt(8, 1)));
  Value *Pattern = P.Ty->isVectorTy()
                       ? B.CreateVectorSplat(P.size(), Fill.getValue())
                       : B.CreateMul(B.CreateZExt(Fill.getValue(), Ones->getType()), Ones);
  B.CreateStore(convert(Pattern, P.Ty), Slot);
}

void Splitter::rewriteCopy(MemTransferInst &Copy, const Access &A, Piece &P) {
  bool IntoLocal = A.Address == &Copy.getRawDestUse();
  uint64_t Offset = P.Begin - A.Begin;
  Value *Other = IntoLocal ? Copy.getRawSource() : Copy.getRawDest();
  if (Offset)
    Other = B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Other, Offset);
  MaybeAlign Declared = IntoLocal ? Copy.getSourceAlign() : Copy.getDestAlign();
  std::pair<Value *, Align> From(Other, commonAlignment(Declared.valueOrOne(), Offset));
  std::pair<Value *, Align> To(slotOf(P), slotOf(P)->getAlign());
  if (!IntoLocal)
    std::swap(From, To);
  if (P.Ty->isArrayTy()) {
    B.CreateMemTransferInst(Copy.getIntrinsicID(), To.first, To.second, From.first, From.second,
                            B.getInt64(P.size()));
    return;
  }
  AAMDNodes Aliasing = Copy.getAAMetadata().adjustForAccess(Offset, P.Ty, DL);
  LoadInst *Load = B.CreateAlignedLoad(P.Ty, From.first, From.second);
  Load->setAAMetadata(Aliasing);
  B.CreateAlignedStore(Load, To.first, To.second)->setAAMetadata(Aliasing);
}

void Splitter::rewrite(const Access &A) {
  Instruction &I = A.instruction();
  B.SetInsertPoint(&I);
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return rewriteLoad(*Load, A);
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return rewriteStore(*Store, A);
  for (Piece &P : piecesOf(A)) {
    if (auto *Fill = dyn_cast<MemSetInst>(&I))
      rewriteFill(*Fill, P);
    else if (auto *Copy = dyn_cast<MemTransferInst>(&I))
      rewriteCopy(*Copy, A, P);
    else
      B.Insert(I.clone())->setOperand(0, slotOf(P));
  }
}

bool Splitter::run() {
  if (!collect())
    return false;
  cut();
  if (!chooseTypes())
    return false;
  for (const Access &A : Accesses) {
    rewrite(A);
    A.instruction().eraseFromParent();
  }
  for (DbgVariableRecord *Declare : findDVRDeclares(&Whole))
    Declare->eraseFromParent();
  for (Instruction *Address : reverse(Addresses))
    Address->eraseFromParent();
  return true;
}

/// Calling conventions move small structures as one value; this makes it a load or store a field.
static bool splitByField(Instruction &I) {
  constexpr unsigned MaxFields = 8;
  Type *Ty = getLoadStoreType(&I);
  unsigned Fields = Ty->isStructTy() ? Ty->getStructNumElements() : Ty->getArrayNumElements();
  if (Fields > MaxFields || Ty->isScalableTy() || I.isVolatile())
    return false;
  IRBuilder<> B(&I);
  auto *Store = dyn_cast<StoreInst>(&I);
  Value *Loaded = PoisonValue::get(Ty);
  for (unsigned Field : seq(Fields)) {
    Value *Path[] = {B.getInt32(0), B.getInt32(Field)};
    Value *Address = B.CreateInBoundsGEP(Ty, getLoadStorePointerOperand(&I), Path);
    Align Alignment = commonAlignment(getLoadStoreAlignment(&I),
                                      I.getDataLayout().getIndexedOffsetInType(Ty, Path));
    Type *FieldTy = ExtractValueInst::getIndexedType(Ty, Field);
    if (Store)
      B.CreateAlignedStore(B.CreateExtractValue(Store->getValueOperand(), Field), Address,
                           Alignment);
    else
      Loaded = B.CreateInsertValue(Loaded, B.CreateAlignedLoad(FieldTy, Address, Alignment), Field);
  }
  if (!Store)
    I.replaceAllUsesWith(Loaded);
  I.eraseFromParent();
  return true;
}

static bool splitAggregateAccesses(AllocaInst &Local) {
  SmallVector<Instruction *> Whole;
  for (Use &U : Local.uses())
    if (User *I = U.getUser();
        getLoadStorePointerOperand(I) == &Local && getLoadStoreType(I)->isAggregateType())
      Whole.push_back(cast<Instruction>(I));
  return count_if(Whole, [](Instruction *I) { return splitByField(*I); });
}

static bool split(AllocaInst &Local, Remarks &Report) {
  std::optional<TypeSize> Size = Local.getAllocationSize(Local.getDataLayout());
  if (!Size || Size->isScalable() || Size->isZero() || Local.isSwiftError() ||
      Local.isUsedWithInAlloca() ||
      (!Local.getAllocatedType()->isAggregateType() && isPromotable(Local)))
    return false;
  bool Changed = splitAggregateAccesses(Local);
  Instruction *Place = Local.getParent()->getTerminator();
  if (!Splitter(Local, *Size).run())
    return Changed;
  Report.done("Split", Place, "split a local of " + Twine(Size->getFixedValue()) + " bytes");
  return true;
}

namespace sysu {

PreservedAnalyses runSROA(Function &F, FunctionAnalysisManager &AM) {
  // Splitting one local makes its copies into loads and stores of another; promoting a pointer
  // shows what it pointed to.
  constexpr unsigned MaxRounds = 12;
  Remarks Report("sysu-sroa", F, AM);
  auto Locals = [&] {
    SmallVector<AllocaInst *> Found;
    for (Instruction &I : F.getEntryBlock())
      if (auto *Local = dyn_cast<AllocaInst>(&I))
        Found.push_back(Local);
    return Found;
  };
  unsigned Round = 0;
  for (; Round < MaxRounds; ++Round) {
    bool Split = count_if(Locals(), [&](AllocaInst *Local) { return split(*Local, Report); });
    SmallVector<AllocaInst *> Scalars = Locals();
    erase_if(Scalars, [](AllocaInst *Local) { return !isPromotable(*Local); });
    if (!Scalars.empty())
      promoteToRegisters(Scalars, AM.getResult<DominatorTreeAnalysis>(F));
    else if (!Split)
      break;
  }
  return preservedCFG(Round > 0);
}

} // namespace sysu
