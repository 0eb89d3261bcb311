// Missing returns and reads of unset variables, found on the flow graph.
//
// A read is reported only if it is certain to be wrong, in one of two ways:
//
//   int sum;                            int x;
//   for (...) sum = sum + 1;            if (c) x = 1;
//                                       return x;
//
// On the left no write can come before the read first runs. On the right, once `c` is false,
// every path leads to the read. A read that is unset on just some path is not reported: the
// conditions along that path may well exclude each other.

#include "sema/Analyses.h"
#include "sema/FlowGraph.h"
#include "sema/Sema.h"

#include "llvm/ADT/Sequence.h"

#include <array>
#include <bit>

using namespace sysu;
using BlockID = FlowGraph::BlockID;
using Access = FlowGraph::Access;

/// The cost is variables times blocks, so a huge generated function is passed over.
static constexpr uint64_t MaxVariableBlocks = 1U << 30;

namespace {

/// Studies 64 variables at once, as the bits of a word.
class UnsetVariables {
public:
  using Set = uint64_t;
  static constexpr unsigned Width = 64;

  UnsetVariables(Sema &S, const FlowGraph &Graph, unsigned First)
      : S(S), Graph(Graph), First(First) {}

  void report();

private:
  /// What holds on some path to a point: it has not passed the variable's barrier; and on such a
  /// path the variable was written.
  struct Paths {
    Set Open, Written;
  };

  struct Finding {
    SourceLocation Read;
    const Expr *Condition = nullptr;
    bool WhenFalse = false;
  };

  Set bitOf(const Access &A) const {
    return A.Variable - First < Width ? Set{1} << (A.Variable - First) : 0;
  }
  void note(Set Variable, Finding Found) {
    if (Finding &Known = Findings[std::countr_zero(Variable)]; !Known.Read.isValid())
      Known = Found;
  }

  std::vector<Set> solve(bool IsForward, llvm::function_ref<Set(BlockID, ArrayRef<Set>)> Compute);
  Set onEntry(BlockID ID, ArrayRef<Set> AtEnds) const;
  Paths through(BlockID ID, Paths State, bool NoteReads = false);
  std::vector<Set> findUnwrittenReads();
  Set doomedAfter(BlockID ID, ArrayRef<Set> Doomed) const;
  void findDoomedBranches(ArrayRef<Set> Written);
  SourceLocation firstRead(BlockID From, Set Variable) const;

  Sema &S;
  const FlowGraph &Graph;
  unsigned First;
  /// Reads past which no path is followed, so that they are seen only as they first run.
  std::array<const Access *, Width> Barriers{};
  std::array<Finding, Width> Findings;
};

} // namespace

/// The least solution of a data-flow problem.
std::vector<UnsetVariables::Set>
UnsetVariables::solve(bool IsForward, llvm::function_ref<Set(BlockID, ArrayRef<Set>)> Compute) {
  std::vector<Set> Values(Graph.Blocks.size());
  std::vector<bool> IsQueued(Values.size(), true);
  auto Work = llvm::to_vector(llvm::seq<BlockID>(Values.size()));
  if (IsForward)
    std::reverse(Work.begin(), Work.end());
  while (!Work.empty()) {
    BlockID ID = Work.pop_back_val();
    IsQueued[ID] = false;
    if (Set New = Compute(ID, Values); std::exchange(Values[ID], New) == New)
      continue;
    for (BlockID Next : IsForward ? Graph.Blocks[ID].Successors : Graph.Blocks[ID].Predecessors)
      if (!IsQueued[Next]) {
        IsQueued[Next] = true;
        Work.push_back(Next);
      }
  }
  return Values;
}

UnsetVariables::Set UnsetVariables::onEntry(BlockID ID, ArrayRef<Set> AtEnds) const {
  Set State = 0;
  for (BlockID Before : Graph.Blocks[ID].Predecessors)
    State |= AtEnds[Before];
  return State;
}

UnsetVariables::Paths UnsetVariables::through(BlockID ID, Paths State, bool NoteReads) {
  if (ID == FlowGraph::Entry)
    State.Open = ~Set{0};
  for (const Access &A : Graph.Blocks[ID].Accesses) {
    Set Bit = bitOf(A);
    if (!Bit)
      continue;
    if (A.What == Access::Declare) {
      State = {State.Open | Bit, State.Written & ~Bit};
    } else if (A.What == Access::Write) {
      State.Written |= State.Open & Bit;
    } else if (const Access *Barrier = Barriers[A.Variable - First]; !Barrier || Barrier == &A) {
      if (NoteReads && !(State.Written & Bit))
        note(Bit, {A.Loc});
      if (Barrier)
        State = {State.Open & ~Bit, State.Written & ~Bit};
    }
  }
  return State;
}

