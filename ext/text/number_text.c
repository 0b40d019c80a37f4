#include "number_text.h"

#include "faults.h"

#include <stdlib.h>

#define DECIDING_DIGITS 768 /* later digits affect the nearest double only by not being 0 */
#define EXPONENT_CAP INT64_C(100000000000)

static const char *const missing_marks[] = {"null", "na",   "n/a", "n.a.",        "<na>",   "nan",
                                            "#n/a", "#n/d", "#nv", "n/e",         "nd",     "none",
                                            "\\n",  ".",    "..",  "-",           "--",     "–",
                                            "—",    "...",  "…",   "unavailable", "unknown"};

/* Besides the single signs of is_currency_sign(). */
static const char *const currency_names[] = {
    "USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "NZD", "CNY", "HKD", "SGD", "INR", "KRW",
    "SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "RUB", "TRY", "BRL", "MXN", "ZAR", "US$", "CA$",
    "AU$", "NZ$", "HK$", "A$",  "C$",  "R$",  "S$",  "kr.", "kr",  "Fr.", "Rs.", "zł",  "Kč"};

static size_t count_digits(Slice text) {
  size_t count = 0;
  while (count < text.size && is_digit(text.data[count])) count++;
  return count;
}

/* Thousands marks must all be the same, and stand before groups of three digits; or of two, as in
 * India, until the last. Takes nothing from text that has none. */
static bool take_groups(Slice *text, size_t leading_digits, char decimal_mark) {
  int first_mark = 0;
  size_t group = 3;
  for (Slice rest = *text; rest.size; *text = rest) {
    int mark = utf8_take(&rest);
    bool groups = mark == '\'' || mark == 0x2019 || (mark > 0 && is_unicode_space(mark)) ||
                  mark == (decimal_mark == '.' ? ',' : '.');
    if (!groups) break;
    if (leading_digits < 1 || leading_digits > 3 || (first_mark && mark != first_mark))
      return false;
    first_mark = mark;
    group = count_digits(rest);
    if (group != 3 && (group != 2 || mark != ',')) return false;
    rest = slice_after(rest, group);
  }
  return group == 3;
}

static bool read_exponent(Slice text, bool lenient, int64_t *exponent) {
  if (!slice_take(&text, "e") && !slice_take(&text, "E")) return false;
  bool negative = slice_take(&text, "-") || (lenient && slice_take(&text, "−"));
  if (!negative) slice_take(&text, "+");
  if (text.size == 0 || count_digits(text) != text.size) return false;
  int64_t value = 0;
  for (size_t i = 0; i < text.size && value < EXPONENT_CAP; i++)
    value = value * 10 + (text.data[i] - '0');
  *exponent += negative ? -value : value;
  return true;
}

/* strtod() rounds correctly, and digits without a decimal point read the same in every locale. */
static double round_decimal(Slice digits, int64_t exponent) {
  char text[DECIDING_DIGITS + 32] = "0";
  size_t size = 1;
  char sticky = '0';
  for (size_t i = 0; i < digits.size; i++) {
    char c = digits.data[i];
    if (!is_digit(c) || (c == '0' && size == 1)) continue;
    if (size <= DECIDING_DIGITS) {
      text[size++] = c;
      continue;
    }
    exponent++;
    if (c != '0') sticky = '1';
  }
  text[size++] = sticky;
  exponent--;
  text[size++] = 'e';
  text[size++] = exponent < 0 ? '-' : '+';
  int64_t power = exponent < 0 ? -exponent : exponent;
  if (power > 9999) power = 9999;
  for (int place = 1000; place; place /= 10) text[size++] = (char)('0' + power / place % 10);
  return strtod(text, NULL);
}

