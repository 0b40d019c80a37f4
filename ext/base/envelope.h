/* The envelope that plans and summaries share: a magic, a version, the rules, a body and a
 * checksum. docs/summary-format.md describes it.
 *
 * The checksum finds accidents, not forgeries, so readers must still check every value. */
#ifndef MAX_PROFIT_ENVELOPE_H
#define MAX_PROFIT_ENVELOPE_H

#include "../engine/rules.h"
#include "bytes.h"

#define ENVELOPE_BYTES (4 + 1 + 1 + STORED_RULES * 10 + 8) /* at most */

typedef struct EnvelopeFormat {
  const char *name; /* max_profit_<name> makes it */
  const char *magic;
  int version;
} EnvelopeFormat;

void envelope_begin(Buffer *buffer, const EnvelopeFormat *format, const Rules *rules);
bool envelope_seal(Buffer *buffer, Task *task);

/* Checks the envelope, and leaves `body` at the bytes inside it. */
bool envelope_open(Slice blob, const EnvelopeFormat *format, Rules *rules, Reader *body,
                   Task *task);

/* Checks that the body was sound, and has been read to its end. */
bool envelope_close(const Reader *body, const EnvelopeFormat *format, Task *task);

/* Eight bytes. A real must be finite. */
static inline Number reader_number(Reader *reader, bool is_real) {
  Number number = number_from_bits(reader_integer(reader, 8), is_real);
  if (!is_real || real_is_finite(number.real)) return number;
  reader->failed = true;
  return number_real(0);
}

uint64_t slice_checksum(Slice bytes);

#endif
