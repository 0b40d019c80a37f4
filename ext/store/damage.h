/* The rows that a damaged or missing block has lost, and how a DELETE gets rid of them.
 *
 * SQLite deletes only the rows that a scan gives it. So a stand-in takes the lost block's place. It
 * has two rows, at the very ends of the lost range, and nothing in it can be unpacked. Once both
 * are deleted, the range is given up as any empty block's is. A statement that meets a stand-in
 * and leaves it there must fail, so only one that commits by itself is shown any. */
#ifndef MAX_PROFIT_DAMAGE_H
#define MAX_PROFIT_DAMAGE_H

#include "block.h"

static inline bool block_is_stand_in(const Block *block) {
  return block->count > 0 && block->chunks.size == 0;
}

/* Replaces `out` with the stand-in from `key` up to `next`, and reads it. False without a fault if
 * those are no keys. */
bool stand_in_write(Buffer *out, Slice key, Slice next, int width, Block *block, Task *task);

/* Fails, and names the rows that it stands for. */
bool stand_in_refuse(const Block *block, const char *store, Task *task);

#endif
