#include "prices.h"

#include "../text/faults.h"

static void survey_row(PriceReader *reader, const Records *row) {
  const Format *format = reader->format;
  const Columns *columns = &format->columns;
  for (int i = 0; i < row->filled && i < format->header.width && !reader->mark; i++) {
    bool is_price = columns->profiles[i].is_price;
    if (!is_price && roles_have(&columns->roles, i)) continue;
    MarkEvidence evidence = price_evidence(row->cells[i]);
    if (is_price && evidence >= MARK_COMMA) reader->mark = (char)evidence;
    Number price;
    if ((is_price || reader->reads_all) && evidence == MARK_IRRELEVANT &&
        price_parse(row->cells[i], '.', &price))
      reader->has_hundreds |= number_to_real(price) >= 100;
    reader->points_elsewhere |= evidence == MARK_POINT;
    reader->commas_elsewhere |= evidence == MARK_COMMA;
  }
}

/* The first price that reads with only one mark settles it, or failing that, the other columns if
 * they agree. */
static bool survey_marks(PriceReader *reader, Task *task) {
  if (reader->has_surveyed) return true;
  Records rows = format_rows(reader->format);
  while (!reader->mark && records_next_row(&rows, task)) survey_row(reader, &rows);
  records_close(&rows);
  reader->has_surveyed = true;
  if (!reader->mark && reader->points_elsewhere != reader->commas_elsewhere)
    reader->mark = reader->points_elsewhere ? '.' : ',';
  return !task->fault;
}

/* Settles the mark, if the cell depends on it and the file can. Where nothing does, 1.234 is the
 * plain number, unless there is reason to doubt that. */
static bool need_mark(PriceReader *reader, Slice cell, MarkEvidence evidence, Task *task) {
  if (evidence > MARK_IRRELEVANT && !survey_marks(reader, task)) return false;
  if (reader->mark || evidence != MARK_OPEN) return true;
  char separator = reader->format->layout.separator;
  bool has_doubt =
      reader->commas_elsewhere || separator == ';' || (separator != ',' && reader->has_hundreds);
  return (!has_doubt && !memchr(cell.data, ',', cell.size)) ||
         FAIL(task, CAUSE_OPEN_DECIMAL_MARK, detail_text(cell));
}

bool prices_read(PriceReader *reader, Slice cell, Number *price, Task *task) {
  if (reader->mark ? price_parse(cell, reader->mark, price)
                   : number_parse(cell, price) && !price->is_real)
    return true;
  if (!layout_check_text(&reader->format->layout, cell, task)) return false;
  MarkEvidence evidence = price_evidence(cell);
  if (evidence == MARK_IRRELEVANT) return price_parse(cell, '.', price);
  if (evidence == MARK_OPEN && !need_mark(reader, cell, evidence, task)) return false;
  if (!reader->mark && evidence != MARK_UNREADABLE)
    reader->mark = evidence == MARK_COMMA ? ',' : '.';
  return price_read(cell, reader->mark, price, task);
}

bool prices_try(PriceReader *reader, Slice cell, Number *number, Task *task) {
  MarkEvidence evidence = reader->mark ? MARK_IRRELEVANT : price_evidence(cell);
  if (!need_mark(reader, cell, evidence, task)) return false;
  if (reader->mark) return price_parse(cell, reader->mark, number);
  return price_parse(cell, evidence == MARK_COMMA ? ',' : '.', number);
}

static void add_currency(Currencies *seen, Currency *known, Slice text) {
  if (seen->other.size || currency_add(known, text)) return;
  seen->earlier = *known;
  currency_add(&seen->other, text);
}

void prices_add_currencies(Currencies *seen, const Records *row, const Roles *roles) {
  Slice cell = records_cell(row, roles->column[ROLE_CURRENCY]);
  Slice sign = price_currency(records_cell(row, roles->column[ROLE_PRICE]));
  add_currency(seen, &seen->of_column, cell);
  add_currency(seen, &seen->of_prices, sign.size ? sign : cell);
  add_currency(seen, &seen->of_prices, price_currency(records_cell(row, roles->column[ROLE_ASK])));
}
