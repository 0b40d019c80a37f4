/* Small random histories under random rules, and their best plans by exhaustive search. It knows
 * the rules as docs/rules.md states them, and shares nothing with the engine. */
#ifndef TESTS_MARKET_H
#define TESTS_MARKET_H

#include "check.h"

#define MOST_ROWS 9

typedef struct Row {
  double price;
  double ask;
  bool skipped;
  bool is_real;
  bool is_given;
  int position; /* if it is given */
} Row;

/* Row i has the time i. A rule that is not given has its default; max_trades and max_hold have
 * MOST_ROWS. */
typedef struct Market {
  Row rows[MOST_ROWS];
  int count;
  double fee, fee_rate, capital;
  int cooldown, max_trades, capacity, min_hold, max_hold;
  bool longs, shorts, reverse;
  char rules[400];       /* as arguments, each after a comma */
  char block_rules[256]; /* the same without the ask */
  char values[640];      /* (time, price, ask), ... */
} Market;

typedef struct Outcome {
  double profit;
  int trades;
  int rows_held;
  unsigned acts; /* two bits a row, from the top: long entry 3, short entry 2, exit 1, waiting 0 */
} Outcome;

void random_market(Market *market, bool with_rules);

/* Adds the rule 'position', for all rows or some. Most such markets can be followed. */
void give_positions(Market *market);

/* Replaces the table t(time, price, ask) with `copies` of the rows, shuffled. */
void store_market(sqlite3 *db, const Market *market, int copies);

/* Copies t into a store. Gives a FROM clause for its blocks, of a random length and in a random
 * order. */
const char *store_blocks(sqlite3 *db, const Market *market);

/* Whether any row is not skipped. */
bool has_rows(const Market *market);

/* The market with every row skipped whose bit, from the lowest, is not in `rows`. */
Market part_of_market(const Market *market, int64_t rows);

/* Its profit is minus infinity if no plan can follow the positions. */
Outcome best_outcome(const Market *market);

/* For each row, the best profit with any position after it but the given one, or minus infinity. */
void best_otherwise(const Market *market, const int *positions, double *profits);

/* What holding these positions, one after each row, comes to. False if the rules forbid it. */
bool play_positions(const Market *market, const int *positions, Outcome *outcome);

/* What those positions have earned by a row, if all that is then held is closed at its prices. */
double equity_after(const Market *market, const int *positions, int last);

/* The first row after which no plan can have followed the positions, or -1. */
int first_blocked_row(const Market *market);

bool close_to(double a, double b);

/* Fails unless the column is the market's best profit, and of the right type. */
void check_profit(const Market *market, sqlite3_stmt *statement, int column);

#endif
