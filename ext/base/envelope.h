/* The envelope of every BLOB that the library writes: a magic, a version, a body and a checksum.
 *
 * The checksum finds accidents, not forgeries, so readers must still check every value. */
#ifndef MAX_PROFIT_ENVELOPE_H
#define MAX_PROFIT_ENVELOPE_H

#include "bytes.h"

#define MAGIC_BYTES 4
#define CHECKSUM_BYTES 8
#define ENVELOPE_BYTES (MAGIC_BYTES + 1 + CHECKSUM_BYTES)

typedef struct EnvelopeFormat {
  const char *name;
  const char *maker; /* in SQL */
  const char *magic;
  int newest; /* every version from 1 up to this is read */
  uint64_t (*checksum)(Slice bytes);
} EnvelopeFormat;

/* Write the body between these two. */
void envelope_begin(Buffer *buffer, const EnvelopeFormat *format, int version);
bool envelope_seal(Buffer *buffer, const EnvelopeFormat *format, Task *task);

/* Checks the envelope, and leaves `body` at the bytes inside it. Gives the version, or 0. */
int envelope_open(Slice blob, const EnvelopeFormat *format, Reader *body, Task *task);

/* Checks that the body was sound, and has been read to its end. */
bool envelope_close(const Reader *body, const EnvelopeFormat *format, Task *task);

/* Fails, since `value` is nothing of that format. */
bool envelope_refuse(const EnvelopeFormat *format, Detail value, Task *task);

#endif
