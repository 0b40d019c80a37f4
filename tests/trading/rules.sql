-- One example of each rule.
SELECT max_profit(value, key, 'fee', 2) FROM json_each('[1, 3, 2, 8, 4, 9]');
--> 8
SELECT max_profit(value, key, 'cooldown', 1) FROM json_each('[1, 2, 3, 0, 2]');
--> 3
SELECT max_profit(value, key, 'max_trades', 2) FROM json_each('[3, 3, 5, 0, 0, 3, 1, 4]');
--> 6
SELECT max_profit(value, key, 'side', 'both') FROM json_each('[1, 5, 1, 5]');
--> 12
SELECT max_profit(value, key, 'side', 'both', 'reverse', 0) FROM json_each('[1, 5, 1, 5]');
--> 8
SELECT max_profit(value, key, 'capacity', 2) FROM json_each('[1, 2, 8, 9]');
--> 14
SELECT max_profit(value, key, 'capital', 100), max_profit(value, key, 'capital', 100) = 500
FROM json_each('[10, 20, 10, 30]');
--> 500.0|1
SELECT max_profit(value, key, 'fee_rate', 0.1) FROM json_each('[-10, -10]');
--> 0.0

-- A row allows one purchase or one sale, even where the ask lies below the price.
SELECT max_profit(value, key, 'ask', 0) FROM json_each('[5, 5, 5]');
--> 5

-- A price needs its ask, in every kind of call. The advice is to fill it in, or to filter the row.
CREATE TABLE quotes(time, price, ask);
INSERT INTO quotes VALUES (1, 10, 10), (2, 50, NULL), (3, NULL, NULL), (4, 20, 21), (5, NULL, 1);
SELECT max_profit(price, time, 'ask', ask) FROM quotes;
--! the ask is NULL or blank beside the price 50 at the time 2; ... fill in the ask, or leave the row out with WHERE
SELECT max_profit_plan(price, time, 'ask', ifnull(ask, ' ')) FROM quotes;
--! the ask is NULL or blank beside the price 50 at the time 2
SELECT max_profit_summary(price, time, 'ask', ask) FROM quotes;
--! the ask is NULL or blank beside the price 50 at the time 2
SELECT max_profit(price, time, 'ask', ask) OVER (ORDER BY time ROWS 1 PRECEDING) FROM quotes WHERE time > 1;
--! the ask is NULL or blank beside the price 50 at the time 2
SELECT max_profit(price, time, 'ask', ifnull(ask, price + 1)) FROM quotes;
--> 40
SELECT max_profit(price, time, 'ask', ask) FROM quotes WHERE ask NOTNULL;
--> 10

-- A battery's price needs its load, and a load other than 0 needs its price.
CREATE TABLE home(time, price, load);
INSERT INTO home VALUES (1, 10, 0), (2, 50, NULL), (3, NULL, NULL), (4, NULL, 0.0), (5, 20, 1), (6, NULL, -2);
SELECT max_profit(price, time, 'load', load, 'power', 1, 'capacity', 1, 'minutes', 60) FROM home;
--! the load is NULL or blank beside the price 50 at the time 2; ... fill in the load, or leave the row out with WHERE
SELECT max_profit(price, time, 'load', '', 'power', 1, 'capacity', 1, 'minutes', 60) FROM home;
--! the load is NULL or blank beside the price 10 at the time 1
SELECT max_profit(price, time, 'load', ifnull(load, 0), 'power', 1, 'capacity', 1, 'minutes', 60) FROM home;
--! the row at the time 6 has a load, but no price; ... fill in the price, or leave the row out with WHERE
SELECT max_profit(price, time, 'load', ifnull(load, 0), 'power', 1, 'capacity', 1, 'minutes', 60) FROM home WHERE time < 6;
--> 40.0
SELECT max_profit(price, time, 'load', load, 'power', 1, 'capacity', 1, 'minutes', 60) FROM home WHERE time NOT IN (2, 6);
--> 10.0

-- No rule counts a row that is skipped for want of a price.
SELECT max_profit(value, key, 'cooldown', 1) FROM json_each('[1, 5, null, 1, 3]');
--> 4

-- Compounding over flat prices gains exactly nothing.
SELECT max_profit(0.7, key, 'capital', 1e30), max_profit(49, key, 'capital', 3) FROM json_each('[0, 0, 0, 0, 0, 0]');
--> 0.0|0.0

-- With rules, integers stay exact over all 64 bits.
SELECT max_profit(value, key, 'capacity', 3, 'fee', 1)
FROM json_each('[9223372036854775800, 9223372036854775801, 9223372036854775805, 9223372036854775807]');
--> 9
SELECT max_profit(value, key, 'fee', 1) FROM json_each('[-1, 9223372036854775807]');
--> 9223372036854775807
SELECT max_profit(value, key, 'fee', 1) FROM json_each('[-2, 9223372036854775807]');
--! integer overflow

