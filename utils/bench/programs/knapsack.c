// The 0/1 knapsack, in one row.

#include "common.h"

void pack(int items, const int *weight, const int *value, int capacity, int *best) {
  for (int i = 0; i < items; i++)
    for (int room = capacity; room >= weight[i]; room--)
      if (best[room - weight[i]] + value[i] > best[room])
        best[room] = best[room - weight[i]] + value[i];
}

int main(void) {
  int items = at_run_time(4000), capacity = at_run_time(100000);
  int *weight = random_ints(items, 500), *value = random_ints(items, 1000);
  int *best = calloc(capacity + 1, sizeof *best);
  pack(items, weight, value, capacity, best);
  print_checksum(best, sizeof *best * (capacity + 1));
}
