-- The order that a query states. By day, the prices are 7, 1, 5, 3, 6, 4, which earn 7.
-- As they were inserted they earn 9, and backwards 10.
CREATE TABLE ticks(day, price);
INSERT INTO ticks VALUES (4, 3), (1, 7), (2, 1), (6, 4), (3, 5), (5, 6);
CREATE TABLE sorted AS SELECT * FROM ticks ORDER BY day;
CREATE TABLE days AS SELECT day AS d, 'x' AS kind FROM ticks ORDER BY price;
CREATE VIEW plain AS SELECT * FROM ticks;

-- With nothing stated, the rows count as they arrive.
SELECT max_profit(price) FROM ticks;
--> 9
SELECT max_profit(value) FROM json_each('[1, 5, 2, 3]');
--> 5

-- One stated time puts them in order, in either direction.
SELECT max_profit(price) FROM ticks ORDER BY day;
--> 7
SELECT max_profit(price) FROM sorted ORDER BY day;
--> 7
SELECT max_profit(ALL price) FROM ticks ORDER BY (day) COLLATE NOCASE DESC NULLS LAST LIMIT 1;
--> 7

-- It may be an alias or a number, or an expression over an alias.
CREATE TABLE results(anything, profit);
INSERT INTO results SELECT day AS d, max_profit(price) FROM ticks WHERE d > 0 ORDER BY d;
INSERT INTO results SELECT day + 1 "next", max_profit(price) FROM ticks ORDER BY [next] * 2;
INSERT INTO results SELECT CASE WHEN 1 THEN day END, max_profit(price) FROM ticks ORDER BY +0x1;
INSERT INTO results SELECT -day AS day, max_profit(price) FROM ticks ORDER BY day;
SELECT group_concat(profit) FROM results;
--> 7,7,7,10
CREATE TABLE starred AS SELECT *, max_profit(price) AS profit FROM ticks ORDER BY 1;
SELECT profit FROM starred;
--> 7

-- Any result, FILTER, WHERE, joins, views and CTEs.
SELECT round(100.0 * max_profit(price * 2) / sum(price)), count(*), max_profit(price) AS price
FROM ticks WHERE price > 0 ORDER BY day;
--> 54.0|6|7
SELECT max_profit(price) FILTER (WHERE day <> 4), sum(price) FILTER (WHERE day < 3) FROM ticks ORDER BY day;
--> 5|8
SELECT max_profit(t.price) FROM days JOIN ticks t ON d = t.day AND kind IS NOT NULL ORDER BY d;
--> 7
SELECT DISTINCT max_profit(price) FROM main.plain ORDER BY day;
--> 7
WITH RECURSIVE n(i) AS (VALUES (6) UNION ALL SELECT i - 1 FROM n WHERE i > 1),
  priced AS (SELECT * FROM n JOIN ticks ON day = i)
SELECT max_profit(price) FROM priced ORDER BY i;
--> 7
SELECT max_profit(price) FROM (SELECT * FROM ticks ORDER BY day DESC LIMIT 4) ORDER BY day;
--> 3
SELECT max_profit(price), (SELECT max_profit(value) FROM json_each('[1, 3]')) FROM ticks ORDER BY day;
--> 7|2
SELECT (SELECT max_profit(price)), count(*) FROM ticks ORDER BY day;
--> 7|6
SELECT max_profit(price), count(*) OVER w FROM ticks WINDOW w AS () ORDER BY day;
--> 7|1

