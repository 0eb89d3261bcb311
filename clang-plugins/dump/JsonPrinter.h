// Prints JSON with two spaces of indentation, into a buffer of its own. llvm::json::OStream does
// the same, but more slowly, and cannot stop indenting.

#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <charconv>
#include <cstring>
#include <memory>
#include <string>

namespace sysu::dump {

class JsonPrinter {
public:
  /// Objects and arrays nested deeper than \p IndentedLevels get no white space.
  JsonPrinter(llvm::raw_ostream &OS, unsigned IndentedLevels)
      : OS(OS), IndentedLevels(IndentedLevels), Buffer(new char[Capacity + Slack]),
        Next(Buffer.get()) {}
  ~JsonPrinter() { flush(); }

  /// Starts an element of an array.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void element() {
    if (Next > Buffer.get() + Capacity) [[unlikely]]
      flush();
    *Next = ',';
    Next += HasItems;
    HasItems = true;
    newLine();
  }
  /// Starts a member of an object. \p Key is short and needs no escapes.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void key(llvm::StringRef Key) {
    element();
    *Next++ = '"';
    append(Key);
    append("\": ");
  }
  void open(char Bracket) {
    *Next++ = Bracket;
    ++Level;
    HasItems = false;
  }
  void close(char Bracket) {
    if (Next > Buffer.get() + Capacity) [[unlikely]]
      flush();
    --Level;
    if (HasItems)
      newLine();
    *Next++ = Bracket;
    HasItems = true;
  }
  /// Starts a line where indentation no longer does.
  void breakLongLine() {
    if (Level > IndentedLevels)
      *Next++ = '\n';
  }

  void number(unsigned Value) { Next = std::to_chars(Next, Next + 10, Value).ptr; }
  void id(unsigned Value) {
    append("\"0x");
    Next = std::to_chars(Next, Next + 8, Value, 16).ptr;
    *Next++ = '"';
  }
  /// \p Json is a value as it is to be printed.
  void raw(llvm::StringRef Json) {
    if (Json.size() < Slack / 2)
      return append(Json);
    flush();
    OS << Json;
  }
  void string(llvm::StringRef Text);

  static std::string quote(llvm::StringRef Text);

private:
  static constexpr size_t Capacity = 1 << 16;
  /// Room past the capacity for one line, so that only the start of a line has to check.
  static constexpr size_t Slack = 1 << 12;

  void append(llvm::StringRef Text) {
    std::memcpy(Next, Text.data(), Text.size());
    Next += Text.size();
  }
  void newLine() {
    if (Level > IndentedLevels) [[unlikely]]
      return;
    *Next++ = '\n';
    // Whole blocks, which may overshoot, cost less than a call to memset.
    char *End = Next + 2 * size_t{Level};
    char *Block = Next;
    do
      std::memset(Block, ' ', 48);
    while ((Block += 48) < End);
    Next = End;
  }
  void flush() {
    OS.write(Buffer.get(), Next - Buffer.get());
    Next = Buffer.get();
  }

  llvm::raw_ostream &OS;
  const unsigned IndentedLevels;
  std::unique_ptr<char[]> Buffer;
  char *Next;
  unsigned Level = 0;
  /// Whether the innermost open object or array has anything in it yet.
  bool HasItems = false;
};

} // namespace sysu::dump
