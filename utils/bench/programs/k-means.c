// Lloyd's clustering of points in sixteen dimensions.

#include "common.h"

static int nearest(int clusters, int dimensions, const double *centres, const double *point) {
  int best = 0;
  double least = 1e300;
  for (int c = 0; c < clusters; c++) {
    double distance = 0;
    for (int d = 0; d < dimensions; d++) {
      double gap = point[d] - centres[c * dimensions + d];
      distance += gap * gap;
    }
    if (distance < least)
      least = distance, best = c;
  }
  return best;
}

int main(void) {
  int n = at_run_time(20000), clusters = at_run_time(64), dimensions = at_run_time(16);
  int size = clusters * dimensions;
  double *points = random_doubles(n * dimensions), *centres = random_doubles(size);
  for (int round = 0; round < 15; round++) {
    double *sums = calloc(size, sizeof *sums);
    int *members = calloc(clusters, sizeof *members);
    for (int i = 0; i < n; i++) {
      int c = nearest(clusters, dimensions, centres, points + i * dimensions);
      members[c]++;
      for (int d = 0; d < dimensions; d++)
        sums[c * dimensions + d] += points[i * dimensions + d];
    }
    for (int at = 0; at < size; at++)
      centres[at] = sums[at] / (members[at / dimensions] + 1e-9);
    free(sums);
    free(members);
  }
  print_checksum(centres, sizeof *centres * size);
}
