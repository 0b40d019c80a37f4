-- Holding limits. `value` is the price and `key` the time.
SELECT max_profit(value, key, 'min_hold', 2), max_profit(value, key, 'max_hold', 1) FROM json_each('[1, 5, 2, 6, 9]');
--> 8|8
SELECT max_profit(value, key, 'max_hold', 2), max_profit(value, key, 'max_hold', 1),
       max_profit(value, key, 'min_hold', 3, 'max_hold', 3) FROM json_each('[1, 2, 3, 4, 5]');
--> 3|2|3

-- A reversal ends one trade and starts the next, and no rule counts a skipped row.
SELECT side, entry_time, exit_time FROM max_profit_trades((
  SELECT max_profit_plan(value, key, 'min_hold', 2, 'side', 'both') FROM json_each('[1, 9, null, 8, 0, 2]')));
--> long|0|3
--> short|3|5

-- Bad values and combinations. A min_hold of 1 is no rule.
SELECT max_profit(1, 1, 'min_hold', 0);
--! 'min_hold' cannot be 0; it must be an integer >= 1
SELECT max_profit(1, 1, 'max_hold', 1.5);
--! 'max_hold' cannot be 1.5
SELECT max_profit(1, 1, 'max_hold', 2, 'min_hold', 3);
--! 'max_hold' 2 is below 'min_hold' 3
SELECT max_profit(1, 1, 'capacity', 2, 'min_hold', 2);
--! 'capacity' 2 cannot be combined with 'min_hold' 2
SELECT max_profit(1, 1, 'capacity', 2, 'max_hold', 1);
--! 'capacity' 2 cannot be combined with 'max_hold' 1
SELECT max_profit(value, key, 'capacity', 2, 'min_hold', 1),
       max_profit_summary(value, key, 'min_hold', 1) = max_profit_summary(value, key) FROM json_each('[1, 2, 8, 9]');
--> 14|1
SELECT max_profit_merge(s) FROM (SELECT max_profit_summary(1, 1, 'max_hold', 2) AS s UNION ALL SELECT max_profit_summary(1, 2, 'min_hold', 2));
--! the summaries have different rules: 'min_hold' is not given in one and 2 in another

-- Limits that the rows cannot reach need no states.
CREATE TABLE long AS
WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 20000) SELECT i FROM n;
SELECT max_profit(i, i, 'max_hold', 19999), max_profit(i, i, 'min_hold', 20000),
       max_profit(i, i, 'min_hold', 9223372036854775807, 'max_hold', 9223372036854775807, 'cooldown', 1e9),
       max_profit(i, i, 'min_hold', 3, 'max_trades', 7000) FROM long;
--> 19999|0|0|19999
SELECT count(*), count(regret) FROM max_profit_positions((SELECT max_profit_plan(i, i, 'min_hold', 1e6) FROM long));
--> 20000|0

-- The limit on states, from both sides.
SELECT max_profit(i, i, 'max_hold', 9999, 'sorted', 1), max_profit(i, i, 'min_hold', 4999, 'side', 'both', 'sorted', 1),
       max_profit_value(max_profit_summary(i, i, 'min_hold', 2, 'max_hold', 255)) FROM long WHERE i < 10;
--> 8|0|8
SELECT max_profit(i, i, 'max_hold', 10000, 'min_hold', 2, 'cooldown', 1) FROM long;
--! 'max_hold' 10000 needs 10002 states
SELECT max_profit_plan(i, i, 'min_hold', 5000, 'side', 'both') FROM long;
--! 'min_hold' 5000 needs 10001 states
SELECT max_profit_summary(1, 1, 'min_hold', 256);
--! 'min_hold' 256 needs 257 states, and the limit here is 256
SELECT max_profit(1, 1, 'max_hold', 128, 'side', 'both') OVER ();
--! 'max_hold' 128 needs 257 states

-- Regret has the profit's type, also in a copy. Both new columns are hidden.
SELECT *, regret, tiebreak FROM max_profit_positions((SELECT max_profit_plan(value, key) FROM json_each('[1, 5, 4]')));
--> 0|1|1|4|NULL
--> 1|5|0|1|NULL
--> 2|4|0|NULL|NULL
CREATE TABLE copied AS
SELECT regret FROM max_profit_positions((SELECT max_profit_plan(value, key, 'capital', 100) FROM json_each('[10, 20, 10, 30]')));
SELECT * FROM copied;
--> 300.0
--> 300.0
--> 400.0
--> NULL

-- Rounding takes it neither below 0, nor above 0 where compounding only divides and multiplies.
SELECT min(regret), max(regret) FROM max_profit_positions((SELECT max_profit_plan(value, key, 'fee', 0.1) FROM json_each('["0.7", "0.8"]')));
--> 0.0|0.0
SELECT min(regret), max(regret) FROM max_profit_positions((SELECT max_profit_plan(0.7, i, 'capital', 1e30) FROM long WHERE i < 9));
--> 0.0|0.0

-- It is exact over 64 bits, and overflows only where it is selected.
CREATE TABLE huge AS
SELECT max_profit_plan(value, key) AS fits, max_profit_plan(value * 2, key) AS integers,
       (SELECT max_profit_plan(value, key, 'capital', 1e308) FROM json_each('[200, 400, 1]')) AS reals
FROM json_each('[4611686018427387903, -4611686018427387902]');
SELECT regret FROM huge, max_profit_positions(fits) LIMIT 1;
--> 9223372036854775805
SELECT (SELECT sum(position) FROM max_profit_positions(integers)), (SELECT sum(position) FROM max_profit_positions(reals)) FROM huge;
--> 0|1
SELECT regret FROM huge, max_profit_positions(integers);
--! max_profit_positions: integer overflow: the regret does not fit
SELECT regret FROM huge, max_profit_positions(reals) WHERE time = 1;
--! max_profit_positions: overflow: the regret is too large

-- Over many stretches of rows, in plain SQL: without rules, another position gives up the next move.
CREATE TABLE walk AS SELECT i, i * i * 7 % 101 AS price FROM long WHERE i <= 2500;
SELECT count(*), sum(regret IS move) FROM (
  SELECT regret, abs(lead(price) OVER (ORDER BY time) - price) AS move
  FROM max_profit_positions((SELECT max_profit_plan(price, i) FROM walk)));
--> 2500|2500

-- Tiebreaks come back whole, however far apart.
SELECT group_concat(tiebreak, ' ') FROM max_profit_positions((
  SELECT max_profit_plan(1, key, 'tiebreak', value)
  FROM json_each('[0, 127, 0, 128, 0, -127, -255, 9223372036854775807, -9223372036854775807, 5]')));
--> 0 127 0 128 0 -127 -255 9223372036854775807 -9223372036854775807 5
