-- What a store knows of the order of its prices.
CREATE VIRTUAL TABLE s USING max_profit_store(ticker, at, close, volume);
INSERT INTO s VALUES ('A', 1, 10, 3), ('A', 2, 9, 2), ('A', 3, 12, 1), ('B', 4, 500, 1), ('B', 5, 499, 2);
CREATE TABLE calendar AS SELECT at AS day FROM s;

-- Two symbols are an error whatever the query states, and the advice works.
SELECT max_profit(close) FROM s;
--! a group has a store's prices of more than one symbol; GROUP BY the symbol, or pick one with WHERE
SELECT max_profit(close) FROM s ORDER BY at;
--! more than one symbol
SELECT max_profit(close) FROM calendar CROSS JOIN s ON at = day;
--! more than one symbol
SELECT ticker, max_profit(close) FROM s GROUP BY ticker;
--> A|3
--> B|0
SELECT max_profit(close) FROM s WHERE ticker = 'A';
--> 3

-- To join the two names of a renamed stock, pass the time.
SELECT max_profit(close, at) FROM s;
--> 491

-- One run is in order whatever the query says, and is not read again.
SELECT max_profit(close) FROM s WHERE ticker = 'A' ORDER BY volume;
--> 3
SELECT max_profit(close) FROM s WHERE close < 100 AND writefile('log', ifnull(readfile('log'), '') || at) ORDER BY at;
--> 3
SELECT CAST(readfile('log') AS TEXT);
--> 123
SELECT max_profit(close) FROM (SELECT * FROM calendar ORDER BY day) CROSS JOIN s ON at + 0 = day AND ticker = 'A';
--> 3
SELECT max_profit(DISTINCT close) FROM s WHERE ticker = 'A';
--! not known to be in time order

-- A step back in time needs a stated time.
CREATE TABLE backwards AS SELECT * FROM calendar ORDER BY day DESC;
SELECT max_profit(close) FROM backwards CROSS JOIN s ON at = day AND ticker = 'A';
--! not known to be in time order
SELECT max_profit(close) FROM backwards CROSS JOIN s ON at = day AND ticker = 'A' ORDER BY day;
--> 3
SELECT max_profit(close) FROM (SELECT * FROM s WHERE ticker = 'A' ORDER BY at DESC LIMIT 2);
--! not known to be in time order ... max_profit(close, `at`)

-- Where the mark is lost, a store that is the only table is still checked.
SELECT max_profit(close * 2) FROM s WHERE at < 4;
--> 6
SELECT max_profit(close * 2) FROM main.s;
--! more than one symbol
SELECT max_profit(close) FROM s GROUP BY at / 4;
--> 3
--> 0
SELECT max_profit(close) FROM s GROUP BY at / 5;
--! more than one symbol
SELECT max_profit(close * 2) FROM s GROUP BY ticker, at / 5;
--> 6
--> 0
--> 0
CREATE VIEW doubled AS SELECT max_profit(abs(close) * 2) FROM s WHERE ticker = 'A';
SELECT * FROM doubled;
--> 6
CREATE VIEW mixed AS SELECT max_profit(close * 2) FROM s;
SELECT * FROM mixed;
--! more than one symbol
SELECT group_concat(p) FROM (SELECT max_profit(close) OVER (PARTITION BY ticker ORDER BY at) AS p FROM s);
--> 0,0,3,0,0
SELECT max_profit(close) OVER (ORDER BY at) FROM s;
--! more than one symbol
SELECT max_profit(avg(close)) OVER (ORDER BY at / 3) FROM s WHERE ticker = 'A' GROUP BY at / 3;
--> 0.0
--> 2.5

-- So is one behind a view or in a join, if its symbol can be named there.
CREATE VIEW quotes AS SELECT * FROM s;
SELECT max_profit(close * 2) FROM quotes;
--! more than one symbol
SELECT max_profit(close) FROM (SELECT * FROM s ORDER BY at);
--! more than one symbol
SELECT max_profit(close) FROM s JOIN calendar ON at = day GROUP BY day / 9;
--! more than one symbol
SELECT max_profit(close) FROM s GROUP BY 'ticker';
--! more than one symbol
SELECT max_profit(close * 2) FROM quotes GROUP BY ticker ORDER BY ticker DESC;
--> 0
--> 6
SELECT max_profit(mean) FROM (SELECT avg(close) AS mean FROM s GROUP BY at / 9);
--> 0.0

-- A join may have other columns of that name, and a query may read several stores.
CREATE TABLE sectors AS SELECT DISTINCT ticker, 'tech' AS sector FROM s;
SELECT max_profit(close) FROM s AS p JOIN sectors ON p.ticker = sectors.ticker GROUP BY sector;
--! more than one symbol
SELECT max_profit(close + 0) FROM (SELECT * FROM s WHERE at < 4 UNION ALL SELECT * FROM s WHERE at >= 4);
--! more than one symbol
SELECT max_profit(a.close - b.close) FROM s a, s b WHERE b.at = 1 AND b.ticker = 'A';
--! more than one symbol
SELECT max_profit(a.close - b.close) FROM s a, s b WHERE b.at = 4 AND a.at < 4;
--> 3

-- A WHERE that names the symbol spares the second reading, which this would upset.
SELECT max_profit(close + abs(random()) / 1e30) > 2 FROM s WHERE at > 0 AND s.ticker = 'A';
--> 1
SELECT max_profit(close * 2) FROM s WHERE at > 3 OR at > 0 AND ticker = 'A';
--! more than one symbol

-- Its time is checked in the same way, unless the name has come to mean something else.
SELECT max_profit(close) FROM (SELECT 'week ' || at AS at, close + 0 AS close FROM s WHERE ticker = 'A');
--> 3
SELECT max_profit(close * 2) FROM backwards CROSS JOIN s ON at = day AND ticker = 'A';
--! not known to be in time order ... max_profit(close * 2, s.`at`)
SELECT max_profit(close * 2) FROM calendar CROSS JOIN s ON at = day AND ticker = 'A';
--> 6

-- A trigger has the store's check too.
CREATE TABLE log(profit);
CREATE TRIGGER score AFTER INSERT ON calendar BEGIN INSERT INTO log SELECT max_profit(close) FROM s; END;
INSERT INTO calendar VALUES (6);
--! more than one symbol

-- Marks come round again, but no two symbols match, however many lie between them.
CREATE VIRTUAL TABLE many USING max_profit_store;
WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 256)
INSERT INTO many SELECT printf('%03d', i), i, i FROM n;
SELECT max_profit(price) FROM many WHERE price % 256 = 0;
--! more than one symbol
SELECT max_profit(price) FROM many WHERE price % 64 = 0 AND price < 100;
--! more than one symbol

-- A price keeps its mark while another cursor uses them all up.
SELECT max_profit(close) FROM s WHERE ticker = 'A' AND close < (SELECT sum(price + at) FROM many) ORDER BY volume;
--> 3

-- Nor does a price that was kept for later take another's mark for its own.
SELECT max_profit(p) FROM (SELECT close AS p, at FROM s WHERE ticker = 'A' LIMIT 9) WHERE at < (SELECT sum(price) FROM many);
--> 3

-- JSON does not take a mark for its own.
SELECT json_array(close) FROM s WHERE at = 1;
--> [10]

-- The sort of a GROUP BY may scramble a store's rows under PRAGMA threads. Needs threads.
PRAGMA threads = 2;
--> 2
SELECT max_profit(close) FROM s GROUP BY at / 4;
--! not known to be in time order
SELECT max_profit(close) FROM s GROUP BY ticker;
--> 3
--> 0
