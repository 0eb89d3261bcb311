// The lowering of one function's body. Each group of members below is a file.
//
// Every variable gets a slot in the frame, to be loaded and stored; making SSA of that is the
// optimiser's job. Operands are evaluated in the order that Clang chooses, where C leaves it open.

#pragma once

#include "irgen/Builder.h"
#include "irgen/ModuleLowering.h"
#include "irgen/Scopes.h"

#include "llvm/ADT/MapVector.h"

#include <forward_list>

namespace sysu::irgen {

struct AsmConstraint;

class FunctionLowering {
public:
  FunctionLowering(ModuleLowering &Unit, const FunctionDecl &Function, llvm::Function &F);
  void run();

  const llvm::Function &function() const { return F; }
  bool hasDebugInfo() const { return Debug; }
  Constant *addressOfLabel(const LabelDecl &Target);

private:
  struct Modification {
    Value *Old, *New;
  };
  /// `Left Op= Right`, but for the left side.
  struct Modifier {
    BinaryOp Op;
    TypedValue Right;
    QualType LeftType, ResultType;
  };
  struct AsmCall;

  static constexpr auto SequentiallyConsistent = llvm::AtomicOrdering::SequentiallyConsistent;

  // FunctionLowering.cpp.
  void bindParameter(const ParmVarDecl &Parameter, TypedValue Argument);
  void bindParameters();
  void returnStatement(const ReturnStmt &S);
  Value *resultOf(Value *V);
  void emitReturn(Value *Result);
  /// Sets the place of the instructions that follow.
  void locate(SourceLocation Loc) {
    if (Debug) [[unlikely]]
      setLocation(Loc);
  }
  void setLocation(SourceLocation Loc);
  void unsupported(SourceLocation Loc, const llvm::Twine &What);

  // Statements.cpp.
  void statement(const Stmt &S);
  void compound(const CompoundStmt &S);
  Value *statementValue(const StmtExpr &E);
  void ifStatement(const IfStmt &S);
  void loop(const Stmt &Whole, const Expr *Condition, const Stmt &Body, const Expr *Step);
  void doLoop(const DoStmt &S);
  void markLoop(BasicBlock *Header, const llvm::User *Entry, const Stmt &Whole,
                const Expr *Condition);
  void switchStatement(const SwitchStmt &S);
  BasicBlock *enterCase();
  void caseLabel(const CaseStmt &S);

  // Scopes.cpp.
  const Cleanup *openScope(SourceLocation Loc);
  void closeScope(const Cleanup *Outer, SourceLocation Loc);
  void pushCleanup(Value *SavedStack, const VarDecl *Variable);
  void runCleanups(const Cleanup *From, const Cleanup *Until, bool RestoreStack = true);
  void startLifetime(Address Slot);
  void cancelLifetimes(unsigned FromDepth);
  void leaveFor(Destination To, const Stmt &Jump);
  Label &labelOf(const LabelDecl &D);
  void enterLabel(const LabelStmt &S);
  void goTo(const LabelDecl &Target, SourceLocation Loc);
  void computedGoto(const IndirectGotoStmt &S);
  void finishGotos();

  // Locals.cpp.
  void declare(const Decl &D);
  void declareAutomatic(const VarDecl &Variable);
  Address allocateVariableArray(const VarDecl &Variable);
  void evaluateBounds(QualType T);
  Value *bound(const VariableArrayType &Array);
  Value *scaledByBounds(Value *Count, QualType &T);
  Value *sizeOf(QualType T);

  // Initialisers.cpp.
  void initialise(const Place &P, const Expr &Init);
  void initialiseWith(Place P, Value *V);
  void fill(Place P, const Expr &Init, bool IsZeroed);
  void fillArray(const Place &P, const InitListExpr &List, bool IsZeroed);
  void fillString(const Place &P, const StringLiteral &Literal, bool IsZeroed);
  void zero(const Place &P);
  Place insideAtomic(Place P);

  // Places.cpp.
  Place place(const Expr &E);
  Place variable(const DeclRefExpr &E);
  Place pointee(const Expr &Pointer);
  Place member(const Place &Record, const FieldDecl &Field);
  Place element(const Place &Array, uint64_t Index);
  Place subscript(const ArraySubscriptExpr &E);
  Value *advance(Value *Pointer, QualType Element, Value *Count);
  Place temporary(QualType T, StringRef Name = "tmp");
  Address inMemory(Value *V, QualType T);
  Value *copyOf(Value *Aggregate, QualType T);
  Value *load(const Place &P);
  Value *loadAggregate(const Place &P);
  /// Returns what \p P then holds, if it is a scalar.
  Value *store(Value *V, const Place &P);
  Value *loadBitField(const Place &P);
  Value *storeBitField(Value *V, const Place &P);

