#include "envelope.h"

#define MAGIC_BYTES 4
#define CHECKSUM_BYTES 8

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

void envelope_begin(Buffer *buffer, const EnvelopeFormat *format, const Rules *rules) {
  buffer_put(buffer, format->magic, MAGIC_BYTES);
  buffer_put_integer(buffer, (uint64_t)format->version, 1);
  uint64_t count = 0;
  for (Rule rule = 0; rule < STORED_RULES; rule++) count += rules_has(rules, rule);
  buffer_put_integer(buffer, count, 1);
  for (Rule rule = 0; rule < STORED_RULES; rule++) {
    if (!rules_has(rules, rule)) continue;
    buffer_put_integer(buffer, rule, 1);
    buffer_put_integer(buffer, rules->values[rule].is_real, 1);
    buffer_put_integer(buffer, rules->values[rule].bits, 8);
  }
}

bool envelope_seal(Buffer *buffer, Task *task) {
  buffer_put_integer(buffer, slice_checksum(buffer_slice(buffer)), CHECKSUM_BYTES);
  return buffer_check(buffer, task);
}

static bool refuse_damaged(const EnvelopeFormat *format, Task *task) {
  return FAIL(task, CAUSE_DAMAGED_BLOB, detail_words(format->name));
}

static bool read_stored_rules(Reader *body, Rules *rules, Task *task) {
  *rules = rules_default();
  uint64_t least = 0;
  for (uint64_t count = reader_integer(body, 1); count > 0; count--) {
    uint64_t rule = reader_integer(body, 1);
    uint64_t is_real = reader_integer(body, 1);
    Number value = reader_number(body, is_real);
    if (rule < least || rule >= STORED_RULES || is_real > 1 || !rules_set(rules, (Rule)rule, value))
      return false;
    least = rule + 1;
  }
  return !body->failed && rules_finish(rules, task);
}

bool envelope_open(Slice blob, const EnvelopeFormat *format, Rules *rules, Reader *body,
                   Task *task) {
  if (blob.size < MAGIC_BYTES || memcmp(blob.data, format->magic, MAGIC_BYTES) != 0)
    return FAIL(task, CAUSE_FOREIGN_BLOB, detail_words(format->name), {DETAIL_BLOB, .text = blob});
  if (blob.size <= MAGIC_BYTES + CHECKSUM_BYTES) return refuse_damaged(format, task);
  Slice sealed = {blob.data, blob.size - CHECKSUM_BYTES};
  Reader seal = {slice_after(blob, sealed.size), false};
  if (reader_integer(&seal, CHECKSUM_BYTES) != slice_checksum(sealed))
    return refuse_damaged(format, task);

  *body = (Reader){slice_after(sealed, MAGIC_BYTES), false};
  int version = (int)reader_integer(body, 1);
  if (version != format->version)
    return FAIL(task, CAUSE_BLOB_VERSION, detail_words(format->name), detail_count(version),
                detail_count(format->version));
  return read_stored_rules(body, rules, task) || refuse_damaged(format, task);
}

bool envelope_close(const Reader *body, const EnvelopeFormat *format, Task *task) {
  return (!body->failed && body->rest.size == 0) || refuse_damaged(format, task);
}
