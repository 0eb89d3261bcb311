// The state of lifting one nest. Lift.cpp has its loops and branches, LiftValues.cpp its
// arithmetic, and LiftMemory.cpp its loads and stores.

#pragma once

#include "AffineReader.h"
#include "Arrays.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

namespace sysu::nest {

class Lifter {
public:
  Lifter(llvm::Loop &Root, llvm::FunctionAnalysisManager &FAM, llvm::Function &F, Nest &N);
  llvm::Error run();

private:
  /// The loop being lifted, and the block within it.
  struct Scope {
    llvm::Loop &L;
    llvm::BasicBlock *Deciding;
    For &Model;
    /// The bounds of this loop and those around it.
    Constraints Bounds;
    const Expr *Guard;
    Constraints domain() const { return Bounds + constraintsOf(Guard); }
  };
  /// A load, a store, a phi that stands for a load, or one side of a memset or a memcpy.
  struct MemoryUse {
    const llvm::SCEV *Address;
    llvm::Align Alignment;
    /// Null for a memset or a memcpy.
    llvm::Type *Ty;
    unsigned Array = 0;
  };

  // Lift.cpp
  llvm::Error liftLoop(llvm::Loop &L, const Constraints &Outer, const Expr *Guard, Block &Into);
  llvm::Error liftBody(Scope &S);
  bool mayLeaveEarly(llvm::BasicBlock *BB, const Scope &S);
  bool readBounds(llvm::Loop &L, const Constraints &Domain, For &Model);
  void liftLiveOuts(llvm::Loop &L, For &Model);
  llvm::BasicBlock *nodeOf(llvm::BasicBlock *BB, const llvm::Loop &L) const;
  const Expr *branchCondition(llvm::BasicBlock *From, llvm::BasicBlock *To, const Scope &S);
  const Expr *edgeCondition(llvm::BasicBlock *From, llvm::BasicBlock *To, const Scope &S);
  bool findGuard(llvm::BasicBlock *BB, Scope &S);

  // LiftValues.cpp
  const Expr *valueOf(llvm::Value *V, unsigned Depth = 0);
  const Expr *liftCondition(llvm::Instruction &I, const Constraints &Domain, unsigned Depth);
  const Expr *liftInduction(llvm::Instruction &I, const Scope &S);
  const Expr *liftJoin(llvm::PHINode &Phi, const Scope &S);
  const Expr *liftAddress(llvm::GetElementPtrInst &GEP);
  const Expr *liftOperation(llvm::Instruction &I, const Expr *Guard);
  void liftHeaderPhi(llvm::PHINode &Phi, Scope &S);
  void liftInstruction(llvm::Instruction &I, Scope &S);

  // LiftMemory.cpp
  const llvm::SCEV *addressOf(llvm::Value *Pointer);
  void noteMemoryUse(llvm::Instruction &I);
  bool findArrays();
  llvm::Value *baseOf(const llvm::SCEV *Address) const;
  std::optional<Poly> readSetting(llvm::Value *V);
  const Expr *placeOf(const MemoryUse &Use, const Scope &S, llvm::Value *Pointer, const Poly &Past);
  const Expr *addLoad(const Expr *Place, Scope &S);
  void liftAccess(llvm::Instruction &I, Scope &S);
  llvm::Type *elementOf(llvm::MemIntrinsic &Call, const Poly &Length) const;
  bool liftTransfer(llvm::MemIntrinsic &Call, Scope &S);

  llvm::Loop &Root;
  Nest &N;
  ExprBuilder &Exprs;
  llvm::LoopInfo &LI;
  llvm::ScalarEvolution &SE;
  llvm::AAResults &AA;
  llvm::DominatorTree &DT;
  llvm::PostDominatorTree &PDT;
  AffineReader Reader;
  ArrayTable Arrays;

  llvm::MapVector<llvm::Instruction *, MemoryUse> Reads, Writes;
  llvm::DenseMap<llvm::Value *, const Expr *> Values;
  /// When a block runs; and when it does, given that its immediate dominator has.
  llvm::DenseMap<llvm::BasicBlock *, const Expr *> Guards, LocalGuards;
};

} // namespace sysu::nest
