/* What a battery does in one row. */
#ifndef MAX_PROFIT_FLOW_H
#define MAX_PROFIT_FLOW_H

typedef struct Flow {
  double charged; /* these two are energy at the terminals */
  double discharged;
  double level; /* after the row */
  double cash;
  double imported; /* these two are energy through the site's meter */
  double exported;
  double curtailed;
  double minutes;
} Flow;

/* Counted from the nearer end, so that rounding cannot take it past either. */
static inline double share_between(double a, double b, double share) {
  return share <= 0.5 ? a + share * (b - a) : b + (1 - share) * (a - b);
}

/* Doing `a` for a part of the row, and `b` for `share` of it. What they agree on stays exact. */
static inline Flow flow_between(Flow a, Flow b, double share) {
  return (Flow){.charged = share_between(a.charged, b.charged, share),
                .discharged = share_between(a.discharged, b.discharged, share),
                .level = share_between(a.level, b.level, share),
                .cash = share_between(a.cash, b.cash, share)};
}

#endif
