#include "time_text.h"

#include "faults.h"

#define FIRST_SHORT_YEAR 69 /* as in POSIX: 69 is 1969, and 68 is 2068 */

/* A part of a date. Its shape is 'Y' for four digits, 'n' for one or two, and 'M' for a name. */
typedef struct DateField {
  char shape;
  int digits;
  int value;
} DateField;

static const struct {
  char shape[4];
  int year, month, day; /* which field each is; a day of 2 in a shape of two is the 1st */
} date_shapes[] = {{"Ynn", 0, 1, 2}, {"Yn", 0, 1, 2},  {"nnY", 2, 1, 0}, {"nnn", 2, 1, 0},
                   {"YMn", 0, 1, 2}, {"nMY", 2, 1, 0}, {"nMn", 2, 1, 0}, {"MnY", 2, 0, 1},
                   {"Mnn", 2, 0, 1}, {"YM", 0, 1, 2},  {"MY", 1, 0, 2},  {"nY", 1, 0, 2},
                   {"Mn", 1, 0, 2}};

static const char *const month_names[] = {"january",   "february", "march",    "april",
                                          "may",       "june",     "july",     "august",
                                          "september", "october",  "november", "december"};
static const char *const weekday_names[] = {"monday", "tuesday",  "wednesday", "thursday",
                                            "friday", "saturday", "sunday"};
static const char *const ordinal_endings[] = {"st", "nd", "rd", "th"};
static const char *const date_units[] = {"年", "月", "日", "년", "월", "일"};
static const char *const half_days[] = {"am", "a.m.", "pm", "p.m."};
static const char *const utc_names[] = {"z", "utc", "gmt"};
static const char *const range_marks[] = {"-", "–", "—", "to", "/"};

const char *date_order_name(DateOrder order) {
  static const char *const names[] = {"", "dmy", "mdy", "ymd"};
  return names[order];
}

static int full_year(int year) { return year + (year < FIRST_SHORT_YEAR ? 2000 : 1900); }

static bool take_spaces(Scanner *s) {
  const char *start = s->at;
  for (Slice rest = scanner_rest(s); rest.size && is_unicode_space(utf8_take(&rest));)
    s->at = rest.data;
  return s->at > start;
}

/* Gives the word's place in the list from 1, or 0. */
static int take_word(Scanner *s, const char *const *words, int count) {
  for (int i = 0; i < count; i++) {
    Slice word = slice_of(words[i]);
    if (word.size > scanner_rest(s).size || !equal_ignoring_case(word, (Slice){s->at, word.size}))
      continue;
    s->at += word.size;
    return i + 1;
  }
  return 0;
}

/* The same for a name, which may be cut short after three letters. */
static int take_name(Scanner *s, const char *const *names, int count) {
  size_t size = 0;
  while (s->at + size < s->end && is_letter(s->at[size])) size++;
  for (int i = 0; i < count && size >= 3; i++) {
    if (size > strlen(names[i]) ||
        !equal_ignoring_case((Slice){names[i], size}, (Slice){s->at, size}))
      continue;
    s->at += size;
    return i + 1;
  }
  return 0;
}

static bool take_date_field(Scanner *s, DateField *field) {
  field->digits = take_digits(s, &field->value);
  field->shape = field->digits == 4 ? 'Y' : 'n';
  if (field->digits == 0) {
    field->shape = 'M';
    field->value = take_name(s, month_names, COUNT_OF(month_names));
    return field->value > 0;
  }
  if (is_letter(peek(s))) take_word(s, ordinal_endings, COUNT_OF(ordinal_endings));
  return field->digits <= 2 || field->digits == 4;
}

static void take_date_unit(Scanner *s) {
  if (peek(s) & 0x80) take_word(s, date_units, COUNT_OF(date_units));
}

/* Gives the punctuation, ' ' for other separators, or 0 for none. */
static char take_date_separator(Scanner *s) {
  const char *start = s->at;
  char mark = peek(s);
  bool punctuates = mark == '-' || mark == '/' || mark == '.' || mark == ',' || mark == '_';
  s->at += punctuates;
  if (!is_digit(peek(s))) {
    take_date_unit(s);
    take_spaces(s);
  }
  if (punctuates) return mark;
  return s->at > start ? ' ' : 0;
}

