/* What puts a store's rows in order: a symbol and a stored time, and the two as one run of bytes
 * that sorts the same way. docs/formats.md describes it. */
#ifndef MAX_PROFIT_KEY_H
#define MAX_PROFIT_KEY_H

#include "../base/bytes.h"
#include "../series/quote.h"
#include "../time/spelling.h"

#define STAMP_BYTES 20
#define DATE_SPELLING 10 /* of a date without a time of day */

/* A number that is whole is an integer. A date also has the length of its text, which is the start
 * of its full spelling. */
typedef struct StoredTime {
  Stamp stamp;
  int spelling;
} StoredTime;

/* Before all rows for a direction of -1, and after them for 1. */
static inline Stamp stamp_beyond_all(int direction) {
  return (Stamp){.time.value = number_real(direction * HUGE_VAL)};
}

/* The nearest place in a direction that is past every row of a time. It is only for seeking: its
 * nanoseconds may be out of range, and even a number has them. */
static inline Stamp stamp_past_time(Time time, int direction) {
  time.nanos += direction;
  return (Stamp){time, direction > 0 ? INT64_MIN : INT64_MAX};
}

StoredTime stored_time_of_number(Number number);

/* Whether a row could have it. */
bool stored_time_is_sound(const StoredTime *when);

/* For a message. It lasts as long as `storage`. */
Detail stored_time_detail(const StoredTime *when, TimeText *storage);

/* A stamp as the end of a key, which has no spelling. */
void stamp_put(Buffer *out, const Stamp *stamp);
Stamp stamp_from(const char *bytes, TimeKind kind);

/* A prefix is the start of every key of one symbol: the kind of its times, and its name. */
void prefix_put(Buffer *out, TimeKind kind, Slice symbol);
void prefix_put_symbol(Buffer *out, Slice prefix);

/* Makes a prefix into the least key that is above all of its symbol's. */
static inline void prefix_pass(Buffer *prefix) { prefix->data[prefix->size - 1] = 1; }

/* Empty if the key has none. */
Slice prefix_of_key(Slice key);

/* For a message. It lasts as long as the fixed buffer's memory. */
Detail key_symbol_detail(Slice key, Buffer room);

/* Whether the key is the prefix and then a stamp. */
static inline bool key_has_prefix(Slice key, Slice prefix) {
  return key.size > prefix.size && memcmp(key.data, prefix.data, prefix.size) == 0;
}

static inline TimeKind kind_of_key(Slice key) { return (TimeKind)key.data[0]; }

/* The key must have one. */
static inline Stamp stamp_of_key(Slice key) {
  return stamp_from(key.data + key.size - STAMP_BYTES, kind_of_key(key));
}

/* Replaces the contents of `key`. */
bool key_set(Buffer *key, Slice prefix, const Stamp *stamp, Task *task);

#endif
