#include "errors.h"

#include "../engine/rules.h"
#include "../series/calendar.h"
#include "../text/number_text.h"

#define QUOTED_BYTES 40
#define QUOTED_BLOB_BYTES 8

/* $1 to $5 stand for the details, and $R for the names of all rules. */
static const char *const messages[CAUSE_COUNT] = {
    [CAUSE_ARGUMENTS] = "needs a price and a time: pass (price, time [, rule, value]...)",
    [CAUSE_BAD_PRICE] = "the $1 $2 is not a plain, finite number; correct it, make it NULL to skip "
                        "the row, or read it with max_profit_parse_price() or max_profit_csv()",
    [CAUSE_BAD_TIME] = "the time $1 is neither a number nor a valid ISO 8601 time; correct it, or "
                       "read it with max_profit_parse_time() or max_profit_csv()",
    [CAUSE_NULL_TIME] =
        "the time is NULL beside the price $1; give the row a time, or leave it out "
        "with WHERE",
    [CAUSE_MIXED_TIMES] = "the times $1 and $2 have no order; do not mix numbers, dates and bare "
                          "times of day",
    [CAUSE_EQUAL_TIMES] = "different prices at the same time $1 have no order; GROUP BY the symbol "
                          "if there are several, or add 'tiebreak', rowid",
    [CAUSE_NOT_SORTED] = "'sorted' is 1, but the time $1 arrived after $2; leave out 'sorted', or "
                         "supply the rows in ascending time order",
    [CAUSE_INTEGER_OVERFLOW] = "integer overflow: the profit does not fit in 64 bits; use "
                               "CAST(price AS REAL) for a rounded result",
    [CAUSE_REAL_OVERFLOW] = "overflow: the profit is too large for a REAL; scale the prices down, "
                            "or with 'capital', add a 'fee_rate' or take a shorter history",

    [CAUSE_UNKNOWN_RULE] = "unknown rule $1; the rules are $R",
    [CAUSE_REPEATED_RULE] = "the rule '$1' is repeated; give it once",
    [CAUSE_RULE_WITHOUT_VALUE] =
        "the rule '$1' has no value; rules come in pairs after the time, as "
        "in (price, time, 'fee', 0.5)",
    [CAUSE_BAD_RULE] = "the rule '$1' cannot be $2; it must be $3",
    [CAUSE_CHANGING_RULE] =
        "the rule '$1' changes from $2 to $3, but must be constant; GROUP BY it, "
        "or put a cost that varies into the price and 'ask'",
    [CAUSE_CHANGING_NAME] =
        "a rule's name changes from '$1' to $2, but must be constant; give every "
        "row the same rules",
    [CAUSE_RULE_CONFLICT] = "'$1' $2 cannot be combined with '$3' $4; leave out one of them",
    [CAUSE_CAPITAL_PRICE] = "'capital' needs prices above 0, but one is $1; leave out that row, or "
                            "the rule",

    [CAUSE_TOO_MANY_ROWS] = "a group has more rows than the limit of $1; supply them in time order "
                            "and add 'sorted', 1, or merge summaries of shorter ranges",
    [CAUSE_TOO_MANY_STATES] =
        "'$1' $2 needs $3 states, and the limit here is $4; lower it, or leave "
        "it out",
    [CAUSE_FRAME_TOO_FAR] =
        "a frame that slides may hold at most $1 rows before its first result in this form; use "
        "max_profit(price, time), without 'sorted'",
    [CAUSE_PLAN_TOO_BIG] = "the plan would pass SQLite's BLOB limit of $1 bytes; make plans for "
                           "shorter ranges",

    [CAUSE_NO_PLAN] = "needs a plan: pass (SELECT max_profit_plan(price, time) FROM ...)",
    [CAUSE_FOREIGN_BLOB] = "$2 is not a $1; pass the BLOB that max_profit_$1() gives",
    [CAUSE_DAMAGED_BLOB] = "the $1 is damaged: truncated or altered; make it again with "
                           "max_profit_$1()",
    [CAUSE_BLOB_VERSION] = "the $1 has format version $2, and this release reads version $3; use "
                           "the release that made it, or make it again with max_profit_$1()",
    [CAUSE_OVERLAP] = "the ranges $1 to $2 and $3 to $4 overlap or share an end; merge only "
                      "summaries of separate time ranges, and of one symbol",
    [CAUSE_DIFFERENT_RULES] = "the summaries have different rules: '$1' is $2 in one and $3 in "
                              "another; make them all with the same rules",

    [CAUSE_BAD_OPTION] = "$1 cannot be $2; it must be $3",
    [CAUSE_UNREADABLE_PRICE] = "cannot read the price $1; correct it, or make it blank if it is "
                               "missing",
    [CAUSE_UNREADABLE_TIME] = "cannot read the time $1; write it like 2024-01-31 09:30:00, or if "
                              "it is no time, remove its row",
    [CAUSE_OTHER_DECIMAL_MARK] =
        "the price $1 does not fit the decimal mark $2; correct it, or pass "
        "the other decimal_mark",
    [CAUSE_OTHER_DATE_ORDER] = "the date $1 does not exist in the order '$2'; correct it, or pass "
                               "the other date_order",
    [CAUSE_OPEN_DECIMAL_MARK] = "the price $1 could have a decimal mark or a thousands mark; pass "
                                "'.' or ',' as decimal_mark",
    [CAUSE_OPEN_DATE_ORDER] = "the date $1 could have its day or its month first; pass 'dmy' or "
                              "'mdy' as date_order",
    [CAUSE_OPEN_YEAR] =
        "the dates are in order only if their two-digit years come first; write the "
        "years with four digits, or if they come last, pass 'dmy' or 'mdy' as "
        "date_order",
    [CAUSE_OPEN_CENTURY] =
        "two-digit years are read as 1969 to 2068, and these lie at both ends of "
        "that range; write the years with four digits",
    [CAUSE_NO_FILE] =
        "the data is NULL or missing; pass a file's bytes, as in readfile('prices.csv'), "
        "and check that the file exists",
    [CAUSE_EMPTY_FILE] = "the file is empty; download or export it again",
    [CAUSE_BINARY_FILE] = "the file is binary, not text; unpack it, or save it as CSV",
    [CAUSE_UNCLOSED_QUOTE] = "unclosed quote; close it, or write a quote inside a cell as \"\"",
    [CAUSE_NO_TABLE] =
        "found no row with a time and a price; both are needed, separated by a comma, semicolon, "
        "tab or bar (and a file's name needs readfile() around it)",
    [CAUSE_UNKNOWN_COLUMN] = "$1_column $2 is not in the file; pass a name from its header, or a "
                             "number from 1 to $3",
    [CAUSE_NO_COLUMN] = "found no $1 column; pass its name or number as $1_column",
    [CAUSE_OPEN_COLUMN] = "the $1 could be in column $2 ($3) or column $4 ($5), among others; pass "
                          "the one to use as $1_column",
    [CAUSE_SHARED_COLUMN] = "price_column and time_column are both column $1; pass two different "
                            "columns",
    [CAUSE_SHORT_ROW] = "the row that starts with $1 has $2 of $3 cells; complete it, or remove it",
    [CAUSE_LONG_ROW] = "the row has $1 cells where $2 are expected; put quotes around a cell that "
                       "holds the separator, or give each column a name in the header",
    [CAUSE_SPLIT_DATE] = "the date seems to be spread over several columns; join them into one, or "
                         "if one is enough, pass it as time_column",
    [CAUSE_NO_DATE] = "the times of day pass midnight, but have no dates; add the dates, or pass "
                      "another time_column",
};

