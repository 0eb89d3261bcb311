// Seeded input and exact checksums for the benchmark's programs.

#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Hides a size from the compiler, as reading it from a file would.
static inline int at_run_time(int value) {
  volatile int hidden = value;
  return hidden;
}

static inline uint32_t next_random(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(state >> 33);
}

static inline double *random_doubles(int count) {
  double *values = malloc(count * sizeof *values);
  for (int i = 0; i < count; i++)
    values[i] = next_random() % 2001 / 1000.0 - 1;
  return values;
}

static inline int *random_ints(int count, int limit) {
  int *values = malloc(count * sizeof *values);
  for (int i = 0; i < count; i++)
    values[i] = (int)(next_random() % limit);
  return values;
}

// Every bit counts, so that reordered floating-point arithmetic shows.
static inline void print_checksum(const void *data, size_t bytes) {
  uint64_t sum = 0;
  for (size_t at = 0; at + 4 <= bytes; at += 4) {
    uint32_t word;
    memcpy(&word, (const char *)data + at, 4);
    sum += (uint64_t)word * (2 * at + 1);
  }
  printf("%016llx\n", (unsigned long long)sum);
}
