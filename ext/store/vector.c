#include "vector.h"

#define SCALES 19 /* the powers of ten that fit in an integer */
#define UNSCALED 255
#define WIDEST_UNALIGNED 56 /* bits that one load reaches at any shift */

static uint64_t magnitude(uint64_t value) { return value & SIGN_BIT ? 0 - value : value; }

/* False unless dividing gives the very number back. */
static bool scale_number(Number number, int scale, uint64_t *scaled) {
  double power = powers_of_ten[scale];
  double product = number_to_real(number) * power;
  if (!(fabs(product) < (double)TWO_TO_THE_53)) return false;
  int64_t whole = (int64_t)(product + (product < 0 ? -0.5 : 0.5));
  if (!number.is_real) whole = number.integer * (int64_t)power;
  *scaled = (uint64_t)whole;
  return !number.is_real || number_real((double)whole / power).bits == number.bits;
}

static bool scale_vector(const Vector *vector, int count, int scale, uint64_t *words) {
  for (int i = 0; i < count; i++) {
    if (vector->types[i] == VALUE_NULL) continue;
    if (scale == UNSCALED)
      words[i] = vector->bits[i];
    else if (!scale_number(vector_number(vector, i), scale, &words[i]))
      return false;
  }
  return true;
}

/* Gives the scale. A NULL repeats a neighbour, which costs the fewest bits. */
static int make_words(const Vector *vector, int count, ValueType type, uint64_t *words) {
  int scale = type == VALUE_INTEGER ? UNSCALED : 0;
  while (!scale_vector(vector, count, scale, words))
    if (++scale == SCALES) scale = UNSCALED;
  int first = 0;
  while (first < count && vector->types[first] == VALUE_NULL) first++;
  uint64_t latest = first < count ? words[first] : 0;
  for (int i = 0; i < count; i++)
    latest = words[i] = vector->types[i] == VALUE_NULL ? latest : words[i];
  return scale;
}

/* Divides the words by their greatest common divisor, and gives it: 0 if they are all 0. */
static uint64_t take_out_step(uint64_t *words, int count) {
  uint64_t step = 0;
  for (int i = 0; i < count && step != 1; i++) {
    uint64_t divisor = step;
    for (step = magnitude(words[i]); divisor;) {
      uint64_t rest = step % divisor;
      step = divisor;
      divisor = rest;
    }
  }
  for (int i = 0; i < count && step > 1; i++) {
    uint64_t quotient = magnitude(words[i]) / step;
    words[i] = words[i] & SIGN_BIT ? 0 - quotient : quotient;
  }
  return step;
}

static void put_bit_fields(Buffer *out, const uint64_t *fields, int count, int width) {
  uint64_t word = 0;
  int filled = 0;
  for (int i = 0; i < count && width; i++) {
    word |= fields[i] << filled;
    filled += width;
    if (filled < 64) continue;
    buffer_put_integer(out, word, 8);
    filled -= 64;
    word = filled ? fields[i] >> (width - filled) : 0;
  }
  buffer_put_integer(out, word, (size_t)(filled + 7) / 8);
}

static void put_differences(Buffer *out, uint64_t *words, int count) {
  buffer_put_signed(out, words[0]);
  int64_t least = count > 1 ? INT64_MAX : 0;
  for (int i = 0; i < count - 1; i++) {
    words[i] = words[i + 1] - words[i];
    if ((int64_t)words[i] < least) least = (int64_t)words[i];
  }
  uint64_t any = 0;
  for (int i = 0; i < count - 1; i++) any |= words[i] -= (uint64_t)least;
  int width = bit_length(any) > WIDEST_UNALIGNED ? 64 : bit_length(any);
  buffer_put_signed(out, (uint64_t)least);
  buffer_put_integer(out, (uint64_t)width, 1);
  put_bit_fields(out, words, count - 1, width);
}

void vector_pack(const Vector *vector, int count, Buffer *out) {
  uint64_t any = vector->types[0];
  unsigned differ = 0;
  for (int i = 0; i < count; i++) {
    any |= vector->bits[i];
    differ |= vector->types[i] ^ vector->types[0];
  }
  if (!any && !differ) { /* most vectors of most stores */
    buffer_put_varint(out, 0);
    return;
  }
  ValueType type = differ ? VALUE_MIXED : vector->types[0];
  uint64_t words[CHUNK_ROWS] = {0};
  int scale = make_words(vector, count, type, words);
  uint64_t step = take_out_step(words, count);

  char room[CHUNK_ROWS * 9 + 64]; /* enough for any vector */
  Buffer packed = buffer_fixed(room, sizeof room);
  buffer_put_integer(&packed, type, 1);
  uint64_t types[CHUNK_ROWS];
  for (int i = 0; i < count && type == VALUE_MIXED; i++) types[i] = vector->types[i];
  if (type == VALUE_MIXED) put_bit_fields(&packed, types, count, 2);
  buffer_put_integer(&packed, (uint64_t)scale, 1);
  buffer_put_varint(&packed, step);
  put_differences(&packed, words, count);
  buffer_put_slice(out, buffer_slice(&packed));
  out->failed |= packed.failed;
}

/* A vector whose header has been read. */
typedef struct PackedVector {
  uint64_t type;
  Slice types; /* of each value, if they are mixed */
  uint64_t scale;
  uint64_t step;
  uint64_t first;
  uint64_t least; /* of the differences */
  size_t width;
  uint64_t mask;
  const char *fields;
} PackedVector;

