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

#endif
