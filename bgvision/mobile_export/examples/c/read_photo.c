/* Usage: read_photo reader.tflite PHOTO.ppm...
   Prints a line of JSON for each photo. C has no decoder of its own, so a photo is an upright binary PPM, such as
   `magick photo.jpg -auto-orient -strip -depth 8 photo.ppm` writes. */
#include <stdio.h>
#include <stdlib.h>

#include "reader.h"

enum { LONGEST_SIDE = 20000 };
static const char *const OUTPUTS[] = {"layout", "layout_sure", "dice",   "dice_sure", "cube",
                                      "homes",  "turns",       "hidden", "flaws",     "halves"};

static uint8_t *load_ppm(const char *path, int *width, int *height) {
  FILE *file = fopen(path, "rb");
  if (!file) return NULL;
  int white;
  size_t count = 0, k = 0;
  if (fscanf(file, "P6 %9d %9d %9d%*c", width, height, &white) == 3 && white == 255 && *width > 0 && *height > 0 &&
      *width <= LONGEST_SIDE && *height <= LONGEST_SIDE)
    count = (size_t)*width * *height;
  uint8_t *rgba = count ? malloc(count * 4) : NULL;
  while (rgba && k < count && fread(rgba + k * 4, 3, 1, file)) rgba[k++ * 4 + 3] = 255;
  fclose(file);
  if (k == count) return rgba;
  free(rgba);
  return NULL;
}

static void print_outputs(BgReader *reader) {
  for (size_t output = 0; output < sizeof OUTPUTS / sizeof *OUTPUTS; output++) {
    float values[26];
    size_t count = bg_output(reader, OUTPUTS[output], values, 26);
    printf("%s\"%s\": [", output ? ", " : "{", OUTPUTS[output]);
    for (size_t k = 0; k < count && k < 26; k++) printf("%s%g", k ? ", " : "", values[k] + 0.0);
    printf("]");
  }
  printf("}\n");
}

int main(int count, char **arguments) {
  BgReader *reader = count > 2 ? bg_open(arguments[1]) : NULL;
  if (!reader) {
    fprintf(stderr, "Usage: read_photo reader.tflite PHOTO.ppm..., with the reader.tflite of a bgvision kit.\n");
    return 2;
  }
  int status = 0;
  for (int k = 2; k < count; k++) {
    int width, height;
    uint8_t *rgba = load_ppm(arguments[k], &width, &height);
    BgResult result = rgba ? bg_read(reader, rgba, width, height) : BG_FAILED;
    if (result == BG_READ) {
      print_outputs(reader);
    } else {
      printf("{\"error\": \"%s\"}\n", !rgba                   ? "The file is not a whole 8-bit PPM; convert the photo."
                                      : result == BG_NO_BOARD ? "No backgammon board was found; show the whole board."
                                                              : "LiteRT could not run the reader; use LiteRT 2.3.");
      status = 1;
    }
    free(rgba);
  }
  bg_close(reader);
  return status;
}
