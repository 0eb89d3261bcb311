// From addresses, loads and stores to `x`, `a[i]`, `s.x` and `*p`.
//
// A load of a variable emits nothing: its uses name the variable. That holds until the variable
// may change, and only then is the old value saved in a temporary:
//
//   y = x++      t1 = x + 1;  t2 = x;  x = t1;  y = t2

#include "tac/SourceTypes.h"
#include "tac/Translator.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace sysu::tac {
namespace {

/// Keeps the search among borrowed values short.
constexpr size_t MaxBorrows = 64;

bool isVariable(const Operand &O) { return O.Is == Operand::Value && !O.isTemporary(); }
bool isArray(const Operand &O) { return O.Is == Operand::Address && !shapeOf(*O.Var).empty(); }

bool hasFixedStrides(const GEPOperator &GEP) {
  return GEP.getType()->isPointerTy() && !GEP.getSourceElementType()->isScalableTy();
}

const ConstantInt *asInteger(const Operand &O) {
  return dyn_cast_if_present<ConstantInt>(O.Literal);
}

} // namespace

Translator::Sum Translator::sumOfVariable(Operand Named) {
  const DIType *Ty = Named.Var->Debug ? Named.Var->Debug->getType() : nullptr;
  bool IsStorage = Named.Is == Operand::Address || isa_and_present<AllocaInst>(Named.Var->Origin);
  return {.Base = Named, .Pointee = IsStorage ? Ty : pointeeOf(Ty)};
}

Translator::Sum Translator::useSum(Value *V) {
  if (Operand Local = Locals.lookup(*V))
    return sumOfVariable(Local);
  if (const auto *Global = dyn_cast<GlobalVariable>(V))
    return sumOfVariable(Operand::addressOf(Globals.variableFor(*Global)));
  if (auto *GEP = dyn_cast<GEPOperator>(V); GEP && isa<Constant>(V) && hasFixedStrides(*GEP))
    return addIndices(*GEP);
  if (auto *C = dyn_cast<Constant>(V))
    return {Operand::constant(C)};

  resultOf(*V);
  auto *Entry = find_if(Borrows, [&](const Borrowed &B) { return B.V == V; });
  if (Entry != Borrows.end() && --Entry->UsesLeft == 0)
    Borrows.erase(Entry);
  return Known[V];
}

bool Translator::isUsedNearby(const llvm::Instruction &I) const {
  return !I.use_empty() && !Known.contains(&I) && all_of(I.users(), [&](const User *By) {
    return By != &I && !isa<PHINode>(By) &&
           cast<llvm::Instruction>(By)->getParent() == I.getParent();
  });
}

/// Lets the uses of \p I take \p Value apart if it is fixed or they are all in this block.
void Translator::define(llvm::Instruction &I, Sum Value) {
  bool IsFixed = Value.Base.Is != Operand::Value && !Value.Index && !Known.contains(&I);
  if (!IsFixed && !isUsedNearby(I)) {
    Operand Computed = compute(Value);
    if (Computed.isTemporary() && !Known.contains(&I) && P.Body.back().Origin == &I)
      Known[&I] = {.Base = Computed, .Pointee = Value.Offset ? nullptr : Value.Pointee};
    else
      emit(Op::Copy, resultOf(I), Computed);
    return;
  }
  if (isVariable(Value.Base) || isVariable(Value.Index)) {
    if (Borrows.size() < MaxBorrows)
      Borrows.push_back({&I, I.getNumUses()});
    else
      settle(Value);
  }
  Known[&I] = Value;
}

/// Makes \p Value independent of every variable.
void Translator::settle(Sum &Value) {
  for (Operand *Part : {&Value.Base, &Value.Index})
    if (isVariable(*Part))
      *Part = emit(Op::Copy, newTemporary(Part->type()), *Part).Result;
}

/// \p Written is null for a write that may reach any variable whose address is known.
void Translator::beforeWrite(const Variable *Written) {
  auto Changes = [&](const Operand &O) {
    return isVariable(O) && (Written ? O.Var == Written : O.Var->Escapes);
  };
  erase_if(Borrows, [&](const Borrowed &B) {
    Sum &Value = Known[B.V];
    if (!Changes(Value.Base) && !Changes(Value.Index))
      return false;
    settle(Value);
    return true;
  });
}

Operand Translator::multiply(Operand Index, uint64_t Factor) {
  if (!Index || Factor == 1)
    return Index;
  if (const ConstantInt *C = asInteger(Index))
    return integer(C->getSExtValue() * Factor);
  Operand By = integer(Factor);
  return emit(Op::Binary, newTemporary(By.type()), Index, By, llvm::Instruction::Mul).Result;
}

Operand Translator::add(Operand Left, Operand Right) {
  if (const ConstantInt *C = asInteger(Right); C && C->isZero())
    return Left;
  if (!Left)
    return Right;
  Type *Long = integer(0).type();
  return emit(Op::Binary, newTemporary(Long), Left, Right, llvm::Instruction::Add).Result;
}

Translator::Sum Translator::addIndices(GEPOperator &GEP) {
  Sum Address = useSum(GEP.getPointerOperand());
  for (auto Step = gep_type_begin(GEP), End = gep_type_end(GEP); Step != End; ++Step) {
    const auto *Fixed = dyn_cast<ConstantInt>(Step.getOperand());
    uint64_t Number = Fixed ? Fixed->getValue().sextOrTrunc(64).getZExtValue() : 0;
    if (StructType *Record = Step.getStructTypeOrNull())
      Address.Offset += Layout.getStructLayout(Record)->getElementOffset(Number);
    else if (Fixed)
      Address.Offset += Number * Step.getSequentialElementStride(Layout);
    else
      addIndex(Address, use(Step.getOperand()), Step.getIndexedType(),
               Step.getSequentialElementStride(Layout));
  }
  return Address;
}

