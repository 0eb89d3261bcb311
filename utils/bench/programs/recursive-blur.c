// A first-order recursive filter along the rows and then down the columns.

#include "common.h"

void blur(int width, int height, double weight, double *image) {
  for (int y = 0; y < height; y++) {
    double level = 0;
    for (int x = 0; x < width; x++)
      image[y * width + x] = level += weight * (image[y * width + x] - level);
  }
  for (int x = 0; x < width; x++) {
    double level = 0;
    for (int y = 0; y < height; y++)
      image[y * width + x] = level += weight * (image[y * width + x] - level);
  }
}

int main(void) {
  int width = at_run_time(1000), height = at_run_time(750);
  double *image = random_doubles(width * height);
  for (int round = 0; round < 60; round++)
    blur(width, height, 0.8, image);
  print_checksum(image, sizeof *image * width * height);
}
