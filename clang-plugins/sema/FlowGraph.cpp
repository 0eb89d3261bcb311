// Builds the flow graph in one walk over a function's body.

#include "sema/FlowGraph.h"

#include "asg/Evaluate.h"
#include "asg/Walk.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

using namespace sysu;
using namespace sysu::asg;
using BlockID = FlowGraph::BlockID;
using Access = FlowGraph::Access;

static bool neverReturns(const CallExpr &Call) {
  if (const FunctionDecl *Callee = Call.directCallee())
    // Programs often declare these themselves, without the attribute.
    return Callee->isNoReturn() ||
           (!Callee->hasInternalLinkage() &&
            llvm::is_contained({"abort", "exit", "_exit", "_Exit", "longjmp"}, Callee->name()));
  QualType Pointee = Call.Callee->Ty->pointee();
  return Pointee && Pointee->isFunction() && Pointee->as<FunctionType>()->IsNoReturn;
}

static bool evaluatesArguments(const CallExpr &Call) {
  return !llvm::is_contained({BuiltinID::ConstantP, BuiltinID::ClassifyType, BuiltinID::ObjectSize,
                              BuiltinID::DynamicObjectSize},
                             Call.builtin());
}

namespace {

class GraphBuilder {
public:
  GraphBuilder(const Context &Ctx, FlowGraph &Graph) : Ctx(Ctx), Graph(Graph) {}

  /// Gives the block in which \p Body ends.
  BlockID build(const Stmt &Body) {
    Current = newBlock();
    AnyAddressedLabel = newBlock();
    walk(&Body);
    return Current;
  }

  void operator()(const Stmt &S) { walkChildren(S); }
  void operator()(const DeclStmt &S);
  void operator()(const IfStmt &S) { choose(*S.Condition, S.Then, S.Else); }
  void operator()(const SwitchStmt &S);
  void operator()(const CaseStmt &S);
  void operator()(const DefaultStmt &S);
  void operator()(const WhileStmt &S) { loop(S.Condition, S.Body, nullptr, /*TestsFirst=*/true); }
  void operator()(const DoStmt &S) { loop(S.Condition, S.Body, nullptr, /*TestsFirst=*/false); }
  void operator()(const ForStmt &S);
  void operator()(const LabelStmt &S);
  void operator()(const GotoStmt &S) { jump(blockOf(S.Label)); }
  void operator()(const IndirectGotoStmt &S);
  void operator()(const ContinueStmt &) { jump(ContinueTarget); }
  void operator()(const BreakStmt &) { jump(BreakTarget); }
  void operator()(const ReturnStmt &S);
  void operator()(const GCCAsmStmt &S);

  void operator()(const DeclRefExpr &E) { record(Access::Write, E); }
  void operator()(const ImplicitCastExpr &E);
  void operator()(const CStyleCastExpr &E);
  void operator()(const UnaryOperator &E);
  void operator()(const BinaryOperator &E);
  void operator()(const CompoundAssignOperator &E);
  void operator()(const ConditionalOperator &E) { choose(*E.Condition, E.Then, E.Else); }
  void operator()(const BinaryConditionalOperator &E) { choose(*E.Common, nullptr, E.Else); }
  void operator()(const CallExpr &E);
  void operator()(const AddrLabelExpr &E) { link(AnyAddressedLabel, blockOf(E.Label)); }
  void operator()(const GenericSelectionExpr &E) { walk(E.result()); }
  void operator()(const ChooseExpr &E) { walk(E.result()); }
  void operator()(const UnaryExprOrTypeTraitExpr &) {}

private:
  struct OpenSwitch {
    BlockID Head;
    std::optional<llvm::APSInt> Known;
    std::map<int64_t, int64_t> Cases; ///< From the lowest value of each to its highest.
    std::optional<BlockID> Default;
  };

  void walk(const Stmt *S) {
    if (S)
      dispatch(*S, *this);
  }
  void walkChildren(const Stmt &S) {
    forEachChild(S, [this](Stmt &Child) { walk(&Child); });
  }
  void branch(const Expr &Condition, BlockID IfTrue, BlockID IfFalse);
  void choose(const Expr &Condition, const Stmt *Then, const Stmt *Else);
  void loop(const Expr *Condition, const Stmt *Body, const Expr *Step, bool TestsFirst);
  bool isExhaustive(const OpenSwitch &Open, const Expr &Condition) const;
  void read(const Expr &Object);
  void record(Access::Action What, const DeclRefExpr &Name);

