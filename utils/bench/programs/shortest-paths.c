// All shortest paths, by the algorithm of Floyd and Warshall.

#include "common.h"

void close_paths(int n, double *distance) {
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        if (distance[i * n + k] + distance[k * n + j] < distance[i * n + j])
          distance[i * n + j] = distance[i * n + k] + distance[k * n + j];
}

int main(void) {
  int n = at_run_time(750);
  double *distance = random_doubles(n * n);
  for (int edge = 0; edge < n * n; edge++)
    distance[edge] += 1.01;
  close_paths(n, distance);
  print_checksum(distance, sizeof *distance * n * n);
}
