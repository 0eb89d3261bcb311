// sysu-check grade --task N --cases DIR -- COMMAND: marks anyone's tool as the course does.

#include "Commands.h"
#include "Reports.h"
#include "driver/Files.h"
#include "driver/Process.h"

#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

#include <atomic>
#include <csignal>
#include <mutex>

using namespace llvm;
using namespace sysu;
using namespace sysu::check;

cl::SubCommand check::GradeCommand("grade",
                                   "Mark the tool after '--' on one of the course's tasks");

namespace {

cl::opt<Task> Which("task", cl::Required, cl::sub(GradeCommand), cl::desc("The task"),
                    cl::values(clEnumValN(Task::Tokens, "1", "tokens"),
                               clEnumValN(Task::Tree, "2", "JSON tree"),
                               clEnumValN(Task::IR, "3", "LLVM IR"),
                               clEnumValN(Task::Optimisation, "4", "optimised LLVM IR")));
cl::opt<std::string> Folder("cases", cl::Required, cl::sub(GradeCommand), cl::value_desc("folder"),
                            cl::desc("The cases: each .sysu.c, .sy and .c file below it"));
cl::opt<bool> Revive("revive", cl::sub(GradeCommand),
                     cl::desc("Feed the tool Clang's output of the stage before"));
cl::opt<unsigned>
    Jobs("jobs", cl::sub(GradeCommand), cl::value_desc("count"),
         cl::desc("Cases graded at once, but for timings (default: one for each core)"));
cl::opt<unsigned>
    Seconds("timeout", cl::init(60), cl::sub(GradeCommand), cl::value_desc("seconds"),
            cl::desc("The limit on one run of the tool or of a program (default: 60)"));
cl::opt<unsigned> Mebibytes("output-limit", cl::init(2048), cl::sub(GradeCommand),
                            cl::value_desc("MiB"),
                            cl::desc("The limit on each file that they write (default: 2048)"));
cl::opt<std::string> JsonPath("json", cl::sub(GradeCommand), cl::value_desc("file"),
                              cl::desc("Also write the marks as JSON"));
cl::opt<std::string> JUnitPath("junit", cl::sub(GradeCommand), cl::value_desc("file"),
                               cl::desc("Also write them as JUnit XML"));

std::atomic<bool> IsInterrupted;

Expected<std::vector<GradedCase>> findCases() {
  std::vector<GradedCase> Cases;
  std::error_code Reason;
  for (sys::fs::recursive_directory_iterator Entry(Folder, Reason), End; Entry != End && !Reason;
       Entry.increment(Reason)) {
    StringRef Path = Entry->path(), Stem = Path;
    if (Stem.consume_back(".sysu.c") || Stem.consume_back(".sy") || Stem.consume_back(".c"))
      Cases.push_back({{Path.drop_front(Folder.size()).ltrim('/').str(), Path.str(), Stem.str()}});
  }
  if (Reason)
    return driver::fileFailure("read", Folder, Reason);
  if (Cases.empty())
    return driver::failure("there are no cases in '" + Folder + "'");
  sort(Cases, [](const GradedCase &A, const GradedCase &B) { return A.Which.Name < B.Which.Name; });
  return Cases;
}

/// Takes every case through its Grader: side by side, and then one at a time for the timings.
class Marking {
public:
  Marking(std::vector<GradedCase> &Cases, const GradingOptions &Options)
      : Cases(Cases), Options(Options), Waiting(Cases.size()) {}

  void run() {
    std::vector<thread> Workers;
    for (unsigned Count = hardware_concurrency(Jobs).compute_thread_count(); Count; --Count)
      Workers.emplace_back(std::optional(driver::compilerStackSize()), [this] { prepareCases(); });
    for (thread &Worker : Workers)
      Worker.join();
    for (auto [Entry, Timed] : zip_equal(Cases, Waiting))
      if (Timed && !IsInterrupted)
        record(Entry, *Timed, Timed->time());
    if (errs().is_displayed())
      errs() << "\r\033[K";
  }

private:
  void prepareCases() {
    for (size_t Index; (Index = Next++) < Cases.size() && !IsInterrupted;) {
      auto Current = std::make_unique<Grader>(Cases[Index].Which, Options);
      if (Error E = Current->prepare(); E || !Current->needsTiming())
        record(Cases[Index], *Current, std::move(E));
      else
        Waiting[Index] = std::move(Current);
    }
  }

  void record(GradedCase &Entry, const Grader &Finished, Error E) {
    Entry.Result = Finished.Result;
    if ((Entry.IsUnusable = static_cast<bool>(E)))
      Entry.Result.Problem = toString(std::move(E));
    std::scoped_lock Lock(Progress);
    if (++Done; errs().is_displayed())
      errs() << "\r\033[K[" << Done << "/" << Cases.size() << "] " << Entry.Which.Name;
  }

  std::vector<GradedCase> &Cases;
  const GradingOptions &Options;
  std::vector<std::unique_ptr<Grader>> Waiting;
  std::atomic<size_t> Next = 0;
  std::mutex Progress;
  size_t Done = 0;
};

Error writeReport(const std::string &Path, const Gradebook &Book,
                  void (Gradebook::*Print)(raw_ostream &) const) {
  if (Path.empty())
    return Error::success();
  return driver::writeFile(Path, [&](raw_ostream &OS) {
    (Book.*Print)(OS);
    return Error::success();
  });
}

} // namespace

Expected<Verdict> check::runGrade(ArrayRef<const char *> Tool) {
  if (Tool.empty())
    return driver::failure("name the tool to grade after '--'");
  if (auto Program = sys::findProgramByName(Tool[0]); !Program || !sys::fs::can_execute(*Program))
    return driver::failure("cannot run '" + Twine(Tool[0]) + "'");
  for (StringRef Report : {StringRef(JsonPath), StringRef(JUnitPath)})
    if (driver::hasSourceSuffix(Report))
      return driver::failure("a report cannot be written to '" + Report +
                             "', which names a source file");
  Gradebook Book{Which};
  if (Error E = findCases().moveInto(Book.Cases))
    return E;

  // An interrupt lets the cases under way end, so that their files are removed.
  sys::SetInterruptFunction([] { IsInterrupted = true; });
  GradingOptions Options{
      Which, {Tool.begin(), Tool.end()}, Revive, {std::max(1U, Seconds.getValue()), Mebibytes}};
  Marking(Book.Cases, Options).run();
  if (IsInterrupted)
    std::raise(SIGINT);

  Book.print(outs());
  if (Error E = joinErrors(writeReport(JsonPath, Book, &Gradebook::printJson),
                           writeReport(JUnitPath, Book, &Gradebook::printJUnit)))
    return E;
  return Book.unusable() ? Trouble : Book.failures() ? Different : Same;
}
