// Quicksort, with insertion sort for short ranges.

#include "common.h"

static void sort(int *first, int *last) {
  while (last - first > 16) {
    int pivot = first[(last - first) / 2], *left = first, *right = last - 1;
    while (left <= right) {
      while (*left < pivot)
        left++;
      while (*right > pivot)
        right--;
      if (left <= right) {
        int held = *left;
        *left++ = *right;
        *right-- = held;
      }
    }
    sort(first, right + 1);
    first = left;
  }
  for (int *next = first; next < last; next++) {
    int held = *next, *hole = next;
    for (; hole > first && hole[-1] > held; hole--)
      *hole = hole[-1];
    *hole = held;
  }
}

int main(void) {
  int n = at_run_time(2000000);
  int *keys = random_ints(n, 1 << 30);
  sort(keys, keys + n);
  print_checksum(keys, sizeof *keys * n);
}
