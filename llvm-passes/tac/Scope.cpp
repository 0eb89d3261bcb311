// Finding the variables in IR. A name comes from a debug record, else from the IR, else is made up.

#include "tac/Scope.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <map>

using namespace llvm;

namespace sysu::tac {
namespace {

bool isReserved(StringRef Name) {
  return (Name.consume_front("t") || Name.consume_front("L")) && !Name.empty() &&
         all_of(Name, isDigit);
}

StringRef wantedName(const Variable &V, StringRef Fallback) {
  if (V.Debug && !V.Debug->getName().empty())
    return V.Debug->getName();
  StringRef Name = V.Origin->getName();
  Name.consume_back(".addr");
  return Name.empty() ? Fallback : Name;
}

bool escapes(const AllocaInst &Slot) {
  return any_of(Slot.uses(), [&](const Use &U) {
    const User *By = U.getUser();
    bool IsAccess = isa<LoadInst>(By) ||
                    (isa<StoreInst>(By) && U.getOperandNo() == StoreInst::getPointerOperandIndex());
    return IsAccess ? getLoadStoreType(By) != Slot.getAllocatedType() : !isa<LifetimeIntrinsic>(By);
  });
}

} // namespace

std::string NameSet::claim(StringRef Wanted) {
  unsigned &Count = Claims[Wanted];
  if (++Count == 1 && !isReserved(Wanted) && !(Outer && Outer->Claims.contains(Wanted)))
    return Wanted.str();
  Count = std::max(Count, 2U);
  return claim((Wanted + "." + Twine(Count)).str());
}

Variable &GlobalScope::variableFor(const GlobalVariable &Global) {
  Variable *&Slot = Known[&Global];
  if (Slot)
    return *Slot;
  Slot = &Whole.Variables.emplace_back(Variable{Variable::Global, "", Global.getValueType(),
                                                Global.getAlign().valueOrOne(), &Global});
  SmallVector<DIGlobalVariableExpression *, 1> Records;
  Global.getDebugInfo(Records);
  if (!Records.empty())
    Slot->Debug = Records.front()->getVariable();
  Slot->Name = Names.claim(wantedName(*Slot, "global"));
  Slot->Escapes = true;
  Whole.Globals.push_back(Slot);
  return *Slot;
}

LocalScope::LocalScope(GlobalScope &Globals, Procedure &P) : Globals(Globals), P(P) {
  readDebugRecords();
  for (const llvm::Instruction &I : instructions(*P.Origin))
    if (const auto *Slot = dyn_cast<AllocaInst>(&I))
      addAlloca(*Slot);
  findParameterStores();
  for (const Argument &Arg : P.Origin->args())
    addArgument(Arg);
  std::multimap<Rank, Variable *> InOrder;
  for (Variable *V : P.Declared)
    InOrder.emplace(rank(*V), V);
  copy(make_second_range(InOrder), P.Declared.begin());
}

/// The source's parameters in order, then its locals, then what the compiler added. Places count
/// because the alloca of a variable-length array stands apart from the others.
LocalScope::Rank LocalScope::rank(const Variable &V) const {
  if (!V.isInSource())
    return {2, 0, 0};
  if (unsigned Position = cast<DILocalVariable>(V.Debug)->getArg())
    return {0, Position, 0};
  return {1, V.Debug->getLine(), Columns.lookup(V.Debug)};
}

void LocalScope::readDebugRecords() {
  for (const llvm::Instruction &I : instructions(*P.Origin))
    for (const DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange())) {
      if (Record.hasArgList() || Record.isKillLocation() ||
          Record.getExpression()->getNumElements())
        continue;
      const Value *Described = Record.getVariableLocationOp(0);
      // A record further from its phi tells of a copy to some other variable.
      if (const auto *Phi = dyn_cast<PHINode>(Described);
          Phi && &*Phi->getParent()->getFirstNonPHIIt() != &I)
        continue;
      (Record.isDbgDeclare() ? LivesAt : HeldBy).try_emplace(Described, Record.getVariable());
      Columns.try_emplace(Record.getVariable(), Record.getDebugLoc().getCol());
    }
}

