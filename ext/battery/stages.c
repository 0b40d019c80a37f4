#include "stages.h"

#include "faults.h"

#define DUST 3e-14 /* levels or costs that differ by a smaller share differ only by rounding */
#define MOST_CORNERS 10000
#define CORNERS_KEPT (1 << 17)

/* Levels count from the initial one. The stages come in batches of about the square root of the
 * rows. Past CORNERS_KEPT, a batch keeps only its last stage, and is made again when it is needed.
 */
typedef struct Stages {
  const Plant *plant;
  double surcharge;
  Polyline stack; /* one stage after another */
  Polyline sum;   /* these two are room to work in */
  Polyline part;
} Stages;

static bool corners_reserve(Polyline *line, int count, Task *task) {
  if (count <= line->capacity) return true;
  Corner *corners = task_reserve(task, line->corners, &line->capacity, count, sizeof *corners);
  if (corners) line->corners = corners;
  return corners != NULL;
}

static bool is_last_corner(const Corner *corner) { return corner->slope == HUGE_VAL; }

static double nearest_level(Polyline line, double level) {
  return real_between(level, line.corners[0].level, line.corners[line.count - 1].level);
}

/* The length of its shortest piece, which is the size of a small step in level. */
static double grain_of(Polyline line) {
  double grain = line.corners[line.count - 1].level - line.corners[0].level;
  for (const Corner *at = line.corners; !is_last_corner(at); at++)
    grain = real_between(at[1].level - at->level, 0, grain);
  return grain;
}

/* The same piece, from a later level on. */
static Corner corner_moved(const Corner *corner, double level) {
  return (Corner){level, corner->cost + corner->slope * (level - corner->level), corner->slope};
}

/* A level within `dust` of a corner is taken to be at it. Beyond the ends, the cost is HUGE_VAL. */
static ALWAYS_INLINE double polyline_cost(Polyline line, double level, double dust) {
  const Corner *at = line.corners;
  for (int count = line.count; count > 1; count -= count / 2)
    at += at[count / 2].level <= level ? count / 2 : 0;
  /* Count from the nearer end, since the other may be far larger. */
  const Corner *near = at + (!is_last_corner(at) && at[1].level - level < level - at->level);
  if (fabs(level - near->level) <= dust) return near->cost;
  return level < at->level ? HUGE_VAL : near->cost + at->slope * (level - near->level);
}

/* The last corner of the convex run that starts here. */
static const Corner *run_end(const Corner *at) {
  if (is_last_corner(at)) return at;
  for (at++; !is_last_corner(at) && at->slope >= at[-1].slope;) at++;
  return at;
}

/* Writes the sum of two convex runs to `room`, and gives the part of it that is in the range. */
static Polyline add_runs(const Corner *a, const Corner *a_end, const Corner *b, const Corner *b_end,
                         Range range, Corner *room) {
  Corner *first = room;
  Corner *last = room;
  for (;; last++) {
    double a_slope = a < a_end ? a->slope : HUGE_VAL;
    double b_slope = b < b_end ? b->slope : HUGE_VAL;
    *last = (Corner){a->level + b->level, a->cost + b->cost, a_slope < b_slope ? a_slope : b_slope};
    if (last->level <= range.least) first = last;
    if (is_last_corner(last) || last->level >= range.most) break;
    a += a_slope < b_slope;
    b += a_slope >= b_slope;
  }
  if (last->level < range.least || first->level > range.most) return (Polyline){0};
  Corner start = *first;
  if (first->level < range.least)
    start =
        (Corner){range.least, polyline_cost((Polyline){first, 2, 0}, range.least, 0), first->slope};
  if (last->level > range.most)
    *last = (Corner){range.most, polyline_cost((Polyline){last - 1, 2, 0}, range.most, 0), 0};
  *first = start;
  last->slope = HUGE_VAL;
  return (Polyline){first, (int)(last - first) + 1, 0};
}

