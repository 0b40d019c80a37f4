/* Reading a cell's number. Where the cell leaves its decimal mark open, one look down the whole
 * file settles it. */
#include "csv.h"

#include "../text/faults.h"

static void survey_cell(const Csv *csv, MarkSurvey *marks, int column, Slice cell) {
  bool is_price = csv->profiles[column].is_price;
  if (!is_price && column_is_taken(csv, column)) return;
  MarkEvidence evidence = price_evidence(cell);
  if (is_price && evidence >= MARK_COMMA) marks->mark = (char)evidence;
  Number price;
  if ((is_price || marks->reads_all) && evidence == MARK_IRRELEVANT &&
      price_parse(cell, '.', &price))
    marks->has_hundreds |= number_to_real(price) >= 100;
  marks->points_elsewhere |= evidence == MARK_POINT;
  marks->commas_elsewhere |= evidence == MARK_COMMA;
}

/* The first price that reads with only one mark settles it, or failing that, the other columns if
 * they agree. */
static bool survey_marks(Csv *csv, MarkSurvey *marks) {
  marks->has_surveyed = true;
  Records *row = layout_scout(&csv->layout, csv->layout.data);
  while (!marks->mark && records_next_row(row, csv->task))
    for (int i = 0; i < row->filled && i < csv->layout.width && !marks->mark; i++)
      survey_cell(csv, marks, i, row->cells[i]);
  if (!marks->mark && marks->points_elsewhere != marks->commas_elsewhere)
    marks->mark = marks->points_elsewhere ? '.' : ',';
  return !csv->task->fault;
}

/* Settles the mark, if the cell depends on it and the file can. Where nothing does, 1.234 is the
 * plain number, unless there is reason to doubt that. */
static bool need_mark(Csv *csv, MarkSurvey *marks, Slice cell, MarkEvidence evidence) {
  if (evidence > MARK_IRRELEVANT && !marks->has_surveyed && !survey_marks(csv, marks)) return false;
  if (marks->mark || evidence != MARK_OPEN) return true;
  char separator = csv->layout.row.separator;
  bool has_doubt =
      marks->commas_elsewhere || separator == ';' || (separator != ',' && marks->has_hundreds);
  return (!has_doubt && !memchr(cell.data, ',', cell.size)) ||
         FAIL(csv->task, CAUSE_OPEN_DECIMAL_MARK, detail_text(cell));
}

bool prices_read(Csv *csv, Slice cell, Number *price) {
  char *mark = &csv->marks.mark;
  if (*mark ? price_parse(cell, *mark, price) : number_parse(cell, price) && !price->is_real)
    return true;
  if (!layout_check_text(&csv->layout, cell, csv->task)) return false;
  MarkEvidence evidence = price_evidence(cell);
  if (evidence == MARK_IRRELEVANT) return price_parse(cell, '.', price);
  if (evidence == MARK_OPEN && !need_mark(csv, &csv->marks, cell, evidence)) return false;
  if (!*mark && evidence != MARK_UNREADABLE) *mark = evidence == MARK_COMMA ? ',' : '.';
  return price_read(cell, *mark, price, csv->task);
}

bool prices_try(Csv *csv, MarkSurvey *marks, Slice cell, Number *number) {
  MarkEvidence evidence = marks->mark ? MARK_IRRELEVANT : price_evidence(cell);
  if (!need_mark(csv, marks, cell, evidence)) return false;
  if (marks->mark) return price_parse(cell, marks->mark, number);
  return price_parse(cell, evidence == MARK_COMMA ? ',' : '.', number);
}
