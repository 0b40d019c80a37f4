/* A plan as a self-contained SVG, of bounded size: the page, the rows in columns, and the scales.
 *
 * Rows are evenly spaced, so closed markets leave no gaps. Neighbouring rows that share a pixel
 * form a column, which keeps their extremes and what was held. */
#ifndef MAX_PROFIT_CHART_H
#define MAX_PROFIT_CHART_H

#include "../results/plan.h"

#define CHART_WIDTH 960
#define CHART_HEIGHT 520
#define CHART_RIGHT 930
#define CHART_TOP 84
#define CHART_TIME_AXIS 452
#define CHART_SUBHEADING 58
#define CHART_LEGEND (CHART_HEIGHT - 14)
#define CHART_COLUMNS 840
#define GLYPH_WIDTH 7
#define CHART_TINY 1e-290 /* values below this have too few digits for a scale */

/* Buying and charging are green. Selling short and discharging are hatched, in red. */
#define LONG_COLOUR "#0b6e4f"
#define SHORT_COLOUR "#b3400c"
#define PRICE_COLOUR "#1c2b3a"
#define ASK_COLOUR "#8a5fc4"
#define EQUITY_COLOUR "#1f63a8"
#define LONG_FILL "fill=\"" LONG_COLOUR "\""
#define SHORT_FILL "fill=\"url(#max-profit-hatch)\""

typedef struct ChartPoint {
  int64_t row;
  double value;
} ChartPoint;

typedef enum ChartLine { LINE_PRICE, LINE_EQUITY, LINE_ASK, LINE_COUNT } ChartLine;

typedef struct ChartColumn {
  Move first;
  int64_t first_row;
  int64_t rows;
  ChartPoint low[LINE_COUNT], high[LINE_COUNT];
  double held[2];   /* units times rows, by side */
  double fullness;  /* a battery's level as a share of its capacity, times rows */
  double top_level; /* and its highest */
} ChartColumn;

/* Values against height. It holds half the values, so that their difference cannot overflow. */
typedef struct Scale {
  double low, high;
  int top, bottom; /* of its panel */
  int margin;      /* between those and the values */
  bool is_logarithmic;
} Scale;

typedef struct Chart {
  const Plan *plan;
  Buffer *out;
  ChartColumn columns[CHART_COLUMNS];
  int column_count;
  Move last;
  Scale prices, equity;
  double left;
} Chart;

/* Writes the page, on which `paint` draws the rows. The title may be empty, or hold any bytes. */
typedef bool (*ChartPainter)(Chart *chart, Task *task);
bool chart_write(const Plan *plan, Slice title, ChartPainter paint, Buffer *out, Task *task);

/* Where a trade at this row happens, or where a battery's row starts. */
double chart_x(const Chart *chart, int64_t row);
double scale_y(const Scale *scale, double value);

/* Sets `prices` to a panel down to `bottom`, and makes the scales hold the first so many lines. */
void chart_fit_prices(Chart *chart, int lines, int bottom);
void scale_cover(Scale *scale, double value);

/* Call this for every scale before anything is placed: it makes room for the numbers. */
void chart_settle_scale(Chart *chart, Scale *scale);

/* Rounds as a person would: 0.00123, 8.97, 1525.92 or 36119. */
void chart_put_amount(Buffer *out, double amount);

/* Writes the subheading, with the count of trades or cycles, and a remark that may be empty. */
void chart_draw_total(const Chart *chart, Number total, double count, const char *remark);
void chart_draw_scale(const Chart *chart, const Scale *scale, const char *name);
void chart_draw_line(const Chart *chart, ChartLine line);

/* The least of 1, 2 and 5 times a power of ten that is not below a number above 0. */
double round_step(double least);

#endif
