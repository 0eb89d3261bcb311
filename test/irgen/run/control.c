// Loops, switches, jumps and dead code.
// RUN: sysu-cc -w -O0 %s -o %t && %t
// RUN: sysu-cc -w -O2 %s -o %t && %t

#include "../Inputs/expect.h"

void undefined(void);
static void onlyInDeadCode(void) { undefined(); }

static int classify(long n) {
  switch (n) {
  case -5 ... -1:
    return 1;
  case 1000 ... 1L << 40:
    return 2;
  default:
    n = 2;
  case 7:
  case 8:
    return n + 1;
  case -0x7fffffffffffffff - 1 ... -1000:
    break;
  }
  return 0;
}

static int duff(int count) {
  int sum = 0, rounds = (count + 2) / 3;
  switch (count % 3) {
    int bypassed[2];
  case 0:
    do {
      sum++;
    case 2:
      sum++;
    case 1:
      bypassed[OPAQUE(1)] = 1;
      sum += bypassed[1];
    } while (--rounds);
  }
  return sum;
}

static int interpret(const char *code) {
  static void *const table[] = {&&stop, &&add, &&twice};
  static const int offsets[] = {&&stop - &&stop, &&add - &&stop, &&twice - &&stop};
  int value = 0;
  goto *table[*code++];
add:
  value++;
  goto *(&&stop + offsets[*code++]);
twice:
  value *= 2;
  goto *table[*code++];
stop:
  return value;
}

static int intoDeadCode(int n) {
  if (n)
    goto inside;
  if (0) {
    int array[2];
  inside:
    array[n] = 5;
    return array[1];
  }
  return 0;
}

static int outOfExpression(void) {
  int sum = 0;
  for (int i = 0;; i++)
    sum += ({
      __label__ done;
      if (i == 1)
        continue;
      if (i == 4)
        break;
      goto done;
    done:
      i;
    });
  return sum + ({ return sum * 10; 1; });
}

int main(void) {
  EXPECT(classify(-3) == 1 && classify(1000) == 2 && classify(1L << 40) == 2 && classify(8) == 9);
  EXPECT(classify(999) == 3 && classify((1L << 40) + 1) == 3 && classify(-1000) == 0);
  EXPECT(duff(7) == 7 && duff(9) == 9 && interpret("\1\1\2\1\2") == 10);
  EXPECT(intoDeadCode(1) == 5 && intoDeadCode(0) == 0 && outOfExpression() == 50);

  static const int Enabled = 0;
  if (Enabled || sizeof(int) == 3 || (0 && OPAQUE(1)) || (Enabled ? OPAQUE(1) : 0))
    onlyInDeadCode();
  switch (sizeof(int)) {
  case 4:
    break;
  default:
    undefined();
  }
  while (0)
    undefined();
}
