// Fuzzes the parser, and all that follows it up to LLVM IR.

#include "Subject.h"
#include "parse/Parse.h"

using namespace sysu;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  fuzz::Subject S(Data, Size);
  if (parseTranslationUnit(S.preprocessor(), S.Graph, S.Diags))
    S.writeAndLower();
  return 0;
}
