/* What puts a store's rows in order: a symbol and a stored time, and the two as one run of bytes
 * that sorts the same way. docs/store-format.md describes it. */
#ifndef MAX_PROFIT_KEY_H
#define MAX_PROFIT_KEY_H

#include "../base/bytes.h"
#include "../series/quote.h"
#include "../time/calendar.h"

#define STAMP_BYTES 20
#define DATE_PATTERN "0000-00-00 00:00:00.000000000"
#define LONGEST_SPELLING 29
#define ANY_SPELLING (-2) /* in a stored time that is sought: equal to every spelling */

/* A number that is whole is an integer. A date also has the length of its text, which is always the
 * start of YYYY-MM-DD HH:MM:SS.NNNNNNNNN. So stored times sort as their texts do. */
typedef struct StoredTime {
  Stamp stamp;
  int spelling;
} StoredTime;

static inline int stored_time_compare(const StoredTime *a, const StoredTime *sought) {
  int order = time_compare(&a->stamp.time, &sought->stamp.time);
  if (!order && sought->spelling != ANY_SPELLING)
    order = integer_compare(a->spelling, sought->spelling);
  return order ? order : integer_compare(a->stamp.tiebreak, sought->stamp.tiebreak);
}

/* Before all stored times for a direction of -1, and after them for 1. */
static inline StoredTime stored_time_beyond_all(int direction) {
  return (StoredTime){.stamp.time.value = number_real(direction * HUGE_VAL)};
}

StoredTime stored_time_of_number(Number number);

/* Whether a row could have it. */
bool stored_time_is_sound(const StoredTime *when);

/* The first `length` characters of a date in full. */
Slice date_spell(Time date, int length, TimeText *storage);

/* For a message. It lasts as long as `storage`. */
Detail stored_time_detail(const StoredTime *when, TimeText *storage);

/* A stamp as the end of a key, which has no spelling. */
void stamp_put(Buffer *out, const Stamp *stamp);
Stamp stamp_from(const char *bytes, TimeKind kind);

/* A prefix is the start of every key of one symbol: the kind of its times, and its name. */
void prefix_put(Buffer *out, TimeKind kind, Slice symbol);
void prefix_put_symbol(Buffer *out, Slice prefix);

/* Empty if the key has none. */
Slice prefix_of_key(Slice key);

/* Whether the key is the prefix and then a stamp. */
static inline bool key_has_prefix(Slice key, Slice prefix) {
  return key.size > prefix.size && memcmp(key.data, prefix.data, prefix.size) == 0;
}

static inline TimeKind kind_of_key(Slice key) { return (TimeKind)key.data[0]; }

/* Above every key. The empty key is below them all. */
static inline Slice key_above_all(void) { return slice_of("\2"); }

/* Replaces the contents of `key`. */
bool key_set(Buffer *key, Slice prefix, const Stamp *stamp, Task *task);

#endif
