#include "currency.h"

#include "number_text.h"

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

bool currency_add(Currency *known, Slice text) {
  if (text.size > sizeof known->name) text.size = sizeof known->name;
  if (slice_equal(text, currency_name(known)) || price_is_missing(text)) return true;
  Slice codes = codes_of(text);
  Slice known_codes = codes_of(currency_name(known));
  if (known->size && !share_a_code(codes, known_codes)) return false;
  if (known->size && known_codes.size <= codes.size) return true;
  memcpy(known->name, text.data, text.size);
  known->size = text.size;
  return true;
}
