// Starting a program, and its calls and returns. Frames are on a stack of the interpreter's own,
// so deep recursion ends in a message and not in a crash.

#include "tac/Machine.h"
#include "tac/Spelling.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

#include <map>

using namespace llvm;

namespace sysu::tac {
namespace {

constexpr size_t StackSize = 1U << 30, FrameAlignment = 16;
/// A bound on the interpreter's own record of frames, which the stack's size is not for small ones.
constexpr size_t MaxDepth = 1 << 24;

/// Most values are small, and a call of memcpy would cost more than the rest of the step.
void copyValue(char *To, const char *From, uint32_t Size) {
  if (Size == 4)
    std::memcpy(To, From, 4);
  else if (Size == 8)
    std::memcpy(To, From, 8);
  else
    std::memcpy(To, From, Size);
}

} // namespace

std::optional<int> interpret(const Program &Whole, const Library &Host, const RunOptions &Options,
                             raw_ostream &Messages) {
  return Machine(Whole, Host, Options.Trace, Messages).run(Options.Arguments);
}

Machine::Machine(const Program &Whole, const Library &Host, bool Trace, raw_ostream &Messages)
    : Whole(Whole), Layout(Whole.Origin->getDataLayout()), Stack(StackSize), Statics(Cell::Limit),
      StackTop(Stack.begin()), Trace(Trace), Messages(Messages) {
  Bases[1] = Statics.begin();
  if (Stack.begin() && Statics.begin())
    loadProgram(Host);
  else
    fault(nullptr, "the system refused the interpreter its memory");
}

std::optional<int> Machine::run(ArrayRef<std::string> Arguments) {
  const Function *Main = Whole.Origin->getFunction("main");
  if (!Main || Main->isDeclaration())
    fault(nullptr, "the program has no function 'main'");
  runListed("llvm.global_ctors", /*Backwards=*/false);
  if (State == Status::Running)
    runToEnd(routineFor(*Main), {Arguments.size(), copyArguments(Arguments)});
  if (State == Status::Faulted)
    return std::nullopt;

  int Code = ExitCode;
  State = Status::Running;
  runListed("llvm.global_dtors", /*Backwards=*/true);
  if (State == Status::Faulted)
    return std::nullopt;
  return State == Status::Exited ? ExitCode : Code;
}

/// Runs the constructors or the destructors.
void Machine::runListed(StringRef List, bool Backwards) {
  const GlobalVariable *Global = Whole.Origin->getNamedGlobal(List);
  if (!Global || !Global->hasInitializer())
    return;
  std::multimap<uint64_t, const Function *> Entries;
  for (const Value *Entry : Global->getInitializer()->operand_values())
    if (auto *F = dyn_cast<Function>(cast<Constant>(Entry)->getAggregateElement(1)))
      Entries.emplace(
          cast<Constant>(Entry)->getAggregateElement(0U)->getUniqueInteger().getZExtValue(), F);
  SmallVector<const Function *> ByPriority(make_second_range(Entries));
  for (const Function *F : reverse_conditionally(ByPriority, Backwards))
    if (State == Status::Running && !F->isDeclaration())
      runToEnd(routineFor(*F), {});
}

Pointer Machine::copyArguments(ArrayRef<std::string> Arguments) {
  auto Copy = [&](const void *From, uint64_t Size) {
    char *To = bytes(allocateStatic(Size));
    std::memcpy(To, From, Size);
    return Objects.add({To, Size, Size, nullptr, Memory::Object::Ordinary});
  };
  std::vector<Pointer> Pointers;
  for (const std::string &Argument : Arguments)
    Pointers.push_back(Copy(Argument.c_str(), Argument.size() + 1));
  Pointers.push_back(0);
  return Copy(Pointers.data(), Pointers.size() * sizeof(Pointer));
}

void Machine::runToEnd(const Routine &R, ArrayRef<uint64_t> Arguments) {
  if (!pushFrame(R, nullptr))
    return;
  for (auto [Parameter, Argument] : zip(R.Parameters, Arguments))
    std::memcpy(bytes(Parameter.At), &Argument, std::min<size_t>(Parameter.Size, sizeof Argument));
  if (Trace)
    traceCall();
  for (const Step *S = R.Steps.data(); S;)
    S = S->Perform(*this, S);
}

bool Machine::pushFrame(const Routine &R, const Step *Call) {
  if (R.FrameSize > size_t(Stack.begin() + StackSize - StackTop) || Frames.size() == MaxDepth)
    return fault(Call, "stack overflow in the call of '" + nameOf(*R.Origin) + "'");
  Frames.push_back({&R, StackTop, Call, uint32_t(StackObjects.size())});
  Bases[0] = std::exchange(StackTop, StackTop + R.FrameSize);
  for (const auto &[Slot, Address] : R.Objects) {
    uint64_t Size = Layout.getTypeAllocSize(Slot.Var->Ty);
    Pointer Start =
        Objects.add({bytes(Slot.Storage.At), Size, Size, Slot.Var, Memory::Object::Ordinary});
    if (!Start)
      return fault(nullptr, "too many objects are alive");
    StackObjects.push_back(Start);
    set(Address, Start);
  }
  return true;
}

const Step *Machine::enter(const Routine &R, const Step *Call) {
  const CallSite &Site = siteOf(Call);
  char *const CallerBases[] = {Bases[0], Bases[1]};
  if (!pushFrame(R, Call))
    return nullptr;
  // An old-style call may pass other arguments than the function expects.
  for (auto [Parameter, Argument] : zip(R.Parameters, Site.Arguments))
    copyValue(bytes(Parameter.At), CallerBases[Argument.At.isStatic()] + Argument.At.offset(),
              std::min(Parameter.Size, Argument.Size));
  if (!R.HasPlainParameters && !passSpecially(Site, CallerBases[0]))
    return nullptr;
  if (Trace)
    traceCall();
  return R.Steps.data();
}

/// Copies the records that are passed by value, and packs the variadic arguments as x86-64 does
/// those that it has no registers for.
bool Machine::passSpecially(const CallSite &Site, char *CallerBase) {
  const Routine &R = *frame().Running;
  const Step *Call = frame().Call;
  const auto *Origin = cast<CallBase>(Call->Source->Origin);
  std::string Rest;
  for (auto [Index, Argument] : enumerate(Site.Arguments)) {
    const char *From =
        Argument.At.isStatic() ? bytes(Argument.At) : CallerBase + Argument.At.offset();
    Type *Record = Origin->getParamByValType(Index), *Ty = Record ? Record : Argument.Ty;
    uint64_t Size = sizeOf(Ty);
    if (Pointer Start; Record) {
      std::memcpy(&Start, From, sizeof Start);
      if (!(From = Objects.reach<false>(Start, 0, Size)))
        return fault(nullptr, Objects.explain(Start, 0, Size, /*ForWriting=*/false));
    }
    if (Index >= R.Parameters.size()) {
      Rest.resize(alignTo(Rest.size(), std::max(Align(8), Layout.getABITypeAlign(Ty))));
      Rest.append(From, Size);
    } else if (Record) {
      std::memcpy(bytes(R.Parameters[Index].At), From,
                  std::min<uint64_t>(Size, R.Parameters[Index].Size));
    }
  }
  if (!R.Origin->isVarArg())
    return true;
  Rest.resize(alignTo(Rest.size(), 8));
  Calling = nullptr;
  Frames.back().Rest = allocateOnStack(Rest.size(), nullptr);
  if (frame().Rest)
    Rest.copy(Objects.objectOf(frame().Rest)->Bytes, Rest.size());
  return frame().Rest;
}

const Step *Machine::invokeHost(HostFunction Function, const Step *S) {
  const CallSite &Site = siteOf(S);
  Calling = S;
  uint64_t Bits = Function(HostCall(*this, Site));
  if (Site.Result.Size)
    set(Site.Result.At, Bits);
  return State == Status::Running ? S + 1 : nullptr;
}

const Step *Machine::callRoutine(Machine &M, const Step *S) {
  return M.enter(*M.siteOf(S).Target, S);
}

const Step *Machine::callHost(Machine &M, const Step *S) {
  return M.invokeHost(M.siteOf(S).Host, S);
}

const Step *Machine::callPointer(Machine &M, const Step *S) {
  Pointer Callee = M.get<Pointer>(S->A);
  // DenseMap keeps the two largest keys for itself.
  const Routine *R = M.Objects.objectOf(Callee) ? M.RoutinesByAddress.lookup(Callee) : nullptr;
  if (!R)
    return M.fault(S, Twine("call through ") + (Callee ? "an invalid" : "a null") + " pointer");
  if (R->Source)
    return M.enter(*R, S);
  if (R->Host)
    return M.invokeHost(R->Host, S);
  return M.fault(S, "the interpreter has no function '" + R->Origin->getName() +
                        "'; use --run for a program that needs more than the runtime library");
}

const Step *Machine::leave(Machine &M, const Step *S) {
  if (M.Trace)
    M.traceReturn(S);
  const char *Value = M.bytes(S->A);
  Frame Left = M.frame();
  M.releaseStack(Left.FirstObject);
  M.StackTop = Left.Base;
  M.Frames.pop_back();
  if (!Left.Call) {
    M.ExitCode = 0;
    std::memcpy(&M.ExitCode, Value, std::min<size_t>(S->Count, sizeof(int)));
    return nullptr;
  }
  M.Bases[0] = M.frame().Base;
  const TypedCell &Result = M.siteOf(Left.Call).Result;
  copyValue(M.bytes(Result.At), Value, std::min<uint32_t>(Result.Size, S->Count));
  return Left.Call + 1;
}

Pointer Machine::allocateOnStack(uint64_t Size, const Variable *Owner) {
  Pointer Start = Size > size_t(Stack.begin() + StackSize - StackTop)
                      ? 0
                      : Objects.add({StackTop, Size, Size, Owner, Memory::Object::Ordinary});
  if (!Start) {
    fault(Calling, "stack overflow");
    return 0;
  }
  StackTop += alignTo(Size, FrameAlignment);
  StackObjects.push_back(Start);
  return Start;
}

void Machine::releaseStack(uint64_t Mark) {
  Mark = std::max<uint64_t>(Mark, frame().FirstObject);
  char *FrameEnd = frame().Base + frame().Running->FrameSize;
  for (; StackObjects.size() > Mark; StackObjects.pop_back()) {
    StackTop = std::max(FrameEnd, Objects.objectOf(StackObjects.back())->Bytes);
    Objects.remove(StackObjects.back());
  }
}

const Step *Machine::fault(const Step *At, const Twine &Message) {
  if (std::exchange(State, Status::Faulted) != Status::Faulted)
    printFault(At, Message);
  return nullptr;
}

const Step *Machine::exit(int Code) {
  State = Status::Exited;
  ExitCode = Code;
  return nullptr;
}

} // namespace sysu::tac
