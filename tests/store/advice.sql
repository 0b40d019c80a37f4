-- Each case meets an error of the store, and then follows its advice.
CREATE VIRTUAL TABLE t USING max_profit_store;
WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 999)
INSERT INTO t(day, price, tiebreak) SELECT i / 2 * 60, i, i % 2 FROM n;
UPDATE t SET day = day + 3600;
--! already has a row at 3600, and an UPDATE moves rows one at a time; to shift many, copy them with their tiebreak to another table, DELETE them, and INSERT them with their new keys
CREATE TABLE copied AS SELECT *, tiebreak FROM t;
DELETE FROM t;
INSERT INTO t(symbol, day, price, tiebreak) SELECT symbol, day + 3600, price, tiebreak FROM copied;
SELECT count(*), min(day), max_profit(price) FROM t;
--> 1000|3600|999

-- A conflict shows a difference in the last digit, in the column that has it.
CREATE VIRTUAL TABLE bars USING max_profit_store(symbol, day, close, volume);
INSERT INTO bars VALUES ('A', '2024-01-02', 5, 0.3), ('A', '2024-01-03', NULL, 1);
INSERT INTO bars VALUES ('A', '2024-01-02', 5, 0.1 + 0.2);
--! the symbol 'A' already has a row at '2024-01-02', whose volume is 0.3 and not 0.30000000000000004; use OR REPLACE for a correction, ... give another series its own symbol, and ticks that share a time each their own tiebreak
INSERT INTO bars VALUES ('A', '2024-01-03', 7, 1);
--! whose close is NULL and not 7
INSERT OR REPLACE INTO bars VALUES ('A', '2024-01-03', 7, 1);
INSERT INTO bars(symbol, day, close, tiebreak) VALUES ('A', '2024-01-03', 8, 1);
SELECT group_concat(close) FROM bars;
--> 5,7,8

-- After a split of 2 for 1, the source halves every earlier close. The stock has gone from 50 to 55.
CREATE VIRTUAL TABLE closes USING max_profit_store;
INSERT INTO closes VALUES ('A', '2024-01-02', 100), ('A', '2024-01-03', 104), ('B', '2024-01-02', 7);
CREATE TABLE source(symbol, day, price);
INSERT INTO source VALUES ('A', '2024-01-02', 50), ('A', '2024-01-03', 52), ('A', '2024-01-04', 55);
INSERT INTO closes SELECT * FROM source WHERE day >= '2024-01-03';
--! whose price is 104 and not 52; ... but not if a split or a dividend has adjusted the whole history: then DELETE the symbol, and load all of it again
DELETE FROM closes WHERE symbol = 'A';
INSERT INTO closes SELECT * FROM source;
SELECT symbol, max_profit(price, day, 'position', 1) FROM closes GROUP BY symbol;
--> A|5
--> B|0

-- A midnight that was written as a date alone. The other rows keep their fractions of a second.
CREATE VIRTUAL TABLE hours USING max_profit_store;
INSERT INTO hours(day, tiebreak, price) VALUES
  ('2024-01-01 23:00:00.5', 0, 1), ('2024-01-02', 0, 3), ('2024-01-02', 1, 4), ('2024-01-02 06:00', 0, 9);
CREATE TEMP VIEW local_days AS SELECT period, max_profit(block) FROM max_profit_blocks('hours')
WHERE per = 'day' AND time_zone = '-05:00' GROUP BY period;
SELECT * FROM local_days;
--! at '2024-01-02' has no time of day, ... run UPDATE ... SET day = datetime(day) WHERE length(day) = 10
UPDATE hours SET day = datetime(day) WHERE length(day) = 10;
SELECT * FROM local_days;
--> 2024-01-01|3
--> 2024-01-02|0
SELECT min(day), count(*) FROM hours;
--> 2024-01-01 23:00:00.5|4