-- Comments, quotes and words that are not always keywords.
CREATE TABLE "odd ""one"(window, "order by", "desc", conflict);
INSERT INTO "odd ""one" SELECT price, day, day, 1 FROM ticks;
SELECT /* ORDER BY price */ "MAX_PROFIT" ( window -- ), day
) FROM [odd "one] JOIN (SELECT ') ORDER BY ''1') ON conflict = 1 ORDER/**/BY `order by` -- DESC
;
--> 7
SELECT max_profit(window) FROM "odd ""one" o ORDER BY o.desc;
--> 7

-- Needs SQLite 3.39.
SELECT max_profit(price), 1 IS DISTINCT FROM 2 FROM ticks HAVING count(*) > 1 ORDER BY day;
--> 7|1

-- The SELECT may feed an upsert.
CREATE TABLE best(id PRIMARY KEY, profit);
INSERT INTO best SELECT 1, max_profit(price) FROM ticks WHERE true ORDER BY day
ON CONFLICT (id) DO UPDATE SET profit = 0 WHERE false;
INSERT INTO best SELECT 2, max_profit(price) FROM ticks WHERE true ORDER BY day ON CONFLICT DO NOTHING;
SELECT group_concat(profit) FROM best;
--> 7,7

-- Times compare as they do in max_profit(price, time), and have its errors.
SELECT max_profit(price) FROM ticks ORDER BY CAST(day + 6 AS TEXT);
--> 7
SELECT max_profit(price) FROM sorted ORDER BY '0' || day || '/02/2024';
--! the time '02/02/2024' is neither a number nor a valid ISO 8601 time
SELECT max_profit(price) FROM ticks ORDER BY nullif(day, 2);
--! the time is NULL beside the price 1
SELECT max_profit(price) FROM sorted ORDER BY CASE day WHEN 6 THEN '2024-01-01' ELSE day END;
--! the times 5 and '2024-01-01' have no order

-- Ties count in order of arrival if the rows arrive in order, and are otherwise the usual error.
SELECT max_profit(price) FROM sorted ORDER BY day / 2;
--> 7
SELECT max_profit(price) FROM ticks ORDER BY day / 2;
--! different prices at the same time
SELECT max_profit(price) FROM (SELECT * FROM ticks UNION ALL SELECT * FROM ticks) ORDER BY day;
--> 7

-- An aggregate, a term of GROUP BY and a term with one value in each group state nothing.
CREATE TABLE market AS
SELECT 'A' AS symbol, 'tech' AS sector, * FROM ticks UNION ALL SELECT 'B', 'oil', day, 2 * price FROM ticks;
SELECT symbol, max_profit(price) AS p FROM market GROUP BY symbol ORDER BY -p, max(day), 2, symbol;
--> B|18
--> A|9
SELECT lower(symbol), max_profit(price) FROM market WHERE random() NOTNULL GROUP BY 1 ORDER BY LOWER("symbol");
--> a|9
--> b|18
SELECT symbol, max_profit(price) FROM market GROUP BY symbol ORDER BY sector, NULL;
--> B|18
--> A|9
SELECT max_profit(price) FROM market WHERE symbol = 'A' ORDER BY symbol, day;
--> 7

-- With GROUP BY or several stated times, the rows must arrive in order.
CREATE TABLE tidy AS SELECT * FROM market ORDER BY day;
SELECT symbol, max_profit(price) FROM tidy GROUP BY symbol HAVING count(*) > 1 ORDER BY symbol DESC, day;
--> B|14
--> A|7
SELECT max_profit(price) FROM sorted ORDER BY day / 2, day % 2;
--> 7
SELECT max_profit(price) FROM ticks ORDER BY day / 2, day % 2;
--! not known to be in time order
SELECT symbol, max_profit(market.price) FROM market GROUP BY symbol ORDER BY sector, market.day;
--! the rows are not known to be in time order; pass the time of each, as in max_profit(market.price, market.day)
SELECT symbol, max_profit(market.price, market.day) FROM market GROUP BY symbol ORDER BY sector, market.day;
--> B|14
--> A|7

-- Groups and calls may have the same prices as one another, in another order.
CREATE TABLE twins(symbol, day, up, down);
INSERT INTO twins VALUES ('A', 1, 1, 2), ('A', 2, 2, 1), ('B', 1, 2, 1), ('B', 2, 1, 2), ('C', 1, 1, 2), ('C', 2, 2, 1);
SELECT symbol, max_profit(up), max_profit(down) FROM twins GROUP BY symbol ORDER BY symbol, day;
--> A|1|0
--> B|0|1
--> C|1|0
SELECT max_profit(up), max_profit(down) FROM twins WHERE symbol = 'A' ORDER BY -day;
--> 0|1
SELECT max_profit(price), (SELECT max_profit(price) FROM ticks) FROM ticks ORDER BY day;
--! not known to be in time order

-- A term of GROUP BY may be written in another way, and still needs no second reading.
SELECT lower(symbol) AS s, max_profit(price) FROM market WHERE random() % 1 = 0 AND writefile('reads', ifnull(readfile('reads'), '') || 'x')
GROUP BY s, market.sector ORDER BY s, sector;
--> a|9
--> b|18
SELECT length(readfile('reads'));
--> 12
SELECT day AS symbol, max_profit(price) FROM market GROUP BY symbol ORDER BY 1;
--! not known to be in time order

-- The price is not its own time.
SELECT price AS last, max(day), max_profit(price) FROM sorted ORDER BY last DESC;
--! not known to be in time order ... max_profit(price, time)

-- For groups in descending order, SQLite walks an index backwards, and with it each group's rows.
CREATE TABLE keyed(symbol, day, price, PRIMARY KEY (symbol, day)) WITHOUT ROWID;
INSERT INTO keyed SELECT symbol, day, price FROM market;
SELECT symbol, max_profit(price) FROM keyed GROUP BY symbol ORDER BY symbol DESC;
--! not known to be in time order
SELECT symbol, max_profit(price), rank() OVER (ORDER BY symbol DESC) FROM keyed GROUP BY symbol;
--! not known to be in time order
SELECT symbol, rank() OVER (ORDER BY max_profit(price) DESC), max_profit(price) FROM keyed GROUP BY symbol;
--> B|1|14
--> A|2|7
SELECT symbol, max_profit(price) FROM keyed GROUP BY symbol ORDER BY 2 DESC;
--> B|14
--> A|7
SELECT symbol, max_profit(price) FROM tidy GROUP BY symbol ORDER BY symbol DESC;
--> B|14
--> A|7

-- An index that covers only the price and the time must not give the second reading another order.
CREATE TABLE trades(day, price, volume);
INSERT INTO trades VALUES (1, 5, 1), (1, 3, 1), (2, 4, 1);
CREATE INDEX by_price ON trades(price, day);
SELECT max_profit(price), sum(volume) FROM trades ORDER BY day;
--> 1|3

-- A subquery, a CTE, a part of a compound, and a view that is read through another.
SELECT (SELECT max_profit(price) FROM ticks ORDER BY day);
--> 7
WITH t AS (SELECT * FROM ticks), p AS (SELECT max_profit(price) FROM t ORDER BY day) SELECT * FROM p;
--> 7
SELECT 'all' AS name, max_profit(price) AS p FROM ticks UNION ALL SELECT 'few', max_profit(price) FROM ticks WHERE day < 4 ORDER BY p;
--> few|4
--> all|9
CREATE TABLE parts AS SELECT day, max_profit(price) AS p FROM sorted UNION ALL SELECT 9, 9 ORDER BY day;
SELECT group_concat(p) FROM parts;
--> 7,9
SELECT day, max_profit(price) FROM ticks UNION ALL SELECT 9, 9 ORDER BY day;
--! not known to be in time order
SELECT max_profit(price), -day FROM sorted UNION ALL SELECT 0, 0 ORDER BY 1;
--! not known to be in time order
CREATE VIEW "the answer" AS SELECT max_profit(price) AS p FROM ticks ORDER BY day;
CREATE TEMP VIEW again(p) AS SELECT p FROM (best JOIN 'THE ANSWER') WHERE id = 1;
SELECT * FROM again;
--> 7
SELECT 7 IN again;
--> 1
UPDATE best SET profit = (SELECT max_profit(price) FROM ticks WHERE day > id ORDER BY day);
--! not known to be in time order
SELECT d, (SELECT max_profit(price) FROM ticks WHERE day > d) FROM days WHERE d = 1;
--> 1|5

-- A view in an attached database reads that database's names.
ATTACH ':memory:' AS other;
CREATE TABLE other.kept AS SELECT * FROM ticks;
CREATE VIEW other.ticks AS SELECT * FROM kept ORDER BY day DESC;
CREATE VIEW other.backwards AS SELECT max_profit(price) FROM ticks;
SELECT * FROM backwards;
--! not known to be in time order

-- Rows that differ the second time are a doubt.
WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 200)
SELECT max_profit(i) FROM n WHERE random() % 2 ORDER BY i;
--! not known to be in time order

