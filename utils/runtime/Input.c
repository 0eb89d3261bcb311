// The SysY library's input. At the end of input a number reads as 0 and a character as -1.

#include "Libc.h"
#include "Runtime.h"

REPORT_AT_EXIT;

static int readCharacter() { return getchar_unlocked(); }

static int readInt() {
  int C = readCharacter();
  while (C == ' ' || (C >= '\t' && C <= '\r'))
    C = readCharacter();
  int Negative = C == '-';
  if (C == '-' || C == '+')
    C = readCharacter();
  unsigned Magnitude = 0;
  for (; C >= '0' && C <= '9'; C = readCharacter())
    Magnitude = Magnitude * 10 + (unsigned)(C - '0');
  ungetc(C, stdin);
  return (int)(Negative ? 0 - Magnitude : Magnitude);
}

static float readFloat() {
  float Value;
  return scanf("%a", &Value) == 1 ? Value : 0;
}

static int readInts(int Array[]) {
  int Count = readInt();
  for (int I = 0; I < Count; ++I)
    Array[I] = readInt();
  return Count;
}

static int readFloats(float Array[]) {
  int Count = readInt();
  for (int I = 0; I < Count; ++I)
    Array[I] = readFloat();
  return Count;
}

EXPORT(getch, readCharacter);
EXPORT(getint, readInt);
EXPORT(getfloat, readFloat);
EXPORT(getarray, readInts);
EXPORT(getfarray, readFloats);
