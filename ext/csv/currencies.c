/* Whether the signs and codes of currencies can all mean the same one. A sign agrees with any code
 * that it can stand for, so $, USD and US$ agree, but then CAD does not. GBp is pence, not GBP. */
#include "csv.h"

static const char dollars[] = "USD,CAD,AUD,NZD,HKD,SGD,TWD,MXN,BRL,ARS,CLP,COP,UYU,DOP,CUP,BBD,BMD,"
                              "BND,BSD,BZD,FJD,GYD,JMD,KYD,LRD,NAD,SBD,SRD,TTD,XCD";
static const char pounds[] = "GBP,EGP,FKP,GIP,LBP,SHP,SSP,SYP";
static const char crowns[] = "SEK,NOK,DKK,ISK";
static const char rupees[] = "INR,PKR,LKR,NPR,MUR,SCR";
static const char francs[] = "CHF,XAF,XOF,XPF";
static const char yen_or_yuan[] = "JPY,CNY,CNH,RMB";
static const char yuan[] = "CNY,CNH,RMB,TWD,HKD";

/* A sign, and the codes that it can stand for. */
static const char *const currency_signs[][2] = {
    {"$", dollars}, {"£", pounds},      {"kr", crowns},     {"kr.", crowns},     {"Rs.", rupees},
    {"₨", rupees},  {"Fr.", francs},    {"¥", yen_or_yuan}, {"￥", yen_or_yuan}, {"元", yuan},
    {"円", "JPY"},  {"€", "EUR"},       {"US$", "USD"},     {"CA$", "CAD"},      {"C$", "CAD,NIO"},
    {"AU$", "AUD"}, {"A$", "AUD"},      {"NZ$", "NZD"},     {"HK$", "HKD"},      {"S$", "SGD"},
    {"R$", "BRL"},  {"zł", "PLN"},      {"Kč", "CZK"},      {"₹", "INR"},        {"₩", "KRW"},
    {"₽", "RUB"}, {"₺", "TRY"},       {"฿", "THB"},       {"₪", "ILS"},        {"₫", "VND"},
    {"₱", "PHP"},   {"₴", "UAH"},       {"₦", "NGN"},       {"₸", "KZT"},        {"₡", "CRC"},
    {"₲", "PYG"},   {"₵", "GHS"},       {"₭", "LAK"},       {"₮", "MNT"},        {"₼", "AZN"},
    {"₾", "GEL"}, {"₿", "BTC,XBT"}, {"¢", "USX"},       {"USd", "USX"},      {"GBp", "GBX"}};

/* Any other text, such as USD or Euro, stands only for itself. */
static Slice codes_of(Slice text) {
  for (int i = 0; i < COUNT_OF(currency_signs); i++)
    if (slice_equal(text, slice_of(currency_signs[i][0]))) return slice_of(currency_signs[i][1]);
  return text;
}

static Slice take_code(Slice *codes) {
  Slice code = {codes->data, 0};
  for (; codes->size && !slice_take(codes, ","); code.size++) *codes = slice_after(*codes, 1);
  return code;
}

static bool share_a_code(Slice some, Slice others) {
  while (some.size) {
    Slice code = take_code(&some);
    for (Slice rest = others; rest.size;)
      if (equal_ignoring_case(code, take_code(&rest))) return true;
  }
  return false;
}

bool currency_add(Currency known, Slice text) {
  if (text.size >= sizeof(Currency)) text.size = sizeof(Currency) - 1;
  if (slice_equal(text, slice_of(known)) || price_is_missing(text)) return true;
  Slice codes = codes_of(text), known_codes = codes_of(slice_of(known));
  if (*known && !share_a_code(codes, known_codes)) return false;
  if (*known && known_codes.size <= codes.size) return true;
  memcpy(known, text.data, text.size);
  known[text.size] = 0;
  return true;
}

static void add_currency(Currencies *seen, Currency known, Slice text) {
  if (*seen->other || currency_add(known, text)) return;
  memcpy(seen->earlier, known, sizeof(Currency));
  currency_add(seen->other, text);
}

void currencies_add_row(Currencies *seen, const Csv *csv, const RowPrice *price) {
  Slice cell = csv_cell(csv, price->column[ROLE_CURRENCY]);
  Slice sign = price_currency(csv_cell(csv, price->column[ROLE_PRICE]));
  add_currency(seen, seen->of_column, cell);
  add_currency(seen, seen->of_prices, sign.size ? sign : cell);
  add_currency(seen, seen->of_prices, price_currency(csv_cell(csv, price->column[ROLE_ASK])));
}
