#include "unicode.h"

#define SNIFFED_BYTES 4096

static bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }
static bool is_surrogate(int unit) { return unit >= 0xd800 && unit <= 0xdfff; }

int utf8_take(Slice *text) {
  static const int least[] = {0, 0x80, 0x800, 0x10000};
  int lead = (uint8_t)text->data[0];
  *text = slice_after(*text, 1);
  if (lead < 0x80) return lead;
  size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : lead >= 0xc0;
  if (more == 0 || lead > 0xf4 || more > text->size) return NOT_UTF8;
  int character = lead & (0x3f >> more);
  for (size_t i = 0; i < more; i++) {
    if (!is_continuation(text->data[i])) return NOT_UTF8;
    character = character << 6 | (text->data[i] & 0x3f);
  }
  if (character < least[more] || character > 0x10ffff || is_surrogate(character)) return NOT_UTF8;
  *text = slice_after(*text, more);
  return character;
}

int utf8_take_last(Slice *text) {
  size_t start = text->size - 1;
  while (start > 0 && text->size - start < 4 && is_continuation(text->data[start])) start--;
  Slice last = slice_after(*text, start);
  int character = utf8_take(&last);
  text->size = last.size ? text->size - 1 : start;
  return last.size ? NOT_UTF8 : character;
}

void utf8_put(Buffer *out, int character) {
  static const int leads[] = {0, 0xc0, 0xe0, 0xf0};
  int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  buffer_put_integer(out, (uint64_t)(leads[more] | character >> 6 * more), 1);
  while (more-- > 0) buffer_put_integer(out, (uint64_t)(0x80 | (character >> 6 * more & 0x3f)), 1);
}

bool is_unicode_space(int character) {
  if (character < 0x80) return character == 0 || is_space((char)character);
  return character == 0xa0 || (character >= 0x2000 && character <= 0x200f) || character == 0x202f ||
         character == 0x3000 || character == 0xfeff;
}

Slice trim_unicode(Slice text) {
  /* Most text is printable ASCII at both ends. */
  if (text.size && (int8_t)text.data[0] > ' ' && (int8_t)text.data[text.size - 1] > ' ')
    return text;
  for (Slice rest = text; rest.size && is_unicode_space(utf8_take(&rest));) text = rest;
  for (Slice rest = text; rest.size && is_unicode_space(utf8_take_last(&rest));) text = rest;
  return text;
}

static int lower_case(int character) {
  static const struct {
    int first, last, stride, shift;
  } capitals[] = {{'A', 'Z', 1, 32},     {0xc0, 0xde, 1, 32},   {0x100, 0x136, 2, 1},
                  {0x139, 0x147, 2, 1},  {0x14a, 0x176, 2, 1},  {0x179, 0x17d, 2, 1},
                  {0x391, 0x3a9, 1, 32}, {0x400, 0x40f, 1, 80}, {0x410, 0x42f, 1, 32}};
  for (int i = 0; i < COUNT_OF(capitals) && character >= capitals[i].first; i++)
    if (character <= capitals[i].last && (character - capitals[i].first) % capitals[i].stride == 0)
      return character + capitals[i].shift;
  return character;
}

bool equal_ignoring_case(Slice a, Slice b) {
  if (a.size != b.size) return false;
  while (a.size && b.size)
    if (lower_case(utf8_take(&a)) != lower_case(utf8_take(&b))) return false;
  return a.size == b.size;
}

/* Which byte of each UTF-16 unit is the high one, or -1 for other encodings. Without a byte-order
 * mark, the digits and separators give it away by their zeros. */
static int utf16_high_byte(Slice *bytes) {
  if (slice_take(bytes, "\xff\xfe")) return 1;
  if (slice_take(bytes, "\xfe\xff")) return 0;
  size_t size = bytes->size < SNIFFED_BYTES ? bytes->size : SNIFFED_BYTES;
  size_t zeros[2] = {0, 0};
  for (size_t i = 0; i < size; i++) zeros[i % 2] += bytes->data[i] == 0;
  int high = zeros[1] > zeros[0];
  return zeros[high] > size / 4 && zeros[!high] <= size / 32 ? high : -1;
}

static int utf16_unit(Slice bytes, int high) {
  return bytes.size < 2 ? REPLACEMENT_CHARACTER
                        : (uint8_t)bytes.data[high] << 8 | (uint8_t)bytes.data[!high];
}

static int utf16_take(Slice *bytes, int high) {
  int unit = utf16_unit(*bytes, high);
  *bytes = slice_after(*bytes, bytes->size < 2 ? 1 : 2);
  if (!is_surrogate(unit)) return unit;
  int second = utf16_unit(*bytes, high);
  if (unit >= 0xdc00 || second < 0xdc00 || second > 0xdfff) return REPLACEMENT_CHARACTER;
  *bytes = slice_after(*bytes, 2);
  return 0x10000 + ((unit & 0x3ff) << 10 | (second & 0x3ff));
}

/* Windows-1252 is Latin-1 but for a few signs. These are the ones that prices use. */
static int legacy_take(Slice *bytes) {
  int byte = (uint8_t)bytes->data[0];
  int character = utf8_take(bytes);
  if (character != NOT_UTF8) return character;
  switch (byte) {
  case 0x80: return 0x20ac;
  case 0x92: return 0x2019;
  case 0x96: return 0x2013;
  case 0x97: return 0x2014;
  default: return byte;
  }
}

static bool is_utf8(Slice bytes) {
  while (bytes.size) {
    Reader word = {bytes, false};
    if (bytes.size >= 8 && !(reader_integer(&word, 8) & UINT64_C(0x8080808080808080)))
      bytes = word.rest;
    else if (utf8_take(&bytes) == NOT_UTF8)
      return false;
  }
  return true;
}

/* Text may have a stray control character, but not many. */
static bool is_binary(Slice text) {
  size_t size = text.size < SNIFFED_BYTES ? text.size : SNIFFED_BYTES;
  size_t controls = 0;
  for (size_t i = 0; i < size; i++)
    controls += (uint8_t)text.data[i] < ' ' && !is_space(text.data[i]);
  return controls > 2 && controls > size / 24;
}

bool decode_file(Slice bytes, Buffer *storage, Slice *text, Task *task) {
  int high = utf16_high_byte(&bytes);
  if (high < 0) slice_take(&bytes, "\xef\xbb\xbf");
  if (high < 0 && is_binary(bytes)) return task_fail(task, CAUSE_BINARY_FILE);
  *text = bytes;
  if (high >= 0 || !is_utf8(bytes)) {
    while (bytes.size) {
      utf8_put(storage, high >= 0 ? utf16_take(&bytes, high) : legacy_take(&bytes));
      if (!task_work(task, 1)) return false;
    }
    *text = buffer_slice(storage);
    if (!buffer_check(storage, task)) return false;
    if (is_binary(*text)) return task_fail(task, CAUSE_BINARY_FILE);
  }
  /* DOS ended files with a control-Z. */
  if (text->size && text->data[text->size - 1] == '\x1a') text->size--;
  return trim_unicode(*text).size > 0 || task_fail(task, CAUSE_EMPTY_FILE);
}
