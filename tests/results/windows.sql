-- Nothing is subtracted, so a huge price leaves no residue.
SELECT max_profit(value) OVER w, max_profit(value, key) OVER w, max_profit(value, key, 'ask', value) OVER w
FROM json_each('[0.0, 1e16, 0.0, 1.0, 1.0]') WINDOW w AS (ORDER BY key ROWS 2 PRECEDING);
--> 0.0|0.0|0.0
--> 1.0e+16|1.0e+16|1.0e+16
--> 1.0e+16|1.0e+16|1.0e+16
--> 1.0|1.0|1.0
--> 1.0|1.0|1.0

-- In a descending window, each frame is still read in time order.
SELECT max_profit(value, key) OVER (ORDER BY key DESC ROWS 1 PRECEDING) FROM json_each('[1, 5, 4]');
--> 0
--> 0
--> 4

-- A frame of integers is an exact integer, once the real has left.
SELECT max_profit(value) OVER (ORDER BY key ROWS 1 PRECEDING) FROM json_each('[0.5, 0, 9223372036854775807]');
--> 0.0
--> 0.0
--> 9223372036854775807

-- Equal times raise their error inside a frame, and only there.
CREATE TABLE clash(time, price);
INSERT INTO clash VALUES (1, 5), (2, 3), (2, 8);
SELECT max(p) FROM (SELECT max_profit(price, time) OVER (ORDER BY time ROWS 1 PRECEDING) AS p FROM clash);
--! max_profit: different prices at the same time 2
SELECT max(p) FROM (SELECT max_profit(price, time, 'fee', 1) OVER () AS p FROM clash);
--! different prices at the same time 2
SELECT max(p) FROM (SELECT max_profit(price, time) OVER (ORDER BY time ROWS 2 PRECEDING EXCLUDE NO OTHERS) AS p FROM clash);
--! different prices at the same time 2
SELECT max(p) FROM (SELECT max_profit(price, time) OVER (
  ORDER BY time ROWS BETWEEN 2 PRECEDING AND 2 FOLLOWING EXCLUDE CURRENT ROW) AS p FROM clash);
--! different prices at the same time 2
SELECT max(p) FROM (SELECT max_profit(price, time) OVER (ORDER BY time ROWS BETWEEN 1 FOLLOWING AND 1 FOLLOWING) AS p FROM clash);
--> 0

-- So do equal times that arrive apart, and summaries that overlap.
CREATE TABLE apart AS SELECT column1 AS time, column2 AS price, max_profit_summary(column2, column1) AS summary
FROM (VALUES (1, 5), (2, 3), (3, 8), (1, 6)) GROUP BY 1, 2 ORDER BY column2 = 6, 1;
SELECT max(p) FROM (SELECT max_profit(price, time) OVER (ORDER BY rowid ROWS 3 PRECEDING) AS p FROM apart);
--! different prices at the same time 1
SELECT max(p) FROM (SELECT max_profit(price, time) OVER (ORDER BY rowid ROWS 2 PRECEDING) AS p FROM apart);
--> 5
SELECT max(max_profit_value(m)) FROM (SELECT max_profit_merge(summary) OVER (ORDER BY rowid ROWS 3 PRECEDING) AS m FROM apart);
--! the ranges 1 to 1 and 1 to 1 overlap
SELECT max(max_profit_value(m)) FROM (SELECT max_profit_merge(summary) OVER (ORDER BY rowid ROWS 2 PRECEDING) AS m FROM apart);
--> 5

-- 'sorted' wants an ascending window.
SELECT max(p) FROM (SELECT max_profit(price, time, 'sorted', 1) OVER (ORDER BY time DESC) AS p FROM clash);
--! 'sorted' is 1, but the time 1 arrived after 2

-- Wide frames, in both directions, against sums of lag().
CREATE TABLE long(i INTEGER PRIMARY KEY, price);
INSERT INTO long WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 120000)
SELECT i, CASE WHEN i % 5000 THEN i * i % 1009 ELSE 0.0 END FROM n;
SELECT count(*), sum(bare = want), sum(down = want), sum(machine = want) FROM (
  SELECT max_profit(price) OVER (ORDER BY i ROWS 3000 PRECEDING) AS bare,
         max_profit(price, i) OVER (ORDER BY i DESC ROWS BETWEEN CURRENT ROW AND 3000 FOLLOWING) AS down,
         max_profit(price, i, 'ask', price, 'sorted', 1) OVER (ORDER BY i ROWS 3000 PRECEDING) AS machine,
         total(rise) OVER (ORDER BY i ROWS 2999 PRECEDING) AS want
  FROM (SELECT *, max(0, price - lag(price) OVER (ORDER BY i)) AS rise FROM long WHERE i <= 12000));