static bool read_packed(Slice bytes, int count, PackedVector *v) {
  Reader reader = {bytes, false};
  v->type = reader_integer(&reader, 1);
  v->types = reader_take(&reader, v->type == VALUE_MIXED ? (size_t)(count + 3) / 4 : 0);
  v->scale = reader_integer(&reader, 1);
  v->step = reader_varint(&reader);
  v->first = reader_signed(&reader) * v->step;
  v->least = reader_signed(&reader);
  v->width = (size_t)reader_integer(&reader, 1);
  v->mask = v->width >= 64 ? UINT64_MAX : ((uint64_t)1 << v->width) - 1;
  v->fields = reader_take(&reader, ((size_t)(count - 1) * v->width + 7) / 8).data;
  return !reader.failed && reader.rest.size == 0 && v->type <= VALUE_MIXED &&
         (v->scale < SCALES || v->scale == UNSCALED) &&
         (v->width <= WIDEST_UNALIGNED || v->width == 64);
}

static ValueType packed_type(const PackedVector *v, int i) {
  if (v->type != VALUE_MIXED) return (ValueType)v->type;
  return (ValueType)((uint8_t)v->types.data[i / 4] >> i % 4 * 2 & 3);
}

/* Where words are written: all of them, or only their turns, as turns.h has them. */
typedef struct Words {
  uint64_t *last;
  uint64_t *next;
  uint64_t word;
  uint64_t fell;
} Words;

static ALWAYS_INLINE void put_word(Words *out, uint64_t difference, bool only_turns) {
  out->last = out->next;
  *out->next = out->word;
  out->next += only_turns ? out->fell ^ difference >> 63 : 1;
  out->fell = difference >> 63;
  out->word += difference;
}

/* Gives the place of the last word. Moving on from that reads the padding. */
static ALWAYS_INLINE uint64_t *take_words(PackedVector v, int count, uint64_t *words,
                                          bool only_turns) {
  Words out = {words, words, v.first, 0};
  /* Most prices have a step of 1, and fields so narrow that eight come with one load. */
  for (; v.step == 1 && v.width <= 8 && count >= 8; v.fields += v.width, count -= 8) {
    uint64_t fields = word_at(v.fields);
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++, fields >>= v.width)
      put_word(&out, v.least + (fields & v.mask), only_turns);
  }
  for (size_t bit = 0; count > 0; bit += v.width, count--)
    put_word(&out, (v.least + (word_at(v.fields + bit / 8) >> bit % 8 & v.mask)) * v.step,
             only_turns);
  return out.last;
}

bool vector_unpack(Slice packed, int count, int wanted, Vector *vector) {
  memset(vector->types, VALUE_INTEGER, (size_t)wanted);
  if (packed.size == 0) {
    memset(vector->bits, 0, (size_t)wanted * sizeof *vector->bits);
    return true;
  }
  PackedVector v;
  if (!read_packed(packed, count, &v)) return false;
  take_words(v, wanted, vector->bits, false);
  if (v.type == VALUE_INTEGER && v.scale == UNSCALED) return true;
  for (int i = 0; i < wanted; i++) {
    ValueType type = packed_type(&v, i);
    vector->types[i] = (uint8_t)type;
    if (v.scale != UNSCALED && type == VALUE_REAL)
      vector->reals[i] = (double)(int64_t)vector->bits[i] / powers_of_ten[v.scale];
    else if (v.scale != UNSCALED)
      vector->bits[i] = (uint64_t)((int64_t)vector->bits[i] / (int64_t)powers_of_ten[v.scale]);
    if (type == VALUE_MIXED || (type == VALUE_REAL && !real_is_finite(vector->reals[i])))
      return false;
  }
  return true;
}

/* Whether a double is sure to hold every value, and the words rise with the values, as the bits of
 * reals do above 0. */
static bool fits_run(const PackedVector *v, int count) {
  for (int i = 0; v->type > VALUE_REAL && i < count; i++)
    if (packed_type(v, i) > VALUE_REAL || v->scale == UNSCALED) return false;
  double first = (double)(int64_t)v->first;
  double reach = count * (fabs((double)(int64_t)v->least) + (double)v->mask) * (double)v->step;
  if (v->scale != UNSCALED || v->type == VALUE_INTEGER)
    return fabs(first) + reach < (double)TWO_TO_THE_53;
  return first - reach > 0 && first + reach < (double)number_real(DBL_MAX / 2).bits;
}

bool vector_unpack_run(Slice packed, int count, bool only_turns, PriceRun *run) {
  PackedVector v;
  if (!read_packed(packed, count, &v) || !fits_run(&v, count)) return false;
  double scale = v.scale == UNSCALED ? v.type == VALUE_INTEGER : powers_of_ten[v.scale];
  if (run->count && scale != run->scale) return false;
  run->scale = scale;
  run->has_reals |= v.type != VALUE_INTEGER;
  uint64_t *words = (uint64_t *)run->levels + run->count;
  if (only_turns) {
    *words = v.first; /* a low, which a fall makes a high as well */
    uint64_t *last = take_words(v, count, words + 1, true);
    last[1] = last[0];
    count = (int)(last - words) / 2 * 2 + 2;
  } else {
    take_words(v, count, words, false);
  }
  run->count += count;
  return true;
}
