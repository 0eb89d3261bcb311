// The static area, which holds the globals and the constants; and constants as bytes.

#include "tac/Machine.h"
#include "tac/Spelling.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace sysu::tac {
namespace {

/// Calls \p Visit with the index, type and offset of each element of an array, record or vector,
/// while it returns true. Fails for any other type, and for vectors of less than whole bytes.
bool forEachElement(Type *Ty, const DataLayout &Layout,
                    function_ref<bool(unsigned, Type *, uint64_t)> Visit) {
  if (auto *Record = dyn_cast<StructType>(Ty))
    return all_of(seq(Record->getNumElements()), [&](unsigned Index) {
      return Visit(Index, Record->getElementType(Index),
                   Layout.getStructLayout(Record)->getElementOffset(Index));
    });
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (Vector ? !Layout.typeSizeEqualsStoreSize(Vector->getElementType()) : !Ty->isArrayTy())
    return false;
  Type *Element = Ty->getContainedType(0);
  uint64_t Stride = Vector ? Layout.getTypeStoreSize(Element) : Layout.getTypeAllocSize(Element);
  return all_of(seq<uint64_t>(Vector ? Vector->getNumElements() : Ty->getArrayNumElements()),
                [&](uint64_t Index) { return Visit(Index, Element, Index * Stride); });
}

} // namespace

uint32_t Machine::sizeOf(Type *Ty) const {
  uint64_t Size = Ty->isSized() ? Layout.getTypeStoreSize(Ty).getKnownMinValue() : 0;
  return std::min(Size, Cell::Limit - 1);
}

Cell Machine::allocateStatic(uint64_t Size) {
  uint64_t Start = StaticsUsed;
  if (Size >= Statics.size() - Start) {
    fault(nullptr, "the program's variables take more than the interpreter's 2 GiB");
    return Cell::inStatics(0);
  }
  StaticsUsed += alignTo(Size, 8);
  return Cell::inStatics(Start);
}

void Machine::loadProgram(const Library &Host) {
  for (const Function &F : *Whole.Origin) {
    Routine &R = RoutineStorage.emplace_back(Routine{&F, nullptr, Host.lookup(F.getName())});
    Routines[&F] = &R;
    bool IsAbsent = F.hasExternalWeakLinkage() && !R.Host;
    if ((Addresses[&F] = IsAbsent ? 0 : Objects.add({.Is = Memory::Object::Code})))
      RoutinesByAddress[Addresses[&F]] = &R;
  }
  for (const Procedure &P : Whole.Procedures)
    routineFor(*P.Origin).Source = &P;

  for (const Variable *V : Whole.Globals) {
    const auto *Global = cast<GlobalVariable>(V->Origin);
    uint64_t Size = V->Ty->isSized() ? Layout.getTypeAllocSize(V->Ty).getFixedValue() : 0;
    Cell At = GlobalCells[Global] = allocateStatic(Size);
    Memory::Object Defined{bytes(At), Size, Global->isConstant() ? 0 : Size,
                           isStringLiteral(*V) ? nullptr : V, Memory::Object::Ordinary};
    Addresses[Global] = Objects.add(
        Global->hasInitializer() ? Defined
                                 : Memory::Object{.Owner = V, .Is = Memory::Object::Missing});
  }
  for (const Variable *V : Whole.Globals) {
    const auto *Global = cast<GlobalVariable>(V->Origin);
    if (State == Status::Running && Global->hasInitializer() &&
        !encode(*Global->getInitializer(), bytes(GlobalCells[Global])))
      fault(nullptr, "the interpreter cannot compute the initial value of '" + V->Name + "'");
  }
  for (Routine &R : RoutineStorage)
    if (R.Source && State == Status::Running)
      prepare(R, *this);
}

Cell Machine::cellFor(const Operand &O) {
  if (O.Is == Operand::Value)
    return GlobalCells.lookup(O.Var->Origin);
  const auto *C = O.Is == Operand::Address ? cast<Constant>(O.Var->Origin) : O.Literal;
  auto [Entry, IsNew] = ConstantCells.try_emplace(C);
  if (IsNew) {
    Entry->second = allocateStatic(sizeOf(C->getType()));
    if (State == Status::Running && !encode(*C, bytes(Entry->second)))
      fault(nullptr, "the interpreter cannot compute the constant " + spell(*C));
  }
  return Entry->second;
}