/* 2024M01, 2024-Q1 and Q1 2024, which count by their first day. */
static bool scan_month_or_quarter(Scanner *s, WrittenTime *t) {
  Scanner ahead = *s;
  int year = 0;
  int part = 0;
  int year_digits = take_digits(&ahead, &year);
  if (year_digits != 0 && year_digits != 4) return false;
  if (year_digits) take_date_separator(&ahead);
  bool is_quarter = take_char(&ahead, 'Q') || take_char(&ahead, 'q');
  if (!is_quarter && !take_char(&ahead, 'M') && !take_char(&ahead, 'm')) return false;
  if (take_digits(&ahead, &part) > 2 || part < 1 || part > (is_quarter ? 4 : 12)) return false;
  if (!year_digits && (!take_date_separator(&ahead) || take_digits(&ahead, &year) != 4))
    return false;
  *s = ahead;
  t->date = (Date){year, is_quarter ? part * 3 - 2 : part, 1};
  t->may_be_name = true;
  return true;
}

static bool arrange_date(const char *shape, const DateField *fields, char mark, WrittenTime *t) {
  int i = 0;
  while (i < COUNT_OF(date_shapes) && memcmp(shape, date_shapes[i].shape, 4) != 0) i++;
  if (i == COUNT_OF(date_shapes)) return false;
  DateField year = fields[date_shapes[i].year];
  t->date =
      (Date){year.value, fields[date_shapes[i].month].value, fields[date_shapes[i].day].value};
  t->needs_order = shape[0] == 'n' && shape[1] == 'n';
  if (year.digits == 4) return true;
  t->date.year = full_year(year.value);
  t->may_be_name = !shape[2];
  bool may_lead = fields[0].digits == 2;
  /* Both are refused: Jan 24 is more likely a day than a month, and 10.1.5 a version number. */
  if (year.digits == 2) {
    t->short_year = may_lead ? YEAR_AT_EITHER_END : YEAR_LAST;
    return !t->may_be_name || mark == '-';
  }
  t->short_year = YEAR_FIRST;
  return may_lead && (mark == '/' || mark == '-');
}

static bool scan_date(Scanner *s, WrittenTime *t) {
  if (scan_month_or_quarter(s, t)) return true;
  if (take_name(s, weekday_names, COUNT_OF(weekday_names))) take_date_separator(s);
  DateField fields[3] = {[2] = {.value = 1}};
  if (!take_date_field(s, &fields[0])) {
    t->date = (Date){fields[0].value / 10000, fields[0].value / 100 % 100, fields[0].value % 100};
    return fields[0].digits == 8;
  }
  char first_mark = take_date_separator(s);
  if (!take_date_field(s, &fields[1])) return false;

  Scanner ahead = *s;
  char second_mark = take_date_separator(&ahead);
  DateField third;
  bool complete = take_date_field(&ahead, &third);
  if (complete) {
    *s = ahead;
    fields[2] = third;
  }
  take_date_unit(s);
  if (first_mark == '.') take_char(s, '.');

  char shape[4] = {fields[0].shape, fields[1].shape, fields[2].shape, 0};
  /* Between numbers the separators must agree, which keeps prices from passing for dates. */
  bool named = shape[0] == 'M' || shape[1] == 'M';
  if (!named && (!first_mark || first_mark == ',' || (complete && second_mark != first_mark)))
    return false;
  return arrange_date(shape, fields, first_mark, t) && (complete || peek(s) != 'T');
}

static bool take_clock_field(Scanner *s, int *value) {
  int digits = take_digits(s, value);
  return digits == 1 || digits == 2;
}

static HalfDay take_half_day(Scanner *s) {
  Scanner ahead = *s;
  if (!take_char(&ahead, '-')) take_spaces(&ahead);
  HalfDay half = (HalfDay)((take_word(&ahead, half_days, COUNT_OF(half_days)) + 1) / 2);
  if (half) *s = ahead;
  return half;
}

HalfDay time_half_day(Slice text) {
  Scanner s = scanner_of(text);
  HalfDay half = take_half_day(&s);
  return s.at == s.end ? half : HALF_NONE;
}

