#include "names.h"

static const struct {
  int meaning;
  const char *words;
} vocabulary[] = {
    {NAME_CLOSE, "close closing closeprice schluss schlusskurs clôture cloture cierre fechamento "
                 "chiusura slot slotkoers zamkniecie zamknięcie закрытие 收盘 收盘价 終値 종가"},
    {NAME_CLOSE | NAME_ADJUSTED, "adjclose"},
    {NAME_LAST, "last lastprice ltp zuletzt letzter dernier último ultimo laatste"},
    {NAME_PRICE, "price px kurs preis prix cours precio preço preco prezzo koers prijs pris cena "
                 "цена 价格 価格 가격"},
    {NAME_BID, "bid bidprice geld geldkurs"},
    {NAME_ASK, "ask askprice offer brief briefkurs"},
    {NAME_ADJUSTED, "adj adjusted"},
    {NAME_OTHER_FIGURE,
     "open opening high low volume vol size qty quantity shares amount change chg pct percent "
     "return ratio earnings strike prev previous vortag updated"},
    {NAME_DATE, "date datetime datum fecha data dato päivä tarih дата 日期 日付 날짜"},
    {NAME_TIME,
     "time timestamp epoch unix ts zeit uhrzeit zeitstempel heure hora ora tijd tid czas "
     "время 时间 時間 時刻"},
    {NAME_PERIOD, "t day week month year hour hours period tag stunde jour día dia"},
    {NAME_END, "end to until bis fin expiry expiration maturity"},
    {NAME_SYMBOL, "symbol ticker sym symbole símbolo simbolo тикер 代码 銘柄"},
    {NAME_PRODUCT, "pair instrument product isin cusip permno"},
    {NAME_KEY, "id code"},
};

static int word_meaning(Slice word) {
  for (int i = 0; i < COUNT_OF(vocabulary); i++) {
    for (Slice rest = slice_of(vocabulary[i].words); rest.size; slice_take(&rest, " ")) {
      Slice known = {rest.data, strcspn(rest.data, " ")};
      if (equal_ignoring_case(word, known)) return vocabulary[i].meaning;
      rest = slice_after(rest, known.size);
    }
  }
  return NAME_UNKNOWN_WORD;
}

static bool is_word_character(int c) {
  if (c < 0x80) return c > 0 && is_letter((char)c);
  return c >= 0xc0 && (c < 0x2000 || c > 0x303f) && c < 0xff00;
}

/* A word ends at anything but a letter, and before a capital that follows a small letter. */
static Slice take_name_word(Slice *name) {
  Slice word = {name->data, 0};
  for (int previous = 0; name->size;) {
    Slice rest = *name;
    int c = utf8_take(&rest);
    if (previous >= 'a' && previous <= 'z' && c >= 'A' && c <= 'Z') break;
    *name = rest;
    if (!is_word_character(c)) break;
    word.size = (size_t)(rest.data - word.data);
    previous = c;
  }
  return word;
}

int name_meanings(Slice name) {
  int meanings = memchr(name.data, '%', name.size) ? NAME_OTHER_FIGURE : 0;
  int heeded = ~0;
  while (name.size) {
    Slice word = take_name_word(&name);
    if (word.size) meanings |= word_meaning(word) & heeded;
    if (name.data[-1] == '(' || name.data[-1] == '[') heeded = NAME_KNOWN;
  }
  return meanings;
}

bool name_is_only_time(Slice name) {
  int meanings = name_meanings(name);
  return meanings && !(meanings & ~(NAME_DATE | NAME_TIME));
}
