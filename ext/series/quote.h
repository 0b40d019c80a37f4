/* A quote is one row of a history: its prices, and the stamp that puts it in order. */
#ifndef MAX_PROFIT_QUOTE_H
#define MAX_PROFIT_QUOTE_H

#include "../time/calendar.h"

typedef struct Stamp {
  Time time;
  int64_t tiebreak;
} Stamp;

#define POSITION_FREE INT64_MIN

typedef struct Quote {
  Stamp stamp;
  Number price;     /* what a sale gets */
  Number ask;       /* what a purchase pays */
  int64_t position; /* the units to hold after it, or POSITION_FREE; 0 without that rule */
  uint64_t origin;  /* where its owner keeps more of the row */
} Quote;

/* What a battery's row has besides its quote. */
typedef struct Terms {
  double power;
  double charge_power;
  double minutes;
  double load;
  double export_limit; /* or HUGE_VAL */
} Terms;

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
  Detail detail = detail_time(stamp.time);
  detail.has_tiebreak = with_tiebreak;
  detail.tiebreak = stamp.tiebreak;
  return detail;
}

/* Quotes that are the same count once. */
static inline bool quote_same(const Quote *a, const Quote *b) {
  return stamp_compare(&a->stamp, &b->stamp) == 0 && number_compare(a->price, b->price) == 0 &&
         number_compare(a->ask, b->ask) == 0 && a->position == b->position;
}

static inline bool terms_same(const Terms *a, const Terms *b) {
  return a->power == b->power && a->charge_power == b->charge_power && a->minutes == b->minutes &&
         a->load == b->load && a->export_limit == b->export_limit;
}

#endif
