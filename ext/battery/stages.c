#include "stages.h"

#include "faults.h"

#define MOST_CORNERS 10000

/* Levels count from the initial one. Only one run of `stride` stages is whole. The others keep
 * their first, from which they are made again, so memory grows as the square root of the rows. */
typedef struct Stages {
  const Plant *plant;
  double surcharge;
  int64_t stride;
  Polyline *lines; /* two spare ones, the rest of the whole run, and the first of each run */
} Stages;

static Polyline *stage_after(const Stages *stages, int64_t rows) {
  int64_t place = rows % stages->stride;
  return &stages->lines[1 + (place ? place : stages->stride + rows / stages->stride)];
}

static bool advance_stages(Stages *stages, int64_t row, int64_t end, Task *task) {
  const Plant *plant = stages->plant;
  Range range = {-plant->initial, plant->capacity - plant->initial};
  for (Polyline *stage = stage_after(stages, row); row < end; row++) {
    Corner corners[ROW_CORNERS];
    Polyline cost = plant_cost(plant, row, stages->surcharge, corners);
    Polyline before = *stage;
    stage = stage_after(stages, row + 1);
    if (!polyline_add(before, cost, range, stage, stages->lines, task)) return false;
    if (stage->count > MOST_CORNERS)
      return FAIL(task, CAUSE_TOO_MANY_CORNERS, detail_count(MOST_CORNERS));
  }
  return true;
}

static double final_level(const Plant *plant, const Polyline *stage) {
  const Corner *best = stage->corners;
  const Corner *last = best + stage->count - 1;
  if (plant->final != ANY_LEVEL)
    return real_between(plant->final - plant->initial, best->level, last->level);
  for (const Corner *at = best; at <= last; at++)
    if (at->cost < best->cost) best = at;
  return best->level;
}

bool stages_solve(const Plant *plant, double surcharge, double *changes, Task *task) {
  int64_t row = queue_end(plant->quotes);
  Stages stages = {plant, surcharge, 2, NULL};
  while (stages.stride * stages.stride <= row) stages.stride++;
  int64_t lines = 2 * stages.stride + 1;
  stages.lines = task_allocate_zeros(task, lines, sizeof(Polyline));
  if (!stages.lines) return false;
  Polyline none = {&(Corner){0, 0, HUGE_VAL}, 1, 0};
  bool ok = polyline_add(none, none, (Range){0}, stage_after(&stages, 0), stages.lines, task) &&
            advance_stages(&stages, 0, row, task);
  double level = ok ? final_level(plant, stage_after(&stages, row)) : 0;
  while (ok && row-- > 0) {
    Corner corners[ROW_CORNERS];
    Polyline cost = plant_cost(plant, row, surcharge, corners);
    changes[row] = polyline_split(*stage_after(&stages, row), cost, level, plant->typical_price);
    level -= changes[row];
    if (row > 0 && row % stages.stride == 0)
      ok = advance_stages(&stages, row - stages.stride, row - 1, task);
  }
  while (lines > 0) host_free(stages.lines[--lines].corners);
  host_free(stages.lines);
  return ok;
}
