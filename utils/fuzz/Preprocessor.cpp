// Fuzzes the preprocessor and its printer.

#include "Subject.h"
#include "pp/Printer.h"

using namespace sysu;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  fuzz::Subject S(Data, Size);
  printPreprocessed(S.preprocessor(), llvm::nulls());
  return 0;
}