-- No other result is evaluated again, and neither is text in a view that SQLite passes over.
SELECT max_profit(price), sum(writefile('log', ifnull(readfile('log'), '') || 'x')) > 0,
  writefile('once', ifnull(readfile('once'), '') || 'x') FROM ticks ORDER BY day;
--> 7|1|1
SELECT length(readfile('log')), length(readfile('once'));
--> 6|1
CREATE VIEW trap AS WITH unused AS (SELECT max_profit(writefile('sprung', 'x')) FROM ticks ORDER BY day)
SELECT max_profit(price) FROM ticks;
SELECT * FROM trap;
--! not known to be in time order
SELECT readfile('sprung');
--> NULL

-- A trigger's call is in no text, so its rows count as they arrive.
CREATE TRIGGER score AFTER INSERT ON best BEGIN
  UPDATE best SET profit = (SELECT max_profit(price) FROM ticks) WHERE id = new.id; END;
INSERT INTO best VALUES (3, 0);
SELECT profit FROM best WHERE id = 3;
--> 9

-- A descending source, or an ordered one in a join, needs a stated time.
SELECT max_profit(price) FROM (SELECT * FROM ticks ORDER BY day DESC LIMIT 4);
--! not known to be in time order ... max_profit(price, day)
SELECT max_profit(price, day) FROM (SELECT * FROM ticks ORDER BY day DESC LIMIT 4);
--> 3
WITH recent AS (SELECT * FROM ticks ORDER BY 1 DESC) SELECT max_profit(price) FROM (SELECT * FROM recent);
--! not known to be in time order ... max_profit(price, time)
CREATE VIEW newest AS SELECT * FROM market ORDER BY day DESC NULLS LAST;
SELECT max_profit(price) FROM newest GROUP BY symbol ORDER BY sector;
--! not known to be in time order
CREATE VIEW oldest AS SELECT * FROM ticks ORDER BY day ASC;
SELECT max_profit(price) FROM days JOIN oldest ON d = day;
--! not known to be in time order
SELECT max_profit(price) FROM (SELECT * FROM oldest, days WHERE d = day);
--! not known to be in time order
SELECT d, (SELECT max_profit(price) FROM oldest WHERE day / 9 = d / 9) FROM days;
--! not known to be in time order
SELECT max_profit(price) FROM (SELECT *, row_number() OVER (ORDER BY day DESC) AS age FROM ticks) WHERE age <= 4;
--! not known to be in time order
SELECT max_profit(price) FROM (SELECT * FROM newest ORDER BY symbol) GROUP BY symbol;
--! not known to be in time order
SELECT max_profit(price) FROM oldest WHERE day > 0;
--> 7
SELECT (SELECT max_profit(price) FROM (SELECT * FROM ticks WHERE day >= d ORDER BY day)) FROM days WHERE d = 3;
--> 3
SELECT max_profit(price) FROM (SELECT * FROM (SELECT * FROM ticks ORDER BY day DESC LIMIT 4) ORDER BY day);
--> 3
SELECT max_profit(price) FROM sorted WHERE day IN (SELECT day FROM ticks ORDER BY day DESC LIMIT 4);
--> 3