--> 12000|12000|12000|12000

-- A swapped pair or a late row costs little, however long it stays in the frame. Sorting each of
-- these frames afresh would take an hour. The prices rise by 1, so a frame earns its span of time.
CREATE TABLE late AS
SELECT i, CASE i WHEN 1 THEN 2 WHEN 2 THEN 1 WHEN 70000 THEN 0 ELSE i END AS time FROM long;
SELECT count(*), sum(growing = i - 1 + (i > 70000)), sum(sliding = last - first) FROM (
  SELECT i, max_profit(time, time) OVER (ORDER BY i) AS growing,
         max_profit(time, time, 'max_trades', 1) OVER (ORDER BY i DESC ROWS 60000 PRECEDING) AS sliding,
         CASE WHEN i BETWEEN 10000 AND 70000 THEN 0 WHEN i = 2 THEN 1 ELSE i END AS first,
         CASE i WHEN 10000 THEN 69999 ELSE min(i + 60000, 120000) END AS last
  FROM late);
--> 120000|120000|120000

-- The forms that keep no rows may look ahead as far as their limit, or to the end without sliding.
CREATE VIEW dated AS SELECT i, price, datetime(i, 'unixepoch') AS time FROM long;
SELECT (SELECT max_profit(price) OVER (ORDER BY i ROWS BETWEEN CURRENT ROW AND 109999 FOLLOWING) FROM long LIMIT 1 OFFSET 1) = want,
       (SELECT max_profit(price, time, 'sorted', 1, 'tiebreak', i) OVER (ORDER BY i ROWS BETWEEN CURRENT ROW AND 109999 FOLLOWING)
        FROM dated LIMIT 1 OFFSET 1) = want
FROM (SELECT max_profit(price, i) AS want FROM long WHERE i BETWEEN 2 AND 110001);
--> 1|1
SELECT (SELECT max_profit(price) OVER () FROM long LIMIT 1) = want,
       (SELECT max_profit(price, i, 'sorted', 1) OVER () FROM long LIMIT 1) = want,
       (SELECT max(p) FROM (SELECT max_profit(price) OVER (ORDER BY i ROWS BETWEEN UNBOUNDED PRECEDING AND 115000 FOLLOWING) AS p FROM long)) = want
FROM (SELECT max_profit(price, i) AS want FROM long);
--> 1|1|1
SELECT max_profit(price) OVER (ORDER BY i ROWS BETWEEN CURRENT ROW AND 110000 FOLLOWING) FROM long LIMIT 1 OFFSET 1;
--! max_profit: a frame that slides may hold at most 110000 rows before its first result ... use max_profit(price, time), without 'sorted'
SELECT max_profit(price, i, 'sorted', 1) OVER (ORDER BY i ROWS BETWEEN CURRENT ROW AND 110000 FOLLOWING) FROM long LIMIT 1 OFFSET 1;
--! at most 110000 rows
SELECT max_profit(price, i) OVER (ORDER BY i ROWS BETWEEN CURRENT ROW AND 110000 FOLLOWING)
     = (SELECT max_profit(price, i) FROM long WHERE i BETWEEN 2 AND 110002) FROM long LIMIT 1 OFFSET 1;
--> 1

-- With 'sorted', a repeated row counts once in each frame that has it, and an equal price at a later time is a row of its own.
SELECT group_concat(p, ' ') FROM (
  SELECT max_profit(column3, column2, 'sorted', 1, 'capacity', 2) OVER (ORDER BY column1 ROWS BETWEEN CURRENT ROW AND 4 FOLLOWING) AS p
  FROM (VALUES (1, 1, 1), (2, 1, 1), (3, 2, 5), (4, 3, 5), (5, 4, 1), (6, 5, 1), (7, 6, 5), (8, 7, 5)));
--> 4 4 4 8 8 4 0 0

-- The limit on states, from both sides.
SELECT max(p) FROM (SELECT max_profit(price, i, 'capacity', 255) OVER (ORDER BY i ROWS 1 PRECEDING) AS p FROM long WHERE i < 4);
--> 5
SELECT max_profit(1, 1, 'capacity', 256) OVER ();
--! 'capacity' 256 needs 257 states, and the limit here is 256
SELECT max_profit(1, i, 'max_trades', 128) OVER (ORDER BY i ROWS BETWEEN 2 FOLLOWING AND 3 FOLLOWING) FROM long;
--! 'max_trades' 128 needs 257 states