/// Gives the variables that may have been written by the end of each block.
std::vector<UnsetVariables::Set> UnsetVariables::findUnwrittenReads() {
  std::vector<Set> Open = solve(/*IsForward=*/true, [&](BlockID ID, ArrayRef<Set> Values) {
    return through(ID, {onEntry(ID, Values), 0}).Open;
  });
  std::vector<Set> Written = solve(/*IsForward=*/true, [&](BlockID ID, ArrayRef<Set> Values) {
    return through(ID, {onEntry(ID, Open), onEntry(ID, Values)}).Written;
  });
  for (BlockID ID : llvm::seq<BlockID>(Written.size()))
    through(ID, {onEntry(ID, Open), onEntry(ID, Written)}, /*NoteReads=*/true);
  return Written;
}

/// The variables that every path from the end of a block reads before it writes them.
UnsetVariables::Set UnsetVariables::doomedAfter(BlockID ID, ArrayRef<Set> Doomed) const {
  Set State = Graph.Blocks[ID].Successors.empty() ? 0 : ~Set{0};
  for (BlockID Next : Graph.Blocks[ID].Successors)
    State &= Doomed[Next];
  return State;
}

SourceLocation UnsetVariables::firstRead(BlockID From, Set Variable) const {
  for (;; From = Graph.Blocks[From].Successors.front())
    for (const Access &A : Graph.Blocks[From].Accesses)
      if (bitOf(A) == Variable)
        return A.Loc;
}

void UnsetVariables::findDoomedBranches(ArrayRef<Set> Written) {
  std::vector<Set> Doomed = solve(/*IsForward=*/false, [this](BlockID ID, ArrayRef<Set> Values) {
    Set State = doomedAfter(ID, Values);
    for (const Access &A : llvm::reverse(Graph.Blocks[ID].Accesses))
      State = A.What == Access::Read ? State | bitOf(A) : State & ~bitOf(A);
    return State;
  });

  Set Unreported = ~Set{0};
  for (auto [ID, Block] : llvm::enumerate(Graph.Blocks)) {
    if (!Block.Condition)
      continue;
    for (auto [Way, Next] : llvm::enumerate(Block.Successors))
      while (Set Found = Doomed[Next] & ~doomedAfter(ID, Doomed) & ~Written[ID] & Unreported) {
        Set Variable = std::bit_floor(Found);
        note(Variable, {firstRead(Next, Variable), Block.Condition, Way == 1});
        Unreported &= ~Variable;
      }
  }
}

void UnsetVariables::report() {
  std::vector<Set> Written = findUnwrittenReads();
  // Each variable's first read in the text is then looked at again, as its barrier.
  for (const FlowGraph::Block &Block : Graph.Blocks)
    for (const Access &A : Block.Accesses)
      if (bitOf(A) && A.What == Access::Read)
        if (const Access *&Barrier = Barriers[A.Variable - First];
            !Barrier || A.Order < Barrier->Order)
          Barrier = &A;
  findUnwrittenReads();
  findDoomedBranches(Written);

  for (auto [Index, Found] : llvm::enumerate(Findings)) {
    if (!Found.Read.isValid())
      continue;
    const VarDecl &Variable = *Graph.Variables[First + Index];
    if (Found.Condition) {
      S.report(Found.Condition->Range.Begin, diag::warn_sometimes_uninitialised)
          << Variable.Name << Found.WhenFalse << Found.Condition;
      S.report(Found.Read, diag::note_uninitialised_use) << SourceRange(Found.Read);
    } else {
      S.report(Found.Read, diag::warn_uninitialised) << Variable.Name << SourceRange(Found.Read);
    }
    S.report(Variable.Loc, diag::note_uninitialised_variable) << Variable.Name;
  }
}

static bool mayLackReturn(const Sema &S, const FunctionDecl &Function) {
  const LangOptions &Language = S.Ctx.Language;
  ArrayRef<Stmt *> Body = Function.Body->Body;
  return !Function.functionType()->Result->isVoid() && !Language.SysY &&
         (Body.empty() || !isa<ReturnStmt>(Body.back())) && Function.name() != "main" &&
         !Function.isNoReturn();
}

void sysu::checkFlow(Sema &S, const FunctionDecl &Function) {
  // After an error, parts of the tree are missing.
  if (S.Diags.hasErrors())
    return;
  SourceLocation Brace = Function.Body->Range.End;
  bool ChecksReturn =
      mayLackReturn(S, Function) && S.Diags.isEnabled(diag::warn_missing_return, Brace);
  bool ChecksReads = S.Diags.isEnabled(diag::warn_uninitialised, Brace);
  if (!ChecksReturn && !ChecksReads)
    return;

  FlowGraph Graph(S.Ctx, Function);
  if (ChecksReads && Graph.Variables.size() * Graph.Blocks.size() <= MaxVariableBlocks)
    for (unsigned First = 0; First < Graph.Variables.size(); First += UnsetVariables::Width)
      UnsetVariables(S, Graph, First).report();
  if (ChecksReturn && Graph.Blocks[Graph.End].IsReachable)
    S.report(Brace, diag::warn_missing_return)
        << llvm::any_of(Graph.Blocks, [](const FlowGraph::Block &B) { return B.Returns; });
}
