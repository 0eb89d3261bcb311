// Loads and stores as accesses of places in arrays; memset and memcpy as loops of them.

#include "Lifter.h"
#include "Reload.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;

namespace sysu::nest {

Value *Lifter::baseOf(const SCEV *Address) const {
  auto *Base = dyn_cast<SCEVUnknown>(SE.getPointerBase(Address));
  return Base ? Base->getValue() : nullptr;
}

const SCEV *Lifter::addressOf(Value *Pointer) {
  const SCEV *Address = SE.getSCEV(Pointer), *Base = Reader.commonInput(baseOf(Address));
  return Base ? SE.getAddExpr(Base, SE.removePointerBase(Address)) : Address;
}

void Lifter::noteMemoryUse(Instruction &I) {
  if (Value *Pointer = getLoadStorePointerOperand(&I))
    (isa<LoadInst>(I) ? Reads : Writes)[&I] = {addressOf(Pointer), getLoadStoreAlignment(&I),
                                               getLoadStoreType(&I)};
  if (auto *Call = dyn_cast<MemIntrinsic>(&I))
    Writes[&I] = {addressOf(Call->getRawDest()), Call->getDestAlign().valueOrOne(), nullptr};
  if (auto *Copy = dyn_cast<MemCpyInst>(&I))
    Reads[&I] = {addressOf(Copy->getRawSource()), Copy->getSourceAlign().valueOrOne(), nullptr};
  auto *Phi = dyn_cast<PHINode>(&I);
  if (Phi && LI.isLoopHeader(I.getParent()) && fillsItsBytes(I.getType()))
    if (Reload R = asReload(*Phi, *LI.getLoopFor(I.getParent()), SE, AA); R.Address)
      Reads[&I] = {R.Address, R.Alignment, I.getType()};
}

/// Each pointer must be fixed, or loaded from a table that is fixed.
bool Lifter::findArrays() {
  constexpr size_t MaxArrays = 16;
  for (BasicBlock *BB : Root.blocks())
    for (Instruction &I : *BB)
      noteMemoryUse(I);
  for (auto *Uses : {&Reads, &Writes})
    for (auto &[I, Use] : *Uses) {
      Value *Pointer = baseOf(Use.Address), *Base = Pointer;
      bool IsRows = Pointer && !Root.isLoopInvariant(Pointer);
      if (IsRows) {
        auto *Entry = Reads.find(cast<Instruction>(Pointer));
        Base = Entry == Reads.end() ? nullptr : baseOf(Entry->second.Address);
      }
      if (!Base || !Root.isLoopInvariant(Base) || N.Arrays.size() > MaxArrays)
        return false;
      Use.Array = Arrays.add(Base, IsRows, Pointer, *I);
      N.Arrays[Use.Array].IsWritten |= Uses == &Writes;
    }
  return none_of(N.Arrays, [&](const Array &Rows) {
    return Rows.IsRows && any_of(N.Arrays, [&](const Array &Table) {
             return Table.Base == Rows.Base && !Table.IsRows && Table.IsWritten;
           });
  });
}

/// A size that is a global variable is loaded over and over, since a store might change it. But the
/// arrays that are written are known to be apart from it, so all those loads, and the phis of them,
/// are one symbol.
std::optional<Poly> Lifter::readSetting(Value *V) {
  constexpr size_t MaxValues = 32;
  SmallSetVector<Value *, 8> Web;
  Web.insert(V);
  LoadInst *Setting = nullptr;
  SmallVector<Value *> Copies;
  for (size_t Index = 0; Index < Web.size(); ++Index) {
    auto *Load = dyn_cast<LoadInst>(Web[Index]);
    if (Root.isLoopInvariant(Web[Index]))
      Copies.push_back(Web[Index]);
    else if (auto *Phi = dyn_cast<PHINode>(Web[Index]); Phi && Web.size() <= MaxValues)
      Web.insert_range(Phi->incoming_values());
    else if (Load && (!Setting || Setting->getPointerOperand() == Load->getPointerOperand()))
      Setting = Load;
    else
      return std::nullopt;
  }
  if (!Setting || !Root.isLoopInvariant(Setting->getPointerOperand()) ||
      N.Arrays[Reads.find(Setting)->second.Array].IsWritten || any_of(Copies, IsaPred<Constant>))
    return std::nullopt;
  if (Setting->getParent() != Root.getHeader() &&
      !isDereferenceableAndAlignedPointer(Setting->getPointerOperand(), Setting->getType(),
                                          Setting->getAlign(), N.Layout))
    return std::nullopt;
  return Reader.symbolLoadedBy(*Setting, Copies);
}

/// The place \p Past bytes beyond the use's address. If that is not affine, the place is wherever
/// \p Pointer points; without a pointer there is none.
const Expr *Lifter::placeOf(const MemoryUse &Use, const Scope &S, Value *Pointer,
                            const Poly &Past) {
  const Expr *Base = valueOf(baseOf(Use.Address));
  std::optional<Poly> Offset;
  if (Base && (Base->Leaf || (Base->Form == Expr::Read && Base->Operands[0]->Operands[0]->Leaf)))
    Offset = Reader.readSigned(SE.removePointerBase(Use.Address), S.domain());
  if (!Offset && !Pointer)
    return nullptr;
  const Expr *Place = Exprs.get({.Form = Expr::Place,
                                 .Ty = Use.Ty,
                                 .Operands = {Offset ? Base : valueOf(Pointer)},
                                 .Detail = Use.Array,
                                 .Polynomial = Offset.value_or(0) + Past,
                                 .Alignment = std::min(Use.Alignment, Align(N.sizeOf(Use.Ty)))});
  Arrays.addFootprint(Place, S.Guard, S.domain(), Offset.has_value());
  return Place;
}

const Expr *Lifter::addLoad(const Expr *Place, Scope &S) {
  if (!N.Arrays[Place->Detail].IsWritten)
    return Exprs.read(Place, S.Guard);
  const Expr *Loaded = N.newTemporary(Place->Ty);
  S.Model.Body.push_back(Access{false, Place, S.Guard, Loaded});
  return Loaded;
}

void Lifter::liftAccess(Instruction &I, Scope &S) {
  auto *Store = dyn_cast<StoreInst>(&I);
  const MemoryUse &Use = (Store ? Writes : Reads).find(&I)->second;
  const Expr *Place = placeOf(Use, S, getLoadStorePointerOperand(&I), 0);
  if (Store)
    S.Model.Body.push_back(Access{true, Place, S.Guard, valueOf(Store->getValueOperand())});
  else if (Place)
    Values[&I] = addLoad(Place, S);
}

/// The type as which the nest otherwise accesses the call's arrays, if that divides the length.
Type *Lifter::elementOf(MemIntrinsic &Call, const Poly &Length) const {
  auto IsOfCall = [&](unsigned Array) {
    const auto *Source = Reads.find(&Call);
    return Array == Writes.find(&Call)->second.Array ||
           (Source != Reads.end() && Array == Source->second.Array);
  };
  for (const auto *Uses : {&Writes, &Reads})
    for (const MemoryUse &Use : make_second_range(*Uses))
      if (Use.Ty && !Use.Ty->isPointerTy() && IsOfCall(Use.Array) &&
          Length.divide(N.sizeOf(Use.Ty)).second == 0)
        return Use.Ty;
  return nullptr;
}

bool Lifter::liftTransfer(MemIntrinsic &Call, Scope &S) {
  std::optional<Poly> Length = Reader.readSigned(SE.getSCEV(Call.getLength()), S.domain());
  Type *Ty = Length && N.Vars.isSmallAffine(*Length) ? elementOf(Call, *Length) : nullptr;
  if (!Ty)
    return false;
  Poly Count = Length->divide(N.sizeOf(Ty)).first;
  For Model{.Counter = N.Vars.add({Variable::Counter, N.Vars.magnitude(Count)}), .Hint = S.Guard};
  Poly Index = Poly::of(Model.Counter);
  Model.Bounds = {Index, Count - 1 - Index};
  Model.Location = Call.getDebugLoc();
  Scope Inside{S.L, S.Deciding, Model, S.Bounds + Model.Bounds, S.Guard};
  auto ElementOf = [&](MemoryUse Use) {
    Use.Ty = Ty;
    return placeOf(Use, Inside, nullptr, Index * N.sizeOf(Ty));
  };
  const Expr *Stored = nullptr, *Target = ElementOf(Writes.find(&Call)->second);
  if (auto *Fill = dyn_cast<MemSetInst>(&Call)) {
    APInt Bits = APInt::getSplat(Ty->getPrimitiveSizeInBits(),
                                 cast<ConstantInt>(Fill->getValue())->getValue());
    Stored = valueOf(ConstantExpr::getBitCast(ConstantInt::get(Call.getContext(), Bits), Ty));
  } else if (const Expr *Source = ElementOf(Reads.find(&Call)->second)) {
    Stored = addLoad(Source, Inside);
  }
  Model.Body.push_back(Access{true, Target, S.Guard, Stored});
  S.Model.Body.push_back(std::move(Model));
  return Target && Stored;
}

} // namespace sysu::nest
