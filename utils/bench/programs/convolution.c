// A square filter over an image.

#include "common.h"

struct image {
  int width, height;
  double *pixels;
};

void convolve(const struct image *in, const struct image *filter, struct image *out) {
  for (int y = 0; y < out->height; y++)
    for (int x = 0; x < out->width; x++) {
      double sum = 0;
      for (int v = 0; v < filter->height; v++)
        for (int u = 0; u < filter->width; u++)
          sum += in->pixels[(y + v) * in->width + x + u] * filter->pixels[v * filter->width + u];
      out->pixels[y * out->width + x] = sum;
    }
}

static struct image new_image(int side) {
  return (struct image){side, side, random_doubles(side * side)};
}

int main(void) {
  int side = at_run_time(900), taps = at_run_time(11);
  struct image in = new_image(side + taps - 1), out = new_image(side);
  for (int round = 0; round < 4; round++) {
    struct image filter = new_image(taps);
    convolve(&in, &filter, &out);
    print_checksum(out.pixels, sizeof(double) * side * side);
  }
}
