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
  ValueType type = vector->types[0];
  for (int i = 1; i < count; i++) type = vector->types[i] == type ? type : VALUE_MIXED;
  uint64_t any = 0;
  for (int i = 0; i < count; i++) any |= vector->bits[i] | vector->types[i];
  if (!any) { /* most vectors of most stores */
    buffer_put_varint(out, 0);
    return;
  }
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

static void unpack_types(Reader *reader, int count, int wanted, Vector *vector) {
  uint64_t type = reader_integer(reader, 1);
  memset(vector->types, (int)(type & VALUE_MIXED), (size_t)wanted);
  if (type > VALUE_MIXED) reader->failed = true;
  if (type != VALUE_MIXED) return;
  Slice fields = reader_take(reader, (size_t)(count + 3) / 4);
  for (int i = 0; i < wanted && !reader->failed; i++) {
    vector->types[i] = (uint8_t)fields.data[i / 4] >> i % 4 * 2 & 3;
    if (vector->types[i] == VALUE_MIXED) reader->failed = true;
  }
}

/* The words of a vector, as differences. */
typedef struct Differences {
  uint64_t step;
  uint64_t word; /* the next */
  uint64_t least;
  uint64_t mask;
  size_t width;
  size_t bit;
  const char *fields;
} Differences;

static Differences read_differences(Reader *reader, int count) {
  Differences d = {.step = reader_varint(reader)};
  d.word = reader_signed(reader) * d.step;
  d.least = reader_signed(reader);
  d.width = (size_t)reader_integer(reader, 1);
  d.mask = d.width >= 64 ? UINT64_MAX : ((uint64_t)1 << d.width) - 1;
  d.fields = reader_take(reader, ((size_t)(count - 1) * d.width + 7) / 8).data;
  if (reader->rest.size || (d.width > WIDEST_UNALIGNED && d.width != 64)) reader->failed = true;
  return d;
}

/* Moving on from the last word reads the padding. */
static ALWAYS_INLINE void take_words(Differences d, int count, uint64_t *words) {
  const uint64_t *end = words + count;
  /* Most prices have a step of 1, and fields so narrow that four come with one load. */
  bool is_narrow = d.step == 1 && 4 * d.width <= WIDEST_UNALIGNED;
  for (; is_narrow && end - words >= 4; d.bit += 4 * d.width) {
    uint64_t fields = word_at(d.fields + d.bit / 8) >> d.bit % 8;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++, fields >>= d.width) {
      *words++ = d.word;
      d.word += d.least + (fields & d.mask);
    }
  }
  for (; words < end; d.bit += d.width) {
    *words++ = d.word;
    d.word += (d.least + (word_at(d.fields + d.bit / 8) >> d.bit % 8 & d.mask)) * d.step;
  }
}

static bool unscale_vector(Vector *vector, int count, uint64_t scale) {
  bool sound = true;
  if (scale == UNSCALED) {
    for (int i = 0; i < count; i++)
      sound &= vector->types[i] != VALUE_REAL || real_is_finite(vector->reals[i]);
    return sound;
  }
  if (scale >= SCALES) return false;
  double power = powers_of_ten[scale];
  for (int i = 0; i < count; i++) {
    if (vector->types[i] == VALUE_REAL)
      vector->reals[i] = (double)(int64_t)vector->bits[i] / power;
    else
      vector->bits[i] = (uint64_t)((int64_t)vector->bits[i] / (int64_t)power);
  }
  return true;
}

bool vector_unpack(Slice packed, int count, int wanted, Vector *vector) {
  if (packed.size == 0) {
    memset(vector->types, VALUE_INTEGER, (size_t)wanted);
    memset(vector->bits, 0, (size_t)wanted * sizeof *vector->bits);
    return true;
  }
  Reader reader = {packed, false};
  unpack_types(&reader, count, wanted, vector);
  uint64_t scale = reader_integer(&reader, 1);
  Differences d = read_differences(&reader, count);
  if (reader.failed) return false;
  take_words(d, wanted, vector->bits);
  bool is_plain = packed.data[0] == VALUE_INTEGER && scale == UNSCALED;
  return is_plain || unscale_vector(vector, wanted, scale);
}

bool vector_unpack_run(Slice packed, int count, ScaledRun *run) {
  Reader reader = {packed, false};
  if (reader_integer(&reader, 1) != VALUE_REAL) return false;
  uint64_t scale = reader_integer(&reader, 1);
  Differences d = read_differences(&reader, count);
  if (reader.failed) return false;
  double reach = count * ((double)magnitude(d.least) + (double)d.mask) * (double)d.step;
  if (scale >= SCALES || (double)magnitude(d.word) + reach >= LARGEST_LEVEL) return false;
  run->scale = powers_of_ten[scale];
  run->count = count;
  take_words(d, count, (uint64_t *)run->levels);
  return true;
}
