-- The three worked examples, in both forms.
SELECT max_profit(value), max_profit(value, key) FROM json_each('[7, 1, 5, 3, 6, 4]');
--> 7|7
SELECT max_profit(value), max_profit(value, key) FROM json_each('[1, 2, 3, 4, 5]');
--> 4|4
SELECT max_profit(value), max_profit(value, key) FROM json_each('[7, 6, 4, 3, 1]');
--> 0|0

-- No rows, one row, and nothing but skipped rows.
SELECT max_profit(value), max_profit(value, key) FROM json_each('[]');
--> 0|0
SELECT max_profit(5), max_profit(5.0, 1), max_profit(NULL), max_profit(NULL, NULL);
--> 0|0.0|0|0

-- Only the form with a time puts the rows in order.
SELECT max_profit(column2, column1), max_profit(column2) FROM (VALUES (3, 8), (1, 5), (2, 2));
--> 6|0

-- Negative prices and zero are ordinary.
SELECT max_profit(value) FROM json_each('[-3, 2, -1, 4]');
--> 10
SELECT max_profit(value) FROM json_each('[0, 1, 0, -0.0, 2]');
--> 3.0

-- GROUP BY, FILTER and HAVING.
CREATE TABLE t(symbol, day, price);
INSERT INTO t VALUES ('a', 2, 5), ('b', 1, 9), ('a', 1, 1), ('b', 2, 8), ('a', 3, 7), ('c', 1, 0), ('c', 2, 2);
SELECT symbol, max_profit(price, day), max_profit(price, day) FILTER (WHERE day > 1)
FROM t GROUP BY symbol HAVING max_profit(price, day) > 0;
--> a|6|2
--> c|2|0

-- Every function and table is allowed in a view under an untrusted schema.
PRAGMA trusted_schema = OFF;
CREATE VIEW v AS
SELECT max_profit(price), max_profit(price, day), max_profit_version() GLOB '[0-9]*.[0-9]*.[0-9]*',
       max_profit_value((SELECT max_profit_merge(s) FROM (SELECT max_profit_summary(1, 1) AS s))),
       length(max_profit_svg(max_profit_plan(price, day))) > 0,
       max_profit_parse_price('$1'), max_profit_parse_time('1 Feb 2024'),
       (SELECT count(*) FROM max_profit_trades((SELECT max_profit_plan(1, 1)))),
       (SELECT count(*) FROM max_profit_positions((SELECT max_profit_plan(1, 1)))),
       (SELECT count(*) FROM max_profit_csv('2024-01-01,1'))
FROM t WHERE symbol = 'c';
SELECT * FROM v;
--> 2|2|1|0|1|1|2024-02-01|0|1|1

-- They are deterministic, so an index may use them.
CREATE INDEX by_price ON t(max_profit_parse_price(price));
SELECT count(*) FROM t WHERE max_profit_parse_price(price) = 5;
--> 1

-- Too few arguments.
SELECT max_profit();
--! max_profit: needs a price and a time
SELECT max_profit_plan(1);
--! max_profit_plan: needs a price and a time
SELECT max_profit_summary(1);
--! max_profit_summary: needs a price and a time
