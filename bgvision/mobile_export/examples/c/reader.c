#include "reader.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "litert.h"

enum { MOST_TENSORS = 48, OUTLINE_VALUES = 2 * 4 * 2 };

typedef struct {
  size_t count;
  const char *names[MOST_TENSORS];
  LiteRtTensorBuffer buffers[MOST_TENSORS];
} Tensors;

typedef struct {
  size_t index;
  Tensors inputs, outputs;
} Signature;

struct BgReader {
  LiteRtEnvironment environment;
  LiteRtOptions options;
  LiteRtModel model;
  LiteRtCompiledModel compiled;
  Signature find, read;
};

static bool make_buffers(BgReader *reader, LiteRtSignature signature, size_t index, bool input, Tensors *tensors) {
  size_t count;
  if ((input ? LiteRtGetNumSignatureInputs : LiteRtGetNumSignatureOutputs)(signature, &count) || count > MOST_TENSORS)
    return false;
  for (size_t k = 0; k < count; tensors->count = ++k) {
    LiteRtTensor tensor;
    LiteRtRankedTensorType type;
    LiteRtTensorBufferRequirements needs;
    if ((input ? LiteRtGetSignatureInputName : LiteRtGetSignatureOutputName)(signature, k, &tensors->names[k]) ||
        (input ? LiteRtGetSignatureInputTensorByIndex : LiteRtGetSignatureOutputTensorByIndex)(signature, k, &tensor) ||
        (input ? LiteRtGetCompiledModelInputBufferRequirements
               : LiteRtGetCompiledModelOutputBufferRequirements)(reader->compiled, index, k, &needs) ||
        LiteRtGetRankedTensorType(tensor, &type) ||
        LiteRtCreateManagedTensorBufferFromRequirements(reader->environment, &type, needs, &tensors->buffers[k]))
      return false;
  }
  return true;
}

static bool open_signature(BgReader *reader, const char *name, Signature *opened) {
  LiteRtSignature signature;
  const char *key;
  for (size_t index = 0; !LiteRtGetModelSignature(reader->model, index, &signature); index++) {
    if (LiteRtGetSignatureKey(signature, &key) || strcmp(key, name)) continue;
    opened->index = index;
    return make_buffers(reader, signature, index, true, &opened->inputs) &&
           make_buffers(reader, signature, index, false, &opened->outputs);
  }
  return false;
}

BgReader *bg_open(const char *path) {
  BgReader *reader = calloc(1, sizeof *reader);
  if (!reader || LiteRtCreateEnvironment(0, NULL, &reader->environment) || LiteRtCreateOptions(&reader->options) ||
      LiteRtSetOptionsHardwareAccelerators(reader->options, kLiteRtHwAcceleratorCpu) ||
      LiteRtCreateModelFromFile(reader->environment, path, &reader->model) ||
      LiteRtCreateCompiledModel(reader->environment, reader->model, reader->options, &reader->compiled) ||
      !open_signature(reader, "find", &reader->find) || !open_signature(reader, "read", &reader->read)) {
    bg_close(reader);
    return NULL;
  }
  return reader;
}

void bg_close(BgReader *reader) {
  if (!reader) return;
  Tensors *all[] = {&reader->find.inputs, &reader->find.outputs, &reader->read.inputs, &reader->read.outputs};
  for (size_t set = 0; set < 4; set++)
    for (size_t k = 0; k < all[set]->count; k++) LiteRtDestroyTensorBuffer(all[set]->buffers[k]);
  if (reader->compiled) LiteRtDestroyCompiledModel(reader->compiled);
  if (reader->model) LiteRtDestroyModel(reader->model);
  if (reader->options) LiteRtDestroyOptions(reader->options);
  if (reader->environment) LiteRtDestroyEnvironment(reader->environment);
  free(reader);
}

/* The tensor of that name, locked, with its memory and its size; or NULL. */
static LiteRtTensorBuffer lock(Tensors *tensors, const char *name, int mode, void **memory, size_t *bytes) {
  for (size_t k = 0; k < tensors->count; k++) {
    LiteRtTensorBuffer buffer = tensors->buffers[k];
    if (strcmp(tensors->names[k], name)) continue;
    if (!LiteRtGetTensorBufferPackedSize(buffer, bytes) && !LiteRtLockTensorBuffer(buffer, memory, mode)) return buffer;
  }
  return NULL;
}