static bool parse_unsigned(Slice text, bool negative, char mark, bool lenient, Number *out) {
  size_t whole_digits = count_digits(text), fraction_digits = 0;
  Slice rest = slice_after(text, whole_digits);
  if (lenient && whole_digits && text.data[0] != '0' && rest.size && rest.data[0] != mark &&
      !take_groups(&rest, whole_digits, mark))
    return false;
  bool is_whole = rest.size == 0;
  if (rest.size && rest.data[0] == mark) {
    fraction_digits = count_digits(slice_after(rest, 1));
    rest = slice_after(rest, 1 + fraction_digits);
  }
  int64_t exponent = -(int64_t)fraction_digits;
  if (whole_digits + fraction_digits == 0 ||
      (rest.size && !read_exponent(rest, lenient, &exponent)))
    return false;
  text.size -= rest.size; /* to its digits, with any marks among them */
  uint64_t digits = 0;
  for (size_t i = 0; i < text.size && digits != UINT64_MAX; i++)
    if (is_digit(text.data[i]))
      digits = digits < UINT64_MAX / 10 ? digits * 10 + (uint64_t)(text.data[i] - '0') : UINT64_MAX;
  *out = number_from_bits(negative ? 0 - digits : digits, false);
  if (is_whole && digits <= (uint64_t)INT64_MAX + negative) return true;
  /* Where both operands are exact, one division rounds correctly. */
  bool exact = digits >> 53 == 0 && exponent <= 0 && -exponent < COUNT_OF(powers_of_ten);
  double value = exact ? (double)digits / powers_of_ten[-exponent] : round_decimal(text, exponent);
  *out = number_real(negative ? -value : value);
  return real_is_finite(value);
}

/* A short cut for most numbers: up to 15 digits, which a double holds exactly, perhaps with a minus
 * and a decimal mark. Whatever it declines goes the long way. */
static ALWAYS_INLINE bool parse_usual_number(Slice text, char mark, Number *out) {
  bool negative = slice_take(&text, "-");
  if (text.size == 0 || text.size > 15 || !is_digit(text.data[0])) return false;
  int64_t digits = 0;
  size_t point = 0;
  for (size_t i = 0; i < text.size; i++) {
    if (is_digit(text.data[i]))
      digits = digits * 10 + (text.data[i] - '0');
    else if (text.data[i] == mark && !point)
      point = i;
    else
      return false;
  }
  double value = point ? (double)digits / powers_of_ten[text.size - point - 1] : 0;
  *out =
      point ? number_real(negative ? -value : value) : number_integer(negative ? -digits : digits);
  return true;
}

bool number_parse(Slice text, Number *out) {
  if (parse_usual_number(text, '.', out)) return true;
  text = trim_ascii(text);
  bool negative = slice_take(&text, "-");
  if (!negative) slice_take(&text, "+");
  return parse_unsigned(text, negative, '.', false, out);
}

void number_format(Buffer *out, Number number) {
  if (!number.is_real) {
    buffer_format(out, "%lld", (long long)number.integer);
    return;
  }
  size_t start = out->size;
  for (int digits = 15; digits <= 17; digits++) {
    out->size = start;
    buffer_format(out, "%!.*g", digits, number.real);
    Number back;
    if (!number_parse(slice_after(buffer_slice(out), start), &back) || back.real == number.real)
      return;
  }
}

bool price_is_missing(Slice text) {
  if (text.size == 0 || is_digit(text.data[text.size - 1])) return text.size == 0;
  for (int i = 0; i < COUNT_OF(missing_marks); i++)
    if (equal_ignoring_case(text, slice_of(missing_marks[i]))) return true;
  return false;
}

static bool is_currency_sign(int character) {
  return character == '$' || (character >= 0xa2 && character <= 0xa5) ||
         (character >= 0x20a0 && character <= 0x20c0) || character == 0xe3f ||
         character == 0x5143 || character == 0x5186 || character == 0xffe5;
}

/* The size of a currency's name at one end of the text, or 0. */
static size_t currency_name_size(Slice text, bool front) {
  for (int i = 0; i < COUNT_OF(currency_names); i++) {
    if (front && currency_names[i][0] != text.data[0]) continue;
    size_t size = strlen(currency_names[i]);
    const char *start = text.data + (front || size > text.size ? 0 : text.size - size);
    if (size <= text.size && *start == *currency_names[i] &&
        !memcmp(start, currency_names[i], size))
      return size;
  }
  return 0;
}

