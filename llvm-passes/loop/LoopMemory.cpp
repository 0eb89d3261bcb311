// Alias queries against all of a loop's accesses.

#include "loop/LoopMemory.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace sysu;

LoopMemory::LoopMemory(const Loop &L, AAResults &AA) : L(L), AA(AA) {
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB) {
      OpensAliasScope |= isa<NoAliasScopeDeclInst>(I);
      if (isa<NoAliasScopeDeclInst, AssumeInst>(I))
        continue;
      if (I.mayReadFromMemory())
        Readers.push_back(&I);
      if (I.mayWriteToMemory())
        Writers.push_back(&I);
    }
}

MemoryLocation LoopMemory::footprint(const Instruction &I) const {
  MemoryLocation Location = MemoryLocation::get(&I);
  if (OpensAliasScope)
    Location.AATags.Scope = Location.AATags.NoAlias = nullptr;
  if (L.isLoopInvariant(Location.Ptr))
    return Location;
  // Alias analysis compares two addresses within one iteration, so ask about the whole object.
  return MemoryLocation::getBeforeOrAfter(getUnderlyingObject(Location.Ptr), Location.AATags);
}

bool LoopMemory::anyOf(ArrayRef<Instruction *> Accesses, Filter Ignore, Filter Conflicts) {
  return any_of(Accesses, [&](const Instruction *I) {
    if (Budget == 0)
      return true;
    --Budget;
    return !(Ignore && Ignore(I)) && Conflicts(I);
  });
}

bool LoopMemory::mayWrite(const MemoryLocation &Location, Filter Ignore) {
  return anyOf(Writers, Ignore,
               [&](const Instruction *I) { return isModSet(AA.getModRefInfo(I, Location)); });
}

bool LoopMemory::mayRead(const MemoryLocation &Location, Filter Ignore) {
  return anyOf(Readers, Ignore,
               [&](const Instruction *I) { return isRefSet(AA.getModRefInfo(I, Location)); });
}

bool LoopMemory::mayClobber(const Instruction &Reader, Filter Ignore) {
  if (!Reader.mayReadFromMemory())
    return false;
  if (isa<LoadInst>(Reader))
    return mayWrite(footprint(Reader), Ignore);
  auto *Call = dyn_cast<CallBase>(&Reader);
  return anyOf(Writers, Ignore, [&](const Instruction *Writer) {
    auto *Store = dyn_cast<StoreInst>(Writer);
    return !Call || !Store || !Store->isSimple() ||
           isRefSet(AA.getModRefInfo(Call, footprint(*Store)));
  });
}

void LoopMemory::forget(Instruction *I) {
  erase(Readers, I);
  erase(Writers, I);
}
