#include "arguments.h"

#include "../../trading/position.h"
#include "faults.h"

static int first_rule_at(const Arguments *arguments) {
  return arguments->holds == HOLDS_BLOCK ? 1 : 2;
}

/* A word counts as its number. */
static bool read_rule_value(Rule rule, sqlite3_value *value, Number *number, Task *task) {
  Reading reading = rule == RULE_SIDE ? READ_BAD : value_number(value, number, task);
  if (reading == READ_NUMBER || reading == READ_FAILED) return reading == READ_NUMBER;
  Slice word = slice_of("");
  if (sqlite3_value_type(value) == SQLITE_TEXT && !value_bytes(value, &word, task)) return false;
  return rule_word(rule, word, number) || rule_refuse(rule, value_detail(value), task);
}

/* Gives READ_NOTHING for a battery's `load` that is missing. */
static Reading read_setting(Setting *setting, sqlite3_value *value, Rules *rules, Task *task) {
  Rule rule = setting->rule;
  setting->is_number = false;
  if (rule == RULE_LOAD && rules_make_battery(rules)) {
    Reading reading = value_number(value, &setting->value, task);
    if (reading == READ_NOTHING || reading == READ_FAILED) return reading;
  }
  if (!rule_is_in_quote(rule) && !read_rule_value(rule, value, &setting->value, task))
    return READ_FAILED;
  setting->is_number = rule != RULE_SIDE && real_is_finite(number_to_real(setting->value));
  if (rules_set(rules, rule, setting->value)) return READ_NUMBER;
  rule_refuse(rule, value_detail(value), task);
  return READ_FAILED;
}

static bool read_rule_name(const Arguments *arguments, sqlite3_value *value, Rule *rule,
                           Task *task) {
  Slice name = slice_of("");
  if (sqlite3_value_type(value) == SQLITE_TEXT && !value_bytes(value, &name, task)) return false;
  *rule = rule_named(name);
  if (*rule == RULE_COUNT) return rule_refuse_name(name, value_detail(value), task);
  return !arguments->place[*rule] ||
         FAIL(task, CAUSE_REPEATED_RULE, detail_words(rule_name(*rule)));
}

