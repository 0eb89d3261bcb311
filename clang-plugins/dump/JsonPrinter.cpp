#include "dump/JsonPrinter.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"

using namespace sysu::dump;
using llvm::StringRef;

std::string JsonPrinter::quote(StringRef Text) {
  std::string Quoted;
  llvm::raw_string_ostream(Quoted)
      << llvm::json::Value(llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text));
  return Quoted;
}

void JsonPrinter::string(StringRef Text) {
  auto IsPlain = [](unsigned char C) { return C >= ' ' && C < 0x80 && C != '"' && C != '\\'; };
  if (Text.empty() || !llvm::all_of(Text, IsPlain))
    return raw(quote(Text));
  *Next++ = '"';
  raw(Text);
  *Next++ = '"';
}
