#include "unicode.h"

/* Of each end of a long text. A task keeps enough more to finish a character. */
#define QUOTED_BYTES (TASK_EXCERPT / 2 - 4)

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
  if (character == NOT_UTF8) return;
  int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  buffer_put_integer(out, (uint64_t)(leads[more] | character >> 6 * more), 1);
  while (more-- > 0) buffer_put_integer(out, (uint64_t)(0x80 | (character >> 6 * more & 0x3f)), 1);
}

bool is_utf8(Slice text) {
  while (text.size)
    if (utf8_take(&text) == NOT_UTF8) return false;
  return true;
}

bool is_unicode_space(int character) {
  if (character < 0x80) return character == 0 || is_space((char)character);
  return character == 0xa0 || (character >= 0x2000 && character <= 0x200f) || character == 0x202f ||
         character == 0x3000 || character == 0xfeff;
}

Slice trim_all_spaces(Slice text) {
  for (Slice rest = text; rest.size && is_unicode_space(utf8_take(&rest));) text = rest;
  for (Slice rest = text; rest.size && is_unicode_space(utf8_take_last(&rest));) text = rest;
  return text;
}

int lower_case(int character) {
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

void text_quote(Buffer *out, Slice text) {
  buffer_put_string(out, "'");
  for (Slice rest = text; rest.size;) {
    bool is_kept = text.size - rest.size < QUOTED_BYTES || rest.size <= QUOTED_BYTES;
    if (!is_kept) {
      buffer_put_string(out, "...");
      rest = slice_after(rest, rest.size - QUOTED_BYTES);
      while (rest.size && is_continuation(rest.data[0])) rest = slice_after(rest, 1);
      continue;
    }
    int c = utf8_take(&rest);
    utf8_put(out, c < ' ' || (c >= 0x7f && c < 0xa0) ? REPLACEMENT_CHARACTER : c);
  }
  buffer_put_string(out, "'");
}