/* What stands around the digits. A price has one sign and one currency at most. */
typedef struct Affixes {
  int signs;
  int currencies;
  Slice currency;
  int brackets[2];
  bool negative;
} Affixes;

/* 13,- and 13.-- are whole amounts, not negative ones. */
static bool ends_in_mark(Slice text) {
  while (text.size && text.data[text.size - 1] == '-') text.size--;
  return text.size && (text.data[text.size - 1] == ',' || text.data[text.size - 1] == '.');
}

static void strip_affixes(Slice *text, bool front, Affixes *affixes) {
  while (text->size && !is_digit(text->data[front ? 0 : text->size - 1])) {
    Slice rest = *text;
    int c = front ? utf8_take(&rest) : utf8_take_last(&rest);
    size_t name = currency_name_size(*text, front);
    if (name || is_currency_sign(c)) {
      if (name) rest = (Slice){text->data + (front ? name : 0), text->size - name};
      affixes->currencies++;
      affixes->currency = (Slice){text->data + (front ? 0 : rest.size), text->size - rest.size};
    } else if (c == '-' || c == 0x2212 || c == 0x2013 || (c == '+' && front)) {
      bool is_sign = front || !ends_in_mark(rest);
      affixes->signs += is_sign;
      affixes->negative |= is_sign && c != '+';
    } else if (c == (front ? '(' : ')')) {
      affixes->brackets[front]++;
    } else if (!is_unicode_space(c)) {
      return;
    }
    *text = rest;
  }
}

static Affixes take_affixes(Slice *text) {
  Affixes affixes = {0};
  strip_affixes(text, true, &affixes);
  strip_affixes(text, false, &affixes);
  return affixes;
}

bool price_parse(Slice text, char decimal_mark, Number *out) {
  if (parse_usual_number(text, decimal_mark, out)) return true;
  char storage[64];
  Buffer narrow = buffer_fixed(storage, sizeof storage);
  if (text.size <= sizeof storage && memchr(text.data, '\xef', text.size) && is_utf8(text)) {
    while (text.size) utf8_put(&narrow, narrow_form(utf8_take(&text)));
    text = buffer_slice(&narrow);
  }
  Affixes affixes = take_affixes(&text);
  int brackets = affixes.brackets[0];
  if (brackets != affixes.brackets[1] || affixes.signs + brackets > 1 || affixes.currencies > 1)
    return false;
  return parse_unsigned(text, affixes.negative || brackets, decimal_mark, true, out);
}

Slice price_currency(Slice text) {
  return price_is_missing(text) ? slice_of("") : take_affixes(&text).currency;
}

MarkEvidence price_evidence(Slice text) {
  Number by_point, by_comma;
  bool point = price_parse(text, '.', &by_point);
  bool comma = price_parse(text, ',', &by_comma);
  if (point && comma) return number_compare(by_point, by_comma) ? MARK_OPEN : MARK_IRRELEVANT;
  if (point) return MARK_POINT;
  return comma ? MARK_COMMA : MARK_UNREADABLE;
}

bool price_read(Slice text, char decimal_mark, Number *out, Task *task) {
  if (decimal_mark && price_parse(text, decimal_mark, out)) return true;
  MarkEvidence evidence = price_evidence(text);
  if (evidence == MARK_UNREADABLE) return FAIL(task, CAUSE_UNREADABLE_PRICE, detail_text(text));
  if (decimal_mark)
    return FAIL(task, CAUSE_OTHER_DECIMAL_MARK, detail_text(text),
                detail_text((Slice){&decimal_mark, 1}));
  /* On its own, 1.234 is the plain number that it looks like. */
  if (evidence == MARK_OPEN && memchr(text.data, ',', text.size))
    return FAIL(task, CAUSE_OPEN_DECIMAL_MARK, detail_text(text));
  return price_parse(text, evidence == MARK_COMMA ? ',' : '.', out);
}