-- A window follows its own order, which must not descend.
SELECT max_profit(price) OVER (ORDER BY day) FROM ticks ORDER BY day DESC LIMIT 1;
--> 7
SELECT max_profit(price) OVER (ORDER BY day DESC ROWS 2 PRECEDING) FROM ticks;
--! not known to be in time order ... max_profit(price, day)
SELECT max_profit(price) OVER (w ROWS 2 PRECEDING EXCLUDE TIES) FROM ticks
WINDOW v AS (PARTITION BY 1), w AS (v ORDER BY price > 0, day DESC);
--! not known to be in time order ... max_profit(price, day)
SELECT max_profit(price, day) OVER (ORDER BY day DESC) FROM ticks ORDER BY day LIMIT 1;
--> 7

-- A window without an order of its own must arrive in the stated one.
SELECT max_profit(price) OVER (PARTITION BY symbol) FROM tidy ORDER BY day, symbol LIMIT 2;
--> 7
--> 14
SELECT max_profit(price) OVER (ROWS 1 PRECEDING) FROM sorted ORDER BY day LIMIT 3 OFFSET 2;
--> 4
--> 0
--> 3
SELECT max_profit(price) OVER () FROM ticks ORDER BY day;
--! not known to be in time order
SELECT max_profit(price) OVER (), lag(price) OVER (ORDER BY day DESC) FROM sorted;
--! not known to be in time order

-- DISTINCT drops prices from the history.
SELECT max_profit(DISTINCT price) FROM sorted ORDER BY day;
--! not known to be in time order ... max_profit(price, day)

-- An ORDER BY in the arguments is followed, and no other. Needs SQLite 3.44.
SELECT max_profit(price ORDER BY day DESC) FROM ticks ORDER BY day;
--> 10
SELECT max_profit(price ORDER BY day, price) FROM (SELECT * FROM ticks ORDER BY day DESC);
--> 7

-- Beside a call that follows the stated time, its rows come in another order the second time. Needs SQLite 3.44.
SELECT max_profit(price ORDER BY day DESC), max_profit(price * 2) FROM ticks ORDER BY day;
--> 10|14
SELECT max_profit(price ORDER BY day DESC), max_profit(price) FROM sorted ORDER BY day;
--! not known to be in time order

-- A CTE that is run twice is proved once, for any order. Needs SQLite 3.35.
WITH p AS NOT MATERIALIZED (SELECT max_profit(price) AS profit FROM ticks ORDER BY day)
SELECT * FROM p UNION ALL SELECT * FROM p;
--> 7
--> 7

-- A sort on several threads does not keep equal keys in order. Needs threads.
PRAGMA threads = 2;
--> 2
SELECT max_profit(price) FROM tidy GROUP BY symbol;
--! not known to be in time order
SELECT max_profit(price) FROM tidy GROUP BY symbol ORDER BY symbol, day;
--> 7
--> 14
CREATE INDEX by_symbol ON tidy(symbol);
SELECT max_profit(price) FROM tidy GROUP BY symbol ORDER BY 1 DESC;
--> 14
--> 7

-- So many terms are a doubt.
SELECT max_profit(price) FROM sorted ORDER BY day, day + 1, day + 2, day + 3, day + 4, day + 5, day + 6, day + 7;
--> 7
SELECT max_profit(price) FROM sorted ORDER BY day, day + 1, day + 2, day + 3, day + 4, day + 5, day + 6, day + 7, day + 8;
--! not known to be in time order