static bool set(Signature *signature, const char *name, const float *values, size_t count) {
  void *memory;
  size_t bytes;
  LiteRtTensorBuffer buffer = lock(&signature->inputs, name, kLiteRtTensorBufferLockModeWrite, &memory, &bytes);
  if (!buffer) return false;
  bool fits = bytes == count * sizeof(float);
  if (fits) memcpy(memory, values, bytes);
  return !LiteRtUnlockTensorBuffer(buffer) && fits;
}

static size_t get(Signature *signature, const char *name, float *values, size_t room) {
  void *memory;
  size_t bytes;
  LiteRtTensorBuffer buffer = lock(&signature->outputs, name, kLiteRtTensorBufferLockModeRead, &memory, &bytes);
  if (!buffer) return 0;
  size_t count = bytes / sizeof(float);
  if (room) memcpy(values, memory, (count < room ? count : room) * sizeof(float));
  LiteRtUnlockTensorBuffer(buffer);
  return count;
}

/* How much of pixel `k` lies between `from` and `to`. */
static double overlap(int k, double from, double to) { return (to < k + 1 ? to : k + 1) - (from > k ? from : k); }

/* Each pixel shown is the mean of the area that it covers. */
static void shrink(const uint8_t *rgba, int width, int height, uint8_t *square, int side, int columns, int rows) {
  double across = (double)width / columns, down = (double)height / rows;
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) {
      double left = column * across, top = row * down, sums[4] = {0};
      for (int y = (int)top; y < top + down && y < height; y++)
        for (int x = (int)left; x < left + across && x < width; x++) {
          double share = overlap(x, left, left + across) * overlap(y, top, top + down);
          for (int c = 0; c < 4; c++) sums[c] += share * rgba[((size_t)y * width + x) * 4 + c];
        }
      for (int c = 0; c < 4; c++) square[(row * side + column) * 4 + c] = (uint8_t)(sums[c] / (across * down) + 0.5);
    }
}

/* The photo, shrunk if need be, at the top left of the signature's square. */
static bool set_photo(Signature *signature, const uint8_t *rgba, int width, int height) {
  void *square;
  size_t bytes;
  LiteRtTensorBuffer buffer = lock(&signature->inputs, "pixels", kLiteRtTensorBufferLockModeWrite, &square, &bytes);
  if (!buffer) return false;
  int side = (int)lround(sqrt(bytes / 4.0));
  double scale = fmin(1, side / fmax(width, height));
  float size[] = {width, height}, shown[] = {fmax(1, round(width * scale)), fmax(1, round(height * scale))};
  memset(square, 0, bytes);
  shrink(rgba, width, height, square, side, (int)shown[0], (int)shown[1]);
  return !LiteRtUnlockTensorBuffer(buffer) && set(signature, "shown", shown, 2) && set(signature, "size", size, 2);
}

static bool run(BgReader *reader, Signature *signature, const float *halves, float fit) {
  Tensors *in = &signature->inputs, *out = &signature->outputs;
  return set(signature, "halves", halves, OUTLINE_VALUES) && set(signature, "fit", &fit, 1) &&
         !LiteRtRunCompiledModel(reader->compiled, signature->index, in->count, in->buffers, out->count, out->buffers);
}

BgResult bg_read(BgReader *reader, const uint8_t *rgba, int width, int height) {
  Signature *find = &reader->find, *read = &reader->read;
  float halves[OUTLINE_VALUES] = {0}, fit = 0, found = 0, done = 0;
  if (width < 1 || height < 1 || !set_photo(find, rgba, width, height)) return BG_FAILED;
  for (float attempt = 0; !done; attempt++)
    if (!set(find, "attempt", &attempt, 1) || !run(reader, find, halves, fit) ||
        !get(find, "halves", halves, OUTLINE_VALUES) || !get(find, "fit", &fit, 1) || !get(find, "found", &found, 1) ||
        !get(find, "done", &done, 1))
      return BG_FAILED;
  if (!found) return BG_NO_BOARD;
  return set_photo(read, rgba, width, height) && run(reader, read, halves, fit) ? BG_READ : BG_FAILED;
}

size_t bg_output(BgReader *reader, const char *name, float *values, size_t room) {
  size_t count = get(&reader->read, name, values, room);
  return count ? count : get(&reader->find, name, values, room);
}
