-- Generated rows, enough for some symbols to take several blocks. Each symbol's times and prices pack in another way.
CREATE TABLE steps AS
WITH RECURSIVE steps(i, dice) AS (
  SELECT 0, 1 UNION ALL SELECT i + 1, dice * 48271 % 2147483647 FROM steps WHERE i < 2499
) SELECT * FROM steps;

CREATE TABLE numbered(symbol, day, price, tiebreak);
INSERT INTO numbered SELECT 'cents', 1700000000000 + i * 50 + dice % 50, (9000 + dice % 999) / 100.0, 0 FROM steps;
INSERT INTO numbered SELECT 'wide', (i - 1250) * 1000000000000007, (dice - 1000000000) * 1000003, 0 FROM steps;
INSERT INTO numbered SELECT 'sevenths', i / 7.0, dice / 7.0, 0 FROM steps;
INSERT INTO numbered
SELECT 'mixed é', i / 4, CASE dice % 3 WHEN 0 THEN NULL WHEN 1 THEN dice % 90 ELSE dice % 90 * 0.5 END,
       (i % 4 - 2) * 5000000000
FROM steps;

CREATE TABLE dated(symbol, day, price, tiebreak);
INSERT INTO dated SELECT 'days', date('1900-01-01', (i * 30) || ' days'), dice % 500, 0 FROM steps;
INSERT INTO dated
SELECT 'instants', datetime('2038-01-19', (i * 17) || ' seconds') || printf('.%09d', dice % 1000000000),
       dice % 10000 / 8.0, 0
FROM steps;

CREATE TABLE fees AS SELECT column1 AS fee FROM (VALUES (0), (3), (0.1));
