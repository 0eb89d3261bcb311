// Fuzzes the reader of JSON trees.

#include "Subject.h"
#include "import/JsonReader.h"

using namespace sysu;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  fuzz::Subject S(Data, Size);
  if (readJsonTree(*S.Text, S.Sources, S.Graph, S.Diags))
    S.writeAndLower();
  return 0;
}