/* Writes the lower of two lines, from the start of `b`, which is within `a`. Gives the end. */
static Corner *lower_of(const Corner *a, const Corner *b, Corner *out) {
  const Corner *written = NULL;
  double from = b->level;
  while (!is_last_corner(a) && !is_last_corner(b)) {
    double to = a[1].level < b[1].level ? a[1].level : b[1].level;
    double cost = corner_moved(a, from).cost;
    double gap = corner_moved(b, from).cost - cost;
    double last_gap = gap + (b->slope - a->slope) * (to - from);
    double dust = DUST * (fabs(cost) + fabs(a->slope * to));
    bool crosses = (gap > dust && last_gap < -dust) || (gap < -dust && last_gap > dust);
    const Corner *lower = (crosses ? gap : gap + last_gap) < 0 ? b : a;
    if (lower != written) *out++ = corner_moved(written = lower, from);
    if (crosses)
      *out++ =
          corner_moved(written = lower == a ? b : a, from + (to - from) * (gap / (gap - last_gap)));
    from = to;
    a += a[1].level <= to;
    b += b[1].level <= to;
  }
  const Corner *rest = !is_last_corner(a) || (is_last_corner(b) && a->cost < b->cost) ? a : b;
  if (rest != written) *out++ = is_last_corner(rest) ? *rest : corner_moved(rest, from);
  while (!is_last_corner(rest)) *out++ = *++rest;
  return out;
}

/* The line starts within the envelope, and near its end, so only that end is written again. */
static bool lower_envelope(Polyline *envelope, Polyline line, Task *task) {
  int kept = envelope->count;
  while (kept > 1 && envelope->corners[kept - 1].level > line.corners->level) kept--;
  int most = 2 * (envelope->count - kept + line.count + 1);
  if (!corners_reserve(envelope, envelope->count + most, task)) return false;
  if (kept > 0) {
    const Corner *at = &envelope->corners[kept - 1];
    Corner *room = envelope->corners + envelope->count;
    kept -= at->level == line.corners->level || is_last_corner(at);
    line = (Polyline){room, (int)(lower_of(at, line.corners, room) - room), 0};
  }
  memmove(envelope->corners + kept, line.corners, (size_t)line.count * sizeof(Corner));
  envelope->count = kept + line.count;
  return task_work(task, 1 + line.count / 4);
}

/* Drops corners that do not bend or that only rounding made, and counts costs from the level 0. */
static bool push_stage(Polyline *stack, Polyline line, double grain, Task *task) {
  if (!corners_reserve(stack, stack->count + line.count, task)) return false;
  Corner *corners = stack->corners + stack->count;
  double base = polyline_cost(line, nearest_level(line, 0), DUST * grain);
  int count = 0;
  for (int i = 0; i < line.count; i++) {
    Corner corner = {line.corners[i].level, line.corners[i].cost - base, line.corners[i].slope};
    if (!real_is_finite(corner.cost)) return task_fail(task, CAUSE_BATTERY_OVERFLOW);
    double dust = DUST * (fabs(corner.level) + grain);
    if (count > 0 && corner.level - corners[count - 1].level <= dust && --count == 0)
      corner.level = corners[0].level;
    if (count == 0 || corner.slope != corners[count - 1].slope) corners[count++] = corner;
  }
  stack->count += count;
  return count <= MOST_CORNERS || FAIL(task, CAUSE_TOO_MANY_CORNERS, detail_count(MOST_CORNERS));
}

static Polyline top_stage(const Polyline *stack) {
  int first = stack->count - 1;
  while (first > 0 && !is_last_corner(&stack->corners[first - 1])) first--;
  return (Polyline){stack->corners + first, stack->count - first, 0};
}

/* Pushes the least of a(x) + b(y) for each level x + y. The sum of two convex lines has the pieces
 * of both, in order of slope. Any other is the lower envelope of those sums, for each convex run of
 * the one and each of the other. */
