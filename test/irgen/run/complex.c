// Complex arithmetic, infinities included.
// RUN: sysu-cc -w -O0 %s -lm -o %t && %t
// RUN: sysu-cc -w -O2 %s -lm -o %t && %t

#include "../Inputs/expect.h"
#include <complex.h>
#include <math.h>

#define ARITHMETIC(type)                                                                           \
  do {                                                                                             \
    _Complex type z = OPAQUE(3) + 4i, w = OPAQUE(1) - 2i;                                          \
    type two = OPAQUE(2);                                                                          \
    EXPECT(z + w == 4 + 2i && z - w == 2 + 6i && z * w == 11 - 2i && z / w == -1 + 2i);            \
    EXPECT(two - z == -1 - 4i && z * two == 6 + 8i && (z + z) / two == z && 5 * two / w == 2 + 4i); \
    EXPECT(-z == -3 - 4i && ~z == 3 - 4i && z != 3 && z && !(z - z) && (type)z == 3);              \
    EXPECT((z *= w) == 11 - 2i && (z += two) == 13 - 2i && (two *= w) == 2);                       \
    __real__ z = 0;                                                                                \
    __imag__ z += 3;                                                                               \
    EXPECT(z == 1i && (_Bool)z && z++ == 1i && z == 1 + 1i && __imag__ two == 0);                  \
  } while (0)

int main(void) {
  ARITHMETIC(int);
  ARITHMETIC(float);
  ARITHMETIC(double);
  ARITHMETIC(long double);

  double complex infinite = __builtin_complex(OPAQUE((double)INFINITY), (double)NAN);
  EXPECT(isinf(creal(infinite * (OPAQUE(1.0) + I))) && 1 / infinite == 0);
  EXPECT(cimag(OPAQUE(2.0) * __builtin_complex((double)INFINITY, 1.0)) == 2);
  EXPECT(cabs(OPAQUE(3) + 4 * I) == 5 && csqrtf(OPAQUE(-4)) == 2 * I && conjl(OPAQUE(1) + I) == 1 - I);
}
