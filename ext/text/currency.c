#include "currency.h"

#include "number_text.h"

#define CODE_SIZE 3

/* A sign, and the codes that it can stand for. */
static const char *const currency_signs[] = {
    ("$ USD CAD AUD NZD HKD SGD TWD MXN BRL ARS CLP COP UYU DOP CUP BBD BMD BND BSD BZD FJD GYD "
     "JMD KYD LRD NAD SBD SRD TTD XCD"),
    "£ GBP EGP FKP GIP LBP SHP SSP SYP",
    "kr SEK NOK DKK ISK",
    "kr. SEK NOK DKK ISK",
    "Rs. INR PKR LKR NPR MUR SCR",
    "₨ INR PKR LKR NPR MUR SCR",
    "Fr. CHF XAF XOF XPF",
    "¥ JPY CNY CNH RMB",
    "￥ JPY CNY CNH RMB",
    "元 CNY CNH RMB TWD HKD",
    "円 JPY",
    "€ EUR",
    "US$ USD",
    "CA$ CAD",
    "C$ CAD NIO",
    "AU$ AUD",
    "A$ AUD",
    "NZ$ NZD",
    "HK$ HKD",
    "S$ SGD",
    "R$ BRL",
    "zł PLN",
    "Kč CZK",
    "₹ INR",
    "₩ KRW",
    "₽ RUB",
    "₺ TRY",
    "฿ THB",
    "₪ ILS",
    "₫ VND",
    "₱ PHP",
    "₴ UAH",
    "₦ NGN",
    "₸ KZT",
    "₡ CRC",
    "₲ PYG",
    "₵ GHS",
    "₭ LAK",
    "₮ MNT",
    "₼ AZN",
    "₾ GEL",
    "₿ BTC XBT",
    "¢ USX",
    "USd USX",
    "GBp GBX"};

/* Empty for text that is neither a sign nor a code. */
static Slice codes_of(Slice text) {
  for (int i = 0; i < COUNT_OF(currency_signs); i++) {
    Slice sign = {currency_signs[i], strcspn(currency_signs[i], " ")};
    if (slice_equal(text, sign)) return slice_of(sign.data + sign.size + 1);
  }
  return text.size == CODE_SIZE ? text : slice_of("");
}

static bool share_a_code(Slice a, Slice b) {
  for (size_t i = 0; i < a.size; i += CODE_SIZE + 1)
    for (size_t j = 0; j < b.size; j += CODE_SIZE + 1)
      if (equal_ignoring_case((Slice){a.data + i, CODE_SIZE}, (Slice){b.data + j, CODE_SIZE}))
        return true;
  return false;
}

bool currency_add(Currency *known, Slice text, Slice *earlier) {
  size_t same = 0;
  while (same < text.size && known->code[same] && known->code[same] == text.data[same]) same++;
  if ((same == text.size && !known->code[same]) || price_is_missing(text)) return true;
  *earlier = slice_of(known->code);
  Slice codes = codes_of(text);
  if (codes.size == 0) {
    if (text.size >= sizeof known->words) text.size = sizeof known->words - 1;
    if (!known->words[0]) memcpy(known->words, text.data, text.size);
    *earlier = slice_of(known->words);
    return equal_ignoring_case(text, *earlier);
  }
  Slice known_codes = codes_of(*earlier);
  if (earlier->size && !share_a_code(codes, known_codes)) return false;
  if (earlier->size && known_codes.size <= codes.size) return true;
  memcpy(known->code, text.data, text.size);
  known->code[text.size] = 0;
  return true;
}