static void put_quoted(Buffer *out, Slice text) {
  size_t unquoted = text.size > QUOTED_BYTES ? text.size - QUOTED_BYTES : 0;
  buffer_put_string(out, "'");
  while (text.size > unquoted) {
    int c = utf8_take(&text);
    utf8_put(out, c < ' ' ? REPLACEMENT_CHARACTER : c);
  }
  buffer_put_string(out, text.size ? "...'" : "'");
}

static void put_blob(Buffer *out, Slice bytes) {
  buffer_put_string(out, "the BLOB x'");
  for (size_t i = 0; i < bytes.size && i < QUOTED_BLOB_BYTES; i++)
    buffer_format(out, "%02x", (uint8_t)bytes.data[i]);
  buffer_put_string(out, bytes.size > QUOTED_BLOB_BYTES ? "...'" : "'");
}

static void put_detail(Buffer *out, const Detail *detail) {
  TimeText storage;
  switch (detail->kind) {
  case DETAIL_WORDS: buffer_put(out, detail->text.data, detail->text.size); return;
  case DETAIL_TEXT: put_quoted(out, detail->text); return;
  case DETAIL_BLOB: put_blob(out, detail->text); return;
  case DETAIL_NUMBER: number_format(out, detail->number); return;
  case DETAIL_TIME:
  case DETAIL_STAMP: break;
  }
  const Stamp *stamp = &detail->stamp;
  if (stamp->time.kind == TIME_NUMBER)
    number_format(out, stamp->time.value);
  else
    put_quoted(out, time_format(stamp->time, false, &storage));
  if (detail->kind == DETAIL_STAMP)
    buffer_format(out, " (tiebreak %lld)", (long long)stamp->tiebreak);
}

static void put_rule_names(Buffer *out) {
  for (Rule rule = 0; rule < RULE_COUNT; rule++)
    buffer_format(out, rule ? ", '%s'" : "'%s'", rule_name(rule));
}

int error_describe(const Task *task, const char *function, char **message) {
  *message = NULL;
  if (task->cause == CAUSE_NO_MEMORY) return SQLITE_NOMEM;
  if (task->cause == CAUSE_INTERRUPTED) return SQLITE_INTERRUPT;
  Buffer out = {0};
  buffer_format(&out, task->line ? "%s: line %lld: " : "%s: ", function, (long long)task->line);
  for (const char *at = messages[task->cause]; *at; at++) {
    if (*at != '$')
      buffer_put(&out, at, 1);
    else if (*++at == 'R')
      put_rule_names(&out);
    else
      put_detail(&out, &task->details[*at - '1']);
  }
  buffer_put(&out, "", 1);
  if (out.failed) {
    host_free(out.data);
    return SQLITE_NOMEM;
  }
  *message = out.data;
  return SQLITE_ERROR;
}

void error_report(sqlite3_context *context, const Task *task) {
  char *message = NULL;
  int code = error_describe(task, sqlite3_user_data(context), &message);
  if (message)
    sqlite3_result_error(context, message, -1);
  else if (code == SQLITE_NOMEM)
    sqlite3_result_error_nomem(context);
  else
    sqlite3_result_error_code(context, code);
  host_free(message);
}
