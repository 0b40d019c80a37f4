#include "slice_set.h"

#include "sort.h"

Slice slices_at(const SliceSet *set, uint32_t number) {
  uint32_t start = number ? set->ends[number - 1] : 0;
  return (Slice){buffer_slice(&set->text).data + start, set->ends[number] - start};
}

static uint32_t *find_slot(const SliceSet *set, Slice member) {
  for (uint64_t probe = slice_checksum(member);; probe++) {
    uint32_t *slot = &set->slots[probe & (set->slot_count - 1)];
    if (!*slot || slice_equal(member, slices_at(set, *slot - 1))) return slot;
  }
}

static bool grow_members(SliceSet *set, Task *task) {
  uint32_t slot_count = set->slot_count ? set->slot_count * 2 : 8;
  uint32_t *ends = task_resize(task, set->ends, slot_count / 2, sizeof *ends);
  if (!ends) return false;
  set->ends = ends;
  uint32_t *slots = task_allocate_zeros(task, slot_count, sizeof *slots);
  if (!slots) return false;
  host_free(set->slots);
  set->slots = slots;
  set->slot_count = slot_count;
  for (uint32_t i = 0; i < set->count; i++) *find_slot(set, slices_at(set, i)) = i + 1;
  return true;
}

bool slices_add(SliceSet *set, Slice member, uint32_t *number, Task *task) {
  if (set->count == set->slot_count / 2 && !grow_members(set, task)) return false;
  uint32_t *slot = find_slot(set, member);
  if (!*slot) {
    buffer_put(&set->text, member.data, member.size);
    set->ends[set->count] = (uint32_t)set->text.size;
    *slot = ++set->count;
  }
  *number = *slot - 1;
  return buffer_check(&set->text, task);
}

bool slices_contain(const SliceSet *set, Slice member) {
  return set->count && *find_slot(set, member);
}

static int compare_members(const void *set, uint64_t a, uint64_t b) {
  return slice_compare(slices_at(set, (uint32_t)a), slices_at(set, (uint32_t)b));
}

uint64_t *slices_sorted(const SliceSet *set, Task *task) {
  return sort_indexes(set->count, compare_members, set, task);
}

void slices_clear(SliceSet *set) {
  host_free(set->text.data);
  host_free(set->ends);
  host_free(set->slots);
  *set = (SliceSet){0};
}
