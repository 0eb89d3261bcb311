#include "Grader.h"
#include "Marks.h"
#include "driver/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::check;
using namespace sysu::compare;

/// Clang is trusted, and a large tree takes it minutes and gigabytes.
static constexpr RunLimits ClangLimits = {600, 1U << 16};

static std::string firstError(StringRef Messages) {
  size_t Error = Messages.find("error");
  return quoted(Messages.substr(Error == StringRef::npos ? 0 : Messages.rfind('\n', Error) + 1)
                    .split('\n')
                    .first.trim());
}

/// Runs Clang, with its standard output, or else its standard error, going to \p Output.
Error Grader::clang(std::vector<std::string> Arguments, const std::string &Output,
                    bool FromErrors) {
  Arguments.insert(Arguments.begin(), 1, SYSU_CLANG);
  Arguments.emplace_back("-w");
  std::string Messages = FromErrors ? Output : "messages";
  if (runLimited(Arguments, {"", FromErrors ? "" : Files.fresh(Output), Files.fresh(Messages)},
                 ClangLimits)
          .Code == 0)
    return Error::success();
  return driver::failure(firstError(Files.read(Messages)));
}

/// The name of the file that holds Clang's answer to a task, as the course has it made.
Expected<std::string> Grader::clangAnswer(Task Which) {
  static constexpr const char *Names[] = {"answer.txt", "answer.json", "answer.ll", "optimised.ll"};
  const char *Name = Names[static_cast<unsigned>(Which) - 1];
  std::vector<std::string> Arguments = {"-cc1", "-xc", Preprocessed};
  if (Which == Task::Tokens)
    Arguments.emplace_back("-dump-tokens");
  else if (Which == Task::Tree)
    Arguments.insert(Arguments.end(), {"-fno-builtin", "-ast-dump=json"});
  else
    Arguments.insert(Arguments.end(), {Which == Task::IR ? "-O0" : "-O2", "-emit-llvm", "-o", "-"});
  if (Which >= Task::IR && StringRef(C.Source).ends_with(".sy"))
    Arguments.insert(Arguments.end(), {"-fwrapv", "-fno-builtin", "-cl-single-precision-constant"});
  if (Error E = clang(Arguments, Name, /*FromErrors=*/Which == Task::Tokens))
    return E;
  return Name;
}

std::string Grader::answerName() const {
  return Options.Which == Task::Tokens ? "output.txt"
         : Options.Which == Task::Tree ? "output.json"
                                       : "output.ll";
}

static bool substitute(std::string &Word, StringRef Placeholder, StringRef Path) {
  SmallVector<StringRef> Parts;
  StringRef(Word).split(Parts, Placeholder);
  Word = join(Parts, Path);
  return Parts.size() > 1;
}

bool Grader::runTool(const std::string &Input) {
  std::vector<std::string> Command = Options.Tool;
  std::string Output = Files.path(answerName());
  bool NamesInput = false, NamesOutput = false;
  for (std::string &Word : Command) {
    NamesInput |= substitute(Word, "{in}", Input);
    NamesOutput |= substitute(Word, "{out}", Output);
  }
  bool NamesNeither = !NamesInput && !NamesOutput;
  if (NamesNeither)
    Command.insert(Command.end(), {Input, Output});
  // The one that a command leaves out is its standard stream.
  Ending End = runLimited(Command,
                          {NamesInput || NamesNeither ? "" : Input,
                           NamesOutput || NamesNeither ? "" : Output, Files.fresh("messages")},
                          Options.Limits);
  if (std::string Messages = Files.read("messages"); End.Code != 0)
    Result.Problem =
        "the tool " + End.Description + (Messages.empty() ? "" : ": " + firstError(Messages));
  else if (!sys::fs::is_regular_file(Output))
    Result.Problem = "the tool writes no output";
  return Result.Problem.empty();
}

Error Grader::gradeDump() {
  std::string Answer;
  if (Error E = clangAnswer(Options.Which).moveInto(Answer))
    return E;
  std::string RightText = Files.read(Answer), GivenText = Files.read(answerName());
  std::optional<Difference> Found;
  if (Options.Which == Task::Tokens) {
    TokenList Right = readTokenList(RightText), Given = readTokenList(GivenText);
    Result.Mark = markTokens(Right, Given);
    Found = firstDifference(Right, Given, /*EndByKind=*/true);
  } else {
    TreeOutline Right, Given;
    if (Error E = readTreeOutline(RightText).moveInto(Right))
      return E;
    if (Error E = readTreeOutline(GivenText).moveInto(Given)) {
      Result.Problem = answerName() + ":" + toString(std::move(E));
      return Error::success();
    }
    Result.Mark = markTree(Right.Root, Given.Root);
    Found = firstDifference(Right.Root, Given.Root, CourseKeys);
  }
  if (Found)
    Result.Problem = Found->summary();
  return Error::success();
}

Error Grader::link(const std::string &IR, StringRef Program) {
  // `clang -cc1` makes code that is not position-independent.
  return clang({"-O0", "-no-pie", Files.path(IR), driver::installedPath("lib/libsysy.a"), "-lm",
                "-o", Files.fresh(Program)},
               "linked");
}

