-- Each of a battery's errors, and then what it advises. lengths.sql has those about `minutes`.
-- A battery of 1 MW and 2 MWh buys at 10 and 20, and sells at 80 and 90, for 140.
CREATE TABLE p AS SELECT '2024-01-01 0' || key || ':00' AS t, key AS hour, value AS price FROM json_each('[10, 20, 80, 90]');
SELECT max_profit(price, t, 'efficiency', 0.5) FROM p;
--! 'efficiency' is a rule for a battery; give 'power' too
SELECT max_profit(price, t, 'efficiency', 0.5, 'power', 1) FROM p;
--! a battery needs the rule 'capacity'; add it
SELECT max_profit(price, t, 'efficiency', 0.5, 'power', 1, 'capacity', 2) FROM p;
--> 60.0

SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'max_trades', 1) FROM p;
--! 'max_trades' 1 cannot be combined with 'power', which makes a battery; leave out 'max_trades'
SELECT max_profit(price, t, 'power', 1, 'capacity', 2) FROM p;
--> 140.0

SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'efficiency', 50) FROM p;
--! such as 0.85 for 85%
SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'efficiency', 0.5) FROM p;
--> 60.0

-- A sweep that lacks its GROUP BY.
SELECT max_profit(price, t, 'power', 1, 'capacity', column1) FROM (VALUES (1), (2)), p;
--! the rule 'capacity' changes from 1 to 2, but must be constant; GROUP BY it, or give every row the same value
SELECT max_profit(price, t, 'power', 1, 'capacity', column1) FROM (VALUES (1), (2)), p GROUP BY column1;
--> 80.0
--> 140.0
SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'fee', column1) FROM (VALUES (1), (2)), p;
--! the rule 'fee' changes from 1 to 2, but must be constant; GROUP BY it, or give every row the same value
SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'fee', column1) FROM (VALUES (1), (2)), p GROUP BY column1;
--> 138.0
--> 136.0

-- A commission of a tenth in the last two hours.
SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'fee_rate', hour / 2 * 0.1) FROM p;
--! put a cost that varies into the price and 'ask'
SELECT max_profit(price - hour / 2 * price / 10, t, 'ask', price + hour / 2 * price / 10, 'power', 1, 'capacity', 2) FROM p;
--> 123.0

-- The first and the last row last half an hour.
CREATE VIRTUAL TABLE stored USING max_profit_store;
INSERT INTO stored(day, price) SELECT t, price FROM p;
SELECT max_profit(block, 'power', 1, 'capacity', 2, 'minutes', CASE WHEN substr(period, -1) IN ('0', '3') THEN 30 ELSE 60 END)
FROM max_profit_blocks('stored', NULL, NULL, 'hour');
--! the rule 'minutes' changes from 30 to 60, but must be constant with blocks; pass the store's rows instead
SELECT max_profit(price, day, 'power', 1, 'capacity', 2, 'minutes', CASE WHEN price IN (10, 90) THEN 30 ELSE 60 END) FROM stored;
--> 100.0

SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'load', column1) FROM p, (VALUES (0), (1));
--! 'load' at the same time '2024-01-01' have no order; GROUP BY the site
SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'load', column1) FROM p, (VALUES (0), (1)) GROUP BY column1;
--> 140.0
--> 140.0

SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'initial', 4) FROM p;
--! 'capacity' 2 is below 'initial' 4; raise the one, or lower the other
SELECT max_profit(price, t, 'power', 1, 'capacity', 4, 'initial', 4), max_profit(price, t, 'power', 1, 'capacity', 2, 'initial', 2) FROM p;
--> 0.0|0.0

SELECT max_profit(price, t, 'power', 1, 'capacity', 9, 'final', 9) FROM p;
--! 'final' 9 is out of reach: the rows' power allows only levels from 0 to 4; choose one of those, or 'any'
SELECT max_profit(price, t, 'power', 1, 'capacity', 9, 'final', 4), max_profit(price, t, 'power', 1, 'capacity', 9, 'final', 'any') FROM p;
--> -200.0|140.0
SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'initial', 2, 'final', 0, 'export_limit', 0.25) FROM p;
--! only levels from 1 to 2 under 'export_limit'; choose one of those
SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'initial', 2, 'final', 1, 'export_limit', 0.25) FROM p;
--> 50.0

SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'initial', 2, 'final', 0, 'max_cycles', 0.5) FROM p;
--! only levels from 1 to 2 under 'max_cycles'; choose one of those, or 'any'
SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'initial', 2, 'final', 1, 'max_cycles', 0.5),
       max_profit(price, t, 'power', 1, 'capacity', 2, 'initial', 2, 'final', 0, 'max_cycles', 1),
       max_profit(price, t, 'power', 1, 'capacity', 2, 'initial', 2, 'final', 'any', 'max_cycles', 0.5) FROM p;
--> 90.0|170.0|90.0

SELECT max_profit(price, t, 'power', 1e307, 'capacity', 2e307) FROM p;
--! too large for a REAL; use larger units
SELECT round(max_profit(price, t, 'power', 1e301, 'capacity', 2e301) / 1e301, 6) FROM p;
--> 140.0

SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'minutes', 60) OVER (ORDER BY t) FROM p;
--! cannot be used in a window; use GROUP BY, or a subquery
SELECT group_concat((SELECT max_profit(price, t, 'power', 1, 'capacity', 2, 'minutes', 60) FROM p WHERE t <= upto.t), ' ') FROM p AS upto;
--> 0.0 10.0 70.0 140.0

SELECT max_profit_value(max_profit_summary(price, t, 'power', 1, 'capacity', 2)) FROM p;
--! has no summary; use max_profit over all of the rows
SELECT max_profit(price, t, 'power', 1, 'capacity', 2) FROM p;
--> 140.0

SELECT sum(profit) FROM max_profit_trades((SELECT max_profit_plan(price, t, 'power', 1, 'capacity', 2) FROM p));
--! use max_profit_schedule(plan)
SELECT sum(cash) FROM max_profit_schedule((SELECT max_profit_plan(price, t) FROM p));
--! the plan is not a battery's ... 'power'
SELECT sum(cash) FROM max_profit_schedule((SELECT max_profit_plan(price, t, 'power', 1, 'capacity', 2) FROM p));
--> 140.0
