// Levenshtein distances, with the whole table kept.

#include "common.h"

static int least(int a, int b) { return a < b ? a : b; }

int distance(const int *s, int n, const int *t, int m, int *table) {
  int width = m + 1;
  for (int j = 0; j <= m; j++)
    table[j] = j;
  for (int i = 1; i <= n; i++) {
    table[i * width] = i;
    for (int j = 1; j <= m; j++) {
      int replace = table[(i - 1) * width + j - 1] + (s[i - 1] != t[j - 1]);
      int insert_or_delete = least(table[(i - 1) * width + j], table[i * width + j - 1]) + 1;
      table[i * width + j] = least(replace, insert_or_delete);
    }
  }
  return table[n * width + m];
}

int main(void) {
  int n = at_run_time(1000), total = 0;
  int *table = malloc(sizeof *table * (n + 1) * (n + 1));
  for (int pair = 0; pair < 150; pair++)
    total += distance(random_ints(n, 4), n, random_ints(n, 4), n, table);
  printf("%d\n", total);
}