/* After a date, a clock may be compact: 930, 0930, 093000 or 093000250. */
static bool scan_clock(Scanner *s, WrittenTime *t) {
  int hour = 0;
  int minute = 0;
  int second = 0;
  int digits = take_digits(s, &hour);
  bool has_minutes = true;
  if (t->kind == TIME_DATE && ((digits >= 3 && digits <= 6) || digits == 9)) {
    int compact = digits <= 4 ? hour * 100 : digits <= 6 ? hour : hour / 1000;
    if (digits == 9) t->nanos = hour % 1000 * 1000000;
    hour = compact / 10000;
    minute = compact / 100 % 100;
    second = compact % 100;
    if (digits > 4 && digits <= 6 && !scan_fraction(s, &t->nanos)) return false;
  } else {
    if (digits != 1 && digits != 2) return false;
    has_minutes = take_char(s, ':');
    if (has_minutes && !take_clock_field(s, &minute)) return false;
    if (take_char(s, ':') && !(take_clock_field(s, &second) && scan_fraction(s, &t->nanos)))
      return false;
  }
  HalfDay half = s->at < s->end ? take_half_day(s) : HALF_NONE;
  if (half ? hour > 12 : !has_minutes) return false;
  if (half) hour = hour % 12 + (half == HALF_PM ? 12 : 0);
  t->has_clock = true;
  return clock_to_second(hour, minute, second, t->nanos, &t->second);
}

/* Z or UTC, an offset, or both. Takes nothing unless one is there whole. */
static void scan_utc_offset(Scanner *s, WrittenTime *t) {
  Scanner ahead = *s;
  take_char(&ahead, ' ');
  bool names_utc = take_word(&ahead, utc_names, COUNT_OF(utc_names));
  if (!scan_offset(&ahead, 1, &t->offset) && !names_utc) return;
  t->has_offset = true;
  *s = ahead;
}

/* CEST, (CEST) or (+03). Bare words must start and end with a capital, as Guam's ChST does. */
static void scan_abbreviation(Scanner *s, WrittenTime *t) {
  Scanner ahead = *s;
  take_spaces(&ahead);
  bool has_bracket = take_char(&ahead, '(');
  const char *start = ahead.at;
  int offset = 0;
  bool is_offset = has_bracket && (scan_offset(&ahead, 2, &offset) ||
                                   take_word(&ahead, utc_names, COUNT_OF(utc_names)));
  while (!is_offset && is_letter(peek(&ahead))) ahead.at++;
  Slice word = {start, (size_t)(ahead.at - start)};
  bool is_word = word.size >= 3 && word.size <= 5 && is_capital(*start) && is_capital(ahead.at[-1]);
  if ((!is_offset && !is_word) || (has_bracket && !take_char(&ahead, ')'))) return;
  t->has_offset = is_offset;
  t->offset = offset;
  if (!is_offset) t->abbreviation = word;
  *s = ahead;
}

/* People write both 08:00-09:00 for an hour and 09:30-05:00 for an offset, so a dash straight after
 * a short clock is left open; unless more follows, as in 9 AM-10 AM or 09:30-05:00/10:30-05:00. */
static bool scan_zoned_clock(Scanner *s, WrittenTime *t) {
  const char *start = s->at;
  if (!scan_clock(s, t)) return false;
  if (s->at - start <= 5 && peek(s) == '-') {
    Scanner ahead = *s;
    WrittenTime zone = {0};
    scan_utc_offset(&ahead, &zone);
    t->may_be_range = ahead.at == ahead.end;
    t->dashed = -zone.offset;
    if (t->may_be_range) *s = ahead;
    take_spaces(&ahead);
    if (!take_word(&ahead, range_marks, COUNT_OF(range_marks))) return true;
  }
  scan_utc_offset(s, t);
  if (!t->has_offset && s->at < s->end) scan_abbreviation(s, t);
  return true;
}

static bool scan_time(Scanner *s, WrittenTime *t) {
  Scanner start = *s;
  *t = (WrittenTime){.kind = TIME_DATE};
  if (!scan_date(s, t)) {
    *s = start;
    *t = (WrittenTime){.kind = TIME_OF_DAY};
    return scan_zoned_clock(s, t);
  }
  Scanner ahead = *s;
  bool joined = take_char(&ahead, 'T') || take_char(&ahead, ' ') || take_char(&ahead, 't');
  if (take_char(&ahead, ',') || take_char(&ahead, '_')) joined = true;
  if (take_spaces(&ahead)) joined = true;
  if (!joined || !is_digit(peek(&ahead))) return true;
  *s = ahead;
  return scan_zoned_clock(s, t);
}