/// The runtime's "TOTAL: 0H-0M-1S-234us".
static double totalSeconds(StringRef Messages) {
  unsigned Hours = 0, Minutes = 0, Seconds = 0, Microseconds = 0;
  std::string Total = Messages.rsplit("TOTAL:").second.take_front(80).str();
  sscanf(Total.c_str(), " %uH-%uM-%uS-%uus", &Hours, &Minutes, &Seconds, &Microseconds);
  return Hours * 3600.0 + Minutes * 60.0 + Seconds + Microseconds / 1e6;
}

Grader::Run Grader::run(StringRef Program) {
  std::string Input = sys::fs::exists(C.Stem + ".in") ? C.Stem + ".in" : "";
  Ending End = runLimited(Files.path(Program),
                          {Input, Files.fresh("printed"), Files.fresh("timers")}, Options.Limits);
  return {End, Files.read("printed"), totalSeconds(Files.read("timers"))};
}

/// A `.out` file cannot show blanks at the end, or how lines end.
static std::string normalised(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  std::string Result = join(split(Text.trim(), "\r\n"), "\n");
  replace(Result, '\r', '\n');
  return Result;
}

Expected<bool> Grader::behavesRight(const Run &Theirs) {
  std::string Output;
  int Code;
  if (auto Recorded = MemoryBuffer::getFile(C.Stem + ".out")) {
    std::string Text = "\n" + normalised((*Recorded)->getBuffer());
    auto [Printed, Last] = StringRef(Text).rsplit('\n');
    if (!to_integer(Last.trim(), Code, 10))
      return driver::failure("the last line of its .out file is not an exit code");
    Output = normalised(Printed);
  } else {
    std::string IR;
    if (Error E = clangAnswer(Task::IR).moveInto(IR))
      return E;
    if (Error E = link(IR, "reference"))
      return E;
    Run Reference = run("reference");
    if (!Reference.End.Code)
      return driver::failure("as Clang builds it, it " + Reference.End.Description);
    Output = normalised(Reference.Output);
    Code = *Reference.End.Code;
  }

  if (std::string Given = normalised(Theirs.Output); Theirs.End.Code && Given != Output) {
    StringRef Common =
        StringRef(Given).take_front(std::ranges::mismatch(Given, Output).in1 - Given.begin());
    auto Line = [&](StringRef Text) {
      return quoted(Text.substr(Common.rfind('\n') + 1).split('\n').first);
    };
    Result.Problem = "line " + utostr(Common.count('\n') + 1) + " of the output should be " +
                     Line(Output) + ", and is " + Line(Given);
  } else if (Theirs.End.Code != Code) {
    Result.Problem =
        "the program " + Theirs.End.Description + ", and should exit with " + itostr(Code);
  }
  return Result.Problem.empty();
}

Error Grader::gradeProgram() {
  if (Error E = link(answerName(), "theirs")) {
    Result.Problem = "the IR does not build: " + toString(std::move(E));
    return Error::success();
  }
  if (Options.Which == Task::Optimisation && Result.CountsInMean) {
    NeedsTiming = true;
    return link("optimised.ll", "clang");
  }
  Expected<bool> IsRight = behavesRight(run("theirs"));
  if (IsRight && *IsRight)
    Result.Mark = 100;
  return IsRight.takeError();
}

Error Grader::prepare() {
  if (Error E = Files.create())
    return E;
  std::string Name = (sys::path::filename(C.Stem) + ".sysu.c").str();
  Preprocessed = Files.path(Name);
  std::vector<std::string> Arguments = {"-E", "-xc", "-idirafter", driver::installedPath("include"),
                                        C.Source};
  if (StringRef(C.Source).ends_with(".sy"))
    Arguments.insert(Arguments.end(), {"-include", "sysy/prelude.h"});
  if (Error E = clang(Arguments, Name))
    return E;

  if (Options.Which == Task::Optimisation) {
    if (Error E = clangAnswer(Task::Optimisation).moveInto(Name))
      return E;
    Result.CountsInMean = StringRef(Files.read(Name)).contains("starttime(");
  }
  std::string Input = Preprocessed;
  if (Options.Revive && Options.Which != Task::Tokens) {
    if (Error E =
            clangAnswer(static_cast<Task>(static_cast<unsigned>(Options.Which) - 1)).moveInto(Name))
      return E;
    Input = Files.path(Name);
  }
  if (!runTool(Input))
    return Error::success();
  return Options.Which <= Task::Tree ? gradeDump() : gradeProgram();
}

Error Grader::time() {
  Run Theirs = run("theirs");
  Expected<bool> IsRight = behavesRight(Theirs);
  if (!IsRight || !*IsRight)
    return IsRight.takeError();
  if (!StringRef(Files.read("timers")).contains("Timer@")) {
    Result.Problem = "the program no longer starts and stops its timer";
    return Error::success();
  }
  // Short runs are noisy, so each side gets its best of several.
  double Seconds = Theirs.Seconds, ClangSeconds = run("clang").Seconds;
  for (unsigned Round = 1; Round < 5 && Seconds > ClangSeconds && Seconds < 2; ++Round) {
    if (Run Again = run("theirs"); Again.End.Code == Theirs.End.Code)
      Seconds = std::min(Seconds, Again.Seconds);
    ClangSeconds = std::min(ClangSeconds, run("clang").Seconds);
  }
  Result.Mark = markSpeed(ClangSeconds, Seconds);
  return Error::success();
}
