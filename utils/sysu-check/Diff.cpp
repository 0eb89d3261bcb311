// sysu-check diff EXPECTED ACTUAL: the first difference between two token dumps or two JSON trees.

#include "Commands.h"
#include "Show.h"
#include "basic/Scanner.h"
#include "compare/TokenList.h"
#include "compare/TreeOutline.h"
#include "driver/Failure.h"
#include "driver/Files.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::check;
using namespace sysu::compare;

cl::SubCommand check::DiffCommand("diff", "Show where two token dumps or JSON trees first differ");

namespace {

cl::opt<std::string> ExpectedPath(cl::Positional, cl::Required, cl::sub(DiffCommand),
                                  cl::desc("<expected>"));
cl::opt<std::string> ActualPath(cl::Positional, cl::Required, cl::sub(DiffCommand),
                                cl::desc("<actual>"));
cl::opt<bool> AsCourse("course", cl::sub(DiffCommand),
                       cl::desc("Compare only what the course marks"));

using Outcome = Expected<std::optional<Difference>>;

Expected<TreeOutline> readTree(const MemoryBuffer &File) {
  Expected<TreeOutline> Tree = readTreeOutline(File.getBuffer());
  if (!Tree)
    return driver::failure(File.getBufferIdentifier() + ":" + toString(Tree.takeError()));
  return Tree;
}

Outcome diffTrees(const MemoryBuffer &ExpectedFile, const MemoryBuffer &ActualFile) {
  TreeOutline Right, Given;
  if (Error E =
          joinErrors(readTree(ExpectedFile).moveInto(Right), readTree(ActualFile).moveInto(Given)))
    return E;
  return firstDifference(Right.Root, Given.Root,
                         AsCourse ? ArrayRef(CourseKeys) : ArrayRef<StringRef>());
}

Outcome diffTokens(const MemoryBuffer &ExpectedFile, const MemoryBuffer &ActualFile) {
  TokenList Right = readTokenList(ExpectedFile.getBuffer());
  if (Right.empty())
    return driver::failure("'" + ExpectedPath + "' is not a token dump or a JSON tree");
  return firstDifference(Right, readTokenList(ActualFile.getBuffer()), /*EndByKind=*/AsCourse);
}

} // namespace

Expected<Verdict> check::runDiff() {
  std::unique_ptr<MemoryBuffer> Right, Given;
  if (Error E = joinErrors(driver::readFile(ExpectedPath).moveInto(Right),
                           driver::readFile(ActualPath).moveInto(Given)))
    return E;
  for (const MemoryBuffer *File : {Right.get(), Given.get()})
    if (StringRef Encoding = wideEncodingOf(File->getBuffer()); !Encoding.empty())
      return driver::failure("'" + File->getBufferIdentifier() + "' is in " + Encoding +
                             "; save it as UTF-8");
  bool IsTree = Right->getBuffer().ltrim("\xEF\xBB\xBF \t\r\n").starts_with("{");
  Outcome Found = IsTree ? diffTrees(*Right, *Given) : diffTokens(*Right, *Given);
  if (!Found)
    return Found.takeError();
  if (*Found)
    show(**Found, ExpectedPath, ActualPath);
  return *Found ? Different : Same;
}
