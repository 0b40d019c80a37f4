/* The chart of a battery: its prices, and its level below them. */
#ifndef MAX_PROFIT_BATTERY_CHART_H
#define MAX_PROFIT_BATTERY_CHART_H

#include "chart.h"

bool battery_chart_draw(Chart *chart, Task *task);

#endif
