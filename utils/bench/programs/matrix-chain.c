// The cheapest order in which to multiply a chain of matrices.

#include "common.h"

enum { MAX = 1000 };
static int cost[MAX][MAX];

int cheapest(int n, const int *side) {
  for (int i = n - 2; i >= 0; i--)
    for (int j = i + 1; j < n; j++) {
      int best = INT32_MAX;
      for (int k = i; k < j; k++) {
        int split = cost[i][k] + cost[k + 1][j] + side[i] * side[k + 1] * side[j + 1];
        if (split < best)
          best = split;
      }
      cost[i][j] = best;
    }
  return cost[0][n - 1];
}

int main(void) {
  int n = at_run_time(MAX);
  for (int chain = 0; chain < 2; chain++) {
    int *side = random_ints(n + 1, 50);
    for (int i = 0; i <= n; i++)
      side[i] += 5;
    printf("%d\n", cheapest(n, side));
  }
}
