// sysu-slp: runs LLVM's straight-line vectoriser where it can gain, and will end in good time.

#include "Remarks.h"

#include "llvm/Transforms/Vectorize/SLPVectorizer.h"

using namespace llvm;

/// The vectoriser's time grows at least with the square of a block's length.
constexpr unsigned MaxBlockLength = 1500, MinFunctionLength = 6;

namespace sysu {
PreservedAnalyses runStraightLine(Function &F, FunctionAnalysisManager &AM) {
  if (F.getInstructionCount() < MinFunctionLength)
    return PreservedAnalyses::all();
  for (BasicBlock &BB : F)
    if (BB.size() > MaxBlockLength) {
      Remarks("sysu-slp", F, AM)
          .missed("LongBlock", &BB.front(), "a block is too long to vectorise");
      return PreservedAnalyses::all();
    }
  return SLPVectorizerPass().run(F, AM);
}
} // namespace sysu