-- A rule at its default is no rule, so it conflicts with none and leaves the result an integer.
SELECT max_profit(value, key, 'fee', 0.0, 'fee_rate', 0, 'capacity', 1, 'side', 'short', 'cooldown', 0,
                  'reverse', 0, 'sorted', 0)
FROM json_each('[5, 1]');
--> 4

-- Numbers may come as text, or change their spelling.
SELECT max_profit(value, key, 'fee', '1', 'max_trades', '1.0') FROM json_each('[1, 5, 1, 9]');
--> 7
SELECT max_profit(column1, column1, 'fee', column2, 'cooldown', column2) FROM (VALUES (1, 1), (5, 1.0));
--> 3.0
SELECT max_profit(column1, column1, 'fee', column2) FROM (VALUES (1, 1.0), (5, 1));
--> 3.0

-- Bad names.
SELECT max_profit(1, 1, 'leverage', 1);
--! max_profit: unknown rule 'leverage'; the rules are 'fee', 'fee_rate', 'cooldown', 'max_trades', 'side', 'reverse', 'capacity', 'capital', 'sorted', 'ask', 'tiebreak'
SELECT max_profit(1, 1, 0.5);
--! unknown rule 0.5
SELECT max_profit(1, 1, NULL, 1);
--! unknown rule NULL
SELECT max_profit(1, 1, 'fee', 1, 'fee', 1);
--! the rule 'fee' is repeated
SELECT max_profit(1, 1, 'fee');
--! the rule 'fee' has no value

-- Bad values, also beside a skipped price.
SELECT max_profit(NULL, 1, 'fee', -1);
--! the rule 'fee' cannot be -1; it must be a number >= 0
SELECT max_profit(1, 1, 'fee', NULL);
--! 'fee' cannot be NULL
SELECT max_profit(1, 1, 'fee', '1%');
--! 'fee' cannot be '1%'
SELECT max_profit(1, 1, 'fee_rate', 1);
--! 'fee_rate' cannot be 1; it must be a number >= 0 and < 1
SELECT max_profit(1, 1, 'cooldown', 1.5);
--! 'cooldown' cannot be 1.5; it must be an integer >= 0
SELECT max_profit(1, 1, 'max_trades', -1);
--! 'max_trades' cannot be -1
SELECT max_profit(1, 1, 'max_trades', 1e30);
--! 'max_trades' cannot be 1.0e+30
SELECT max_profit(1, 1, 'side', 'flat');
--! 'side' cannot be 'flat'; it must be 'long', 'short' or 'both'
SELECT max_profit(1, 1, 'side', 1);
--! 'side' cannot be 1
SELECT max_profit(1, 1, 'reverse', 2);
--! 'reverse' cannot be 2; it must be 0 or 1
SELECT max_profit(1, 1, 'capacity', 0);
--! 'capacity' cannot be 0
SELECT max_profit(1, 1, 'capital', 0);
--! 'capital' cannot be 0
SELECT max_profit(1, 1, 'sorted', 'yes');
--! 'sorted' cannot be 'yes'

-- Rules are constant.
SELECT max_profit(1, column1, 'fee', column1) FROM (VALUES (1), (2));
--! the rule 'fee' changes from 1 to 2 ... put a cost that varies into the price and 'ask'
SELECT max_profit(1, 1, 'fee', column1) FROM (VALUES (1), (NULL));
--! 'fee' cannot be NULL
SELECT max_profit(1, 1, 'side', column1) FROM (VALUES ('long'), ('both'));
--! the rule 'side' changes from 'long' to 'both'
SELECT max_profit(1, 1, column1, 0) FROM (VALUES ('fee'), ('fee_rate'));
--! a rule's name changes from 'fee' to 'fee_rate'
SELECT max_profit(1, 1, column1, 0) FROM (VALUES ('fee'), (NULL));
--! a rule's name changes from 'fee' to NULL

-- Refused combinations.
SELECT max_profit(1, 1, 'capacity', 2, 'side', 'short');
--! 'capacity' 2 cannot be combined with 'side' 'short'
SELECT max_profit(1, 1, 'cooldown', 1, 'capacity', 2);
--! 'capacity' 2 cannot be combined with 'cooldown' 1
SELECT max_profit(1, 1, 'capital', 9, 'side', 'both');
--! 'capital' 9 cannot be combined with 'side' 'both'
SELECT max_profit(1, 1, 'capital', 9, 'fee', 0.5);
--! 'capital' 9 cannot be combined with 'fee' 0.5
SELECT max_profit(1, 1, 'capital', 9, 'capacity', 2);
--! 'capital' 9 cannot be combined with 'capacity' 2
SELECT max_profit(0, 1, 'capital', 9);
--! 'capital' needs prices above 0, but one is 0
SELECT max_profit(1, 1, 'capital', 9, 'ask', -2);
--! 'capital' needs prices above 0, but one is -2
SELECT max_profit(value, key, 'capital', 9) FROM json_each('[1, 1e200, 1, 1e200]');
--! overflow

