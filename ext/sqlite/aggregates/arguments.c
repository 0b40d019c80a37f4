/* The arguments (price [, time [, rule, value]...]), or (block [, rule, value]...). The first row
 * of a group sets the rules, and every later one is checked against them. A fee that goes from 1 to
 * 1.0 has not changed, but becomes real. A battery's terms may change, and do so in the rules. */
#include "faults.h"
#include "group.h"

static int first_rule_at(const Group *group) { return group->holds == HOLDS_BLOCK ? 1 : 2; }

/* A word counts as its number. False without a fault if the value is missing, and `may_lack`. */
static bool read_rule_value(Rule rule, sqlite3_value *value, bool may_lack, Number *number,
                            Task *task) {
  Reading reading = rule == RULE_SIDE ? READ_BAD : value_number(value, number, task);
  if (reading != READ_BAD && (reading != READ_NOTHING || may_lack)) return reading == READ_NUMBER;
  Slice word = slice_of("");
  if (sqlite3_value_type(value) == SQLITE_TEXT && !value_bytes(value, &word, task)) return false;
  return rule_word(rule, word, number) || rule_refuse(rule, value_detail(value), task);
}

/* False without a fault for a battery's `load` that is missing. */
static bool read_setting(Setting *setting, sqlite3_value *value, Rules *rules, Task *task) {
  Rule rule = setting->rule;
  bool may_lack = rule == RULE_LOAD && rules_make_battery(rules);
  setting->is_number = false;
  if (!rule_is_in_quote(rule) && !read_rule_value(rule, value, may_lack, &setting->value, task))
    return false;
  setting->is_number = rule != RULE_SIDE && real_is_finite(number_to_real(setting->value));
  return rules_set(rules, rule, setting->value) || rule_refuse(rule, value_detail(value), task);
}

static bool read_rule_name(const Group *group, sqlite3_value *value, Rule *rule, Task *task) {
  Slice name = slice_of("");
  if (sqlite3_value_type(value) == SQLITE_TEXT && !value_bytes(value, &name, task)) return false;
  *rule = rule_named(name);
  if (*rule == RULE_COUNT) return rule_refuse_name(name, value_detail(value), task);
  return !group->place[*rule] || FAIL(task, CAUSE_REPEATED_RULE, detail_words(rule_name(*rule)));
}

bool arguments_open(Group *group, int count, sqlite3_value **values, Task *task) {
  Rules *rules = &group->rules;
  *rules = rules_default();
  for (int at = first_rule_at(group); at < count; at += 2) {
    Rule rule = RULE_COUNT;
    if (!read_rule_name(group, values[at], &rule, task)) return false;
    if (at + 1 == count) return FAIL(task, CAUSE_RULE_WITHOUT_VALUE, detail_words(rule_name(rule)));
    if (group->holds == HOLDS_BLOCK && rule_is_in_quote(rule))
      return FAIL(task, CAUSE_BLOCK_RULE, detail_words(rule_name(rule)));
    if (rule == RULE_POWER) rules_set(rules, rule, number_integer(0)); /* others depend on it */
    group->place[rule] = at + 1;
    group->settings[group->setting_count++] =
        (Setting){rule, false, rule_name(rule), number_integer(1)};
  }
  for (int i = 0; i < group->setting_count && !task->fault; i++)
    read_setting(&group->settings[i], values[first_rule_at(group) + 2 * i + 1], rules, task);
  return !task->fault && rules_finish(rules, task);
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
  if (!read_rule_value(setting->rule, value, false, &number, task)) return false;
  if (number_compare(number, setting->value) == 0) {
    if (setting->rule == RULE_FEE && number.is_real) rules_set(rules, RULE_FEE, number);
    return true;
  }
  Detail first =
      setting->is_number ? detail_number(setting->value) : rules_detail(rules, setting->rule);
  return FAIL(task, CAUSE_CHANGING_RULE, detail_words(setting->name), first, value_detail(value),
              detail_words(advice_on_change(setting->rule, rules)));
}

/* Only a row without a price, which is skipped, may lack its ask or its load. Always false. */
static bool check_missing(Rule rule, sqlite3_value **values, Task *task) {
  Number price;
  return value_price(values[0], "price", &price, task) == READ_NUMBER &&
         FAIL(task, CAUSE_MISSING_VALUE, detail_words(rule_name(rule)), detail_number(price),
              value_detail(values[1]));
}

/* Looks closer at a value that is not simply the same number as before. */
static bool follow_setting(Group *group, Setting *setting, sqlite3_value **values, Task *task) {
  Rules *rules = &group->rules;
  sqlite3_value *value = values[group->place[setting->rule]];
  if (!rule_is_term(setting->rule) || group->holds == HOLDS_BLOCK)
    return check_value(setting, value, rules, task);
  if (!read_setting(setting, value, rules, task))
    return !task->fault && check_missing(RULE_LOAD, values, task);
  /* Only a `load` of 0 gets here without a battery, and it must stay so. */
  return rules_make_battery(rules) || rules_finish(rules, task);
}

bool arguments_check(Group *group, sqlite3_value **values, Task *task) {
  bool counts = true;
  sqlite3_value **pair = values + first_rule_at(group);
  for (int i = 0; i < group->setting_count; i++, pair += 2) {
    Setting *setting = &group->settings[i];
    if (!check_name(setting, pair[0], task)) return false;
    if (rule_is_in_quote(setting->rule)) continue;
    if (setting->is_number && is_same_number(pair[1], setting->value)) continue;
    counts &= follow_setting(group, setting, values, task);
    if (task->fault) return false;
  }
  return counts;
}

/* A tiebreak, or a position, which may also be missing or 'any'. */
static bool read_integer(Rule rule, sqlite3_value *value, int64_t *integer, Task *task) {
  Number number = number_integer(0);
  bool is_there = read_rule_value(rule, value, rule == RULE_POSITION, &number, task);
  *integer = is_there ? POSITION_FREE : POSITION_MISSING;
  if (!is_there || number_to_real(number) == ANY_LEVEL) return !task->fault;
  return (number_to_integer(number, integer) &&
          (rule == RULE_TIEBREAK || *integer > POSITION_MISSING)) ||
         rule_refuse(rule, value_detail(value), task);
}

bool arguments_quote(const Group *group, sqlite3_value **values, Quote *quote, Task *task) {
  const int *place = group->place;
  *quote = (Quote){0};
  bool has_price = value_price(values[0], "price", &quote->price, task) == READ_NUMBER;
  quote->ask = number_from_bits(quote->price.bits, quote->price.is_real);
  if (has_price && place[RULE_ASK] &&
      value_price(values[place[RULE_ASK]], "ask", &quote->ask, task) != READ_NUMBER)
    return !task->fault && check_missing(RULE_ASK, values, task);
  if (task->fault ||
      (place[RULE_POSITION] &&
       !read_integer(RULE_POSITION, values[place[RULE_POSITION]], &quote->position, task)))
    return false;
  if (!has_price) { /* the row is skipped, unless that would lose its position or its load */
    bool has_position = place[RULE_POSITION] && quote->position > POSITION_MISSING;
    return (has_position || rules_has(&group->rules, RULE_LOAD)) &&
           FAIL(task, CAUSE_MISSING_PRICE, detail_words(has_position ? "position" : "load"),
                value_detail(values[1]));
  }
  if (group->holds == HOLDS_PRICE) return true;
  return value_time(values[1], quote, task) &&
         (!place[RULE_TIEBREAK] ||
          read_integer(RULE_TIEBREAK, values[place[RULE_TIEBREAK]], &quote->stamp.tiebreak, task));
}
