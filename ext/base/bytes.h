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
  bool is_fixed;
} Buffer;

/* A buffer in the caller's own memory. It fails where another would grow. */
static inline Buffer buffer_fixed(void *storage, size_t capacity) {
  return (Buffer){.data = storage, .capacity = capacity, .is_fixed = true};
}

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

/* Eight bytes, and never those of -0.0. */
static inline void buffer_put_real(Buffer *buffer, double value) {
  buffer_put_integer(buffer, number_real(value + 0.0).bits, 8);
}

/* Seven bits to a byte, lowest first; the top bit says that more follow. */
void buffer_put_varint(Buffer *buffer, uint64_t value);

/* Replaces the contents, and forgets any earlier failure. */
bool buffer_set(Buffer *buffer, Slice bytes, Task *task);

static inline void buffer_empty(Buffer *buffer) {
  buffer->size = 0;
  buffer->failed = false;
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

static inline uint64_t word_at(const void *bytes) {
  const uint8_t *b = bytes;
  return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
         (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
}

static inline uint64_t reader_integer(Reader *reader, size_t size) {
  uint8_t bytes[8] = {0};
  Slice taken = reader_take(reader, size);
  if (taken.size) memcpy(bytes, taken.data, size);
  return word_at(bytes);
}

static inline uint64_t reader_varint(Reader *reader) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64 && reader->rest.size; shift += 7) {
    uint64_t byte = (uint8_t)reader->rest.data[0];
    reader->rest = slice_after(reader->rest, 1);
    value |= (byte & 0x7f) << shift;
    if (byte <= 0x7f) return value;
  }
  reader->failed = true;
  return 0;
}

/* The bits of a signed number, as a varint that is short near 0. */
static inline void buffer_put_signed(Buffer *buffer, uint64_t bits) {
  buffer_put_varint(buffer, bits << 1 ^ (0 - (bits >> 63)));
}

static inline uint64_t reader_signed(Reader *reader) {
  uint64_t folded = reader_varint(reader);
  return folded >> 1 ^ (0 - (folded & 1));
}

/* A varint, and so many bytes. */
static inline Slice reader_slice(Reader *reader) {
  uint64_t size = reader_varint(reader);
  return reader_take(reader, size > reader->rest.size ? SIZE_MAX : (size_t)size);
}

static inline void buffer_put_slice(Buffer *buffer, Slice bytes) {
  buffer_put_varint(buffer, bytes.size);
  buffer_put(buffer, bytes.data, bytes.size);
}

/* Eight bytes. A real must be finite. */
static inline Number reader_number(Reader *reader, bool is_real) {
  Number number = number_from_bits(reader_integer(reader, 8), is_real);
  if (!is_real || real_is_finite(number.real)) return number;
  reader->failed = true;
  return number_real(0);
}

/* As docs/formats.md defines it. It finds accidents, not forgeries. */
uint64_t slice_checksum(Slice bytes);

/* Each round is one-to-one, so a change within any one word always changes the result. */
static inline uint64_t checksum_round(uint64_t sum, uint64_t word) {
  sum = (sum ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  return sum ^ sum >> 32;
}

/* The same in four strands, which a processor runs side by side. */
uint64_t slice_wide_checksum(Slice bytes);

#endif