bool arguments_open(Arguments *arguments, RowHolds holds, int count, sqlite3_value **values,
                    Task *task) {
  *arguments = (Arguments){.holds = holds, .rules = rules_default()};
  Rules *rules = &arguments->rules;
  for (int at = first_rule_at(arguments); at < count; at += 2) {
    Rule rule = RULE_COUNT;
    if (!read_rule_name(arguments, values[at], &rule, task)) return false;
    if (at + 1 == count) return FAIL(task, CAUSE_RULE_WITHOUT_VALUE, detail_words(rule_name(rule)));
    if (holds == HOLDS_BLOCK && rule_is_in_quote(rule))
      return FAIL(task, CAUSE_BLOCK_RULE, detail_words(rule_name(rule)));
    if (rule == RULE_POWER) rules_set(rules, rule, number_integer(0)); /* others depend on it */
    arguments->place[rule] = at + 1;
    arguments->settings[arguments->setting_count++] =
        (Setting){rule, false, rule_name(rule), number_integer(1)};
  }
  for (int i = 0; i < arguments->setting_count; i++) {
    Setting *setting = &arguments->settings[i];
    if (read_setting(setting, values[arguments->place[setting->rule]], rules, task) == READ_FAILED)
      return false;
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

/* A battery's terms are held constant only with blocks. Its `fee` is wear, which is no price. */
static const char *advice_on_change(Rule rule, const Rules *rules) {
  if (rule_is_term(rule)) return " with blocks; pass the store's rows instead";
  if ((rule == RULE_FEE && !rules_make_battery(rules)) || rule == RULE_FEE_RATE)
    return "; GROUP BY it, or put a cost that varies into the price and 'ask': a sale gets price - "
           "cost, and a purchase pays price + cost";
  return "; GROUP BY it, or give every row the same value";
}

static bool check_value(const Setting *setting, sqlite3_value *value, Rules *rules, Task *task) {
  Number number = setting->value;
  if (!read_rule_value(setting->rule, value, &number, task)) return false;
  if (number_compare(number, setting->value) == 0) {
    if (setting->rule == RULE_FEE && number.is_real) rules_set(rules, RULE_FEE, number);
    return true;
  }
  Detail first =
      setting->is_number ? detail_number(setting->value) : rules_detail(rules, setting->rule);
  return FAIL(task, CAUSE_CHANGING_RULE, detail_words(setting->name), first, value_detail(value),
              detail_words(advice_on_change(setting->rule, rules)));
}

/* Looks closer at a value that is not simply the same number as before. */
static Reading follow_setting(Arguments *arguments, Setting *setting, sqlite3_value *value,
                              Task *task) {
  Rules *rules = &arguments->rules;
  if (!rule_is_term(setting->rule) || arguments->holds == HOLDS_BLOCK)
    return check_value(setting, value, rules, task) ? READ_NUMBER : READ_FAILED;
  Reading reading = read_setting(setting, value, rules, task);
  /* Only a `load` of 0 gets here without a battery, and it must stay so. */
  if (reading == READ_NUMBER && !rules_make_battery(rules) && !rules_finish(rules, task))
    return READ_FAILED;
  return reading;
}

/* Only a row without a price, which is skipped, may lack its ask or its load. */
static Reading check_missing(Rule rule, sqlite3_value **values, Task *task) {
  Number price;
  Reading reading = value_price(values[0], "price", &price, task);
  if (reading != READ_NUMBER) return reading;
  (void)FAIL(task, CAUSE_MISSING_VALUE, detail_words(rule_name(rule)), detail_number(price),
             value_detail(values[1]));
  return READ_FAILED;
}

Reading arguments_check(Arguments *arguments, sqlite3_value **values, Task *task) {
  Reading row = READ_NUMBER;
  sqlite3_value **pair = values + first_rule_at(arguments);
  for (int i = 0; i < arguments->setting_count; i++, pair += 2) {
    Setting *setting = &arguments->settings[i];
    if (!check_name(setting, pair[0], task)) return READ_FAILED;
    if (rule_is_in_quote(setting->rule)) continue;
    if (setting->is_number && is_same_number(pair[1], setting->value)) continue;
    Reading reading = follow_setting(arguments, setting, pair[1], task);
    if (reading == READ_FAILED) return reading;
    if (reading == READ_NOTHING) row = check_missing(RULE_LOAD, values, task);
  }
  return row;
}

static bool read_tiebreak(sqlite3_value *value, int64_t *tiebreak, Task *task) {
  Number number = number_integer(0);
  if (!read_rule_value(RULE_TIEBREAK, value, &number, task)) return false;
  return number_to_integer(number, tiebreak) ||
         rule_refuse(RULE_TIEBREAK, value_detail(value), task);
}

static bool read_position(sqlite3_value *value, int64_t *position, Task *task) {
  Number number = number_integer(0);
  Reading reading = value_number(value, &number, task);
  *position = reading == READ_NOTHING ? POSITION_MISSING : POSITION_FREE;
  if (reading == READ_BAD) return read_rule_value(RULE_POSITION, value, &number, task); /* 'any' */
  if (reading != READ_NUMBER) return reading == READ_NOTHING;
  return (number_to_integer(number, position) && *position > POSITION_MISSING) ||
         rule_refuse(RULE_POSITION, value_detail(value), task);
}

/* A row without a price is skipped, unless that would lose its position or its load. */
static Reading skip_row(const Arguments *arguments, const Quote *quote, sqlite3_value **values,
                        Task *task) {
  bool has_position = arguments->place[RULE_POSITION] && quote->position > POSITION_MISSING;
  if (!has_position && !rules_has(&arguments->rules, RULE_LOAD)) return READ_NOTHING;
  (void)FAIL(task, CAUSE_MISSING_PRICE, detail_words(has_position ? "position" : "load"),
             value_detail(values[1]));
  return READ_FAILED;
}

Reading arguments_quote(const Arguments *arguments, sqlite3_value **values, Quote *quote,
                        Task *task) {
  const int *place = arguments->place;
  *quote = (Quote){0};
  Reading reading = value_price(values[0], "price", &quote->price, task);
  quote->ask = number_from_bits(quote->price.bits, quote->price.is_real);
  if (reading == READ_NUMBER && place[RULE_ASK]) {
    reading = value_price(values[place[RULE_ASK]], "ask", &quote->ask, task);
    if (reading == READ_NOTHING) return check_missing(RULE_ASK, values, task);
  }
  if (reading != READ_FAILED && place[RULE_POSITION] &&
      !read_position(values[place[RULE_POSITION]], &quote->position, task))
    return READ_FAILED;
  if (reading == READ_NOTHING) return skip_row(arguments, quote, values, task);
  if (reading != READ_NUMBER || arguments->holds == HOLDS_PRICE) return reading;
  bool ok = value_time(values[1], quote, task) &&
            (!place[RULE_TIEBREAK] ||
             read_tiebreak(values[place[RULE_TIEBREAK]], &quote->stamp.tiebreak, task));
  return ok ? READ_NUMBER : READ_FAILED;
}