  BlockID newBlock() {
    Graph.Blocks.emplace_back();
    return Graph.Blocks.size() - 1;
  }
  BlockID blockOf(const LabelDecl *Label) {
    auto [Entry, IsNew] = Labels.try_emplace(Label);
    return IsNew ? Entry->second = newBlock() : Entry->second;
  }
  void link(BlockID From, BlockID To) { Graph.Blocks[From].Successors.push_back(To); }
  void fallInto(BlockID Next) { link(std::exchange(Current, Next), Next); }
  void jump(BlockID Target) { link(std::exchange(Current, newBlock()), Target); }

  const Context &Ctx;
  FlowGraph &Graph;
  BlockID Current = 0, BreakTarget = 0, ContinueTarget = 0, AnyAddressedLabel = 0;
  OpenSwitch *Switch = nullptr;
  unsigned AccessCount = 0;
  llvm::DenseMap<const LabelDecl *, BlockID> Labels;
  llvm::DenseMap<const Decl *, unsigned> VariableNumbers;
};

} // namespace

void GraphBuilder::branch(const Expr &Condition, BlockID IfTrue, BlockID IfFalse) {
  const Expr *E = Condition.ignoreParens();
  if (const auto *Not = dyn_cast<UnaryOperator>(E); Not && Not->Op == UnaryOp::LNot)
    if (const auto *Inner = dyn_cast<BinaryOperator>(Not->Operand->ignoreParens());
        Inner && isLogical(Inner->Op))
      return branch(*Inner, IfFalse, IfTrue);
  if (const auto *Logical = dyn_cast<BinaryOperator>(E); Logical && isLogical(Logical->Op)) {
    BlockID Right = newBlock();
    bool IsAnd = Logical->Op == BinaryOp::LAnd;
    branch(*Logical->Left, IsAnd ? Right : IfTrue, IsAnd ? IfFalse : Right);
    Current = Right;
    return branch(*Logical->Right, IfTrue, IfFalse);
  }

  walk(E);
  if (std::optional<bool> Known = evaluateCondition(Ctx, *E))
    return link(Current, *Known ? IfTrue : IfFalse);
  Graph.Blocks[Current].Condition = E;
  link(Current, IfTrue);
  link(Current, IfFalse);
}

void GraphBuilder::choose(const Expr &Condition, const Stmt *Then, const Stmt *Else) {
  BlockID ThenBlock = newBlock(), ElseBlock = newBlock(), Join = newBlock();
  branch(Condition, ThenBlock, ElseBlock);
  Current = ThenBlock;
  walk(Then);
  link(std::exchange(Current, ElseBlock), Join);
  walk(Else);
  fallInto(Join);
}

void GraphBuilder::loop(const Expr *Condition, const Stmt *Body, const Expr *Step,
                        bool TestsFirst) {
  BlockID Test = newBlock(), Start = newBlock(), Next = newBlock(), Exit = newBlock();
  link(std::exchange(Current, Test), TestsFirst ? Test : Start);
  Condition ? branch(*Condition, Start, Exit) : link(Test, Start);
  {
    llvm::SaveAndRestore Breaks(BreakTarget, Exit), Continues(ContinueTarget, Next);
    Current = Start;
    walk(Body);
  }
  fallInto(Next);
  walk(Step);
  link(std::exchange(Current, Exit), Test);
}

void GraphBuilder::operator()(const ForStmt &S) {
  walk(S.Init);
  loop(S.Condition, S.Body, S.Step, /*TestsFirst=*/true);
}

/// Whether some case must match. An enumeration is trusted to hold one of its enumerators.
bool GraphBuilder::isExhaustive(const OpenSwitch &Open, const Expr &Condition) const {
  if (Open.Known)
    return !Graph.Blocks[Open.Head].Successors.empty();
  const auto *Enum = Condition.ignoreParensAndImplicit()->Ty->as<EnumType>();
  if (!Enum || Open.Default)
    return false;
  return llvm::all_of(Enum->Declaration->definition()->Members, [&](const Decl *Member) {
    const auto *Enumerator = dyn_cast<EnumConstantDecl>(Member);
    if (!Enumerator)
      return true;
    auto After = Open.Cases.upper_bound(Enumerator->Value);
    return After != Open.Cases.begin() && std::prev(After)->second >= Enumerator->Value;
  });
}

void GraphBuilder::operator()(const SwitchStmt &S) {
  walk(S.Condition);
  OpenSwitch Open{std::exchange(Current, newBlock()), evaluateInteger(Ctx, *S.Condition)};
  llvm::SaveAndRestore Innermost(Switch, &Open);
  llvm::SaveAndRestore Breaks(BreakTarget, newBlock());
  walk(S.Body);
  fallInto(BreakTarget);
  if (!isExhaustive(Open, *S.Condition))
    link(Open.Head, Open.Default.value_or(BreakTarget));
}

