#include "key.h"

#define KEY_ESCAPE 1 /* stands before the bytes 0 and 1 of a symbol, which become 1 and 2 */

StoredTime stored_time_of_number(Number number) {
  int64_t whole = 0;
  if (number_to_integer(number, &whole)) number = number_integer(whole);
  return (StoredTime){.stamp.time.value = number};
}

bool stored_time_is_sound(const StoredTime *when) {
  Time time = when->stamp.time;
  int64_t whole = 0;
  if (time.kind == TIME_NUMBER)
    return !time.nanos && !when->spelling &&
           (!time.value.is_real ||
            (real_is_finite(time.value.real) && !number_to_integer(time.value, &whole)));
  int length = when->spelling;
  return time.kind == TIME_DATE && !time.value.is_real && is_in_calendar(time.value.integer) &&
         time.nanos >= 0 && time.nanos < NANOS_PER_SECOND &&
         (length == 10 || length == 16 || length == 19 || (length > 20 && length <= FULL_SPELLING));
}

Detail stored_time_detail(const StoredTime *when, TimeText *storage) {
  const Stamp *stamp = &when->stamp;
  Detail detail = detail_stamp(*stamp, stamp->tiebreak != 0);
  if (stamp->time.kind == TIME_NUMBER) return detail;
  detail.kind = DETAIL_TEXT;
  detail.text = time_spell(stamp->time, when->spelling, storage);
  return detail;
}

static inline uint64_t swap_bytes(uint64_t word) {
  word = (word & 0x00ff00ff00ff00ff) << 8 | (word >> 8 & 0x00ff00ff00ff00ff);
  word = (word & 0x0000ffff0000ffff) << 16 | (word >> 16 & 0x0000ffff0000ffff);
  return word << 32 | word >> 32;
}

/* A time is a double and a rest: its nanoseconds, or the low bits of a large integer. */
void stamp_put(Buffer *out, const Stamp *stamp) {
  Number value = stamp->time.value;
  int64_t rest = stamp->time.nanos;
  if (!value.is_real && (value.integer > TWO_TO_THE_53 || value.integer < -TWO_TO_THE_53)) {
    rest += (int64_t)(value.bits % 2048);
    value.bits -= value.bits % 2048;
  }
  uint64_t borrow = rest < 0; /* for the place just before a time */
  buffer_put_integer(out, swap_bytes(real_rank(number_to_real(value)) - borrow), 8);
  buffer_put_integer(out, swap_bytes((uint64_t)rest) >> 32, 4);
  buffer_put_integer(out, swap_bytes((uint64_t)stamp->tiebreak ^ SIGN_BIT), 8);
}

Stamp stamp_from(const char *bytes, TimeKind kind) {
  uint64_t rank = swap_bytes(word_at(bytes));
  uint64_t rest = swap_bytes(word_at(bytes + 8)) >> 32;
  Stamp stamp =
      stored_time_of_number(number_from_bits(rank & SIGN_BIT ? rank ^ SIGN_BIT : ~rank, true))
          .stamp;
  stamp.time.kind = kind;
  if (kind == TIME_DATE)
    stamp.time.nanos = (int32_t)(uint32_t)rest;
  else
    stamp.time.value.bits += rest;
  stamp.tiebreak = (int64_t)(swap_bytes(word_at(bytes + 12)) ^ SIGN_BIT);
  return stamp;
}

void prefix_put(Buffer *out, TimeKind kind, Slice symbol) {
  if (!buffer_reserve(out, 2 * symbol.size + 2)) return;
  char *at = out->data + out->size;
  *at++ = (char)kind;
  for (size_t i = 0; i < symbol.size; i++) {
    bool escapes = (uint8_t)symbol.data[i] <= KEY_ESCAPE;
    if (escapes) *at++ = KEY_ESCAPE;
    *at++ = (char)(symbol.data[i] + escapes);
  }
  *at++ = 0;
  out->size = (size_t)(at - out->data);
}

void prefix_put_symbol(Buffer *out, Slice prefix) {
  for (size_t i = 1; i + 1 < prefix.size; i++) {
    bool escaped = prefix.data[i] == KEY_ESCAPE;
    i += escaped;
    buffer_put_integer(out, (uint8_t)prefix.data[i] - (unsigned)escaped, 1);
  }
}

Slice prefix_of_key(Slice key) {
  const char *end = key.size > 1 ? memchr(key.data + 1, 0, key.size - 1) : NULL;
  return (Slice){key.data, end ? (size_t)(end + 1 - key.data) : 0};
}

Detail key_symbol_detail(Slice key, Buffer room) {
  prefix_put_symbol(&room, prefix_of_key(key));
  return detail_text(buffer_slice(&room));
}

bool key_set(Buffer *key, Slice prefix, const Stamp *stamp, Task *task) {
  buffer_empty(key);
  buffer_put(key, prefix.data, prefix.size);
  stamp_put(key, stamp);
  return buffer_check(key, task);
}
