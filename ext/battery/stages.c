#include "stages.h"

#include "faults.h"
#include "polyline.h"

#define MOST_CORNERS 10000
#define RUN_CORNERS (1 << 19) /* a run of stages may always have so many */
#define NUDGE 1e-10 /* the cost of moving energy that breaks ties, as a share of a typical price   \
                     */

typedef struct Stage {
  int64_t rows;
  int first; /* of its corners */
} Stage;

/* A stack of stages, whose levels count from the initial one. Only the latest run of them is whole.
 * Each earlier run keeps its first, from which the others are made again when they are needed. */
typedef struct Stages {
  const Plant *plant;
  const Objective *objective;
  Stage *items;
  int count;
  int capacity;
  int run; /* the first stage of the latest */
  Corners corners;
  Corners next;
  Corners spare[2];
} Stages;

static Polyline top_stage(const Stages *stages) {
  int first = stages->items[stages->count - 1].first;
  return (Polyline){stages->corners.items + first, stages->corners.count - first};
}

/* A row's cost by its change of level. `grain` becomes the length of its shortest side. */
static Polyline row_cost(const Stages *stages, int64_t row, Corner *corners, double *grain) {
  const Plant *plant = stages->plant;
  RowSide sides[ROW_SIDES];
  int count = plant_sides(plant, row, stages->objective, sides);
  int rest = 0;
  *grain = 0;
  corners[0] = (Corner){count ? sides[0].ends[0] : 0, 0, HUGE_VAL};
  for (int i = 0; i < count; i++) {
    double moved = sides[i].delivers ? stages->objective->credit : 1 / plant->efficiency;
    double length = sides[i].ends[1] - sides[i].ends[0];
    corners[i].slope = sides[i].slope + NUDGE * plant->typical_price * moved;
    corners[i + 1] = (Corner){sides[i].ends[1], 0, HUGE_VAL};
    if (sides[i].delivers)
      rest = i + 1;
    else
      corners[i + 1].cost = corners[i].cost + corners[i].slope * length;
    if (i == 0 || length < *grain) *grain = length;
  }
  for (Corner *at = corners + rest; at-- > corners;)
    at->cost = at[1].cost - at->slope * (at[1].level - at->level);
  return (Polyline){corners, count + 1};
}

static bool push_stage(Stages *stages, int64_t rows, Polyline line, Task *task) {
  Stage *items =
      task_reserve(task, stages->items, &stages->capacity, stages->count + 1, sizeof *items);
  if (!items) return false;
  stages->items = items;
  Corners *corners = &stages->corners;
  if (stages->run >= stages->count) stages->run = stages->count ? stages->count - 1 : 0;
  /* A run may be as large as all that is kept of the others, so memory grows as a square root. */
  if (corners->count > RUN_CORNERS && corners->count - RUN_CORNERS > 2 * items[stages->run].first) {
    stages->count = ++stages->run;
    corners->count = items[stages->run].first;
  }
  if (!corners_reserve(corners, line.count, task)) return false;
  items[stages->count++] = (Stage){rows, corners->count};
  memcpy(corners->items + corners->count, line.corners, (size_t)line.count * sizeof(Corner));
  corners->count += line.count;
  return true;
}

/* Stops early at a stage that allows no level. */
static bool advance_to(Stages *stages, int64_t rows, Task *task) {
  const Plant *plant = stages->plant;
  Range range = {-plant->initial, plant->capacity - plant->initial};
  Corners *next = &stages->next;
  for (int64_t row = stages->items[stages->count - 1].rows; row < rows; row++) {
    Corner corners[ROW_SIDES + 1];
    double grain;
    Polyline cost = row_cost(stages, row, corners, &grain);
    if (!polyline_add(top_stage(stages), cost, range, grain, next, stages->spare, task))
      return false;
    if (next->count == 0) break;
    if (next->count > MOST_CORNERS)
      return FAIL(task, CAUSE_TOO_MANY_CORNERS, detail_count(MOST_CORNERS));
    if (!push_stage(stages, row + 1, (Polyline){next->items, next->count}, task)) return false;
  }
  return true;
}

static double nearest_level(Polyline line, double level) {
  return real_between(level, line.corners[0].level, line.corners[line.count - 1].level);
}

/* The cheapest change that leads from the top stage to `level`. It is a corner of the row, or
 * starts at one of the stage. Of equals it is the greatest, so energy is held no longer than it
 * must be. */
static double best_change(const Stages *stages, Polyline row, double grain, double level) {
  Polyline stage = top_stage(stages);
  double dust = DUST * (fabs(level) + grain);
  double best = nearest_level(row, level - nearest_level(stage, level));
  double least = HUGE_VAL;
  for (int i = 0; i < row.count + stage.count; i++) {
    const Corner *corner = i < row.count ? &row.corners[i] : &stage.corners[i - row.count];
    double other = level - corner->level;
    double change = i < row.count ? corner->level : other;
    if (change != nearest_level(row, change)) continue;
    double cost = corner->cost + polyline_cost(i < row.count ? stage : row, other, dust);
    double doubt = dust * stages->plant->typical_price + DUST * fabs(corner->cost);
    if (cost < least - doubt || (cost < least + doubt && change > best + dust)) {
      least = cost;
      best = change;
    }
  }
  return best;
}

/* HUGE_VAL if `final` is out of reach. */
static double final_level(const Stages *stages) {
  const Plant *plant = stages->plant;
  Polyline stage = top_stage(stages);
  if (stages->items[stages->count - 1].rows < queue_end(plant->quotes)) return HUGE_VAL;
  if (plant->final == ANY_LEVEL) {
    const Corner *best = stage.corners;
    for (const Corner *at = best; at < stage.corners + stage.count; at++)
      if (at->cost < best->cost) best = at;
    return best->level;
  }
  double level = real_between(plant->final, plant->reach.least, plant->reach.most) - plant->initial;
  double nearest = nearest_level(stage, level);
  bool is_near = fabs(nearest - level) <= BATTERY_TOLERANCE * fabs(level);
  return is_near || !plant->allowed ? nearest : HUGE_VAL;
}

bool stages_solve(const Plant *plant, const Objective *objective, double *changes, bool *exists,
                  Task *task) {
  Stages stages = {.plant = plant, .objective = objective};
  int64_t row = queue_end(plant->quotes);
  bool ok = push_stage(&stages, 0, (Polyline){&(Corner){0, 0, HUGE_VAL}, 1}, task) &&
            advance_to(&stages, row, task);
  double level = ok ? final_level(&stages) : HUGE_VAL;
  *exists = level != HUGE_VAL;
  while (ok && *exists && row-- > 0) {
    stages.corners.count = stages.items[--stages.count].first;
    ok = advance_to(&stages, row, task) && task_work(task, 1 + top_stage(&stages).count / 16);
    Corner corners[ROW_SIDES + 1];
    double grain;
    Polyline cost = row_cost(&stages, row, corners, &grain);
    level -= changes[row] = best_change(&stages, cost, grain, level);
  }
  host_free(stages.items);
  host_free(stages.corners.items);
  host_free(stages.next.items);
  host_free(stages.spare[0].items);
  host_free(stages.spare[1].items);
  return ok;
}
