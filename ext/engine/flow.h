/* What a battery does in one row. */
#ifndef MAX_PROFIT_FLOW_H
#define MAX_PROFIT_FLOW_H

typedef struct Flow {
  double charged; /* these two are energy at the terminals */
  double discharged;
  double level; /* after the row */
  double cash;
} Flow;

/* Doing `a` for a part of the row, and `b` for `share` of it. What they agree on stays exact. */
static inline Flow flow_between(Flow a, Flow b, double share) {
  return (Flow){a.charged + share * (b.charged - a.charged),
                a.discharged + share * (b.discharged - a.discharged),
                a.level + share * (b.level - a.level), a.cash + share * (b.cash - a.cash)};
}

#endif
