/* A plan as a self-contained SVG, of bounded size.
 *
 * Rows are evenly spaced, so closed markets leave no gaps. Neighbouring rows that share a pixel
 * form a column, which keeps their extremes and their means. */
#ifndef MAX_PROFIT_CHART_H
#define MAX_PROFIT_CHART_H

#include "../results/plan.h"

#define CHART_WIDTH 960
#define CHART_RIGHT 930
#define CHART_TOP 84
#define CHART_TIME_AXIS 452
#define CHART_LEGEND 506
#define CHART_COLUMNS 840
#define MOST_TICKS 12
#define GLYPH_WIDTH 7
#define CHART_TINY 1e-290 /* values below this have too few digits for a scale */

/* Buying and charging are green. Selling short and discharging are hatched, in red. */
#define LONG_COLOUR "#0b6e4f"
#define SHORT_COLOUR "#b3400c"
#define PRICE_COLOUR "#1c2b3a"
#define ASK_COLOUR "#8a5fc4"
#define LONG_FILL "fill=\"" LONG_COLOUR "\""
#define SHORT_FILL "fill=\"url(#max-profit-hatch)\""

/* The title may be empty, or hold any bytes. */
bool chart_write(const Plan *plan, Slice title, Buffer *out, Task *task);

/* The rest is for this folder. A row has a value for each of these lines. */
typedef enum ChartLine {
  LINE_PRICE,
  LINE_ASK,
  LINE_BELOW, /* the equity, or a battery's level */
  LINE_LONG,  /* the units that are held, or the energy that is charged */
  LINE_SHORT, /* likewise, held short or discharged */
  LINE_COUNT
} ChartLine;

typedef struct ChartPoint {
  int64_t row;
  double value;
} ChartPoint;

typedef struct ChartColumn {
  GivenTime time; /* of its first row */
  int64_t first_row, rows;
  ChartPoint low[LINE_COUNT], high[LINE_COUNT];
  double mean[LINE_COUNT];
} ChartColumn;

/* Values against height. It holds half the values, so that their difference cannot overflow. */
typedef struct Scale {
  double low, high;
  int top, bottom; /* of its panel */
  int margin;      /* between those and the values */
  bool is_logarithmic;
  int tick_count;
  double ticks[MOST_TICKS];
} Scale;

typedef struct Chart {
  const Plan *plan;
  Buffer *out;
  ChartColumn columns[CHART_COLUMNS + 1]; /* and after them, the place of the last row */
  int column_count;
  ChartColumn whole;
  Amount cash; /* a battery's */
  Scale prices, below;
  double left;
  double legend_width; /* so far */
} Chart;

/* Where a trade at this row happens, or where a battery's row starts. */
double chart_x(const Chart *chart, int64_t row);
double scale_y(const Scale *scale, double value);
void scale_cover(Scale *scale, ChartPoint low, ChartPoint high);

/* The least of 1, 2 and 5 times a power of ten that is not below a number above 0. */
double round_step(double least);

/* Rounds as a person would: 0.00123, 8.97, 1525.92 or 36119. */
void chart_put_amount(Buffer *out, double amount);

/* Writes the subheading, with the count of trades or cycles, and a remark that may be empty. */
void chart_draw_total(const Chart *chart, Number total, double count, const char *remark);

/* Call this before anything is placed. Without a name, the scale `below` is left out. */
void chart_draw_axes(Chart *chart, const char *name_below);
void chart_draw_line(const Chart *chart, ChartLine line);
void chart_shade(const Chart *chart, Side side, int64_t from_row, int64_t to_row, int bottom);

/* The mean or the highest value of a line, in bars of `width` columns. */
void chart_draw_bars(const Chart *chart, ChartLine line, const Scale *scale, int width,
                     bool highest, const char *fill);

/* These add a name to the legend. The first gives the place for its symbol. */
double chart_add_key(Chart *chart, const char *name);
void chart_add_swatch(Chart *chart, const char *name, const char *fill, int height);

/* Each of these has a file of its own. */
void time_axis_draw(const Chart *chart);
bool trade_chart_draw(Chart *chart, Task *task);
bool battery_chart_draw(Chart *chart, Task *task);

#endif
