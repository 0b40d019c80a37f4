/* Where a store keeps its blocks: anything that holds bytes in the order of their keys. */
#ifndef MAX_PROFIT_SHELF_H
#define MAX_PROFIT_SHELF_H

#include "block.h"

typedef enum Reach { REACH_AT_OR_BEFORE, REACH_BEFORE } Reach;
typedef enum ShelfChange { SHELF_ADD, SHELF_REPLACE, SHELF_REMOVE } ShelfChange;

typedef struct Shelf Shelf;

struct Shelf {
  const char *name;
  int width;
  int scans;        /* that are open */
  uint64_t edition; /* from 1; it rises whenever the store's rows may have changed */
  /* Copies the entry with the greatest key in reach. Without one, it leaves `bytes` empty. */
  bool (*fetch)(Shelf *shelf, Slice sought, Reach reach, Buffer *key, Buffer *bytes, Task *task);
  bool (*change)(Shelf *shelf, ShelfChange change, Slice key, Slice bytes, Task *task);
};

/* A block with the memory that it points into. A zeroed one is empty. */
typedef struct HeldBlock {
  Buffer key;
  Buffer bytes;
  Block block;
} HeldBlock;

void held_block_free(HeldBlock *held);

/* Whether the keys from `key` up to `next` include the one sought, or those just before it. */
bool keys_cover(Slice key, Slice next, Slice sought, Reach reach);

/* Loads the block that covers a key, which must not lie in `held`. */
bool shelf_load(Shelf *shelf, Slice sought, Reach reach, HeldBlock *held, Task *task);

/* Fails, since the store is damaged. */
bool shelf_refuse(const Shelf *shelf, Task *task);

/* Writes the head of a new store. */
bool shelf_start(Shelf *shelf, Task *task);

/* Reads every row of every block, and fails if anything is amiss. */
bool shelf_verify(Shelf *shelf, Task *task);

#endif
