#include "arguments.h"

#include "faults.h"

#define FIRST_RULE_AT 2

static bool varies_by_row(Rule rule) { return rule == RULE_ASK || rule == RULE_TIEBREAK; }

/* A side counts as its number. */
static bool read_rule_value(Rule rule, sqlite3_value *value, Number *number, Task *task) {
  if (rule != RULE_SIDE) {
    Reading reading = value_number(value, number, task);
    if (reading == READ_NUMBER || reading == READ_FAILED) return reading == READ_NUMBER;
  } else if (sqlite3_value_type(value) == SQLITE_TEXT) {
    Slice text;
    if (!value_bytes(value, &text, task)) return false;
    *number = number_integer(side_named(text));
    if (number->integer != SIDE_COUNT) return true;
  }
  return rule_refuse(rule, value_detail(value), task);
}

static bool read_rule_name(const Arguments *arguments, sqlite3_value *value, Rule *rule,
                           Task *task) {
  Slice name = slice_of("");
  if (sqlite3_value_type(value) == SQLITE_TEXT && !value_bytes(value, &name, task)) return false;
  *rule = rule_named(name);
  if (*rule == RULE_COUNT) return FAIL(task, CAUSE_UNKNOWN_RULE, value_detail(value));
  for (int i = 0; i < arguments->setting_count; i++)
    if (arguments->settings[i].rule == *rule)
      return FAIL(task, CAUSE_REPEATED_RULE, detail_words(rule_name(*rule)));
  return true;
}

bool arguments_open(Arguments *arguments, int count, sqlite3_value **values, Rules *rules,
                    Task *task) {
  *arguments = (Arguments){.count = count};
  *rules = rules_default();
  for (int at = FIRST_RULE_AT; at < count; at += 2) {
    Rule rule = RULE_COUNT;
    if (!read_rule_name(arguments, values[at], &rule, task)) return false;
    if (at + 1 == count) return FAIL(task, CAUSE_RULE_WITHOUT_VALUE, detail_words(rule_name(rule)));
    Number value = number_integer(1);
    if (!varies_by_row(rule) && !read_rule_value(rule, values[at + 1], &value, task)) return false;
    if (!rules_set(rules, rule, value))
      return rule_refuse(rule, value_detail(values[at + 1]), task);
    if (rule == RULE_ASK) arguments->ask_at = at + 1;
    if (rule == RULE_TIEBREAK) arguments->tiebreak_at = at + 1;
    arguments->settings[arguments->setting_count++] = (Setting){rule, rule_name(rule), value};
  }
  return rules_finish(rules, task);
}

static inline bool check_name(const Setting *setting, sqlite3_value *value, Task *task) {
  const char *name = (const char *)sqlite3_value_text(value);
  for (size_t i = 0; name && name[i] == setting->name[i]; i++) /* quicker than strcmp() here */
    if (!name[i]) return true;
  if (!name && sqlite3_value_type(value) == SQLITE_TEXT) return task_out_of_memory(task);
  return FAIL(task, CAUSE_CHANGING_NAME, detail_words(setting->name), value_detail(value));
}

static inline bool is_same_number(sqlite3_value *value, Number number) {
  if (sqlite3_value_type(value) != (number.is_real ? SQLITE_FLOAT : SQLITE_INTEGER)) return false;
  return number.is_real ? sqlite3_value_double(value) == number.real
                        : sqlite3_value_int64(value) == number.integer;
}

static bool check_value(const Setting *setting, sqlite3_value *value, Rules *rules, Task *task) {
  Number number = setting->value;
  if (!read_rule_value(setting->rule, value, &number, task)) return false;
  if (number_compare(number, setting->value) == 0) {
    if (setting->rule == RULE_FEE && number.is_real) rules_set(rules, RULE_FEE, number);
    return true;
  }
  Detail first =
      setting->rule == RULE_SIDE ? rules_detail(rules, RULE_SIDE) : detail_number(setting->value);
  return FAIL(task, CAUSE_CHANGING_RULE, detail_words(setting->name), first, value_detail(value));
}

bool arguments_check(const Arguments *arguments, sqlite3_value **values, Rules *rules, Task *task) {
  sqlite3_value **pair = values + FIRST_RULE_AT;
  for (int i = 0; i < arguments->setting_count; i++, pair += 2) {
    const Setting *setting = &arguments->settings[i];
    if (!check_name(setting, pair[0], task)) return false;
    if (varies_by_row(setting->rule)) continue;
    if (setting->rule != RULE_SIDE && is_same_number(pair[1], setting->value)) continue;
    if (!check_value(setting, pair[1], rules, task)) return false;
  }
  return true;
}

static inline bool read_time(sqlite3_value *value, Quote *quote, Task *task) {
  Time *time = &quote->stamp.time;
  int type = sqlite3_value_type(value);
  if (type == SQLITE_INTEGER) {
    time->value.integer = sqlite3_value_int64(value);
    return true;
  }
  if (type == SQLITE_TEXT) {
    Slice text = {(const char *)sqlite3_value_text(value), 0};
    if (!text.data) return task_out_of_memory(task);
    text.size = (size_t)sqlite3_value_bytes(value);
    if (time_parse(text, time)) return true;
  } else if (value_number(value, &time->value, task) == READ_NUMBER) {
    return true;
  }
  if (type == SQLITE_NULL) return FAIL(task, CAUSE_NULL_TIME, detail_number(quote->price));
  return FAIL(task, CAUSE_BAD_TIME, value_detail(value));
}

static bool read_tiebreak(sqlite3_value *value, int64_t *tiebreak, Task *task) {
  Number number = number_integer(0);
  if (!read_rule_value(RULE_TIEBREAK, value, &number, task)) return false;
  return number_to_integer(number, tiebreak) ||
         rule_refuse(RULE_TIEBREAK, value_detail(value), task);
}

Reading arguments_quote(const Arguments *arguments, sqlite3_value **values, Quote *quote,
                        Task *task) {
  *quote = (Quote){0};
  Reading reading = value_price(values[0], "price", &quote->price, task);
  if (reading != READ_NUMBER) return reading;
  quote->ask = number_from_bits(quote->price.bits, quote->price.is_real);
  if (arguments->ask_at) reading = value_price(values[arguments->ask_at], "ask", &quote->ask, task);
  if (reading != READ_NUMBER || arguments->count == 1) return reading;
  bool ok = read_time(values[1], quote, task) &&
            (!arguments->tiebreak_at ||
             read_tiebreak(values[arguments->tiebreak_at], &quote->stamp.tiebreak, task));
  return ok ? READ_NUMBER : READ_FAILED;
}

bool arguments_skipped(const Arguments *arguments, sqlite3_value **values, Task *task) {
  Number price;
  return value_number(values[0], &price, task) != READ_NUMBER ||
         (arguments->ask_at &&
          value_number(values[arguments->ask_at], &price, task) != READ_NUMBER);
}