/// A pointer, or an integer that is computed from pointers.
std::optional<uint64_t> Machine::evaluate(const Constant &C) {
  if (C.isNullValue() || isa<UndefValue>(C))
    return 0;
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return Integer->getValue().tryZExtValue();
  if (const auto *Alias = dyn_cast<GlobalAlias>(&C))
    return evaluate(*Alias->getAliasee());
  // Only the identity of a label's address matters.
  if (isa<BlockAddress>(C))
    return Addresses.try_emplace(&C, Addresses.size()).first->second;
  if (auto Entry = Addresses.find(&C); Entry != Addresses.end())
    return Entry->second;

  const auto *Expression = dyn_cast<ConstantExpr>(&C);
  std::optional<uint64_t> Left = Expression ? evaluate(*Expression->getOperand(0)) : std::nullopt;
  if (!Left || Expression->isCast())
    return Left;
  if (APInt Offset(64, 0); isa<GEPOperator>(C))
    return cast<GEPOperator>(C).accumulateConstantOffset(Layout, Offset)
               ? std::optional(*Left + Offset.getZExtValue())
               : std::nullopt;
  std::optional<uint64_t> Right = evaluate(*Expression->getOperand(1));
  if (Right && Expression->getOpcode() == llvm::Instruction::Add)
    return *Left + *Right;
  if (Right && Expression->getOpcode() == llvm::Instruction::Sub)
    return *Left - *Right;
  return std::nullopt;
}

bool Machine::encode(const Constant &C, char *To) {
  if (C.isNullValue() || isa<UndefValue>(C))
    return true;
  Type *Ty = C.getType();
  if (const auto *Data = dyn_cast<ConstantDataSequential>(&C)) {
    copy(Data->getRawDataValues(), To);
    return true;
  }
  if (Ty->isAggregateType() || Ty->isVectorTy())
    return forEachElement(Ty, Layout, [&](unsigned Index, Type *, uint64_t Offset) {
      const Constant *Element = C.getAggregateElement(Index);
      return Element && encode(*Element, To + Offset);
    });

  APInt Bits;
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    Bits = Integer->getValue();
  else if (const auto *Real = dyn_cast<ConstantFP>(&C))
    Bits = Real->getValue().bitcastToAPInt();
  else if (std::optional<uint64_t> Value = evaluate(C))
    Bits = APInt(64, *Value).zextOrTrunc(Layout.getTypeSizeInBits(Ty));
  else
    return false;
  StoreIntToMemory(Bits, reinterpret_cast<uint8_t *>(To), sizeOf(Ty));
  return true;
}

Constant *Machine::decode(Type *Ty, const char *From) const {
  if (Ty->isIntOrPtrTy() || Ty->isFloatingPointTy()) {
    APInt Bytes(sizeOf(Ty) * 8, 0);
    LoadIntFromMemory(Bytes, reinterpret_cast<const uint8_t *>(From), sizeOf(Ty));
    APInt Bits = Bytes.zextOrTrunc(Layout.getTypeSizeInBits(Ty));
    if (Ty->isFloatingPointTy())
      return ConstantFP::get(Ty, APFloat(Ty->getFltSemantics(), Bits));
    return Constant::getIntegerValue(Ty, Bits);
  }
  SmallVector<Constant *> Elements;
  if (!forEachElement(Ty, Layout, [&](unsigned, Type *Element, uint64_t Offset) {
        return Elements.emplace_back(decode(Element, From + Offset)) != nullptr;
      }))
    return nullptr;
  if (auto *Record = dyn_cast<StructType>(Ty))
    return ConstantStruct::get(Record, Elements);
  return Ty->isArrayTy() ? ConstantArray::get(cast<ArrayType>(Ty), Elements)
                         : ConstantVector::get(Elements);
}

} // namespace sysu::tac
