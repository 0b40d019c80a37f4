#include "symbols.h"

#include "../base/sort.h"

Slice symbols_name(const Symbols *symbols, uint32_t number) {
  uint32_t start = number ? symbols->ends[number - 1] : 0;
  return (Slice){buffer_slice(&symbols->text).data + start, symbols->ends[number] - start};
}

static uint32_t *find_slot(const Symbols *symbols, Slice name) {
  for (uint64_t probe = slice_checksum(name);; probe++) {
    uint32_t *slot = &symbols->slots[probe & (symbols->slot_count - 1)];
    if (!*slot || slice_equal(name, symbols_name(symbols, *slot - 1))) return slot;
  }
}

static bool grow_symbols(Symbols *symbols, Task *task) {
  uint32_t slot_count = symbols->slot_count ? symbols->slot_count * 2 : 8;
  uint32_t *ends = task_resize(task, symbols->ends, slot_count / 2, sizeof *ends);
  if (!ends) return false;
  symbols->ends = ends;
  uint32_t *slots = task_allocate_zeros(task, slot_count, sizeof *slots);
  if (!slots) return false;
  host_free(symbols->slots);
  symbols->slots = slots;
  symbols->slot_count = slot_count;
  for (uint32_t i = 0; i < symbols->count; i++)
    *find_slot(symbols, symbols_name(symbols, i)) = i + 1;
  return true;
}

bool symbols_add(Symbols *symbols, Slice name, uint32_t *number, Task *task) {
  if (symbols->count == symbols->slot_count / 2 && !grow_symbols(symbols, task)) return false;
  uint32_t *slot = find_slot(symbols, name);
  if (!*slot) {
    buffer_put(&symbols->text, name.data, name.size);
    symbols->ends[symbols->count] = (uint32_t)symbols->text.size;
    *slot = ++symbols->count;
  }
  *number = *slot - 1;
  return buffer_check(&symbols->text, task);
}

bool symbols_contain(const Symbols *symbols, Slice name) {
  return symbols->count && *find_slot(symbols, name);
}

static int compare_symbols(const void *symbols, uint64_t a, uint64_t b) {
  return slice_compare(symbols_name(symbols, (uint32_t)a), symbols_name(symbols, (uint32_t)b));
}

uint64_t *symbols_sorted(const Symbols *symbols, Task *task) {
  return sort_indexes(symbols->count, compare_symbols, symbols, task);
}

void symbols_clear(Symbols *symbols) {
  host_free(symbols->text.data);
  host_free(symbols->ends);
  host_free(symbols->slots);
  *symbols = (Symbols){0};
}
