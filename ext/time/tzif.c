#include "tzif.h"

#include "../base/bytes.h"

#define TZIF_TYPE_BYTES 6

/* The counts in a header. */
enum { TZIF_UT_FLAGS, TZIF_STD_FLAGS, TZIF_LEAPS, TZIF_TIMES, TZIF_TYPES, TZIF_CHARS, TZIF_COUNTS };

static int64_t signed_big_endian(const char *at, size_t size) {
  int64_t value = (uint8_t)at[0] - (at[0] & 0x80) * 2;
  for (size_t i = 1; i < size; i++) value = value * 256 + (uint8_t)at[i];
  return value;
}

static int64_t tzif_time(const Tzif *file, size_t change) {
  return signed_big_endian(file->times.data + change * file->time_size, file->time_size);
}

/* Takes a header and its data. */
static bool take_tzif_part(Reader *reader, size_t time_size, Tzif *file) {
  Slice header = reader_take(reader, 20 + 4 * TZIF_COUNTS);
  if (!slice_take(&header, "TZif")) return false;
  size_t counts[TZIF_COUNTS];
  for (size_t i = 0; i < TZIF_COUNTS; i++) {
    counts[i] = (size_t)signed_big_endian(header.data + 16 + 4 * i, 4);
    if (counts[i] > reader->rest.size) return false;
  }
  *file = (Tzif){time_size, .has_leap_seconds = counts[TZIF_LEAPS] > 0};
  file->times = reader_take(reader, counts[TZIF_TIMES] * time_size);
  file->type_indexes = reader_take(reader, counts[TZIF_TIMES]);
  file->types = reader_take(reader, counts[TZIF_TYPES] * TZIF_TYPE_BYTES);
  file->abbreviations = reader_take(reader, counts[TZIF_CHARS]);
  reader_take(reader, counts[TZIF_LEAPS] * (time_size + 4) + counts[TZIF_STD_FLAGS] +
                          counts[TZIF_UT_FLAGS]);
  return !reader->failed;
}

static bool tzif_is_sound(const Tzif *file) {
  for (size_t i = 0; i < file->type_indexes.size; i++)
    if ((uint8_t)file->type_indexes.data[i] >= file->types.size / TZIF_TYPE_BYTES ||
        (i > 0 && tzif_time(file, i - 1) >= tzif_time(file, i)))
      return false;
  Slice names = file->abbreviations;
  for (size_t i = 0; i < file->types.size; i += TZIF_TYPE_BYTES) {
    int64_t offset = signed_big_endian(file->types.data + i, 4);
    if (offset <= -OFFSET_LIMIT || offset >= OFFSET_LIMIT ||
        (uint8_t)file->types.data[i + 5] >= names.size)
      return false;
  }
  return file->types.size > 0 && names.data[names.size - 1] == 0;
}

/* Since version 2, the data comes again with longer times, and then the rule between newlines. */
bool tzif_parse(Slice bytes, Tzif *file) {
  Reader reader = {.rest = bytes};
  if (!take_tzif_part(&reader, 4, file)) return false;
  if (bytes.data[4] == 0) return reader.rest.size == 0 && tzif_is_sound(file);
  if (!take_tzif_part(&reader, 8, file) || !slice_take(&reader.rest, "\n")) return false;
  const char *end = memchr(reader.rest.data, '\n', reader.rest.size);
  if (!end) return false;
  Slice rule = {reader.rest.data, (size_t)(end - reader.rest.data)};
  return (rule.size == 0 || zone_rule_parse(rule, &file->rule)) && tzif_is_sound(file);
}

Observance tzif_find(const Tzif *file, int64_t seconds) {
  size_t count = file->type_indexes.size;
  size_t past = 0; /* how many changes have happened */
  for (size_t high = count; past < high;) {
    size_t middle = (past + high) / 2;
    if (tzif_time(file, middle) <= seconds)
      past = middle + 1;
    else
      high = middle;
  }
  int64_t start = past ? tzif_time(file, past - 1) : INT64_MIN;
  int64_t end = past < count ? tzif_time(file, past) : INT64_MAX;
  if (past == count && file->rule.count) {
    /* The rule takes over at its next change. Some files disagree with it until then. */
    Observance by_rule = zone_rule_find(&file->rule, seconds);
    if (count == 0 || by_rule.start > start) return by_rule;
    end = by_rule.end;
  }
  size_t index = past ? (uint8_t)file->type_indexes.data[past - 1] : 0;
  const char *type = file->types.data + index * TZIF_TYPE_BYTES;
  return (Observance){start, end, (int)signed_big_endian(type, 4),
                      slice_of(file->abbreviations.data + (uint8_t)type[5])};
}