  // Expressions.cpp.
  Value *value(const Expr &E);
  TypedValue typed(const Expr &E) { return {value(E), E.Ty}; }
  void discard(const Expr &E);
  Value *reference(const DeclRefExpr &E);
  Value *read(const Expr &Object);
  Value *conversion(const CastExpr &E);
  Value *namedConstant(const CastExpr &Read);
  Value *unary(const UnaryOperator &E);
  Value *binary(const BinaryOperator &E);
  Value *assign(const BinaryOperator &E, bool IsUsed);
  Value *compoundAssign(const CompoundAssignOperator &E);
  Value *increment(const UnaryOperator &E);
  Modification modify(const Place &P, const Modifier &How);
  Value *modified(TypedValue Old, const Modifier &How);
  Value *sizeOrAlignment(const UnaryExprOrTypeTraitExpr &E);
  Value *offsetOf(const OffsetOfExpr &E);
  Value *folded(const Expr &E);

  // Arithmetic.cpp.
  Value *convert(TypedValue From, QualType To);
  Value *isTrue(TypedValue Scalar);
  Value *negate(TypedValue Operand);
  Value *arithmetic(BinaryOp Op, TypedValue Left, TypedValue Right);
  Value *integerArithmetic(BinaryOp Op, Value *Left, Value *Right, QualType T);
  Value *floatingArithmetic(BinaryOp Op, Value *Left, Value *Right);
  Value *fusedMultiplyAdd(BinaryOp Op, Value *Left, Value *Right);
  Value *pointerArithmetic(BinaryOp Op, TypedValue Left, TypedValue Right);
  Value *compare(BinaryOp Op, TypedValue Left, TypedValue Right);
  Value *asIndex(TypedValue Integer);
  bool hasExcessPrecision(QualType T) const;
  Value *inExcessPrecision(const Expr &E);
  bool overflowIsUndefined(QualType T) const;

  // Complex.cpp.
  Value *conjugate(TypedValue Z);
  Value *complexEquality(BinaryOp Op, TypedValue Left, TypedValue Right);
  Value *complexArithmetic(BinaryOp Op, TypedValue Left, TypedValue Right);
  Value *partArithmetic(BinaryOp Op, Value *Left, Value *Right, QualType Part);
  Value *plainProduct(Value *Z, Value *W, QualType Part);
  Value *complexProduct(Value *Z, Value *W, QualType Part);
  Value *complexQuotient(Value *Z, Value *W, QualType Part);
  Value *complexLibraryCall(StringRef Operation, Value *Z, Value *W, QualType Part);

  // Conditions.cpp.
  Value *truth(const Expr &E);
  Value *logical(const BinaryOperator &E);
  void branch(const Expr &Condition, BasicBlock *IfTrue, BasicBlock *IfFalse,
              std::optional<bool> Expected = std::nullopt);
  Value *conditional(const Expr &Condition, const Expr &Then, const Expr &Else, QualType T);

  // Calls.cpp.
  Value *call(const CallExpr &E, const Place *Into = nullptr);
  Value *call(Value *Callee, const FunctionType &Ty, ArrayRef<TypedValue> Arguments,
              const Place *Into = nullptr, SourceLocation Loc = {});
  Value *callLibrary(StringRef Name, QualType Result, ArrayRef<TypedValue> Arguments);
  void addCallAttributes(llvm::CallInst &Call, const llvm::Function &Callee, SourceLocation Loc);
  /// For the messages of the back end.
  void addSourceLocation(llvm::CallBase &Call, SourceLocation Loc);
  void pass(const Passing &How, Value *V, llvm::SmallVectorImpl<Value *> &Passed);
  Address roomForPieces(const Passing &How);
  SmallVector<Value *, 2> toPieces(const Passing &How, Value *V);
  Value *receive(const Passing &How, ArrayRef<Value *> Received);
  Value *vaList(const Expr &E);
  Value *vaArg(const VAArgExpr &E);

  // Builtins.cpp.
  Value *builtin(BuiltinID ID, const CallExpr &E);
  uint64_t constantArgument(const CallExpr &E, unsigned Index, uint64_t Largest,
                            uint64_t Default = 0);
  Value *hintBuiltin(BuiltinID ID, const CallExpr &E);
  Value *objectSize(const CallExpr &E, bool IsDynamic);
  Value *dynamicAlloca(Value *Size, Align Alignment);
  Value *frameBuiltin(BuiltinID ID, const CallExpr &E);
  Value *bitBuiltin(BuiltinID ID, const CallExpr &E);
  Value *overflowBuiltin(BinaryOp Op, const CallExpr &E);
  Value *classificationBuiltin(BuiltinID ID, const CallExpr &E);
  Value *comparisonBuiltin(BuiltinID ID, const CallExpr &E);

