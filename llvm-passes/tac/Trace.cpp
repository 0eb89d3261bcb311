// What the interpreter tells its user: the trace of calls, and the fault that ends a program.
//
//   call gcd at gcd.c:9
//     stack: main > gcd
//     frame: 16 bytes
//       +0   a = 12
//       +4   b = 18
//       +8   rest
//   return 6 from gcd

#include "tac/Machine.h"
#include "tac/SourceTypes.h"
#include "tac/Spelling.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstdio>

using namespace llvm;

namespace sysu::tac {
namespace {

/// How much of a deep stack is shown.
constexpr size_t ShownFrames = 8;

/// An instruction that the compiler added has no place, so an earlier one's stands for it.
const DILocation *placeOf(const Step *At, const Routine &In) {
  for (; At && At >= In.Steps.data(); --At)
    if (const DILocation *Place = At->Source->location())
      return Place;
  return nullptr;
}

} // namespace

std::string Machine::describe(Type *Ty, const char *Bytes) const {
  if (!Ty->isPointerTy()) {
    const Constant *Value = decode(Ty, Bytes);
    return Value ? spell(*Value) : "?";
  }
  Pointer At;
  std::memcpy(&At, Bytes, sizeof At);
  const Memory::Object *In = At ? Objects.objectOf(At) : nullptr;
  if (const Routine *Callee = In ? RoutinesByAddress.lookup(At) : nullptr)
    return nameOf(*Callee->Origin).str();
  if (!In || !In->Owner)
    return At ? "0x" + utohexstr(At, /*LowerCase=*/true) : "null";
  int64_t Offset = Memory::offsetOf(At);
  return "&" + In->Owner->Name + (Offset ? formatv(" + {0} bytes", Offset).str() : "");
}

void Machine::traceCall() const {
  // The program's output keeps its place among the lines of the trace.
  std::fflush(stdout);
  buffer_ostream OS(Messages);
  const Routine &R = *frame().Running;
  OS << "call " << nameOf(*R.Origin);
  if (const Step *Call = frame().Call)
    if (const DILocation *Place = placeOf(Call, *Frames.end()[-2].Running))
      OS << " at " << Place->getFilename() << ':' << Place->getLine();

  OS << "\n  stack: ";
  if (Frames.size() > ShownFrames)
    OS << '(' << Frames.size() - ShownFrames << " more) > ";
  ListSeparator Calls(" > ");
  for (const Frame &F : ArrayRef(Frames).take_back(ShownFrames))
    OS << Calls << nameOf(*F.Running->Origin);

  // With debug records the frame is the source's view of it; without, the compiler's.
  bool HasSource = R.Origin->getSubprogram();
  OS << "\n  frame: " << (HasSource ? R.SourceFrameSize : R.FrameSize) << " bytes\n";
  for (const auto &[Var, Storage] : R.Declared) {
    if (HasSource && !Var->isInSource())
      continue;
    OS << formatv("    +{0,-3} {1}", Storage.At.offset(), declaration(*Var));
    if (Var->Storage == Variable::Parameter)
      OS << " = " << describe(Var->Ty, bytes(Storage.At));
    OS << '\n';
  }
}

void Machine::traceReturn(const Step *Return) const {
  std::fflush(stdout);
  const Operand &Value = Return->Source->A;
  Messages << formatv("return {0}from {1}\n",
                      Value ? describe(Value.type(), bytes(Return->A)) + " " : "",
                      nameOf(*frame().Running->Origin))
                  .str();
}

void Machine::printFault(const Step *At, const Twine &Message) const {
  std::fflush(stdout);
  auto Begin = [&](const DILocation *Place, StringRef Severity,
                   raw_ostream::Colors Colour) -> raw_ostream & {
    if (Place)
      Messages << Place->getFilename() << ':' << Place->getLine() << ':' << Place->getColumn();
    else
      Messages << Whole.Origin->getSourceFileName();
    return ((Messages << ": ").changeColor(Colour, /*Bold=*/true) << Severity << ": ").resetColor();
  };
  Begin(At ? placeOf(At, *frame().Running) : nullptr, "error", raw_ostream::RED) << Message << '\n';
  for (size_t Depth = Frames.size(); Depth > 1 && Depth + ShownFrames > Frames.size(); --Depth) {
    const Frame &Callee = Frames[Depth - 1], &Caller = Frames[Depth - 2];
    Begin(placeOf(Callee.Call, *Caller.Running), "note", raw_ostream::CYAN)
        << "in '" << nameOf(*Callee.Running->Origin) << "', called from '"
        << nameOf(*Caller.Running->Origin) << "'\n";
  }
}

} // namespace sysu::tac
