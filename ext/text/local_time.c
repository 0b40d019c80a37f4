/* A written time, read on a zone's clock. */
#include "time_text.h"

#include "../time/faults.h"
#include "faults.h"

/* An abbreviation after a range holds for the start too, unless the clocks change on the way, as in
 * 01:45 - 03:00 (CEST) and 02:45 - 02:00 (CET). A range of over half a day may hide such a change.
 */
static bool holds_for_start(const WrittenTime *written, Zone *zone, int64_t local, int offset) {
  int length = second_of_day(written->end_second - written->second);
  return length > 0 && length <= SECONDS_PER_DAY / 2 &&
         (zone_at(zone, local - offset)->offset == offset ||
          zone_at(zone, local + length - offset)->offset != offset);
}

/* Moscow's clocks went back from MSK to MSK in 2014, so that abbreviation did not pick a time. */
static bool repeats_under(Slice abbreviation, Zone *zone, int64_t local) {
  Occurrences found = zone_occurrences(zone, time_of_seconds(local, 0));
  return found.count == 2 &&
         slice_equal(abbreviation, zone_at(zone, found.earlier.value.integer)->abbreviation) &&
         slice_equal(abbreviation, zone_at(zone, found.later.value.integer)->abbreviation);
}

static bool read_on_zone_clock(const WrittenTime *written, Zone *zone, Slice text, Time *time,
                               int *repeat, Task *task) {
  if (time->kind == TIME_OF_DAY) return FAIL(task, CAUSE_ZONE_WITHOUT_DATE, detail_text(text));
  Occurrences found = zone_occurrences(zone, *time);
  if (found.count == 0 && written->has_clock && written->second != SECONDS_PER_DAY)
    return FAIL(task, CAUSE_SKIPPED_TIME, detail_time(*time), zone_detail(zone));
  *time = found.earlier;
  *repeat = (int)(found.later.value.integer - found.earlier.value.integer);
  return true;
}

bool time_in_zone(const WrittenTime *written, Zone *zone, Slice text, Time *time, int *repeat,
                  Task *task) {
  Slice name = written->abbreviation;
  *repeat = 0;
  if (!zone) return !name.size || FAIL(task, CAUSE_ABBREVIATION_WITHOUT_ZONE, detail_text(name));
  if (time->kind == TIME_NUMBER || written->has_offset) return true;
  /* Without a date, an abbreviation has its latest meaning. */
  int64_t local = time->kind == TIME_DATE ? time->value.integer : LAST_SECOND;
  int offset = written->end_offset;
  if (name.size && !zone_abbreviation_offset(zone, name, local, &offset))
    return FAIL(task, CAUSE_FOREIGN_ABBREVIATION, detail_text(name), zone_detail(zone));
  bool knows_offset = written->end_has_zone;
  if (name.size)
    knows_offset = (!written->end_has_zone || holds_for_start(written, zone, local, offset)) &&
                   !repeats_under(name, zone, local);
  if (knows_offset)
    time->value.integer -= offset;
  else if (!read_on_zone_clock(written, zone, text, time, repeat, task))
    return false;
  return is_in_calendar(time->value.integer) ||
         FAIL(task, CAUSE_OUTSIDE_CALENDAR, detail_text(text));
}
