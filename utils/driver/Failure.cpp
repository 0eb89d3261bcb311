// Making and printing the errors that have no place in the source.

#include "driver/Failure.h"

#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace sysu::driver {
namespace {

StringRef ProgramName = "sysu";

void print(raw_ostream &OS, StringRef Severity, raw_ostream::Colors Colour, const Twine &Message) {
  OS << ProgramName << ": ";
  OS.changeColor(Colour, /*Bold=*/true) << Severity << ": ";
  OS.resetColor() << Message << '\n';
}

} // namespace

Error failure(const Twine &Message) { return createStringError(Message); }

Error fileFailure(StringRef Action, StringRef Path, std::error_code Reason) {
  return failure("cannot " + Action + " '" + Path + "': " + Reason.message());
}

Error reportedFailure() { return failure(""); }

void setProgramName(StringRef Name) { ProgramName = Name; }
StringRef programName() { return ProgramName; }

bool report(Error E, raw_ostream &OS) {
  if (!E)
    return false;
  handleAllErrors(std::move(E), [&](const ErrorInfoBase &Info) {
    if (std::string Message = Info.message(); !Message.empty())
      print(OS, "error", raw_ostream::RED, Message);
  });
  return true;
}

void warn(const Twine &Message) { print(errs(), "warning", raw_ostream::MAGENTA, Message); }

} // namespace sysu::driver
