// A stack machine that sums the lengths of Collatz sequences.

#include "common.h"

enum opcode { PUSH, LOAD, STORE, ADD, MULTIPLY, HALVE, ODD, LESS, JUMP, JUMP_UNLESS, STOP };

struct instruction {
  enum opcode opcode;
  long operand;
};

long run(const struct instruction *code, long *variables) {
  long stack[16], *top = stack;
  for (const struct instruction *next = code;;) {
    struct instruction now = *next++;
    switch (now.opcode) {
    case PUSH: *++top = now.operand; break;
    case LOAD: *++top = variables[now.operand]; break;
    case STORE: variables[now.operand] = *top--; break;
    case ADD: top--, top[0] += top[1]; break;
    case MULTIPLY: top--, top[0] *= top[1]; break;
    case HALVE: *top /= 2; break;
    case ODD: *top &= 1; break;
    case LESS: top--, top[0] = top[0] < top[1]; break;
    case JUMP: next = code + now.operand; break;
    case JUMP_UNLESS: next = *top-- ? next : code + now.operand; break;
    case STOP: return *top;
    }
  }
}

enum { NUMBER, STEPS };

struct instruction program[] = {
    {PUSH, 1},      {LOAD, NUMBER},  {LESS},         {JUMP_UNLESS, 22}, // while (1 < number)
    {LOAD, STEPS},  {PUSH, 1},       {ADD},          {STORE, STEPS},    //   steps++
    {LOAD, NUMBER}, {LOAD, NUMBER},  {ODD},          {JUMP_UNLESS, 18}, //   if (number is odd)
    {PUSH, 3},      {MULTIPLY},      {PUSH, 1},      {ADD},             //     3 * number + 1
    {STORE, NUMBER}, {JUMP, 0},      {HALVE},        {STORE, NUMBER},   //   else number / 2
    {JUMP, 0},      {STOP},          {LOAD, STEPS},  {STOP},
};

int main(void) {
  long total = 0;
  for (int start = at_run_time(70000); start > 0; start--)
    total += run(program, (long[]){start, 0});
  printf("%ld\n", total);
}
