-- How long rows last. At a price of -60, a battery with room to spare earns the minutes of its rows.
CREATE TABLE times(name, t);
INSERT INTO times SELECT column1, '2024-01-01 ' || value FROM (VALUES
  ('holes', '["01:00", "02:00", "07:00", "08:00"]'),
  ('shorter', '["01:00", "02:00", "03:00", "03:15", "03:30", "03:35"]'),
  ('jitter', '["01:00:00", "02:00:30", "03:00:30"]'),
  ('fractions', '["01:00:00", "01:00:00.75"]'),
  ('longer', '["01:00", "01:15", "02:00", "03:00"]'),
  ('lone', '["01:00", "01:30", "01:45"]'),
  ('far', '["01:00", "02:01"]'),
  ('one', '["01:00"]')), json_each(column2);
SELECT name, group_concat(cash, ' ') FROM (
  SELECT name, max_profit_plan(-60, t, 'power', 1, 'capacity', 99, 'final', 'any') AS plan
  FROM times WHERE name IN ('holes', 'shorter', 'jitter', 'fractions') GROUP BY name), max_profit_schedule(plan)
GROUP BY name;
--> fractions|0.0125 0.0125
--> holes|60.0 60.0 60.0 60.0
--> jitter|60.5 60.0 60.0
--> shorter|60.0 60.0 15.0 15.0 5.0 5.0

-- Where the times leave a doubt, the error names the row, and its advice works.
SELECT max_profit(-60, t, 'power', 1, 'capacity', 99, 'final', 'any') FROM times WHERE name = 'longer';
--! needs the rule 'minutes' ... '2024-01-01 02:00:00' lasts, since it seems longer than the row before; add it, with a CASE
SELECT max_profit(-60, t, 'power', 1, 'capacity', 99, 'final', 'any', 'minutes', CASE WHEN t < '2024-01-01 02:00' THEN 15 ELSE 60 END)
FROM times WHERE name = 'longer';
--> 150.0
SELECT max_profit(-60, t, 'power', 1, 'capacity', 99) FROM times WHERE name = 'lone';
--! 'minutes' ... '2024-01-01 01:00:00' lasts, since neither neighbour seems as long
SELECT max_profit_plan(-60, t, 'power', 1, 'capacity', 99) FROM times WHERE name = 'far';
--! 'minutes' ... '2024-01-01 01:00:00' lasts, since no other starts within an hour of it
SELECT max_profit(-60, t, 'power', 1, 'capacity', 99) FROM times WHERE name = 'one';
--! 'minutes' ... '2024-01-01 01:00:00' lasts, since it is the only row
SELECT max_profit(-60, '2024-01-0' || value, 'power', 1, 'capacity', 99) FROM json_each('[1, 2, 3]');
--! 'minutes' ... '2024-01-01' lasts, since no other starts within an hour of it
SELECT max_profit(-60, time(t), 'power', 1, 'capacity', 99) FROM times WHERE name = 'holes';
--! 'minutes' ... '01:00:00' lasts, since its time has no date
SELECT max_profit(-60, rowid, 'power', 1, 'capacity', 99) FROM times WHERE name = 'holes';
--! 'minutes' ... the row at 1 lasts, since its time has no date
SELECT max_profit(-60, rowid, 'power', 1, 'capacity', 99, 'final', 'any', 'minutes', 60) FROM times WHERE name = 'holes';
--> 240.0

-- Rows are put in order, and repeats are dropped, before they are measured. No rows need no length.
SELECT max_profit(-60, t, 'power', 1, 'capacity', 99, 'final', 'any'), max_profit(NULL, t, 'power', 1, 'capacity', 99)
FROM (SELECT t FROM times, (VALUES (1), (2)) WHERE name = 'shorter' ORDER BY t DESC LIMIT -1);
--> 160.0|0.0

-- With `minutes`, a row may not overlap the next by more than 1%. Numbers have no unit, and gaps are idle.
CREATE TABLE pairs(name, a, b);
INSERT INTO pairs VALUES ('quarter', '2024-01-01 00:00', '2024-01-01 00:15'), ('early', '10:00', '10:59:23.9'),
  ('fine', '10:00', '10:59:24'), ('fine', '2024-01-01', '2024-02-01'), ('fine', 1700000000, 1700000001),
  ('fine', '2024-10-27T02:00+02:00', '2024-10-27T02:00+01:00');
CREATE VIEW two AS SELECT rowid AS id, name, b AS t, 9 AS price FROM pairs UNION ALL SELECT rowid, name, a, 1 FROM pairs;
SELECT max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 1) FROM two WHERE name = 'quarter';
--! the rows at '2024-01-01' and '2024-01-01 00:15:00' have a spacing of 15 minutes, but 'minutes' is 60; leave 'minutes' out
SELECT max_profit(price, t, 'power', 1, 'capacity', 1) FROM two WHERE name = 'quarter';
--> 2.0
SELECT max_profit_plan(price, t, 'minutes', 60, 'power', 1, 'capacity', 1) FROM two WHERE name = 'early';
--! a spacing of 59.398
SELECT sum(p) FROM (SELECT max_profit(price, t, 'minutes', 60, 'power', 1, 'capacity', 1) AS p FROM two WHERE name = 'fine' GROUP BY id);
--> 32.0

