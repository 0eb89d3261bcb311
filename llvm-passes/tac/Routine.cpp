// Preparing a procedure to run: a place in the frame for each variable, a step for each
// instruction.

#include "tac/Machine.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace sysu::tac {
namespace {

const Step *unreachableAction(Machine &M, const Step *S) {
  return M.fault(S, "the program reached a point that it promised never to reach");
}

/// An access to a variable that no one defines, which must fail as one through its address does.
const Step *missingAction(Machine &M, const Step *S) {
  return M.fault(S, M.Objects.explain(M.get<Pointer>(S->A), 0, 1, /*ForWriting=*/S->Count));
}

class Preparer {
public:
  Preparer(Routine &R, Machine &M)
      : R(R), M(M), P(*R.Source), Long(Type::getInt64Ty(R.Origin->getContext())),
        LabelSteps(P.Labels.size()) {}

  void run() {
    layOutDeclared();
    for (const Instruction &I : P.Body) {
      Source = &I;
      add(I);
    }
    for (size_t At : Jumps)
      R.Steps[At].Count = LabelSteps[R.Steps[At].Source->Result.Number] - At;
    R.FrameSize = alignTo(R.FrameSize, 16);
  }

private:
  /// A frame too large for a cell to address is also too large to be pushed.
  Cell reserve(uint64_t Size, Align Alignment) {
    uint64_t Offset = alignTo(R.FrameSize, Alignment);
    R.FrameSize = SaturatingAdd(Offset, std::min(Size, Cell::Limit));
    return Cell::inFrame(Offset % Cell::Limit);
  }

  Cell scratch(uint64_t Size = 8) { return reserve(std::max<uint64_t>(Size, 8), Align(8)); }

  void layOutDeclared() {
    for (Variable *V : P.Declared) {
      uint64_t Size = V->Ty->isSized() ? M.Layout.getTypeAllocSize(V->Ty).getKnownMinValue() : 0;
      Values[V] = V->isInSource() ? reserve(Size, V->Alignment) : scratch(Size);
      R.Declared.push_back({V, typed(Operand::valueOf(*V))});
      if (V->isInSource())
        R.SourceFrameSize = alignTo(R.FrameSize, 8);
    }
    for (Variable *V : P.Parameters)
      R.Parameters.push_back(typed(Operand::valueOf(*V)));
    R.HasPlainParameters =
        !R.Origin->isVarArg() && none_of(R.Origin->args(), std::mem_fn(&Argument::hasByValAttr));
  }

  Cell cell(const Operand &O) {
    if (!O)
      return {};
    if (!O.Var || O.Var->Storage == Variable::Global)
      return M.cellFor(O);
    auto [Entry, IsNew] = (O.Is == Operand::Value ? Values : Addresses).try_emplace(O.Var);
    if (!IsNew)
      return Entry->second;
    Cell New = Entry->second = scratch(M.sizeOf(O.type()));
    if (O.Is == Operand::Address)
      R.Objects.push_back({{O.Var, typed(Operand::valueOf(*O.Var))}, New});
    return New;
  }

  TypedCell typed(const Operand &O) {
    return O ? TypedCell{cell(O), O.type(), M.sizeOf(O.type())} : TypedCell{};
  }

  Cell constant(Constant *C) { return cell(Operand::constant(C)); }

  Step &emit(Step::Action Perform, Cell Result, Cell A = {}, Cell B = {}, int32_t Count = 0) {
    return R.Steps.emplace_back(Step{Perform, Result, A, B, Count, Source->Scale, Source});
  }

  /// \p O as a value of type \p Ty, which it has already unless it is a narrower index.
  Cell widened(const Operand &O, Type *Ty) {
    if (O.type() == Ty)
      return cell(O);
    return emit(widenAction(O.type()), scratch(), cell(O), {}, O.type()->getIntegerBitWidth())
        .Result;
  }

  void checkDefined(const Operand &O, bool IsWritten) {
    if (O.Is == Operand::Value && O.Var->Storage == Variable::Global &&
        (cast<GlobalVariable>(O.Var->Origin)->isDeclaration() ||
         (IsWritten && cast<GlobalVariable>(O.Var->Origin)->isConstant())))
      emit(missingAction, {}, cell(Operand::addressOf(*O.Var)), {}, IsWritten);
  }

