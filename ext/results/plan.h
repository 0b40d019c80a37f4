/* A plan is a history with the action to take at each quote. This is its BLOB, and the ways to walk
 * it. Plans are not stored data: the format may change with any release, along with its version.
 *
 * What is read points into the BLOB, which must outlive it. */
#ifndef MAX_PROFIT_PLAN_H
#define MAX_PROFIT_PLAN_H

#include "../base/envelope.h"
#include "../engine/action.h"
#include "../engine/rules.h"

#define MOVE_BYTES 17 /* at least: a tag, a time and a price */

/* A time exactly as it was given: text, if `text.data` is set, or a number. */
typedef struct GivenTime {
  Slice text;
  Number number;
} GivenTime;

typedef struct Move {
  GivenTime time;
  Number price;
  Number ask;
  Action action;
} Move;

typedef struct Plan {
  Rules rules;
  bool is_real; /* its profits are reals */
  int64_t count;
  Slice moves;
} Plan;

const EnvelopeFormat *plan_format(void);

/* Write the start, then each move, then call envelope_seal(). */
void plan_write_start(Buffer *out, const Rules *rules, bool is_real);
void plan_write_move(Buffer *out, const Move *move);

/* Checks all of the BLOB, so that walking it cannot go wrong. */
bool plan_read(Slice blob, Plan *plan, Task *task);

typedef struct MoveWalk {
  Reader reader;
  Move move;
  int64_t row;      /* of `move`, from 0 */
  int64_t position; /* after it */
} MoveWalk;

MoveWalk plan_moves(const Plan *plan);

/* False at the end. */
bool move_walk_next(MoveWalk *walk);

/* Units pair first in, first out, so the nth entry belongs to the nth exit. */
typedef struct TradeWalk {
  const Plan *plan;
  MoveWalk entry;
  MoveWalk exit;
  Side side;
  Number entry_price;
  Number exit_price;
  Amount profit;
  Amount total; /* of the trades so far */
} TradeWalk;

TradeWalk plan_trades(const Plan *plan);
bool trade_walk_next(TradeWalk *walk);

#endif
