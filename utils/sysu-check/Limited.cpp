#include "Limited.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

#include <chrono>

using namespace llvm;
using namespace sysu;
using namespace sysu::check;

Ending check::runLimited(ArrayRef<std::string> Command, const std::array<std::string, 3> &Streams,
                         RunLimits Limits) {
  // LLVM's own time limit is one alarm for the whole process, and stops only the first child. The
  // stack is as large as it may be, since the contest's programs recurse deeply.
  std::string Script = formatv("ulimit -c 0; ulimit -s $(ulimit -Hs); ulimit -f {0}; "
                               "exec timeout -s KILL {1} \"$@\"",
                               uint64_t{Limits.Mebibytes} * 2048, Limits.Seconds);
  SmallVector<StringRef> Words = {"sh", "-c", Script, "sh"};
  append_range(Words, Command);
  std::string Reason;
  auto Start = std::chrono::steady_clock::now();
  int Code = sys::ExecuteAndWait("/bin/sh", Words, std::nullopt,
                                 {Streams[0], Streams[1], Streams[2]}, 0, 0, &Reason);
  // LLVM takes these two exit codes to mean that the program could not be started.
  if (Code == -1 &&
      (Reason == sys::StrError(ENOENT) || StringRef(Reason).contains("could not be executed")))
    Code = Reason == sys::StrError(ENOENT) ? 127 : 126;
  if (Code >= 0)
    return {Code, "exits with " + std::to_string(Code)};
  if (std::chrono::steady_clock::now() - Start >= std::chrono::seconds(Limits.Seconds))
    return {std::nullopt, formatv("runs past the limit of {0} s", Limits.Seconds)};
  return {std::nullopt, "is stopped by a signal (" + Reason + ")"};
}
