CREATE TABLE t(day, price, held);
INSERT INTO t VALUES (1, 10, 1), (2, 12, 1), (3, 11, 0), (4, 15, 0);
SELECT max_profit(price, day, 'position', held), max_profit(price, day, 'position', held, 'fee', 2) FROM t;
--> 1|-1
SELECT max_profit(price, day, 'position', CASE day WHEN 2 THEN 1 ELSE 'any' END) FROM t;
--> 5

-- A missing position is an error, except on the last row in time, wherever that row arrives.
CREATE TABLE signals(day, price, warming_up, last_missing);
INSERT INTO signals VALUES (4, 14, 0, NULL), (2, 20, NULL, 0), (1, 10, NULL, 0), (3, 15, 0, 0), (5, NULL, NULL, NULL);
SELECT max_profit(price, day, 'position', warming_up) FROM signals;
--! the position is NULL or blank at the time 1; ... ifnull(held, 0) to hold nothing ... or 'any'
SELECT max_profit_plan(price, day, 'position', warming_up, 'capital', 100) FROM signals;
--! the position is NULL or blank at the time 1
SELECT max_profit(value, key, 'position', CASE key WHEN 1 THEN ' ' ELSE 1 END, 'sorted', 1) FROM json_each('[1, 2, 3]');
--! the position is NULL or blank at the time 1
SELECT max_profit(price, day, 'position', ifnull(warming_up, 0)) FROM signals WHERE price NOTNULL;
--> 0
SELECT max_profit(price, day, 'position', ifnull(warming_up, 'any')) FROM signals;
--> 10
SELECT max_profit(price, day, 'position', last_missing) FROM signals;
--> 0
SELECT count(*), sum(position) FROM max_profit_positions((SELECT max_profit_plan(price, day, 'position', last_missing) FROM signals));
--> 4|0

-- A position may be a whole real or text.
SELECT max_profit(price, day, 'position', held + 0.0), max_profit(price, day, 'position', held || '') FROM t;
--> 1|1
SELECT max_profit(price, day, 'position', 0.5) FROM t;
--! the rule 'position' cannot be 0.5; it must be a whole number of units, or 'any'
SELECT max_profit(price, day, 'position', 'long') FROM t;
--! the rule 'position' cannot be 'long'
SELECT max_profit(price, day, 'position', -9223372036854775808) FROM t;
--! the rule 'position' cannot be -9223372036854775808
SELECT max_profit(price, day, 'position', -9223372036854775807) FROM t;
--! the rule 'position' cannot be -9223372036854775807

-- Under capital, a strategy may lose money.
SELECT max_profit(price, day, 'position', day = 2, 'capital', 12) FROM t;
--> -1.0

-- The last position is passed over, and regret is NULL wherever a position is given.
SELECT time, position, quote(regret)
FROM max_profit_positions((SELECT max_profit_plan(price, day, 'position', CASE WHEN day % 2 = 0 THEN 1 ELSE 'any' END) FROM t));
--> 1|1|2
--> 2|1|NULL
--> 3|1|4
--> 4|0|NULL

-- Each obstacle is named, and following the advice gives the strategy's result.
UPDATE t SET held = CASE day WHEN 2 THEN -1 ELSE 1 END;
SELECT max_profit(price, day, 'position', held) FROM t;
--! the position cannot be -1 after the time 2, because of the rule 'side'; give 'side', 'both'
SELECT max_profit(price, day, 'position', held, 'side', 'both') FROM t;
--> 7
SELECT max_profit(price, day, 'position', held, 'side', 'both', 'reverse', 0) FROM t;
--! cannot be -1 after the time 2, because of the rule 'reverse'; relax that rule
SELECT max_profit(price, day, 'position', held, 'side', 'both', 'cooldown', 1) FROM t;
--! cannot be -1 after the time 2, because of the rule 'cooldown'
SELECT max_profit(price, day, 'position', held, 'side', 'both', 'max_trades', 2) FROM t;
--! cannot be 1 after the time 3, because of the rule 'max_trades'
SELECT max_profit(price, day, 'position', held, 'side', 'both', 'min_hold', 2) FROM t;
--! cannot be -1 after the time 2, because of the rule 'min_hold'
SELECT max_profit(price, day, 'position', day % 2, 'cooldown', 1000000) FROM t;
--! cannot be 1 after the time 3, because of the rule 'cooldown'
SELECT max_profit(price, day, 'position', 1, 'max_hold', 2, 'tiebreak', 7) FROM t;
--! cannot be 1 after the time 3 (tiebreak 7), because of the rule 'max_hold'
SELECT max_profit_plan(price, day, 'position', 1, 'min_hold', 1000000) FROM t;
--! the position cannot be 0, as it must be in the end, after the time 4, because of the rule 'min_hold'

