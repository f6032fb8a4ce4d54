/* A host for reader.tflite. A BgReader serves one thread at a time. */
#ifndef BGVISION_READER_H
#define BGVISION_READER_H

#include <stddef.h>
#include <stdint.h>

typedef struct BgReader BgReader;
typedef enum { BG_FAILED = -1, BG_NO_BOARD = 0, BG_READ = 1 } BgResult;

/* NULL when the file is not the kit's reader.tflite. */
BgReader *bg_open(const char *path);

/* Read an upright photo of any size: rows of RGBA bytes, with no padding. */
BgResult bg_read(BgReader *reader, const uint8_t *rgba, int width, int height);

/* After BG_READ, copy up to `room` values of an output of `read`, or of "halves" or "fit"; manifest.json describes
   them. Returns how many values it has, or 0 when there is no such output. */
size_t bg_output(BgReader *reader, const char *name, float *values, size_t room);

void bg_close(BgReader *reader);

#endif
