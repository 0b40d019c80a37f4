/* Writing and reading bytes, with numbers in little-endian order.
 *
 * Failure is sticky in both directions, so callers check once, at the end. */
#ifndef MAX_PROFIT_BYTES_H
#define MAX_PROFIT_BYTES_H

#include "task.h"

/* A zeroed Buffer is empty. Its owner gives `data` to host_free(). */
typedef struct Buffer {
  char *data;
  size_t size;
  size_t capacity;
  bool failed;
} Buffer;

/* Makes room for `more` bytes. */
bool buffer_reserve(Buffer *buffer, size_t more);

/* False, with a fault, if any write has failed. */
static inline bool buffer_check(const Buffer *buffer, Task *task) {
  return !buffer->failed || task_out_of_memory(task);
}

static inline Slice buffer_slice(const Buffer *buffer) {
  return (Slice){buffer->data ? buffer->data : "", buffer->size};
}

static inline void buffer_put(Buffer *buffer, const void *data, size_t size) {
  if (size == 0 || (size > buffer->capacity - buffer->size && !buffer_reserve(buffer, size)))
    return;
  memcpy(buffer->data + buffer->size, data, size);
  buffer->size += size;
}

static inline void buffer_put_integer(Buffer *buffer, uint64_t value, size_t size) {
  const uint8_t bytes[8] = {(uint8_t)value,         (uint8_t)(value >> 8),  (uint8_t)(value >> 16),
                            (uint8_t)(value >> 24), (uint8_t)(value >> 32), (uint8_t)(value >> 40),
                            (uint8_t)(value >> 48), (uint8_t)(value >> 56)};
  buffer_put(buffer, bytes, size);
}

void buffer_put_string(Buffer *buffer, const char *string);

/* As printf(), for up to 255 bytes. */
void buffer_format(Buffer *buffer, const char *format, ...);

typedef struct Reader {
  Slice rest;
  bool failed; /* it ran out of bytes, or its user found a bad value */
} Reader;

static inline Slice reader_take(Reader *reader, size_t size) {
  if (size > reader->rest.size) {
    reader->failed = true;
    size = 0;
  }
  Slice taken = {reader->rest.data, size};
  reader->rest = slice_after(reader->rest, size);
  return taken;
}

static inline uint64_t reader_integer(Reader *reader, size_t size) {
  uint8_t b[8] = {0};
  Slice taken = reader_take(reader, size);
  if (taken.size) memcpy(b, taken.data, size);
  return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
         (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
}

/* Eight bytes. A real must be finite. */
static inline Number reader_number(Reader *reader, bool is_real) {
  Number number = number_from_bits(reader_integer(reader, 8), is_real);
  if (!is_real || real_is_finite(number.real)) return number;
  reader->failed = true;
  return number_real(0);
}

/* As docs/summary-format.md defines it. It finds accidents, not forgeries. */
uint64_t slice_checksum(Slice bytes);

#endif
