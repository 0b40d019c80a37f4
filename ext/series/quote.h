/* A quote is one row of a history: its prices, and the stamp that puts it in order. */
#ifndef MAX_PROFIT_QUOTE_H
#define MAX_PROFIT_QUOTE_H

#include "../base/task.h"

#define SECONDS_PER_HOUR 3600
#define SECONDS_PER_DAY 86400
#define NANOS_PER_SECOND 1000000000

/* Times of different kinds have no order. Summaries store these values. */
typedef enum TimeKind { TIME_NUMBER = 0, TIME_DATE = 1, TIME_OF_DAY = 2 } TimeKind;

typedef struct Time {
  Number value; /* the number itself, or whole seconds in UTC since 1970 or since midnight */
  int32_t nanos;
  TimeKind kind;
} Time;

typedef struct Stamp {
  Time time;
  int64_t tiebreak;
} Stamp;

typedef struct Quote {
  Stamp stamp;
  Number price;   /* what a sale gets */
  Number ask;     /* what a purchase pays */
  uint64_t label; /* the caller's own; it travels with the quote */
} Quote;

/* What a battery's row has besides its quote. */
typedef struct Terms {
  double power;
  double charge_power;
  double minutes;
  double load;
} Terms;

static ALWAYS_INLINE int time_compare(const Time *a, const Time *b) {
  int order = number_compare(a->value, b->value);
  return order ? order : integer_compare(a->nanos, b->nanos);
}

static inline int stamp_compare(const Stamp *a, const Stamp *b) {
  int order = time_compare(&a->time, &b->time);
  return order ? order : integer_compare(a->tiebreak, b->tiebreak);
}

/* Field by field: a quote has just been written that way, and wider loads would stall on it. */
static inline void stamp_assign(Stamp *to, const Stamp *from) {
  to->time.value = number_from_bits(from->time.value.bits, from->time.value.is_real);
  to->time.nanos = from->time.nanos;
  to->time.kind = from->time.kind;
  to->tiebreak = from->tiebreak;
}

static inline Detail detail_stamp(Stamp stamp, bool with_tiebreak) {
  static const DetailKind kinds[] = {DETAIL_NUMBER, DETAIL_DATE, DETAIL_CLOCK};
  return (Detail){kinds[stamp.time.kind], stamp.time.nanos, .number = stamp.time.value,
                  .has_tiebreak = with_tiebreak, .tiebreak = stamp.tiebreak};
}

static inline Detail detail_time(Time time) { return detail_stamp((Stamp){time, 0}, false); }

/* Quotes that are the same count once. */
static inline bool quote_same(const Quote *a, const Quote *b) {
  return stamp_compare(&a->stamp, &b->stamp) == 0 && number_compare(a->price, b->price) == 0 &&
         number_compare(a->ask, b->ask) == 0;
}

static inline bool terms_same(const Terms *a, const Terms *b) {
  return a->power == b->power && a->charge_power == b->charge_power && a->minutes == b->minutes &&
         a->load == b->load;
}

#endif
