-- Each error of the aggregates and their tables, and then what it advises. These prices earn 7.
CREATE TABLE t AS SELECT key AS day, value AS price FROM json_each('[7, 1, 5, 3, 6, 4]');
CREATE VIRTUAL TABLE s USING max_profit_store;
INSERT INTO s(day, price) SELECT * FROM t;

-- The time is missing, also where the first price is NULL.
SELECT max_profit(price, 'fee', 1) FROM t;
--! needs a price and a time, before any rules: pass (price, time [, rule, value]...)
SELECT max_profit(nullif(price, 7), 'fee', 1) FROM t;
--! needs a price and a time
SELECT max_profit(price, 'ask', price) FROM t;
--! needs a price and a time
SELECT max_profit_plan(nullif(price, 7)) FROM t;
--! needs a price and a time
SELECT max_profit(price, day, 'fee') FROM t;
--! the rule 'fee' has no value; rules come in pairs after the time
SELECT max_profit(price, day, 'fee', 1, 'fee', 1) FROM t;
--! the rule 'fee' is repeated; give it once
SELECT max_profit(price, day, 'fees', 1) FROM t;
--! unknown rule 'fees'; use 'fee'
SELECT max_profit(price, day, 'fee', 1), max_profit(nullif(price, 7), day, 'fee', 1) FROM t;
--> 5|5

-- Prices and times that need reading.
SELECT max_profit('$' || price, day) FROM t;
--! the price '$7' is not a plain, finite number ... max_profit_parse_price()
SELECT max_profit(max_profit_parse_price('$' || price), day) FROM t;
--> 7
SELECT max_profit(price, 'Jan 1' || day || ', 2024') FROM t;
--! the time 'Jan 10, 2024' is neither ... max_profit_parse_time()
SELECT max_profit(price, max_profit_parse_time('Jan 1' || day || ', 2024')) FROM t;
--> 7
SELECT max_profit(price, nullif(day, 0)) FROM t;
--! the time is NULL beside the price 7; give the row a time, or leave it out with WHERE
SELECT max_profit(price, nullif(day, 0)) FROM t WHERE day <> 0;
--> 7
CREATE TABLE mixed AS SELECT price, CASE WHEN day < 3 THEN day ELSE datetime(day, 'unixepoch') END AS time FROM t;
SELECT max_profit(price, time) FROM mixed;
--! have no order; ... datetime(time, 'unixepoch')
SELECT max_profit(price, coalesce(datetime(time, 'unixepoch'), time)) FROM mixed;
--> 7

-- Rows that share a time: in a plain table, a store, a file, and with a tiebreak that is shared too.
SELECT max_profit(price, day / 2) FROM t;
--! GROUP BY the symbol if there are several. If they are ticks of one symbol, add 'tiebreak' and the integer that orders them
SELECT max_profit(price, day / 2, 'tiebreak', day) FROM t;
--> 7
CREATE VIRTUAL TABLE ticks USING max_profit_store;
INSERT INTO ticks(day, tiebreak, price) SELECT day / 2, day, price FROM t;
SELECT max_profit(price, day) FROM ticks;
--! which in a store or a file is the column tiebreak
SELECT max_profit(price, day, 'tiebreak', tiebreak) FROM ticks;
--> 7
CREATE TABLE files AS SELECT 'time,price' || group_concat(char(10) || (day / 2) || ',' || price, '') AS data FROM t;
SELECT max_profit(price, time) FROM files, max_profit_csv(data);
--! which in a store or a file is the column tiebreak
SELECT max_profit(price, time, 'tiebreak', tiebreak) FROM files, max_profit_csv(data);
--> 7
SELECT max_profit(price, day / 2, 'tiebreak', 0) FROM t;
--! (tiebreak 0) have no order; GROUP BY the symbol if there are several. If they are ticks of one symbol, give each of them its own tiebreak
INSERT INTO ticks(symbol, day, tiebreak, price) SELECT 'B', day, tiebreak, 2 * price FROM ticks;
SELECT max_profit(price, day, 'tiebreak', tiebreak) FROM ticks;
--! GROUP BY the symbol
SELECT max_profit(price, day, 'tiebreak', tiebreak) FROM ticks GROUP BY symbol;
--> 7
--> 14
CREATE TABLE night AS SELECT datetime('2024-10-27', (day * 30) || ' minutes') AS time, price FROM t;
SELECT max_profit(price, -day, 'sorted', 1) FROM t;
--! leave out 'sorted', or supply the rows in ascending time order
SELECT max_profit(price, -day) FROM t;
--> 10
SELECT max_profit(price, -day, 'sorted', 1) FROM (SELECT * FROM t ORDER BY -day LIMIT -1);
--> 10