static bool push_sum(Stages *stages, Polyline a, Polyline b, Task *task) {
  const Plant *plant = stages->plant;
  /* Rounding must not leave the sum without a level. */
  double lowest = a.corners[0].level + b.corners[0].level;
  double highest = a.corners[a.count - 1].level + b.corners[b.count - 1].level;
  Range range = {real_between(-plant->initial, lowest, highest),
                 real_between(plant->capacity - plant->initial, lowest, highest)};
  stages->sum.count = 0;
  if (!corners_reserve(&stages->part, a.count + b.count, task)) return false;
  for (const Corner *a_run = a.corners, *a_end = NULL; !a_end || !is_last_corner(a_end);
       a_run = a_end) {
    a_end = run_end(a_run);
    for (const Corner *b_run = b.corners, *b_end = NULL; !b_end || !is_last_corner(b_end);
         b_run = b_end) {
      b_end = run_end(b_run);
      Polyline part = add_runs(a_run, a_end, b_run, b_end, range, stages->part.corners);
      if (part.count > 0 && !lower_envelope(&stages->sum, part, task)) return false;
    }
  }
  return push_stage(&stages->stack, stages->sum, grain_of(b), task);
}

/* The y of that least sum at `level`, and of equals the greatest. It is at a corner of one line or
 * of the other. `slope` is a typical one. */
static double polyline_split(Polyline a, Polyline b, double level, double slope) {
  double dust = DUST * (fabs(level) + grain_of(b));
  double best = nearest_level(b, level - nearest_level(a, level));
  double least = HUGE_VAL;
  for (int i = 0; i < b.count + a.count; i++) {
    const Corner *corner = i < b.count ? &b.corners[i] : &a.corners[i - b.count];
    double other = level - corner->level;
    double y = i < b.count ? corner->level : other;
    if (y != nearest_level(b, y)) continue;
    double cost = corner->cost + polyline_cost(i < b.count ? a : b, other, dust);
    double doubt = dust * slope + DUST * fabs(corner->cost);
    if (cost < least - doubt || (cost < least + doubt && y > best + dust)) {
      least = cost;
      best = y;
    }
  }
  return best;
}

static bool push_stages(Stages *stages, int64_t row, int64_t count, Task *task) {
  for (; count-- > 0 && row < queue_end(stages->plant->quotes); row++) {
    Corner corners[ROW_CORNERS];
    Polyline cost = plant_cost(stages->plant, row, stages->surcharge, corners);
    if (!push_sum(stages, top_stage(&stages->stack), cost, task)) return false;
  }
  return true;
}

static double final_level(const Plant *plant, Polyline stage) {
  const Corner *best = stage.corners;
  const Corner *last = best + stage.count - 1;
  if (plant->final != ANY_LEVEL)
    return real_between(plant->final - plant->initial, best->level, last->level);
  for (const Corner *at = best; at <= last; at++)
    if (at->cost < best->cost) best = at;
  return best->level;
}

bool stages_solve(const Plant *plant, double surcharge, double *changes, Task *task) {
  int64_t rows = queue_end(plant->quotes);
  int64_t batch = 1;
  while (batch * batch < rows) batch++;
  Stages stages = {plant, .surcharge = surcharge};
  Polyline *stack = &stages.stack;
  int64_t whole = 0; /* the rows that keep all their stages */
  bool ok = corners_reserve(stack, 1, task);
  if (ok) stack->corners[stack->count++] = (Corner){0, 0, HUGE_VAL};
  for (int64_t row = 0; ok && row < rows; row += batch) {
    int before = stack->count;
    ok = push_stages(&stages, row, batch, task);
    if (before < CORNERS_KEPT) whole = row + batch;
    if (!ok || row < whole) continue;
    Polyline last = top_stage(stack);
    memmove(stack->corners + before, last.corners, (size_t)last.count * sizeof(Corner));
    stack->count = before + last.count;
  }
  double level = ok ? final_level(plant, top_stage(stack)) : 0;
  for (int64_t row = rows - 1; ok && row >= 0; row--) {
    stack->count -= top_stage(stack).count;
    if (row >= whole && (row == rows - 1 || row % batch == batch - 1))
      ok = push_stages(&stages, row - row % batch, row % batch, task);
    Corner corners[ROW_CORNERS];
    Polyline cost = plant_cost(plant, row, surcharge, corners);
    changes[row] = polyline_split(top_stage(stack), cost, level, plant->typical_price);
    level -= changes[row];
  }
  host_free(stack->corners);
  host_free(stages.sum.corners);
  host_free(stages.part.corners);
  return ok;
}
