#include "bytes.h"

bool buffer_reserve(Buffer *buffer, size_t more) {
  if (buffer->failed) return false;
  if (more <= buffer->capacity - buffer->size) return true;
  uint64_t needed = (uint64_t)buffer->size + more;
  uint64_t capacity = (uint64_t)buffer->capacity * 2 + 128;
  if (capacity < needed || capacity > HOST_ALLOCATION_LIMIT) capacity = needed;
  char *data = buffer->is_fixed ? NULL : host_resize(buffer->data, capacity);
  buffer->failed = !data;
  if (!data) return false;
  buffer->data = data;
  buffer->capacity = (size_t)capacity;
  return true;
}

void buffer_put_varint(Buffer *buffer, uint64_t value) {
  for (; value > 0x7f; value >>= 7) buffer_put_integer(buffer, value | 0x80, 1);
  buffer_put_integer(buffer, value, 1);
}

bool buffer_set(Buffer *buffer, Slice bytes, Task *task) {
  buffer_empty(buffer);
  buffer_put(buffer, bytes.data, bytes.size);
  return buffer_check(buffer, task);
}

void buffer_put_string(Buffer *buffer, const char *string) {
  buffer_put(buffer, string, strlen(string));
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  char text[256];
  va_list arguments;
  va_start(arguments, format);
  host_format(text, sizeof text, format, arguments);
  va_end(arguments);
  buffer_put_string(buffer, text);
}

static uint64_t checksum_rest(uint64_t sum, Slice bytes) {
  for (; bytes.size >= 8; bytes = slice_after(bytes, 8))
    sum = checksum_round(sum, word_at(bytes.data));
  return bytes.size ? checksum_round(sum, reader_integer(&(Reader){bytes, false}, bytes.size))
                    : sum;
}

uint64_t slice_checksum(Slice bytes) { return checksum_rest(bytes.size, bytes); }

uint64_t slice_wide_checksum(Slice bytes) {
  uint64_t a = bytes.size, b = 1, c = 2, d = 3;
  for (; bytes.size >= 32; bytes = slice_after(bytes, 32)) {
    a = checksum_round(a, word_at(bytes.data));
    b = checksum_round(b, word_at(bytes.data + 8));
    c = checksum_round(c, word_at(bytes.data + 16));
    d = checksum_round(d, word_at(bytes.data + 24));
  }
  return checksum_rest(
      checksum_round(checksum_round(checksum_round(checksum_round(0, a), b), c), d), bytes);
}