-- The hour that repeats. Needs the time zone database.
SELECT max_profit(price, max_profit_local_time(time, 'Europe/Berlin')) FROM night;
--! several. If a local hour repeats here, pass the time in UTC, as max_profit_csv() gives it with a time_zone. If they are ticks
SELECT max_profit(price, time) FROM night;
--> 7
CREATE TABLE local_file AS
SELECT 'time,price' || group_concat(char(10) || max_profit_local_time(time, 'Europe/Berlin') || ',' || price, '') AS data FROM night;
SELECT max_profit(price, time) FROM local_file, max_profit_csv(data) WHERE time_zone = 'Europe/Berlin';
--> 7

-- Rules that change, conflict, or need too many states.
SELECT max_profit(price, day, 'fee', day / 3) FROM t;
--! changes from 0 to 1, but must be constant; GROUP BY it, or put a cost that varies into the price and 'ask'
SELECT max_profit(price, day, 'ask', price + day / 3) FROM t;
--> 6
SELECT max_profit(price, day, 'capacity', column1) FROM (VALUES (1), (2)), t;
--! must be constant; GROUP BY it, or give every row the same value
SELECT max_profit(price, day, 'capacity', column1) FROM (VALUES (1), (2)), t GROUP BY column1;
--> 7
--> 7
SELECT max_profit(price, day, 'capital', 1, 'fee', 1) FROM t;
--! cannot be combined with 'fee' 1; leave out one of them
SELECT max_profit(price - 1, day, 'capital', 1) FROM t;
--! needs prices above 0, but one is 0; leave out that row, or the rule
SELECT max_profit(price - 1, day, 'capital', 1) FROM t WHERE price > 1;
--> 1.5
SELECT max_profit(price, day, 'min_hold', 3, 'max_hold', 2) FROM t;
--! 'max_hold' 2 is below 'min_hold' 3; raise the one, or lower the other
SELECT max_profit(price, day, 'min_hold', 3, 'max_hold', 3) FROM t;
--> 5
SELECT max_profit_summary(price, day, 'max_trades', 128) FROM t;
--! 'max_trades' 128 needs 257 states, and the limit here is 256; lower it, or leave it out
SELECT max_profit_value(max_profit_summary(price, day, 'max_trades', 127)) FROM t;
--> 7

-- Results that are too large.
CREATE TABLE huge AS SELECT key AS day, value AS price FROM json_each('[-9000000000000000000, 9000000000000000000]');
SELECT max_profit(price, day) FROM huge;
--! use CAST(price AS REAL) for a rounded result
SELECT max_profit(CAST(price AS REAL), day) FROM huge;
--> 1.8e+19
SELECT max(regret) FROM max_profit_positions((SELECT max_profit_plan(-price, day) FROM huge));
--! the regret does not fit in 64 bits; use CAST(price AS REAL)
SELECT max(regret) FROM max_profit_positions((SELECT max_profit_plan(CAST(-price AS REAL), day) FROM huge));
--> 1.8e+19
SELECT max_profit(price * 1e289, day) FROM huge;
--! too large for a REAL; scale the prices down
SELECT max_profit(price * 1e289 / 1000, day) FROM huge;
--> 1.8e+305

-- Blocks.
SELECT max_profit(block, period) FROM max_profit_blocks('s');
--! pass (block [, rule, value]...)
SELECT max_profit(block, 'tiebreak', 1) FROM max_profit_blocks('s');
--! for any other values, pass rows
SELECT max_profit(block) FROM max_profit_blocks('s');
--> 7
SELECT max_profit(block) OVER (ORDER BY period) FROM max_profit_blocks('s', NULL, NULL, 3);
--! make a summary of each period with max_profit_summary(block), and use max_profit_merge as the window
SELECT max_profit_value(max_profit_merge(summary) OVER (ORDER BY period))
FROM (SELECT period, max_profit_summary(block) AS summary FROM max_profit_blocks('s', NULL, NULL, 3) GROUP BY period);
--> 4
--> 7

-- Summaries that cannot merge.
SELECT max_profit_merge(summary) FROM (SELECT max_profit_summary(price, day) AS summary FROM t GROUP BY day % 2);
--! merge only summaries of separate time ranges
SELECT max_profit_merge(summary) FROM (SELECT max_profit_summary(price, day, 'fee', day / 3) AS summary FROM t GROUP BY day / 3);
--! make them all with the same rules
SELECT max_profit_value(max_profit_merge(summary))
FROM (SELECT max_profit_summary(price, day, 'fee', 1) AS summary FROM t GROUP BY day / 3);
--> 5

-- A BLOB of the wrong kind.
SELECT max_profit_value(max_profit_plan(price, day)) FROM t;
--! is not a summary; pass the BLOB that max_profit_summary() gives
SELECT max_profit_value(max_profit_summary(price, day)) FROM t;
--> 7
SELECT * FROM max_profit_trades;
--! needs a plan: pass (SELECT max_profit_plan(price, time) FROM ...)
SELECT * FROM max_profit_schedule((SELECT max_profit_plan(price, day) FROM t));
--! use max_profit_trades(plan)
SELECT sum(profit) FROM max_profit_trades((SELECT max_profit_plan(price, day) FROM t));
--> 7