-- An earlier entry would satisfy min_hold here, so it is not to blame.
SELECT max_profit(1, key, 'position', ifnull(value, 'any'), 'side', 'both', 'reverse', 0, 'min_hold', 2)
FROM json_each('[null, null, null, -1, 1, null, null]');
--! because of the rule 'reverse'

-- Money that is halved 1,100 times would round to 0, and could not grow again.
CREATE TABLE ruin AS WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 4601)
SELECT i, 2 - i % 2 AS price, CASE WHEN i < 2200 THEN 1 - i % 2 ELSE 'any' END AS held FROM n;
SELECT max_profit(price, i, 'capital', 100, 'position', held) FROM ruin;
--! these positions shrink the money below 1e-280 of what it was ... take a shorter history
SELECT max_profit_plan(price, i, 'capital', 100, 'position', held) FROM ruin WHERE i < 2210;
--! these positions shrink the money
SELECT max_profit(price, i, 'capital', 100, 'position', held) FROM ruin WHERE i < 1000;
--> -100.0

-- Units are limited by capacity, and move one at a time.
SELECT max_profit(price, day, 'position', 2 - abs(day - 2)) FROM t;
--! cannot be 2 after the time 2, because of the rule 'capacity'; if all trades have one size, pass 1 for long ... multiply the price and any ask by it. Or raise 'capacity'
SELECT max_profit(price, day, 'position', 2 - abs(day - 2), 'capacity', 2) FROM t;
--> 4
SELECT max_profit(price, day, 'position', 2, 'capacity', 2) FROM t;
--! cannot be 2 after the time 1, because of the rule 'capacity', under which a row buys or sells only one unit
SELECT max_profit(price, day, 'position', CASE day WHEN 2 THEN 2 ELSE 'any' END, 'capacity', 2, 'max_trades', 0) FROM t;
--! because of the rule 'max_trades'
SELECT max_profit(price, day, 'position', 9223372036854775807) FROM t;
--! because of the rule 'capacity'

-- A position cannot be followed without a price.
UPDATE t SET held = 1, price = nullif(price, 12);
SELECT max_profit(price, day, 'position', held) FROM t;
--! the row at the time 2 has a position, but no price; ... fill in the price, or leave the row out with WHERE
SELECT max_profit(price, day, 'position', held) FROM t WHERE price NOTNULL;
--> 5
SELECT max_profit(price, day, 'position', CASE WHEN price NOTNULL THEN held END) FROM t;
--> 5
DELETE FROM t WHERE price ISNULL;

-- Repeated rows count once only if their positions are equal.
SELECT max_profit(price, day, 'position', held) FROM t, (VALUES (0), (1));
--> 5
SELECT max_profit(price, day, 'position', column1) FROM t, (VALUES ('any'), (0));
--! different positions at the same time 1 have no order

-- What cannot take it.
SELECT max_profit_summary(price, day, 'position', held) FROM t;
--! a summary cannot take the rule 'position'; use max_profit over all of the rows
SELECT max_profit(price, day, 'position', held) OVER (ORDER BY day) FROM t;
--! the rule 'position' cannot be used in a window; use GROUP BY, or a subquery
SELECT (SELECT max_profit(price, day, 'position', held) FROM t AS so_far WHERE so_far.day <= t.day) FROM t;
--> 0
--> 1
--> 5
SELECT max_profit(price, day, 'position', held, 'power', 1, 'capacity', 1, 'minutes', 60) FROM t;
--! 'position' by row cannot be combined with 'power'
SELECT * FROM max_profit_curve((SELECT max_profit_plan(price, day, 'position', 'any') FROM t));
--! a plan with the rule 'position' has no curve
CREATE VIRTUAL TABLE s USING max_profit_store;
INSERT INTO s(day, price) SELECT day, price FROM t;
SELECT max_profit(block, 'position', 1) FROM max_profit_blocks('s');
--! the rule 'position' cannot go with blocks ... pass rows: (price, time, 'position', value)
SELECT max_profit(price, day, 'position', 1) FROM s;
--> 5
