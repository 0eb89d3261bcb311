#include "Behaviour.h"
#include "Limited.h"
#include "driver/Process.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::check;

/// A program that prints without end is stopped here, long before the disk is full.
constexpr unsigned MaxOutputMebibytes = 256;

static Error runCompiler(ArrayRef<std::string> Command, const Scratch &Files) {
  std::string Messages = Files.fresh("messages"), Reason;
  SmallVector<StringRef> Words(Command);
  if (!sys::ExecuteAndWait(Words[0], Words, std::nullopt, {"", Messages, Messages}, 0, 0, &Reason))
    return Error::success();
  std::string Printed = Files.read("messages");
  return driver::failure(sys::path::filename(Words[0]) + " failed: " + Reason + "\n" +
                         StringRef(Printed).rtrim());
}

Expected<std::string> check::translateToIR(StringRef Source, const Scratch &Files) {
  StringRef Suffix = sys::path::extension(Source);
  if (Suffix == ".ll" || Suffix == ".bc")
    return Source.str();
  std::vector<std::string> Command = {driver::installedPath("bin/sysu-cc")};
  if (Suffix != ".sy")
    Command = {SYSU_CLANG,
               "-O2",
               "-Xclang",
               "-disable-llvm-passes",
               "-fno-discard-value-names",
               "-ffp-contract=off",
               "-isystem",
               driver::installedPath("include")};
  std::string Module = Files.fresh("source.bc");
  Command.insert(Command.end(), {"-w", "-c", "-emit-llvm", "-o", Module, Source.str()});
  if (Error E = runCompiler(Command, Files))
    return E;
  return Module;
}

Expected<Behaviour> ProgramRunner::run(StringRef Module) const {
  std::string Program = Files.fresh("program");
  std::vector<std::string> Command = {SYSU_CLANG, "--driver-mode=g++", "-w", "-O0", Module.str()};
  append_range(Command, LinkArguments);
  Command.insert(Command.end(), {driver::installedPath("lib/libsysy.a"), "-o", Program});
  if (Error E = runCompiler(Command, Files))
    return E;

  Ending End =
      runLimited(Program, {Input, Files.fresh("output"), ""}, {Seconds, MaxOutputMebibytes});
  return End.Code ? Behaviour{End.Description, Files.read("output"), true}
                  : Behaviour{End.Description};
}

std::string Behaviour::differenceFrom(const Behaviour &Expected) const {
  if (Ending != Expected.Ending)
    return "the program " + Ending + "; unoptimised, it " + Expected.Ending;
  if (Output == Expected.Output)
    return "";
  constexpr size_t MaxShown = 100;
  size_t Same = std::ranges::mismatch(Output, Expected.Output).in1 - Output.begin();
  StringRef Common = StringRef(Output).take_front(Same);
  size_t LineStart = Common.rfind('\n') + 1;
  size_t Start = std::max(LineStart, Same - std::min(Same, MaxShown / 2));
  auto Quote = [&](StringRef Text) {
    std::string Quoted;
    raw_string_ostream(Quoted).write_escaped(Text.substr(Start, MaxShown).split('\n').first);
    return "\"" + Quoted + "\"";
  };
  return "line " + std::to_string(Common.count('\n') + 1) + " of the output is " + Quote(Output) +
         "; unoptimised, it is " + Quote(Expected.Output);
}
