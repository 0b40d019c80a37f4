/* A vector is one field of up to CHUNK_ROWS neighbouring rows, packed: scaled to integers where
 * that is exact, then as differences, in as few bits as the largest needs. Every value comes back
 * with its type and its bits. docs/formats.md describes the bytes. */
#ifndef MAX_PROFIT_VECTOR_H
#define MAX_PROFIT_VECTOR_H

#include "../base/bytes.h"
#include "../trading/turns.h"

#define CHUNK_ROWS 128
#define VECTOR_PADDING 8 /* so many bytes after a packed vector must be readable */

typedef enum ValueType {
  VALUE_INTEGER = 0,
  VALUE_REAL = 1,
  VALUE_NULL = 2,
  VALUE_MIXED = 3
} ValueType;

typedef struct Vector {
  union {
    uint64_t bits[CHUNK_ROWS];
    double reals[CHUNK_ROWS];
  };
  uint8_t types[CHUNK_ROWS];
} Vector;

static inline Number vector_number(const Vector *vector, int i) {
  return number_from_bits(vector->bits[i], vector->types[i] == VALUE_REAL);
}

/* Adds the bytes, after their count. */
void vector_pack(const Vector *vector, int count, Buffer *out);

/* Gives the first `wanted` of `count` values. False if the bytes are no such vector. */
bool vector_unpack(Slice packed, int count, int wanted, Vector *vector);

/* Adds the values to a run, or only their turns. False if they do not suit it, as a NULL does not.
 */
bool vector_unpack_run(Slice packed, int count, bool only_turns, PriceRun *run);

#endif
