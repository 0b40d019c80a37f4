#include "envelope.h"

#include "faults.h"

void envelope_begin(Buffer *buffer, const EnvelopeFormat *format, int version) {
  buffer_put(buffer, format->magic, MAGIC_BYTES);
  buffer_put_integer(buffer, (uint64_t)version, 1);
}

bool envelope_seal(Buffer *buffer, const EnvelopeFormat *format, Task *task) {
  buffer_put_integer(buffer, format->checksum(buffer_slice(buffer)), CHECKSUM_BYTES);
  return buffer_check(buffer, task);
}

bool envelope_refuse(const EnvelopeFormat *format, Detail value, Task *task) {
  return FAIL(task, CAUSE_FOREIGN_BLOB, detail_words(format->name), detail_words(format->maker),
              value);
}

int envelope_open(Slice blob, const EnvelopeFormat *format, Reader *body, Task *task) {
  if (blob.size < MAGIC_BYTES || memcmp(blob.data, format->magic, MAGIC_BYTES) != 0)
    return envelope_refuse(format, (Detail){DETAIL_BLOB, .text = blob}, task);
  Slice sealed = {blob.data, blob.size - CHECKSUM_BYTES};
  if (blob.size < ENVELOPE_BYTES || word_at(blob.data + sealed.size) != format->checksum(sealed))
    return envelope_close(&(Reader){.failed = true}, format, task);
  *body = (Reader){slice_after(sealed, MAGIC_BYTES), false};
  int version = (int)reader_integer(body, 1);
  if (version >= 1 && version <= format->newest) return version;
  return FAIL(task, CAUSE_BLOB_VERSION, detail_words(format->name), detail_words(format->maker),
              detail_count(version), detail_count(format->newest));
}

bool envelope_close(const Reader *body, const EnvelopeFormat *format, Task *task) {
  return (!body->failed && body->rest.size == 0) ||
         FAIL(task, CAUSE_DAMAGED_BLOB, detail_words(format->name), detail_words(format->maker));
}
