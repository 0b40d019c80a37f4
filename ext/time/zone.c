#include "zone.h"

#include "faults.h"
#include "iso.h"

#include <stdio.h>
#include <stdlib.h>

#define USUAL_ZONE_FOLDER "/usr/share/zoneinfo"
#define LARGEST_ZONE_FILE 65536 /* the database's largest has about 4,000 bytes */

/* Each part of a name in the database starts with a capital, and has no dot. So a name stays in the
 * folder, and cannot be one of the other files there, such as the machine's own `localtime`. */
static bool is_zone_name(Slice name) {
  for (size_t i = 0; i < name.size; i++) {
    char c = name.data[i];
    bool starts_part = i == 0 || name.data[i - 1] == '/';
    if (starts_part ? !is_capital(c) : !is_letter(c) && !is_digit(c) && !(c && strchr("/_+-", c)))
      return false;
  }
  return name.size > 0 && name.size <= LONGEST_ZONE_NAME;
}

/* Leaves `bytes` failed for want of memory, and is otherwise false if the file cannot be read. */
static bool read_zone_file(const char *folder, const char *name, Buffer *bytes) {
  buffer_put_string(bytes, folder);
  buffer_put_string(bytes, "/");
  buffer_put(bytes, name, strlen(name) + 1);
  FILE *file = bytes->failed ? NULL : fopen(bytes->data, "rb");
  bytes->size = 0;
  if (!file) return false;
  /* Only as much is read as the file says that it has, so a device such as Windows' CON is not. */
  long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  size_t wanted = size < LARGEST_ZONE_FILE ? (size_t)size : LARGEST_ZONE_FILE;
  if (size > 0 && fseek(file, 0, SEEK_SET) == 0 && buffer_reserve(bytes, wanted))
    bytes->size = fread(bytes->data, 1, wanted, file);
  bool is_read = size >= 0 && !ferror(file);
  return fclose(file) == 0 && is_read;
}

static bool load_zone(Zone *zone, Task *task) {
  const char *folder = getenv("TZDIR");
  if (!folder || !*folder) folder = USUAL_ZONE_FOLDER;
  bool is_known = read_zone_file(folder, zone->name, &zone->bytes);
  bool has_database = is_known || read_zone_file(folder, "Etc/UTC", &zone->bytes);
  bool is_sound = is_known && tzif_parse(zone);
  const char *cause = is_known       ? CAUSE_DAMAGED_ZONE
                      : has_database ? CAUSE_UNKNOWN_ZONE
                                     : CAUSE_NO_ZONE_DATABASE;
  return buffer_check(&zone->bytes, task) && buffer_check(&zone->history, task) &&
         (is_sound || FAIL(task, cause, zone_detail(zone), detail_words(folder)));
}

Zone *zone_open(Slice name, Task *task) {
  Scanner s = scanner_of(name);
  int offset = 0;
  bool is_fixed =
      slice_equal(name, slice_of("UTC")) || (scan_offset(&s, 2, &offset) && s.at == s.end);
  if (!is_fixed && !is_zone_name(name)) {
    (void)FAIL(task, CAUSE_UNKNOWN_ZONE, detail_text(name));
    return NULL;
  }
  Zone *zone = task_allocate_zeros(task, 1, sizeof *zone);
  if (!zone) return NULL;
  memcpy(zone->name, name.data, name.size);
  if (is_fixed) zone->latest = (Observance){INT64_MIN, INT64_MAX, offset, slice_of(zone->name)};
  if (is_fixed || load_zone(zone, task)) return zone;
  zone_close(zone);
  return NULL;
}

void zone_close(Zone *zone) {
  if (zone) host_free(zone->bytes.data);
  if (zone) host_free(zone->history.data);
  host_free(zone);
}

bool zone_local_time(Zone *zone, Time time, Time *local, Task *task) {
  *local = time;
  local->value.integer += zone_at(zone, time.value.integer)->offset;
  return is_in_calendar(local->value.integer) ||
         FAIL(task, CAUSE_OUTSIDE_CALENDAR, detail_time(time));
}

Occurrences zone_occurrences(Zone *zone, Time local) {
  Occurrences found = {0};
  int64_t seconds = local.value.integer;
  for (int64_t at = seconds - OFFSET_LIMIT; at < seconds + OFFSET_LIMIT; at = zone->latest.end) {
    const Observance *clock = zone_at(zone, at);
    int64_t instant = seconds - clock->offset;
    if (instant >= clock->end) continue;
    if (instant < clock->start) { /* this clock starts beyond the time */
      if (!found.count) found.earlier = found.later = time_of_seconds(clock->start, 0);
      break;
    }
    found.later = time_of_seconds(instant, local.nanos);
    if (!found.count) found.earlier = found.later;
    found.count = found.count ? 2 : 1;
  }
  return found;
}

bool zone_repeats(Zone *zone, int64_t seconds) {
  Time local = time_of_seconds(seconds + zone_at(zone, seconds)->offset, 0);
  return zone_occurrences(zone, local).count == 2;
}

/* The day around the time is nearly always enough, so the years around it come second. */
bool zone_abbreviation_offset(Zone *zone, Slice abbreviation, int64_t local, int *offset) {
  static const int64_t reaches[] = {OFFSET_LIMIT, INT64_C(366) * SECONDS_PER_DAY};
  int64_t nearest = INT64_MAX;
  for (int i = 0; i < COUNT_OF(reaches) && nearest == INT64_MAX; i++) {
    for (int64_t at = local - reaches[i]; at < local + reaches[i]; at = zone->latest.end) {
      const Observance *clock = zone_at(zone, at);
      int64_t instant = local - clock->offset;
      int64_t distance = instant >= clock->end ? instant + 1 - clock->end : 0;
      if (instant < clock->start) distance = clock->start - instant;
      if (distance >= nearest || !slice_equal(clock->abbreviation, abbreviation)) continue;
      nearest = distance;
      *offset = clock->offset;
    }
  }
  return nearest < INT64_MAX;
}