  void add(const Instruction &I) {
    for (const Operand *Input : I.inputs())
      checkDefined(*Input, false);
    if (I.assigned())
      checkDefined(I.Result, true);

    switch (I.Code) {
    case Op::Copy:
      emit(copyAction(typed(I.A).Size), cell(I.Result), cell(I.A), {}, typed(I.A).Size);
      return;
    case Op::Unary:
      return addUnary(I);
    case Op::Binary: {
      Cell A = widened(I.A, I.Result.type()), B = widened(I.B, I.Result.type());
      emit(binaryAction(I.Operator, I.Result.type()), cell(I.Result), A, B);
      return;
    }
    case Op::Compare:
      emit(compareAction(I.Operator, I.A.type()), cell(I.Result), cell(I.A), cell(I.B));
      return;
    case Op::Convert:
      emit(convertAction(I.Operator, I.A.type(), I.Result.type()), cell(I.Result), cell(I.A), {},
           typed(I.A).Size);
      return;
    case Op::Load:
    case Op::Store:
    case Op::Locate:
      return addAccess(I);
    case Op::Label:
      LabelSteps[I.Result.Number] = R.Steps.size();
      return;
    case Op::Goto:
    case Op::If:
    case Op::IfFalse:
      return addJump(I);
    case Op::Param:
      return Arguments.push_back(typed(I.A));
    case Op::Call:
      return addCall(I);
    case Op::Return:
      emit(Machine::leave, {}, cell(I.A), {}, typed(I.A).Size);
      return;
    case Op::Unreachable:
      emit(unreachableAction, {});
      return;
    }
  }

  /// -x is 0 - x, and ~x is -1 ^ x.
  void addUnary(const Instruction &I) {
    Type *Ty = I.A.type();
    Constant *Left = I.Operator == llvm::Instruction::Xor ? Constant::getAllOnesValue(Ty)
                                                          : Constant::getNullValue(Ty);
    emit(binaryAction(I.Operator, Ty), cell(I.Result), constant(Left), cell(I.A));
  }

  /// Every selector becomes an index: a field counts bytes, and none is 0.
  void addAccess(const Instruction &I) {
    bool IsIndex = I.B && I.B.Is != Operand::Field,
         IsNarrow = IsIndex && I.B.type()->isIntegerTy(32);
    Cell Index = IsNarrow  ? cell(I.B)
                 : IsIndex ? widened(I.B, Long)
                           : constant(ConstantInt::getSigned(Long, I.B.Number));
    TypedCell Value = typed(I.Code == Op::Store ? I.A : I.Result);
    emit(memoryAction(I.Code, Value.Size, IsNarrow), Value.At,
         cell(I.Code == Op::Store ? I.Result : I.A), Index, Value.Size);
  }

  void addJump(const Instruction &I) {
    bool Sense = I.Code == Op::If;
    if (I.Code == Op::Goto) {
      emit(jumpAction, {});
    } else if (Step::Action Fused = I.B ? branchAction(I.Operator, I.A.type(), Sense) : nullptr) {
      emit(Fused, {}, cell(I.A), cell(I.B));
    } else {
      Cell Truth = cell(I.A);
      if (I.B)
        Truth = emit(compareAction(I.Operator, I.A.type()), scratch(), Truth, cell(I.B)).Result;
      Constant *False = ConstantInt::getFalse(Long->getContext());
      emit(branchAction(CmpInst::ICMP_NE, False->getType(), Sense), {}, Truth, constant(False));
    }
    Jumps.push_back(R.Steps.size() - 1);
  }

  void addCall(const Instruction &I) {
    CallSite Site{std::exchange(Arguments, {}), typed(I.Result)};
    if (I.A.Is == Operand::Builtin) {
      Site.Host = findBuiltin(I.A.Name, *M.Whole.Origin);
      emit(Site.Host ? Machine::callHost : foldAction, Site.Result.At, {}, {}, R.Sites.size());
    } else {
      if (const auto *Callee = dyn_cast_if_present<Function>(I.A.Literal)) {
        const Routine &Known = M.routineFor(*Callee);
        Site.Target = Known.Source ? &Known : nullptr;
        Site.Host = Known.Host;
      }
      emit(Site.Target ? Machine::callRoutine
           : Site.Host ? Machine::callHost
                       : Machine::callPointer,
           {}, cell(I.A), {}, R.Sites.size());
    }
    R.Sites.push_back(std::move(Site));
  }

  Routine &R;
  Machine &M;
  const Procedure &P;
  IntegerType *Long;
  const Instruction *Source = nullptr;
  DenseMap<const Variable *, Cell> Values, Addresses;
  std::vector<size_t> LabelSteps, Jumps;
  std::vector<TypedCell> Arguments;
};

} // namespace

void prepare(Routine &R, Machine &M) { Preparer(R, M).run(); }

} // namespace sysu::tac
