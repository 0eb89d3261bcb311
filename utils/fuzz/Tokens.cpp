// Fuzzes the reader of token dumps.

#include "Subject.h"
#include "import/TokenReader.h"
#include "parse/Parse.h"

using namespace sysu;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  fuzz::Subject S(Data, Size);
  auto Tokens = readTokenDump(std::move(S.Text), S.Sources, S.Names, S.Diags);
  if (parseTranslationUnit(*Tokens, S.Graph, S.Diags))
    S.writeAndLower();
  return 0;
}