-- A max_trades at or above the count of distinct rows is no limit, and needs no states.
CREATE TABLE long AS
WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 50000) SELECT i, i % 2 AS price FROM n;
SELECT max_profit(price, i, 'max_trades', 50000), max_profit(price, i, 'max_trades', 1000000000, 'cooldown', 1) FROM long;
--> 24999|12500
SELECT max_profit(price, i, 'max_trades', 50000) FROM (SELECT * FROM long UNION ALL SELECT * FROM long);
--> 24999
SELECT count(*) FROM max_profit_trades((SELECT max_profit_plan(price, i, 'max_trades', 50000, 'sorted', 1) FROM long));
--> 24999

-- Nor does a capacity or a cooldown that the rows cannot reach.
SELECT max_profit(i, i, 'capacity', 10000), max_profit(i, i, 'capacity', 1e18, 'max_trades', 2),
       max_profit(price, i, 'cooldown', 1e6), max_profit(price, i, 'cooldown', 1e6, 'side', 'both')
FROM long WHERE i < 10;
--> 20|14|1|1
SELECT sum(profit) FROM max_profit_trades((SELECT max_profit_plan(i, i, 'capacity', 10000) FROM long WHERE i < 10));
--> 20

-- The limit on states, from both sides.
SELECT max_profit(price, i, 'capacity', 9999), max_profit(price, i, 'cooldown', 9998),
       max_profit(price, i, 'max_trades', 4999, 'sorted', 1, 'ask', price), max_profit(price, i, 'max_trades', 0, 'cooldown', 1e9)
FROM long WHERE i < 10;
--> 4|1|4|0
SELECT max_profit(price, i, 'capacity', 10000) FROM long;
--! 'capacity' 10000 needs 10001 states, and the limit here is 10000; lower it
SELECT max_profit_plan(price, i, 'cooldown', 9999) FROM long;
--! 'cooldown' 9999 needs 10001 states
SELECT max_profit(1, 1, 'max_trades', 5000, 'sorted', 1, 'ask', 1);
--! 'max_trades' 5000 needs 10001 states
SELECT max_profit(price, i, 'max_trades', 49999, 'ask', price) FROM long;
--! 'max_trades' 49999 needs 99999 states
SELECT max_profit_plan(price, i, 'max_trades', 49999) FROM long;
--! 'max_trades' 49999 needs 99999 states
SELECT max_profit(price, i, 'capacity', 9223372036854775807) FROM long;
--! 'capacity' 9223372036854775807 needs

-- A near spelling, or another program's word, gets the rule that is meant. Each is followed by that advice.
CREATE TABLE bars(day, price, spread, load);
INSERT INTO bars VALUES (1, 100, 2, 1), (2, 200, 4, 1);
SELECT max_profit(price, day, 'fees', 1) FROM bars;
--! unknown rule 'fees'; use 'fee'
SELECT max_profit(price, day, 'maxTrades', 1) FROM bars;
--! unknown rule 'maxTrades'; use 'max_trades'
SELECT max_profit(price, day, 'postiion', 1) FROM bars;
--! unknown rule 'postiion'; use 'position'
SELECT max_profit(price, day, 'FEE-RATE', 1) FROM bars;
--! unknown rule 'FEE-RATE'; use 'fee_rate'
SELECT max_profit(price, day, 'med_hold', 1) FROM bars;
--! unknown rule 'med_hold'; the rules are
SELECT max_profit(price, day, 'comission', 0.01) FROM bars;
--! unknown rule 'comission'; use 'fee_rate', a share of each purchase and sale
SELECT max_profit(price, day, 'slippage', 0.01) FROM bars;
--! unknown rule 'slippage'; use 'fee_rate', a share of each purchase and sale
SELECT max_profit(price, day, 'fee_rate', 0.01) FROM bars;
--> 97.0
SELECT max_profit(price, day, 'spread', spread) FROM bars;
--! unknown rule 'spread'; use 'ask', the price that a purchase pays, such as price + spread
SELECT max_profit(price, day, 'ask', price + spread) FROM bars;
--> 98
SELECT max_profit(price, day, 'Side', 'both') FROM bars;
--! unknown rule 'Side'; use 'side'
SELECT max_profit(price, day, 'size', 10) FROM bars;
--! unknown rule 'size'; use 'position', with 1 for long, and multiply the price and any ask by the size
SELECT max_profit(10 * price, day, 'position', 1, 'ask', 10 * (price + spread), 'fee', 5) = 10 * 200 - 10 * 102 - 5 FROM bars;
--> 1
SELECT max_profit(price, day, 'power', 5, 'capacity', 9, 'minutes', 60, 'load', load, 'import_limit', 3) FROM bars;
--! unknown rule 'import_limit'; use 'charge_power', with what the site leaves: max(0, min(power, import_limit - load))
SELECT max_profit(price, day, 'power', 5, 'capacity', 9, 'minutes', 60, 'load', load, 'charge_power', max(0, min(5, 3 - load))) FROM bars;
--> 200.0