  // LibraryCalls.cpp.
  Value *libraryIntrinsic(const FunctionDecl &Callee, ArrayRef<TypedValue> Arguments);
  Value *mathIntrinsic(StringRef Name, QualType Result, ArrayRef<TypedValue> Arguments);
  Value *memoryIntrinsic(StringRef Name, ArrayRef<TypedValue> Arguments);
  bool isSysYTimer(const FunctionDecl &Callee);
  Value *callSysYTimer(const FunctionDecl &Callee, SourceLocation Loc);

  // Atomics.cpp.
  llvm::IntegerType *bitsType(QualType T);
  Value *bitsAt(Address From, const Place &Object);
  void storeBits(Value *Bits, Address To, const Place &Object);
  Value *toBits(Value *V, const Place &Object);
  Value *fromBits(Value *Bits, const Place &Object);
  Address atomicBuffer(const Place &P, Value *Bits = nullptr);
  Value *callAtomicLibrary(StringRef Name, QualType Result, const Place &P,
                           ArrayRef<Address> Buffers, ArrayRef<llvm::AtomicOrdering> Orders);
  Value *atomicLoad(const Place &P, llvm::AtomicOrdering Order);
  void atomicStore(Value *Bits, const Place &P, llvm::AtomicOrdering Order);
  Value *atomicExchange(Value *Bits, const Place &P, llvm::AtomicOrdering Order);
  std::pair<Value *, Value *> compareExchange(const Place &P, Value *Expected, Value *Desired,
                                              llvm::AtomicOrdering Success,
                                              llvm::AtomicOrdering Failure, bool IsWeak);
  Value *readModifyWrite(llvm::AtomicRMWInst::BinOp Op, const Place &P, Value *Operand,
                         llvm::AtomicOrdering Order);
  Modification fetchAndApply(llvm::AtomicRMWInst::BinOp Op, const Place &P, Value *Operand,
                             llvm::AtomicOrdering Order);
  Modification modifyAtomically(const Place &P, const Modifier &How);

  // AtomicBuiltins.cpp.
  llvm::AtomicOrdering ordering(const Expr &E);
  Value *atomicOperation(const AtomicExpr &E);
  Value *atomicCompareExchange(const AtomicExpr &E, const Place &Object);
  Value *atomicArithmetic(const AtomicExpr &E, const Place &Object);
  Value *syncBuiltin(BuiltinID ID, const CallExpr &E);
  Value *fenceOrLockBuiltin(BuiltinID ID, const CallExpr &E);

  // InlineAsm.cpp.
  void inlineAsm(const GCCAsmStmt &S);
  bool addAsmOperands(AsmCall &Call, const GCCAsmStmt &S);
  std::optional<AsmConstraint> constraintOf(const GCCAsmStmt &S, const AsmOperand &Operand,
                                            bool IsOutput);
  bool addAsmOutput(AsmCall &Call, const GCCAsmStmt &S, const AsmOperand &Output);
  bool addAsmInput(AsmCall &Call, const GCCAsmStmt &S, const AsmOperand &Input);
  bool tieAsmInput(AsmCall &Call, unsigned Output, TypedValue Input);
  llvm::Type *registerType(QualType T);
  Value *inRegister(TypedValue Operand);
  void storeAsmOutputs(const AsmCall &Call, Value *Results);

  ModuleLowering &Unit;
  Context &Graph;
  TypeLowering &Types;
  const FunctionDecl &Function;
  const Signature &Sig;
  llvm::Function &F;
  Builder B;
  /// Null if this function has no debug information.
  DebugInfo *Debug;

  llvm::SmallDenseMap<const VarDecl *, Address, 16> Locals;
  /// The slots that hold the bounds of variable arrays, and the values of `?:` operands.
  llvm::DenseMap<const Expr *, Value *> Evaluated;

  unsigned ScopeDepth = 0;
  const Cleanup *Cleanups = nullptr;
  std::forward_list<Cleanup> AllCleanups;
  SmallVector<Lifetime> Lifetimes;
  Destination Break, Continue;
  Switch *InnermostSwitch = nullptr;
  llvm::MapVector<const LabelDecl *, Label> Labels;
  SmallVector<PendingGoto, 0> PendingGotos;
  /// The target of the one `indirectbr`, through which every computed goto goes.
  llvm::PHINode *ComputedTarget = nullptr;
  bool InSubscript = false;
};

} // namespace sysu::irgen