void GraphBuilder::operator()(const CaseStmt &S) {
  fallInto(newBlock());
  llvm::APSInt Low = *evaluateInteger(Ctx, *S.Low);
  llvm::APSInt High = S.High ? *evaluateInteger(Ctx, *S.High) : Low;
  if (!Switch->Known || (llvm::APSInt::compareValues(Low, *Switch->Known) <= 0 &&
                         llvm::APSInt::compareValues(High, *Switch->Known) >= 0))
    link(Switch->Head, Current);
  Switch->Cases[Low.extOrTrunc(64).getSExtValue()] = High.extOrTrunc(64).getSExtValue();
  walk(S.Body);
}

void GraphBuilder::operator()(const DefaultStmt &S) {
  fallInto(newBlock());
  Switch->Default = Current;
  walk(S.Body);
}

void GraphBuilder::operator()(const LabelStmt &S) {
  fallInto(blockOf(S.Label));
  walk(S.Body);
}

void GraphBuilder::operator()(const IndirectGotoStmt &S) {
  walk(S.Target);
  jump(AnyAddressedLabel);
}

void GraphBuilder::operator()(const ReturnStmt &S) {
  walk(S.Value);
  Graph.Blocks[Current].Returns = true;
  Current = newBlock();
}

void GraphBuilder::operator()(const GCCAsmStmt &S) {
  walkChildren(S);
  for (const AddrLabelExpr *Target : S.Labels)
    link(Current, blockOf(Target->Label));
  fallInto(newBlock());
}

void GraphBuilder::operator()(const DeclStmt &S) {
  for (const Decl *D : S.Decls) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || !Variable->isAutomatic())
      continue;
    walk(Variable->Init);
    // A register named by `asm` has a value already, and longjmp can bring a volatile one.
    if (Variable->Init || !Variable->Ty->isScalar() || Variable->Ty.isVolatile() ||
        D->attr(AttrKind::AsmLabel))
      continue;
    unsigned Number = VariableNumbers[D] = Graph.Variables.size();
    Graph.Variables.push_back(Variable);
    Graph.Blocks[Current].Accesses.push_back({Access::Declare, Number, D->Loc, AccessCount++});
  }
}

void GraphBuilder::record(Access::Action What, const DeclRefExpr &Name) {
  if (auto Found = VariableNumbers.find(Name.Declaration); Found != VariableNumbers.end())
    Graph.Blocks[Current].Accesses.push_back({What, Found->second, Name.Loc, AccessCount++});
}

void GraphBuilder::read(const Expr &Object) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(Object.ignoreParens()))
    return record(Access::Read, *Name);
  walk(&Object);
}

void GraphBuilder::operator()(const ImplicitCastExpr &E) {
  E.Conversion == CastKind::LValueToRValue ? read(*E.Operand) : walk(E.Operand);
}

/// `(void)x` only silences other warnings.
void GraphBuilder::operator()(const CStyleCastExpr &E) {
  if (E.Conversion != CastKind::ToVoid || !isa<DeclRefExpr>(E.Operand->ignoreParensAndImplicit()))
    walk(E.Operand);
}

// `x++` and `x += 1` count as reads alone: they give no value to a variable that had none.
void GraphBuilder::operator()(const UnaryOperator &E) {
  isIncrementOrDecrement(E.Op) ? read(*E.Operand) : walk(E.Operand);
}

void GraphBuilder::operator()(const CompoundAssignOperator &E) {
  walk(E.Right);
  read(*E.Left);
}

void GraphBuilder::operator()(const BinaryOperator &E) {
  if (isLogical(E.Op))
    return choose(E, nullptr, nullptr);
  bool IsAssignment = E.Op == BinaryOp::Assign;
  walk(IsAssignment ? E.Right : E.Left);
  walk(IsAssignment ? E.Left : E.Right);
}

void GraphBuilder::operator()(const CallExpr &E) {
  if (evaluatesArguments(E))
    walkChildren(E);
  if (neverReturns(E))
    Current = newBlock();
}

FlowGraph::FlowGraph(const Context &Ctx, const FunctionDecl &Function) {
  End = GraphBuilder(Ctx, *this).build(*Function.Body);

  Blocks[Entry].IsReachable = true;
  for (llvm::SmallVector<BlockID> Work{Entry}; !Work.empty();) {
    BlockID From = Work.pop_back_val();
    for (BlockID To : Blocks[From].Successors) {
      Blocks[To].Predecessors.push_back(From);
      if (!std::exchange(Blocks[To].IsReachable, true))
        Work.push_back(To);
    }
  }
  for (Block &Each : Blocks)
    if (!Each.IsReachable)
      Each = Block();
}
