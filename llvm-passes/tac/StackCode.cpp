// Zero-address code. A temporary that is read once, right after it is made, stays on the stack:
//
//   t1 = a + b;  t2 = 5 * t1;  c = t2        push 5;  push a;  push b;  add;  mul;  pop c

#include "tac/Listing.h"
#include "tac/Spelling.h"

#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace sysu::tac {
namespace {

std::string mnemonic(const Instruction &I) {
  if (I.Code == Op::Unary)
    return I.Operator == llvm::Instruction::Xor ? "not" : "neg";
  if (I.Code == Op::Convert)
    return "convert " + operatorOf(I);
  if (I.Code == Op::Binary) {
    // Signed is what goes without saying.
    StringRef Name = llvm::Instruction::getOpcodeName(I.Operator);
    return (Name == "sdiv" || Name == "srem" ? Name.drop_front() : Name).str();
  }
  auto Relation = CmpInst::Predicate(I.Operator);
  StringRef Name = CmpInst::getPredicateName(Relation);
  return CmpInst::isFPPredicate(Relation) ? "f" + Name.str()
                                          : Name.drop_front(CmpInst::isSigned(Relation)).str();
}

class StackWriter {
public:
  explicit StackWriter(const Procedure &P) : P(P), Reads(singleAssignments(P)) {}

  Listing list() {
    SmallVector<const Operand *> Inputs;
    for (const Instruction &I : P.Body) {
      append_range(Inputs, I.inputs());
      if (I.Code == Op::Param)
        continue;
      add(I, Inputs);
      Inputs.clear();
    }
    return std::move(Done);
  }

private:
  /// Code that leaves the value of a temporary on the stack.
  struct Expression {
    Listing Code;
    bool Calls = false;
    const Instruction *Root = nullptr;
  };

  /// Pushes the inputs from left to right, taking in the code of those that are waiting.
  Expression gather(const Instruction &I, SmallVectorImpl<const Operand *> &Inputs) {
    erase_if(Inputs, [](const Operand *O) { return O->Is == Operand::Field; });
    size_t FirstShared =
        find_if(Inputs,
                [](const Operand *O) { return O->Is == Operand::Value && O->Var->Escapes; }) -
        Inputs.begin();
    Expression Result{{}, I.Code == Op::Call, &I};
    for (size_t Index = Inputs.size(); Index--;) {
      // A variable to the left would be read before a call that may change it.
      if (Waiting.empty() || !Inputs[Index]->isTemporary() ||
          Waiting.back().Root->assigned() != Inputs[Index]->Var ||
          (Waiting.back().Calls && FirstShared < Index)) {
        Result.Code.push_front({"push " + spell(*Inputs[Index], P), &I});
        NeedsNames |= any_of(Waiting, [&](const Expression &E) {
          return Inputs[Index]->isTemporary() && E.Root->assigned() == Inputs[Index]->Var;
        });
        continue;
      }
      Result.Calls |= Waiting.back().Calls;
      Result.Code.splice(Result.Code.begin(), Waiting.back().Code);
      Waiting.pop_back();
    }
    return Result;
  }

  SmallVector<std::string, 2> operations(const Instruction &I) const {
    std::string Selector = !I.B ? "" : I.B.Is == Operand::Field ? " ." + I.B.Name.str() : " []";
    switch (I.Code) {
    case Op::Copy:
      return {};
    case Op::Load:
      return {"load" + Selector};
    case Op::Store:
      return {"store" + Selector};
    case Op::Locate:
      return {quadOperator(I) == "+" ? "add" : "address" + Selector};
    case Op::Label:
    case Op::Goto:
    case Op::Unreachable:
      return {spell(I, P)};
    case Op::If:
    case Op::IfFalse: {
      std::string Jump = (I.Code == Op::If ? "if goto " : "ifFalse goto ") + spell(I.Result, P);
      return I.B ? SmallVector<std::string, 2>{mnemonic(I), Jump}
                 : SmallVector<std::string, 2>{Jump};
    }
    case Op::Call:
      return {"call " + (I.A.Is == Operand::Value ? "*" : spell(I.A, P)) + ", " + spell(I.B, P)};
    case Op::Return:
      return {"return"};
    default:
      return {mnemonic(I)};
    }
  }

  void add(const Instruction &I, SmallVectorImpl<const Operand *> &Inputs) {
    Expression Next = gather(I, Inputs);
    for (std::string &Operation : operations(I))
      Next.Code.push_back({std::move(Operation), &I});
    if (I.Code == Op::Call && !I.Result && I.Origin && !I.Origin->getType()->isVoidTy())
      Next.Code.push_back({"drop", &I});

    bool Waits = Reads.lookup(I.assigned()) == 1;
    if (std::exchange(NeedsNames, false) || Waiting.size() == MaxWaiting)
      flush();
    Waiting.push_back(std::move(Next));
    if (!Waits)
      flush();
  }

  /// Gives up waiting: each value goes to its variable, in the order that they were made.
  void flush() {
    for (Expression &E : Waiting) {
      Done.splice(Done.end(), E.Code);
      if (const Variable *V = E.Root->assigned())
        Done.push_back({"pop " + V->Name, E.Root});
    }
    Waiting.clear();
  }

  static constexpr size_t MaxWaiting = 256;

  const Procedure &P;
  DenseMap<const Variable *, unsigned> Reads;
  std::vector<Expression> Waiting;
  /// The last instruction read a waiting temporary by name, which must be stored before that.
  bool NeedsNames = false;
  Listing Done;
};

} // namespace

Listing listStackCode(const Procedure &P) { return StackWriter(P).list(); }

} // namespace sysu::tac