Variable &LocalScope::add(Variable::Kind Storage, Type *Ty, const Value *Origin) {
  Align Alignment = Ty->isSized() ? P.Origin->getDataLayout().getABITypeAlign(Ty) : Align();
  Variable &V = Globals.Whole.Variables.emplace_back(Variable{Storage, "", Ty, Alignment, Origin});
  V.Debug = LivesAt.lookup_or(Origin, HeldBy.lookup(Origin));
  if (Storage != Variable::Temporary)
    P.Declared.push_back(&V);
  return V;
}

Variable &LocalScope::addTemporary(Type *Ty, const Value *Origin) {
  return add(Variable::Temporary, Ty, Origin);
}

void LocalScope::addAlloca(const AllocaInst &Slot) {
  if (!Slot.isStaticAlloca()) {
    Known[&Slot] = Operand::valueOf(add(Variable::Local, Slot.getType(), &Slot));
    return;
  }
  Type *Ty = Slot.getAllocatedType();
  if (Slot.isArrayAllocation())
    Ty = ArrayType::get(Ty, cast<ConstantInt>(Slot.getArraySize())->getZExtValue());
  Variable &V = add(Variable::Local, Ty, &Slot);
  // x86-64 raises the alignment of a large array beyond that of its type.
  if (!Ty->isArrayTy() || (V.Debug && V.Debug->getAlignInBits()))
    V.Alignment = Slot.getAlign();
  V.Escapes = escapes(Slot);
  Known[&Slot] = Operand::addressOf(V);
}

void LocalScope::findParameterStores() {
  SmallPtrSet<const Value *, 8> Touched;
  for (const llvm::Instruction &I : P.Origin->getEntryBlock()) {
    const auto *Store = dyn_cast<StoreInst>(&I);
    const auto *Arg = Store ? dyn_cast<Argument>(Store->getValueOperand()) : nullptr;
    Operand Slot = Arg ? lookup(*Store->getPointerOperand()) : Operand();
    if (Slot.Is == Operand::Address && Arg->hasOneUse() && !Arg->hasByValAttr() &&
        Slot.Var->Ty == Arg->getType() && !Touched.contains(Store->getPointerOperand())) {
      Slot.Var->Storage = Variable::Parameter;
      Known[Arg] = Operand::valueOf(*Slot.Var);
      ParameterStores.insert(Store);
    }
    Touched.insert_range(I.operand_values());
  }
}

void LocalScope::addArgument(const Argument &Arg) {
  if (Arg.hasByValAttr()) {
    Variable &Copy = add(Variable::Parameter, Arg.getParamByValType(), &Arg);
    Copy.Escapes = true;
    Known[&Arg] = Operand::addressOf(Copy);
  } else if (!Known.contains(&Arg)) {
    // The variable that a function returns may live in its caller's place for the result. It
    // still has its room in the frame, so that the offsets are those of the symbol tables.
    if (Arg.hasStructRetAttr() && LivesAt.contains(&Arg))
      add(Variable::Local, Arg.getParamStructRetType(), &Arg);
    Variable &V = add(Variable::Parameter, Arg.getType(), &Arg);
    V.Debug = HeldBy.lookup(&Arg);
    Known[&Arg] = Operand::valueOf(V);
  }
  P.Parameters.push_back(Known[&Arg].Var);
}

void LocalScope::assignNames() {
  NameSet Names(&Globals.Names);
  unsigned Unnamed = 0, Temporaries = 0;
  for (Variable *V : P.Declared) {
    StringRef Wanted = wantedName(*V, "");
    V->Name = Names.claim(Wanted.empty() ? "v" + utostr(++Unnamed) : Wanted.str());
  }
  for (const Instruction &I : P.Body)
    if (Variable *V = I.assigned(); V && V->Name.empty())
      V->Name = V->Debug ? Names.claim(wantedName(*V, "v")) : "t" + utostr(++Temporaries);
}

} // namespace sysu::tac
