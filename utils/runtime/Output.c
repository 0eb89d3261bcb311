// The SysY library's output. It goes through stdio, so it keeps its order with printf's.

#include "Libc.h"
#include "Runtime.h"

REPORT_AT_EXIT;

static void writeCharacter(int C) { putchar_unlocked(C); }

static void writeInt(int Value) {
  if (Value < 0)
    writeCharacter('-');
  unsigned Rest = Value < 0 ? 0 - (unsigned)Value : (unsigned)Value;
  char Digits[10];
  int Count = 0;
  do {
    Digits[Count++] = (char)('0' + Rest % 10);
    Rest /= 10;
  } while (Rest);
  while (Count)
    writeCharacter(Digits[--Count]);
}

static void writeFloat(float Value) { printf("%a", Value); }

static void writeInts(int Count, int Array[]) {
  writeInt(Count);
  writeCharacter(':');
  for (int I = 0; I < Count; ++I) {
    writeCharacter(' ');
    writeInt(Array[I]);
  }
  writeCharacter('\n');
}

static void writeFloats(int Count, float Array[]) {
  printf("%d:", Count);
  for (int I = 0; I < Count; ++I)
    printf(" %a", Array[I]);
  writeCharacter('\n');
}

static void writeFormatted(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  vprintf(Format, Arguments);
  va_end(Arguments);
}

EXPORT(putch, writeCharacter);
EXPORT(putint, writeInt);
EXPORT(putfloat, writeFloat);
EXPORT(putarray, writeInts);
EXPORT(putfarray, writeFloats);
EXPORT(putf, writeFormatted);
