// The translation of one function, in three parts: Translate.cpp has the plain instructions,
// TranslateMemory.cpp the addresses, loads and stores, and TranslateControl.cpp the branches.

#pragma once

#include "tac/Scope.h"

#include "llvm/IR/InstVisitor.h"

namespace llvm {
class GEPOperator;
} // namespace llvm

namespace sysu::tac {

class Translator : public llvm::InstVisitor<Translator> {
public:
  Translator(GlobalScope &Globals, Procedure &P);
  void run();

private:
  friend class llvm::InstVisitor<Translator>;

  /// What an IR value is known to equal: Base + Index * Scale + Offset. Most are just Base; an
  /// address stays in this form until its use shows whether it is `a[i]`, `s.x` or `*p`.
  struct Sum {
    Operand Base, Index;
    uint64_t Scale = 1;
    int64_t Offset = 0;
    /// The source's type of what is at Base, if known.
    const llvm::DIType *Pointee = nullptr;
  };

  /// An address as an instruction can hold it.
  struct Place {
    Operand Base, Selector;
    uint64_t Scale = 1;
    const llvm::DIType *Ty = nullptr;
  };

  /// A value whose Sum names a variable, and so holds only until that variable changes.
  struct Borrowed {
    const llvm::Value *V;
    unsigned UsesLeft;
  };

  struct Condition {
    Operand A, B;
    unsigned Relation = 0;
  };

  // Translate.cpp
  Instruction &emit(Op Code, Operand Result, Operand A = {}, Operand B = {}, unsigned Operator = 0);
  Operand newTemporary(llvm::Type *Ty);
  Operand resultOf(const llvm::Value &V);
  Operand integer(int64_t Value);
  void emitCall(Operand Result, Operand Callee, llvm::ArrayRef<Operand> Arguments);
  llvm::SmallVector<Operand> useAll(llvm::User::op_range Values);
  void visitBinaryOperator(llvm::BinaryOperator &I);
  void visitUnaryOperator(llvm::UnaryOperator &I);
  void visitCmpInst(llvm::CmpInst &I);
  void visitCastInst(llvm::CastInst &I);
  void visitFreezeInst(llvm::FreezeInst &I);
  void visitCallBase(llvm::CallBase &I);
  void visitIntrinsicInst(llvm::IntrinsicInst &I);
  void visitAllocaInst(llvm::AllocaInst &I);
  void visitInstruction(llvm::Instruction &I);

  // TranslateMemory.cpp
  Sum useSum(llvm::Value *V);
  Operand use(llvm::Value *V) { return compute(useSum(V)); }
  Sum sumOfVariable(Operand Named);
  bool isUsedNearby(const llvm::Instruction &I) const;
  void define(llvm::Instruction &I, Sum Value);
  void settle(Sum &Value);
  void beforeWrite(const Variable *Written);
  Operand multiply(Operand Index, uint64_t Factor);
  Operand add(Operand Left, Operand Right);
  Sum addIndices(llvm::GEPOperator &GEP);
  void addIndex(Sum &Address, Operand Index, llvm::Type *Indexed, uint64_t Stride);
  Place select(Sum Address, uint64_t Size, bool ForAccess);
  std::optional<Place> selectMember(Sum Address, uint64_t Size, bool ForAccess);
  Operand locate(const Place &At);
  Operand compute(const Sum &Value);
  void visitGetElementPtrInst(llvm::GetElementPtrInst &I);
  void visitLoadInst(llvm::LoadInst &I);
  void visitStoreInst(llvm::StoreInst &I);

  // TranslateControl.cpp
  Operand newLabel();
  Operand labelOf(const llvm::BasicBlock &Target);
  static bool isFoldedIntoBranch(const llvm::CmpInst &I);
  Condition useCondition(llvm::Value *V);
  void jumpIf(bool Sense, const Condition &Test, Operand Target);
  void followEdge(const llvm::BasicBlock &Target);
  void branchIf(bool Sense, const Condition &Test, const llvm::BasicBlock &Target);
  void tidyJumps();
  void visitPHINode(llvm::PHINode &) {}
  void visitSelectInst(llvm::SelectInst &I);
  void visitBranchInst(llvm::BranchInst &I);
  void visitSwitchInst(llvm::SwitchInst &I);
  void visitIndirectBrInst(llvm::IndirectBrInst &I);
  void visitReturnInst(llvm::ReturnInst &I);
  void visitUnreachableInst(llvm::UnreachableInst &) { emit(Op::Unreachable, {}); }
  void leaveBy(llvm::Instruction &Terminator);

  GlobalScope &Globals;
  Procedure &P;
  LocalScope Locals;
  const llvm::DataLayout &Layout;
  llvm::Instruction *Current = nullptr;
  llvm::DenseMap<const llvm::Value *, Sum> Known;
  llvm::SmallVector<Borrowed> Borrows;
  llvm::DenseMap<const llvm::BasicBlock *, Operand> Labels;
};

} // namespace sysu::tac
