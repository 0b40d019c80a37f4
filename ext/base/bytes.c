#include "bytes.h"

bool buffer_reserve(Buffer *buffer, size_t more) {
  if (buffer->failed) return false;
  if (more <= buffer->capacity - buffer->size) return true;
  uint64_t needed = (uint64_t)buffer->size + more;
  uint64_t capacity = (uint64_t)buffer->capacity * 2 + 128;
  if (capacity < needed || capacity > HOST_BLOCK_LIMIT) capacity = needed;
  char *data = host_resize(buffer->data, capacity);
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

/* Each round is one-to-one, so a change within any one word always changes the result. It takes a
 * word at a time because a plan can be a gigabyte. */
uint64_t slice_checksum(Slice bytes) {
  Reader reader = {bytes, false};
  uint64_t sum = bytes.size;
  while (reader.rest.size) {
    sum ^= reader.rest.size >= 8 ? reader_integer(&reader, 8)
                                 : reader_integer(&reader, reader.rest.size);
    sum *= UINT64_C(0x9e3779b97f4a7c15);
    sum ^= sum >> 32;
  }
  return sum;
}
