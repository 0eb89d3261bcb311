// The DAG of each basic block, for Graphviz, by value numbering: an operation on the same inputs
// is drawn once, and is labelled with every variable that holds it when the block ends.

#include "tac/Listing.h"
#include "tac/Spelling.h"

#include "llvm/IR/Instruction.h"

#include <map>

using namespace llvm;

namespace sysu::tac {
namespace {

class BlockDag {
public:
  BlockDag(const Procedure &P, const Block &B) : P(P) {
    SmallVector<size_t> Inputs;
    for (const Instruction &I : B.Body) {
      for (const Operand *Input : I.inputs())
        Inputs.push_back(nodeFor(*Input));
      if (I.Code == Op::Param)
        continue;
      add(I, Inputs);
      Inputs.clear();
    }
    for (auto [V, Held] : Holders)
      if (Held.WasAssigned)
        Nodes[Held.Node].Names += (Nodes[Held.Node].Names.empty() ? "" : ", ") + V->Name;
  }

  bool empty() const { return Nodes.empty(); }

  void draw(StringRef Prefix, raw_ostream &OS) const {
    for (auto [Number, N] : enumerate(Nodes)) {
      OS << "    " << Prefix << Number << " [label=\"" << escapeForGraphviz(N.Label);
      if (!N.Names.empty())
        OS << "\\n" << escapeForGraphviz(N.Names);
      OS << (N.IsLeaf ? "\", shape=box];\n" : "\"];\n");
      for (size_t Input : N.Inputs)
        OS << "    " << Prefix << Number << " -> " << Prefix << Input << ";\n";
    }
  }

private:
  struct Node {
    std::string Label;
    SmallVector<size_t> Inputs;
    bool IsLeaf;
    std::string Names;
  };

  struct Holder {
    size_t Node;
    bool WasAssigned;
    /// How many writes to memory had happened by then.
    unsigned Version;
  };

  size_t newNode(std::string Label, ArrayRef<size_t> Inputs, bool IsLeaf = false) {
    Nodes.push_back({std::move(Label), SmallVector<size_t>(Inputs), IsLeaf});
    return Nodes.size() - 1;
  }

  size_t nodeFor(const Operand &O) {
    if (O.Is != Operand::Value) {
      auto [Entry, IsNew] = Leaves.try_emplace(spell(O, P), Nodes.size());
      return IsNew ? newNode(Entry->first().str(), {}, /*IsLeaf=*/true) : Entry->second;
    }
    auto [Entry, IsNew] = Holders.try_emplace(O.Var);
    if (IsNew || (O.Var->Escapes && Entry->second.Version < ForeignWrite))
      Entry->second = {newNode(O.Var->Name, {}, /*IsLeaf=*/true), false, Version};
    return Entry->second.Node;
  }

  size_t sharedNode(const Instruction &I, ArrayRef<size_t> Inputs) {
    Key K{quadOperator(I),
          I.Result.type(),
          I.Scale,
          I.Code == Op::Load ? Version : 0,
          {Inputs.begin(), Inputs.end()}};
    if (I.Code == Op::Binary && llvm::Instruction::isCommutative(I.Operator))
      llvm::sort(std::get<std::vector<size_t>>(K));
    auto [Entry, IsNew] = Shared.try_emplace(K, Nodes.size());
    return IsNew ? newNode(quadOperator(I), Inputs) : Entry->second;
  }

  std::string effectLabel(const Instruction &I) const {
    if (I.Code == Op::Call && I.A.Is != Operand::Value)
      return "call " + spell(I.A, P);
    return I.isJump() ? quadOperator(I) + " " + spell(I.Result, P) : quadOperator(I);
  }

  void add(const Instruction &I, ArrayRef<size_t> Inputs) {
    if (I.Code == Op::Goto)
      return;
    Variable *Assigned = I.assigned();
    size_t Value = I.Code == Op::Copy               ? Inputs[0]
                   : Assigned && I.Code != Op::Call ? sharedNode(I, Inputs)
                                                    : newNode(effectLabel(I), Inputs);
    if (I.Code == Op::Store || I.Code == Op::Call || (Assigned && Assigned->Escapes))
      ++Version;
    // A store to a named array or record cannot reach another variable.
    bool IsContained = I.Result.Is == Operand::Address && I.Result.Var->Ty->isAggregateType();
    if (I.Code == Op::Call || (I.Code == Op::Store && !IsContained))
      ForeignWrite = Version;
    if (Assigned)
      Holders[Assigned] = {Value, true, Version};
  }

  using Key = std::tuple<std::string, Type *, uint64_t, unsigned, std::vector<size_t>>;

  const Procedure &P;
  std::vector<Node> Nodes;
  StringMap<size_t> Leaves;
  std::map<Key, size_t> Shared;
  MapVector<const Variable *, Holder> Holders;
  /// The count of writes to memory, and its value at the last that may have changed a variable.
  unsigned Version = 0, ForeignWrite = 0;
};

} // namespace

void drawDags(const Program &Whole, raw_ostream &OS) {
  OS << "digraph dag {\n  ordering=out;\n  node [fontname=monospace];\n";
  for (auto [Id, P] : enumerate(Whole.Procedures)) {
    std::vector<Block> Blocks = splitIntoBlocks(P);
    for (auto [Number, B] : enumerate(Blocks)) {
      BlockDag Dag(P, B);
      if (Dag.empty())
        continue;
      std::string Name = "f" + utostr(Id) + "b" + utostr(Number + 1);
      OS << "  subgraph cluster_" << Name << " {\n    label=\""
         << escapeForGraphviz(nameOf(*P.Origin)) << ": B" << Number + 1 << "\";\n";
      Dag.draw(Name + "n", OS);
      OS << "  }\n";
    }
  }
  OS << "}\n";
}

} // namespace sysu::tac
