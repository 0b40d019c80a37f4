#include "header.h"

#include "../text/number_text.h"
#include "names.h"

#define MOST_HEADER_ROWS 32

static bool add_header_row(Header *header, const Records *record, int shift, Task *task) {
  uint32_t *numbers = task_reserve(task, header->numbers, &header->capacity, header->rows + 1,
                                   (size_t)header->width * sizeof *numbers);
  if (!numbers) return false;
  header->numbers = numbers;
  uint32_t *row = header_row(header, header->rows++);
  for (int i = 0; i < header->width; i++)
    if (!symbols_add(&header->names, records_cell(record, i - shift), &row[i], task)) return false;
  return task_work(task, header->width);
}

bool header_read(const Layout *layout, Header *header, Task *task) {
  header->width = layout->width;
  Records records = layout_records(layout, layout->header);
  bool ok = symbols_add(&header->names, slice_of(""), &(uint32_t){NO_NAME}, task) &&
            (!layout->header.line || records_next(&records, task)) &&
            add_header_row(header, &records, layout->has_row_names, task);
  Number number;
  for (int i = 0; ok && i < records.filled; i++)
    header->has_words |= records.cells[i].size && !number_parse(records.cells[i], &number);

  records.next = layout->headers;
  while (ok && header->rows < MOST_HEADER_ROWS && records_next_row(&records, task) &&
         records.place.line < layout->data.line)
    ok = add_header_row(header, &records, layout->has_row_names, task);
  records_close(&records);
  return !task->fault;
}

void header_name_time(Header *header, int column) {
  for (int row = 1; row < header->rows; row++)
    if (!(name_meanings(header_name(header, MAIN_ROW, column)) & NAME_WHEN) &&
        name_is_only(header_name(header, row, column), NAME_WHEN))
      header_row(header, MAIN_ROW)[column] = header_row(header, row)[column];
}

void header_close(Header *header) {
  symbols_clear(&header->names);
  host_free(header->numbers);
}

bool header_repeats(const Header *header, const Layout *layout, const Records *record) {
  int shift = layout->has_row_names;
  if (!layout->header.line || record->filled + shift != layout->filled) return false;
  for (int i = 0; i < record->filled; i++)
    if (!slice_equal(record->cells[i], header_name(header, MAIN_ROW, i + shift))) return false;
  return true;
}
