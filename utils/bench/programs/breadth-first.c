// Breadth-first searches of a random sparse graph.

#include "common.h"

enum { DEGREE = 8 };

long search(int n, const int *edges, int source, int *depth, int *queue) {
  for (int v = 0; v < n; v++)
    depth[v] = -1;
  long total = 0;
  int head = 0, tail = 0;
  depth[queue[tail++] = source] = 0;
  while (head < tail) {
    int v = queue[head++];
    total += depth[v];
    for (const int *w = edges + v * DEGREE; w < edges + (v + 1) * DEGREE; w++)
      if (depth[*w] < 0)
        depth[queue[tail++] = *w] = depth[v] + 1;
  }
  return total;
}

int main(void) {
  int n = at_run_time(100000);
  int *edges = random_ints(n * DEGREE, n), *depth = malloc(n * sizeof *depth);
  int *queue = malloc(n * sizeof *queue);
  long total = 0;
  for (int source = 0; source < 50; source++)
    total += search(n, edges, source, depth, queue);
  printf("%ld\n", total);
}
