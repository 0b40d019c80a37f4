/* A chart's time axis. Its ticks are at round times, which may fall between two rows. */
#ifndef MAX_PROFIT_TIME_AXIS_H
#define MAX_PROFIT_TIME_AXIS_H

#include "chart.h"

void time_axis_draw(const Chart *chart);

#endif