/* A range counts by its start, but its end must be a time too. */
static bool scan_to_end(Scanner *s, WrittenTime *t) {
  if (s->at == s->end) return true;
  t->is_range = true;
  take_spaces(s);
  if (!take_word(s, range_marks, COUNT_OF(range_marks))) return false;
  take_spaces(s);
  WrittenTime end;
  if (!scan_time(s, &end) || s->at < s->end) return false;
  t->end_second = end.second;
  if (t->has_offset || t->abbreviation.size) return true;
  t->end_has_zone = end.has_offset || end.abbreviation.size;
  t->end_offset = end.offset;
  t->abbreviation = end.abbreviation;
  return true;
}

bool time_in_order(const WrittenTime *t, DateOrder order, Time *out) {
  if (t->kind == TIME_NUMBER) {
    *out = (Time){t->number, 0, TIME_NUMBER};
    return true;
  }
  Date date = t->date;
  if (order == ORDER_YMD && t->short_year >= YEAR_AT_EITHER_END)
    date = (Date){full_year(date.day), date.month, date.year % 100};
  else if (t->short_year == YEAR_FIRST || (t->needs_order && order == ORDER_YMD))
    return false;
  else if (t->needs_order && order == ORDER_MDY)
    date = (Date){date.year, date.day, date.month};
  return iso_resolve(&(IsoTime){t->kind, date, t->second, t->nanos, .offset = t->offset}, out);
}

static bool parse_padded_time_or_number(Slice text, Time *out) {
  *out = (Time){.kind = TIME_NUMBER};
  return number_parse(text, &out->value) || iso_parse(text, &(IsoTime){0}, out);
}

bool time_parse(Slice text, Time *out) {
  IsoTime written;
  return iso_scan(text, &written) ? iso_resolve(&written, out)
                                  : parse_padded_time_or_number(text, out);
}

bool time_scan(Slice text, WrittenTime *written) {
  IsoTime iso;
  /* What ISO 8601 calls an offset may be the end of a range if the clock has no seconds. */
  if (iso_scan(text, &iso) && (!iso.has_offset || (iso.has_day && text.data[16] == ':'))) {
    *written = (WrittenTime){iso.kind,
                             iso.date,
                             iso.second,
                             iso.nanos,
                             iso.offset,
                             iso.has_clock,
                             .has_offset = iso.has_offset};
    return true;
  }
  Scanner s = scanner_of(text);
  *written = (WrittenTime){.kind = TIME_NUMBER};
  return number_parse(text, &written->number) ||
         (scan_time(&s, written) && scan_to_end(&s, written));
}

bool time_scan_pair(Slice date, Slice clock, WrittenTime *written) {
  Scanner day = scanner_of(date);
  Scanner s = scanner_of(clock);
  /* The date may have the time 00:00:00, which spreadsheets add to it. */
  if (!scan_time(&day, written) || day.at != day.end || written->kind != TIME_DATE ||
      written->second)
    return false;
  return clock.size == 0 || (scan_zoned_clock(&s, written) && scan_to_end(&s, written));
}

DateOrder time_evidence(const WrittenTime *written) {
  Time time;
  bool day_first = written->needs_order && time_in_order(written, ORDER_DMY, &time);
  bool month_first = written->needs_order && time_in_order(written, ORDER_MDY, &time);
  if (day_first == month_first) return ORDER_UNKNOWN;
  return day_first ? ORDER_DMY : ORDER_MDY;
}

bool time_resolve(const WrittenTime *written, DateOrder order, Slice text, Time *out, Task *task) {
  bool is_open = order == ORDER_UNKNOWN && written->needs_order;
  if (is_open) order = time_evidence(written);
  if (!time_in_order(written, order, out)) {
    const char *cause =
        time_in_order(written, ORDER_YMD, out) ? CAUSE_YEAR_FIRST : CAUSE_UNREADABLE_TIME;
    if (time_in_order(written, ORDER_DMY, out) || time_in_order(written, ORDER_MDY, out))
      cause = CAUSE_OTHER_DATE_ORDER;
    return FAIL(task, cause, detail_text(text), detail_words(date_order_name(order)));
  }
  if (!is_open || order != ORDER_UNKNOWN || written->date.day == written->date.month) return true;
  bool may_lead = written->short_year == YEAR_AT_EITHER_END;
  return FAIL(task, CAUSE_OPEN_DATE_ORDER, detail_text(text),
              detail_words(may_lead ? ", or 'ymd' if its year comes first" : ""));
}
