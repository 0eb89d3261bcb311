// Counts keys in an open-addressed table whose size is a prime.

#include "common.h"

struct slot {
  uint32_t key, count;
};

static struct slot *find(struct slot *table, uint32_t size, uint32_t key) {
  uint32_t at = key * 2654435761u % size;
  while (table[at].count && table[at].key != key)
    at = (at + 1) % size;
  return &table[at];
}

int main(void) {
  uint32_t size = at_run_time(100003);
  struct slot *table = calloc(size, sizeof *table);
  for (int i = 0; i < 20000000; i++) {
    uint32_t key = next_random() % 60000 * 7919;
    struct slot *slot = find(table, size, key);
    slot->key = key;
    slot->count++;
  }
  print_checksum(table, sizeof *table * size);
}
