// sysu-check compare FILE... [-- FLAGS] | -p BUILD_DIR [FILE...]: holds our front end against
// Clang's, token by token and then node by node.

#include "ClangDumps.h"
#include "Commands.h"
#include "Show.h"
#include "compare/TokenList.h"
#include "compare/TreeOutline.h"
#include "driver/CommandLine.h"
#include "driver/Failure.h"
#include "driver/Files.h"
#include "driver/Tree.h"
#include "pp/TokenDump.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::check;
using namespace sysu::compare;

cl::SubCommand check::CompareCommand("compare",
                                     "Compare our tokens and tree with Clang's; flags follow '--'");

namespace {

cl::list<std::string> Files(cl::Positional, cl::sub(CompareCommand), cl::desc("<files>"));
cl::opt<std::string>
    BuildDirectory("p", cl::sub(CompareCommand), cl::value_desc("folder"),
                   cl::desc("Take files and flags from its compile_commands.json"));

/// What our front end writes of \p Job's file in form \p F.
Expected<std::string> ourDump(const Compilation &Job, driver::Form F) {
  static constexpr driver::ProgramInfo Compiler = {"sysu-cc", "", "", driver::ForCC};
  SmallVector<const char *> Words = {"-w"};
  for (const std::string &Word : Job.Arguments)
    Words.push_back(Word.c_str());
  BumpPtrAllocator Storage;
  Expected<opt::InputArgList> Args = driver::parseCommandLine(Compiler, Words, Storage);
  if (!Args)
    return Args.takeError();
  driver::FrontOptions Options;
  std::vector<driver::Input> Inputs;
  if (Error E = joinErrors(driver::readFrontOptions(*Args).moveInto(Options),
                           driver::readInputs(*Args).moveInto(Inputs)))
    return E;
  if (Inputs.size() != 1 || !Inputs[0].needsPreprocessor())
    return driver::failure("the command for '" + Job.File +
                           "' must name one C or SysY source file");
  Expected<std::unique_ptr<MemoryBuffer>> Text = driver::readFile(Inputs[0].Path);
  if (!Text)
    return Text.takeError();

  driver::Unit U(Inputs[0], **Text, Options, errs());
  std::string Dump;
  raw_string_ostream OS(Dump);
  if (F == driver::Form::Tokens)
    dumpTokens(U.tokens(), U.Sources, OS);
  else if (const asg::Context &Graph = driver::buildGraph(U); !U.Diags.hasErrors())
    driver::writeGraph(Graph, F, OS);
  return Dump;
}

Verdict judge(const std::optional<Difference> &Found) {
  if (Found)
    show(*Found, "Clang", "sysu");
  return Found ? Different : Same;
}

Expected<Verdict> compareFile(const Compilation &Job) {
  if (std::error_code Reason = sys::fs::set_current_path(Job.Directory))
    return driver::fileFailure("enter", Job.Directory, Reason);
  std::string Theirs, Ours;
  if (Error E = ourDump(Job, driver::Form::Tokens).moveInto(Ours))
    return E;
  if (Error E = clangTokenDump(Job).moveInto(Theirs))
    return E;
  Verdict OfTokens = judge(firstDifference(readTokenList(Theirs), readTokenList(Ours)));
  // SysY has C's tokens, but a tree of its own.
  if (OfTokens != Same || StringRef(Job.File).ends_with(".sy"))
    return OfTokens;

  if (Error E = clangJsonTree(Job).moveInto(Theirs))
    return E;
  if (Error E = ourDump(Job, driver::Form::JsonTree).moveInto(Ours))
    return E;
  // We have reported an error in a file that Clang takes.
  if (Ours.empty())
    return Different;
  TreeOutline Right, Given;
  if (Error E = joinErrors(readTreeOutline(Theirs).moveInto(Right),
                           readTreeOutline(Ours).moveInto(Given)))
    return E;
  return judge(firstDifference(Right.Root, Given.Root));
}

} // namespace

Expected<Verdict> check::runCompare(ArrayRef<const char *> Flags) {
  std::vector<Compilation> Jobs;
  if (BuildDirectory.empty())
    for (const std::string &File : Files)
      Jobs.push_back({".", File, {File}});
  else if (Error E = readCompilations(BuildDirectory, Files).moveInto(Jobs))
    return E;
  if (Jobs.empty())
    return driver::failure("there are no C files to compare");

  unsigned Counts[Trouble + 1] = {};
  for (Compilation &Job : Jobs) {
    append_range(Job.Arguments, Flags);
    Verdict Result = Trouble;
    driver::report(compareFile(Job).moveInto(Result), errs());
    ++Counts[Result];
  }
  outs() << Counts[Same] << " of " << Jobs.size() << " files are the same as Clang's\n";
  return Counts[Trouble] ? Trouble : Counts[Different] ? Different : Same;
}
