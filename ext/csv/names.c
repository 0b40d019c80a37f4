#include "names.h"

#define LONGEST_WORD 24
#define LONGEST_NAME 1000 /* bytes; the rest says nothing */

/* Bytes that are not UTF-8 count for nothing, so the main words are also listed without the letters
 * that have accents. */
static const struct {
  int meaning;
  const char *words;
} vocabulary[] = {
    {NAME_CLOSE,
     "close closing closeprice schluss schlusskurs clôture cloture clture cierre fechamento "
     "chiusura slot slotkoers zamkniecie zamknięcie закрытие 收盘 收盘价 終値 종가"},
    {NAME_CLOSE | NAME_ADJUSTED, "adjclose closeadj adjustedclose"},
    {NAME_LAST, "last lastprice ltp zuletzt letzter dernier último ultimo ltimo laatste"},
    {NAME_PRICE,
     "price px kurs preis prix cours precio preço preco preo prezzo koers prijs pris cena "
     "цена 价格 価格 가격 lmp lbmp"},
    {NAME_BID, "bid bidprice geld geldkurs"},
    {NAME_ASK, "ask askprice offer brief briefkurs"},
    {NAME_ADJUSTED, "adj adjusted"},
    {NAME_OTHER_FIGURE,
     "open opening high low volume vol size qty quantity shares amount change chg pct percent "
     "return ratio factor earnings strike prev previous vortag updated"},
    {NAME_DATE, "date datum fecha data dato päivä tarih дата 日期 日付 날짜"},
    {NAME_TIME,
     "time timestamp epoch unix ts zeit uhrzeit zeitstempel heure hora ora tijd tid czas "
     "время 时间 時間 時刻"},
    {NAME_DATE | NAME_TIME, "datetime"},
    {NAME_TIME_UNIT, "t week month year hour hours period stunde"},
    {NAME_TIME_UNIT | NAME_DAY, "day tag jour día dia"},
    {NAME_ENDING, "end ending ended he hourending"},
    {NAME_EVENT, "dividend dividends split splits"},
    {NAME_END, "end to until bis fin expiry expiration maturity"},
    {NAME_SYMBOL, "symbol ticker sym symbole símbolo simbolo smbolo тикер 代码 銘柄"},
    {NAME_PRODUCT, "pair instrument product isin cusip permno"},
    {NAME_KEY | NAME_TAG, "id code"},
    {NAME_OPEN, "open opening openprice o eröffnung eröffnungskurs erffnung erffnungskurs erster "
                "ouverture apertura abertura otwarcie открытие 开盘 开盘价 始値 시가"},
    {NAME_HIGH,
     "high highprice h max hoch tageshoch haut máximo máxima mximo mxima massimo hoog najwyzszy "
     "максимум 最高 最高价 高値 고가"},
    {NAME_LOW, "low lowprice l min tief tagestief bas mínimo mínima mnimo mnima minimo laag "
               "najnizszy минимум 最低 最低价 安値 저가"},
    {NAME_HOUR,
     "hour hours hr he hourending deliveryhour hhmm stunde uur timme tunti godzina hodina час"},
    {NAME_INTERVAL,
     "period periodid settlementperiod tradingperiod periodo período période periode perodo priode "
     "slot interval minute quarter block sp tp mtu ptu isp"},
    {NAME_SERIES,
     "entity entityid series seriesid node nodeid pnode ptid location zone biddingzone "
     "region regionid area areacode areaname pricearea mapcode hub point "
     "settlementpoint sensor statistic station site country commodity"},
    {NAME_SUBJECT, "name market stock company security asset fund coin item meter device"},
    {NAME_TAG, "name key no number"},
    {NAME_TERM, "strike tenor term"},
    {NAME_SIDE, "side direction aggressor taker maker buyer seller buy sell"},
    {NAME_FLAG, "flag dst dstflag repeated tz timezone offset utc gmt bst cet cest eet eest mez "
                "mesz est edt cst cdt mst mdt pst pdt aest aedt"},
};

static bool is_listed(const char *word, size_t size, const char *words) {
  for (const char *at = strstr(words, word); at; at = strstr(at + 1, word))
    if ((at == words || at[-1] == ' ') && (at[size] == ' ' || at[size] == 0)) return true;
  return false;
}

static int word_meanings(Slice word) {
  if (word.size > LONGEST_WORD) return NAME_UNKNOWN_WORD;
  /* A letter keeps its size in lower case, so the word fits, with a NUL after it. */
  char storage[LONGEST_WORD + 1] = {0};
  Buffer small = buffer_fixed(storage, LONGEST_WORD);
  while (word.size) utf8_put(&small, lower_case(utf8_take(&word)));
  if (small.size == 0) return 0;
  int meanings = 0;
  for (int i = 0; i < COUNT_OF(vocabulary); i++)
    if (is_listed(storage, small.size, vocabulary[i].words)) meanings |= vocabulary[i].meaning;
  return meanings & NAME_KNOWN ? meanings : meanings | NAME_UNKNOWN_WORD;
}

static bool is_word_character(int c) {
  if (c < 0x80) return c == NOT_UTF8 || is_letter((char)c);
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
  if (name.size > LONGEST_NAME) name.size = LONGEST_NAME;
  int meanings = memchr(name.data, '%', name.size) ? NAME_OTHER_FIGURE : 0;
  bool in_brackets = false;
  while (name.size) {
    Slice word = take_name_word(&name);
    int more = word_meanings(word) & (in_brackets ? NAME_KNOWN : ~0);
    if (more && !in_brackets && !(more & NAME_TAG)) meanings &= ~NAME_SERIES;
    if (more & NAME_SUBJECT) more = meanings ? more & ~NAME_SUBJECT : more | NAME_SERIES;
    meanings |= more;
    in_brackets |= name.data[-1] == '(' || name.data[-1] == '[';
  }
  return meanings;
}

bool name_is_only(Slice name, int allowed) {
  int meanings = name_meanings(name);
  return meanings && !(meanings & ~allowed);
}
