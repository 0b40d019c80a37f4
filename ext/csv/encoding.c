#include "encoding.h"

#include "faults.h"

#define SNIFFED_BYTES 4096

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

/* Windows-1252 is Latin-1 but for the bytes from 0x80 to 0x9f, of which it leaves five unused. */
static int legacy_take(Slice *bytes) {
  static const uint16_t signs[32] = {0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021,
                                     0x2c6,  0x2030, 0x160,  0x2039, 0x152,  0x8d,   0x17d,  0x8f,
                                     0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                     0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
  int byte = (uint8_t)bytes->data[0];
  int character = utf8_take(bytes);
  if (character != NOT_UTF8) return character;
  return byte < 0xa0 ? signs[byte % 32] : byte;
}

static bool is_utf8(Slice bytes) {
  while (bytes.size) {
    if (bytes.size >= 8 && !(word_at(bytes.data) & UINT64_C(0x8080808080808080)))
      bytes = slice_after(bytes, 8);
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