-- Blocks of two symbols, even where one follows the other in time.
CREATE VIRTUAL TABLE renamed USING max_profit_store;
INSERT INTO renamed VALUES ('OLD', 1, 10), ('OLD', 2, 9), ('NEW', 3, 500), ('NEW', 4, 502);
SELECT max_profit(block) FROM max_profit_blocks('renamed');
--! a group has blocks of the symbols 'NEW' and 'OLD'; GROUP BY symbol, or pick one with WHERE. To join the two names of a renamed stock, pass the rows and their time
SELECT max_profit(block, 'sorted', 1, 'fee', 1) FROM max_profit_blocks('renamed', NULL, NULL, 1);
--! blocks of the symbols 'NEW' and 'OLD'
SELECT max_profit_plan(block) FROM max_profit_blocks('renamed', 2, 4);
--! blocks of the symbols 'NEW' and 'OLD'
SELECT max_profit_summary(block) FROM max_profit_blocks('renamed');
--! blocks of the symbols 'NEW' and 'OLD'
SELECT symbol, max_profit(block) FROM max_profit_blocks('renamed') GROUP BY symbol;
--> NEW|2
--> OLD|0
SELECT max_profit(block) FROM max_profit_blocks('renamed') WHERE symbol = 'NEW';
--> 2
SELECT max_profit(price, day) FROM renamed;
--> 493

-- One symbol may go on in another store, but the two must not overlap.
CREATE VIRTUAL TABLE later USING max_profit_store;
INSERT INTO later VALUES ('NEW', 4, 502), ('NEW', 5, 505);
SELECT max_profit(block) FROM (SELECT * FROM max_profit_blocks('renamed', 3) UNION ALL SELECT * FROM max_profit_blocks('later'));
--! the blocks from 3 to 4 and from 4 to 5 overlap in time; see that no join repeats them, and that since and until keep two calls of max_profit_blocks() apart
SELECT max_profit(block) FROM (SELECT * FROM max_profit_blocks('renamed', 3, 4) UNION ALL SELECT * FROM max_profit_blocks('later', 4));
--> 5

-- Where an hour repeats, the zone comes before OR REPLACE, which would drop a real row.
CREATE VIRTUAL TABLE power USING max_profit_store;
CREATE TABLE file AS SELECT replace('time,price/2024-10-27 01:00,1/2024-10-27 02:00,9/2024-10-27 02:00,2/2024-10-27 03:00,5', '/', char(10)) AS data;
INSERT INTO power SELECT '', time, price FROM file, max_profit_csv(data);
--! whose price is 9 and not 2; if a local hour repeats here, load an empty store from max_profit_csv() with its time_zone
INSERT INTO power SELECT '', time, price FROM file, max_profit_csv(data) WHERE time_zone = 'Europe/Berlin';
SELECT count(*), max_profit(price) FROM power;
--> 4|11

-- Numbers as people write them.
INSERT INTO bars VALUES ('B', '2024-01-02', 5, '1.38M');
--! the volume '1.38M' is not a plain, finite number; ... multiply out a suffix, as in 1380000 for 1.38M, or store NULL
INSERT INTO bars VALUES ('B', '2024-01-02', '$1,234.50', 1);
--! the close '$1,234.50' ... take off a currency or grouping marks with max_profit_parse_price()
INSERT INTO bars VALUES ('B', '2024-01-02', max_profit_parse_price('$1,234.50'), '1380000'), ('B', '2024-01-03', 1, NULL);
SELECT close, volume FROM bars WHERE symbol = 'B';
--> 1234.5|1380000
--> 1|NULL

-- Times in another spelling, or of the other kind.
INSERT INTO bars VALUES ('C', 'Jan 5, 2024', 1, 1);
--! give a whole date, and convert any other spelling of one with max_profit_parse_time()
INSERT INTO bars VALUES ('C', 1704499200, 2, 1);
--! holds dates as times, so it cannot take 1704499200; convert the time, as datetime(time, 'unixepoch') does
INSERT INTO t VALUES ('C', '2024-01-06', 2);
--! holds numbers as times, so it cannot take '2024-01-06'; convert the time, as strftime('%s', time) does
INSERT INTO bars VALUES ('C', max_profit_parse_time('Jan 5, 2024'), 1, 1), ('C', datetime(1704499200, 'unixepoch'), 2, 1);
INSERT INTO t VALUES ('C', strftime('%s', '2024-01-06'), 2);
SELECT day FROM bars WHERE symbol = 'C' UNION ALL SELECT day FROM t WHERE symbol = 'C';
--> 2024-01-05
--> 2024-01-06 00:00:00
--> 1704499200

-- No store may hide max_profit_blocks.
CREATE VIRTUAL TABLE Max_Profit USING max_profit_store;
--! a store cannot be named max_profit, since its table of blocks would hide the function max_profit_blocks; choose another name
ALTER TABLE power RENAME TO max_profit;
--! a store cannot be named max_profit
ALTER TABLE power RENAME TO max_profits;
SELECT max_profit(block) FROM max_profit_blocks('max_profits');
--> 11
