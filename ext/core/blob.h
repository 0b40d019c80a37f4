/* The envelope that plans and summaries share: a magic, a version, the rules, a body and a
 * checksum. docs/summary-format.md describes it.
 *
 * The checksum finds accidents, not forgeries, so readers must still check every value. */
#ifndef MAX_PROFIT_BLOB_H
#define MAX_PROFIT_BLOB_H

#include "bytes.h"
#include "rules.h"

#define BLOB_ENVELOPE_BYTES (4 + 1 + 1 + STORED_RULES * 10 + 8) /* at most */

typedef struct BlobFormat {
  const char *name; /* max_profit_<name> makes it */
  const char *magic;
  int version;
} BlobFormat;

void blob_begin(Buffer *buffer, const BlobFormat *format, const Rules *rules);
bool blob_seal(Buffer *buffer, Task *task);

/* Checks the envelope, and leaves `body` at the bytes inside it. */
bool blob_open(Slice blob, const BlobFormat *format, Rules *rules, Reader *body, Task *task);

/* Checks that the body was sound, and has been read to its end. */
bool blob_close(const Reader *body, const BlobFormat *format, Task *task);

/* Eight bytes. A real must be finite. */
static inline Number reader_number(Reader *reader, bool is_real) {
  Number number = number_from_bits(reader_integer(reader, 8), is_real);
  if (!is_real || real_is_finite(number.real)) return number;
  reader->failed = true;
  return number_real(0);
}

uint64_t blob_checksum(Slice bytes);

#endif