-- A row that is alone at its date may last longer than a day.
SELECT max_profit(value, '2024-0' || (key + 1) || '-01', 'minutes', 28 * 1440, 'power', 1, 'capacity', 999) FROM json_each('[1, 2]');
--> 672.0

-- The 48 half hours of a date follow one another: it buys 12 at 10, and sells them at 50.
CREATE TABLE halves AS
WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 52)
SELECT '2024-06-01' AS day, i AS number, CASE WHEN i <= 24 THEN 10 ELSE 50 END AS price FROM n ORDER BY i * 7 % 53;
CREATE VIRTUAL TABLE stored USING max_profit_store;
INSERT INTO stored(day, tiebreak, price) SELECT * FROM halves WHERE number <= 48;
SELECT max_profit(price, day, 'tiebreak', number, 'power', 1, 'capacity', 24) FROM halves WHERE number <= 48;
--! needs the rule 'minutes', since rows share the time '2024-06-01'; add it, as the length of one row
SELECT max_profit(price, day, 'tiebreak', number, 'power', 1, 'capacity', 24, 'minutes', 60) FROM halves WHERE number <= 48;
--! the date '2024-06-01' allows a spacing of at most 25 hours, but by 'minutes' its 48 rows last 2880 minutes ... correct 'minutes'
SELECT max_profit(price, day, 'tiebreak', number, 'power', 1, 'capacity', 24, 'minutes', 30) FROM halves WHERE number <= 48;
--> 480.0
SELECT max_profit(block, 'power', 1, 'capacity', 24, 'minutes', 60) FROM max_profit_blocks('stored');
--! at most 25 hours
SELECT sum(cash) FROM max_profit_schedule((
  SELECT max_profit_plan(block, 'power', 1, 'capacity', 24, 'minutes', 30) FROM max_profit_blocks('stored')));
--> 480.0

-- A date may have 25 hours, but not two dates running.
CREATE VIEW dates AS
SELECT date(day, key || ' days') AS day, number, name FROM halves, (
  SELECT column1 AS name, key, value FROM (VALUES ('apart', '[50, 48, 50, 46, 1]'), ('running', '[50, 50, 1]'), ('long', '[51]')),
  json_each(column2)) WHERE number <= value;
SELECT max_profit(-60, day, 'tiebreak', number, 'power', 1, 'capacity', 999, 'final', 'any', 'minutes', 30) FROM dates WHERE name = 'apart';
--> 5850.0
SELECT max_profit(-60, day, 'tiebreak', number, 'power', 1, 'capacity', 999, 'minutes', 30) FROM dates WHERE name = 'running';
--! the rows at '2024-06-02' and '2024-06-03' have a spacing of 1440 minutes, but by 'minutes' the 50 rows at the first last 1500
SELECT max_profit(-60, day, 'tiebreak', number, 'power', 1, 'capacity', 999, 'minutes', 30) FROM dates WHERE name = 'long';
--! its 51 rows last 1530 minutes

-- On a local clock, an hour may come twice. Its quarters may not, since they would interleave.
CREATE TABLE night AS
SELECT '2024-10-27 ' || value AS t, key, column1 AS minutes FROM (VALUES
  (60, '["01:00", "02:00", "02:00", "03:00"]'), (15, '["02:00", "02:15", "02:00", "02:15"]'),
  (61, '["02:00", "02:00", "03:00"]')), json_each(column2);
SELECT max_profit(-60, t, 'tiebreak', key, 'power', 1, 'capacity', 99, 'final', 'any') FROM night WHERE minutes = 60;
--! rows share the time '2024-10-27 02:00:00'; add it, as the length of one row, or if clocks went back ... time_zone
SELECT max_profit(-60, t, 'tiebreak', key, 'power', 1, 'capacity', 99, 'final', 'any', 'minutes', minutes) FROM night WHERE minutes = 60;
--> 240.0
SELECT max_profit(-60, t, 'tiebreak', key, 'power', 1, 'capacity', 99, 'minutes', minutes) FROM night WHERE minutes = 15;
--! a spacing of 15 minutes, but by 'minutes' the 2 rows at the first last 30; if clocks went back ... time_zone
SELECT max_profit(-60, t, 'tiebreak', key, 'power', 1, 'capacity', 99, 'minutes', minutes) FROM night WHERE minutes = 61;
--! the 2 rows at the first last 122

-- Two sites in one group are not taken for a clock change.
SELECT max_profit(-60, t, 'tiebreak', column1, 'power', 1, 'capacity', 99, 'final', 'any', 'minutes', 60)
FROM times, (VALUES (1), (2)) WHERE name = 'jitter';
--! the rows at '2024-01-01 02:00:30' and ... GROUP BY the symbol
SELECT max_profit(-60, t, 'tiebreak', column1, 'power', 1, 'capacity', 99, 'final', 'any', 'minutes', 60)
FROM times, (VALUES (1), (2)) WHERE name = 'jitter' GROUP BY column1;
--> 180.0
--> 180.0
