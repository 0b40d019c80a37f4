-- The prices 1, 5, 3, 8, 2, 4 have the swings 1 to 8, 3 to 5, and 2 to 4.
SELECT * FROM max_profit_curve((SELECT max_profit_plan(value, key) FROM json_each('[1, 5, 3, 8, 2, 4]')));
--> 1|7|7
--> 2|9|2
--> 3|11|2

-- A curve ends at the plan's own count of trades, and has the profit's type.
SELECT * FROM max_profit_curve((
  SELECT max_profit_plan(value, key, 'max_trades', 2, 'fee', 0.5, 'sorted', 1, 'tiebreak', key)
  FROM json_each('[1, 5, 3, 8, 2, 4]')));
--> 1|6.5|6.5
--> 2|8.0|1.5

-- Under capital, a gain is the step in money.
SELECT * FROM max_profit_curve((SELECT max_profit_plan(value, key, 'capital', 100) FROM json_each('[10, 20, 10, 30]')));
--> 1|200.0|200.0
--> 2|500.0|300.0

-- A gain that is only rounding is no trade of the plan, and so no row.
SELECT count(*) FROM max_profit_curve((SELECT max_profit_plan(column1, column1, 'fee', 0.3) FROM (VALUES (0.1), (0.4))));
--> 0

SELECT count(*) FROM max_profit_curve(NULL);
--> 0
SELECT count(*) FROM max_profit_curve((SELECT max_profit_plan(1, 1) WHERE 0));
--> 0
SELECT * FROM max_profit_curve;
--! needs a plan

-- A rule is refused even where so short a history could not feel it.
CREATE TABLE t AS SELECT key AS day, value AS price FROM json_each('[1, 5, 3, 8]');
SELECT * FROM max_profit_curve((SELECT max_profit_plan(price, day, 'cooldown', 9) FROM t));
--! a plan with the rule 'cooldown' has no curve
SELECT max_profit(price, day, 'cooldown', 9, 'max_trades', column1) FROM (VALUES (1), (2)), t GROUP BY column1;
--> 7
--> 7
SELECT * FROM max_profit_curve((SELECT max_profit_plan(price, day, 'ask', price) FROM t));
--! a plan with the rule 'ask' has no curve
SELECT * FROM max_profit_curve((SELECT max_profit_plan(price, day, 'side', 'both', 'reverse', 0) FROM t));
--! a plan with the rule 'reverse' has no curve
SELECT * FROM max_profit_curve((SELECT max_profit_plan(price, day, 'power', 1, 'capacity', 1, 'minutes', 60) FROM t));
--! the plan is a battery's

-- Any count of trades is allowed, from rows in any order, sorted rows and blocks. The nth of these
-- 30,000 rises is n, so the best 20,000 come to (10,001 + 30,000) * 10,000.
CREATE VIRTUAL TABLE s USING max_profit_store;
INSERT INTO s(day, price)
WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 60000)
SELECT i, (1 - i % 2) * i / 2 FROM n;
SELECT max_profit(price, day, 'max_trades', 20000), max_profit(price, day, 'max_trades', 20000, 'sorted', 1),
       max_profit(price, day, 'max_trades', 9223372036854775807, 'sorted', 1) FROM s;
--> 400010000|400010000|450015000
SELECT max_profit(block, 'max_trades', 20000) FROM max_profit_blocks('s');
--> 400010000

-- Integers stay exact at both ends of their range, and a profit that does not fit is an error.
DELETE FROM t;
INSERT INTO t VALUES (1, -9223372036854775808), (2, -9223372036854775805), (3, -9223372036854775807), (4, -1);
SELECT max_profit(price, day, 'max_trades', 1), max_profit(price, day, 'fee', 1) FROM t;
--> 9223372036854775807|9223372036854775807
SELECT max_profit(price, day, 'max_trades', 2) FROM t;
--! integer overflow

-- In a block, these differ by the same 64 bits each time, though the second step is a fall.
DELETE FROM s;
INSERT INTO s(day, price) SELECT key, value FROM json_each('[0, 4611686018427387904, -9223372036854775808, -4611686018427387904, 0]');
SELECT max_profit(block, 'max_trades', 1, 'fee', 1) FROM max_profit_blocks('s');
--> 9223372036854775807

-- A swing that is too large for a real is an error too.
DELETE FROM t;
INSERT INTO t SELECT key, value FROM json_each('[-1e308, 1e308, -1e308, 1e308, 0, 1]');
SELECT max_profit(price, day, 'fee', 1) FROM t;
--! the profit is too large for a REAL
SELECT max_profit(price, day, 'max_trades', 1, 'side', 'both') FROM t;
--! the profit is too large for a REAL

-- A price that capital cannot take is found in a block too.
DELETE FROM s;
INSERT INTO s(day, price) VALUES (1, 1.5), (2, -0.5), (3, 2.5);
SELECT max_profit(block, 'capital', 1) FROM max_profit_blocks('s');
--! 'capital' needs prices above 0, but one is -0.5

-- Without a price, no limit is too high.
SELECT max_profit(NULL, 'cooldown', 100000);
--> 0