/// The subscripts of one array merge into one index of its elements, row by row.
void Translator::addIndex(Sum &Address, Operand Index, Type *Indexed, uint64_t Stride) {
  if (Stride == 0)
    return;
  while (Indexed->isArrayTy())
    Indexed = Indexed->getArrayElementType();
  uint64_t Unit = Layout.getTypeAllocSize(Indexed), Element = elementSize(Address.Pointee);
  if (Element > Unit && Stride % Element == 0)
    Unit = Element;

  bool EntersMember = holdsRecords(Address.Pointee) && Element != Unit;
  if (EntersMember || Address.Offset % int64_t(Unit) || (Address.Index && Address.Scale % Unit)) {
    Place Array = select(Address, Unit, /*ForAccess=*/false);
    Address = {.Base = locate(Array), .Pointee = Array.Ty};
  }
  Operand Outer = multiply(Address.Index, Address.Scale / Unit);
  Address.Index = add(Outer, multiply(Index, Stride / Unit));
  Address.Scale = Unit;
}

std::optional<Translator::Place> Translator::selectMember(Sum Address, uint64_t Size,
                                                          bool ForAccess) {
  int64_t Record = elementSize(Address.Pointee);
  if (Address.Index && Address.Scale != uint64_t(Record))
    return std::nullopt;
  int64_t Skipped = divideFloorSigned(Address.Offset, Record), Offset = mod(Address.Offset, Record);
  std::optional<Member> Found = findMember(Address.Pointee, Offset, Size, ForAccess);
  if (!Found)
    return std::nullopt;
  Operand Index = add(Address.Index, integer(Skipped));
  if (!Index && isArray(Address.Base))
    Index = integer(0);
  StringRef Name = Globals.Whole.Words.insert(Found->Path).first->first();
  return Place{locate({Address.Base, Index, uint64_t(Record)}), Operand::field(Name, Offset), 1,
               Found->Ty};
}

/// \p Size is that of the thing at \p Address, or 0 if it is not known.
Translator::Place Translator::select(Sum Address, uint64_t Size, bool ForAccess) {
  if (holdsRecords(Address.Pointee))
    if (std::optional<Place> Found = selectMember(Address, Size, ForAccess))
      return *Found;

  int64_t Unit = Size ? Size : Address.Index ? Address.Scale : elementSize(Address.Pointee);
  if (!Unit || Address.Offset % Unit || (Address.Index && Address.Scale % Unit)) {
    Operand Base = locate({Address.Base, Address.Index, Address.Scale});
    return {locate({Base, add({}, integer(Address.Offset))})};
  }
  Operand Index =
      add(multiply(Address.Index, Address.Scale / Unit), integer(Address.Offset / Unit));
  if (!Index && ForAccess && isArray(Address.Base))
    Index = integer(0);
  return {Address.Base, Index, uint64_t(Unit), Address.Pointee};
}

Operand Translator::locate(const Place &At) {
  if (!At.Selector)
    return At.Base;
  Instruction &I = emit(Op::Locate, newTemporary(At.Base.type()), At.Base, At.Selector);
  I.Scale = At.Scale;
  return I.Result;
}

Operand Translator::compute(const Sum &Value) {
  if (!Value.Index && !Value.Offset)
    return Value.Base;
  return locate(select(Value, 0, /*ForAccess=*/false));
}

void Translator::visitGetElementPtrInst(GetElementPtrInst &I) {
  if (!hasFixedStrides(cast<GEPOperator>(I)))
    return visitInstruction(I);
  define(I, addIndices(cast<GEPOperator>(I)));
}

void Translator::visitLoadInst(LoadInst &I) {
  Sum Address = useSum(I.getPointerOperand());
  Operand Base = Address.Base;
  if (Base.Is == Operand::Address && !Address.Index && !Address.Offset &&
      Base.Var->Ty == I.getType()) {
    if (I.isSimple())
      return define(I,
                    {.Base = Operand::valueOf(*Base.Var), .Pointee = pointeeOf(Address.Pointee)});
    emit(Op::Copy, resultOf(I), Operand::valueOf(*Base.Var));
    return;
  }
  Place From = select(Address, Layout.getTypeStoreSize(I.getType()).getKnownMinValue(), true);
  emit(Op::Load, resultOf(I), From.Base, From.Selector).Scale = From.Scale;
  Known[&I].Pointee = pointeeOf(From.Ty);
}

void Translator::visitStoreInst(StoreInst &I) {
  if (Locals.isParameterStore(I))
    return;
  Operand Stored = use(I.getValueOperand());
  Sum Address = useSum(I.getPointerOperand());
  Variable *Written = Address.Base.Is == Operand::Address ? Address.Base.Var : nullptr;
  beforeWrite(Written);
  if (Written && !Address.Index && !Address.Offset && Written->Ty == Stored.type()) {
    emit(Op::Copy, Operand::valueOf(*Written), Stored);
    return;
  }
  Place To = select(Address, Layout.getTypeStoreSize(Stored.type()).getKnownMinValue(), true);
  emit(Op::Store, To.Base, Stored, To.Selector).Scale = To.Scale;
}

} // namespace sysu::tac
