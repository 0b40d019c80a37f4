#include "spelling.h"

static const char full_pattern[] = "0000-00-00 00:00:00.000000000";

Slice time_spell(Time time, int length, TimeText *storage) {
  size_t size = time_format(time, true, storage).size;
  memcpy(storage->data + size, full_pattern + size, FULL_SPELLING - size);
  return (Slice){storage->data, (size_t)length};
}

/* True only if the text is the start of its own full spelling. */
static bool is_plainly_spelled(Slice text) {
  const char *at = text.data;
  if (text.size <= 10) return true;
  for (size_t i = 20; i < text.size; i++)
    if (i >= FULL_SPELLING || !is_digit(at[i])) return false;
  return text.size >= 16 && at[10] == ' ' && at[13] == ':' && (at[11] != '2' || at[12] != '4') &&
         (text.size == 16 || at[16] == ':') && (text.size <= 19 || at[19] == '.');
}

int spelling_length(Slice text, const IsoTime *written, Time time) {
  if (!written->has_clock) return 10;
  if (is_plainly_spelled(text)) return (int)text.size;
  int length = FULL_SPELLING;
  for (int nanos = time.nanos; nanos && nanos % 10 == 0; nanos /= 10) length--;
  return time.nanos ? length : 19;
}

/* The shape of a full spelling up to the end of a field, and at most one more character. */
static bool has_bound_shape(Slice text) {
  size_t size = 0;
  while (size < text.size && size < FULL_SPELLING &&
         (is_digit(text.data[size]) ? '0' : text.data[size]) == full_pattern[size])
    size++;
  if (size && full_pattern[size - 1] != '0') size--; /* a separator is that one character */
  if (size > 0 && size < 19 && full_pattern[size] == '0') return false;
  for (size_t i = size + 1; i < text.size; i++)
    if ((text.data[i] & 0xc0) != 0x80) return false; /* it starts another character of UTF-8 */
  return size == text.size || !is_digit(text.data[size]);
}

static bool is_spelled_below(int64_t seconds, int32_t nanos, Slice text) {
  TimeText storage;
  return seconds <= LAST_SECOND && nanos < NANOS_PER_SECOND &&
         slice_compare(time_spell(time_of_seconds(seconds, nanos), FULL_SPELLING, &storage), text) <
             0;
}

TimeBound time_bound(Slice text) {
  IsoTime written;
  Time time;
  if (iso_parse(text, &written, &time) && written.has_day)
    return (TimeBound){time, .is_instant = true, .has_offset = written.has_offset, .is_good = true};
  /* Two binary searches: for the second, and within it. */
  int64_t seconds = FIRST_SECOND;
  for (int64_t step = INT64_C(1) << 38; step; step /= 2)
    if (is_spelled_below(seconds + step - 1, NANOS_PER_SECOND - 1, text)) seconds += step;
  int32_t nanos = 0;
  for (int32_t step = 1 << 29; step; step /= 2)
    if (is_spelled_below(seconds, nanos + step - 1, text)) nanos += step;
  return (TimeBound){time_of_seconds(seconds, nanos), .is_good = has_bound_shape(text)};
}

static Slice spell_in_full(Slice text, TimeText *storage) {
  IsoTime written;
  Time time;
  bool is_date = iso_parse(text, &written, &time) && written.has_day;
  return is_date ? time_spell(time, FULL_SPELLING, storage) : text;
}

int spelling_compare(Slice a, Slice b) {
  int order = memcmp(a.data, b.data, a.size < b.size ? a.size : b.size);
  if (order ? is_plainly_spelled(a) && is_plainly_spelled(b) : a.size == b.size) return order;
  TimeText storage[2];
  return slice_compare(spell_in_full(a, &storage[0]), spell_in_full(b, &storage[1]));
}
