/* The chart of trades: the largest are marked on the prices, above a strip of all that was held. */
#ifndef MAX_PROFIT_TRADE_CHART_H
#define MAX_PROFIT_TRADE_CHART_H

#include "chart.h"

bool trade_chart_draw(Chart *chart, Task *task);

#endif
