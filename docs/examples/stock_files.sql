-- Writes the files of docs/stock-guide.md, with daily bars of three made-up companies, generated from fixed seeds.
-- stocks.csv runs from January to September 2024, and latest.csv from September to December. Between those two
-- downloads each share of ACME became two, and acme.csv has its whole year in the new shares.
CREATE TEMP TABLE generated AS
WITH RECURSIVE
  -- Each day's move is in hundredths of a percent. `stir` makes some weeks calm and others wild.
  walk(symbol, swing, seed, n, stir, previous, cents) AS (
    VALUES ('ACME', 170, 20240917, 0, 100, 14200, 14250),
           ('BOLT', 240, 31415926, 0, 100, 3790, 3815),
           ('CRUX', 150, 27182818, 0, 100, 8830, 8790)
    UNION ALL
    SELECT symbol, swing, seed * 48271 % 2147483647, n + 1,
           max(50, (stir * 19 + 100) / 20 + seed / 1000000 % 41 - 20), cents,
           cents + cents * ((seed % 101 + seed / 101 % 101 + seed / 10201 % 101 - 147) * swing * stir / 5000) / 10000
    FROM walk WHERE n < 261),
  opened AS (SELECT *, previous + (cents - previous) * (seed % 7) / 10 AS open FROM walk WHERE n > 0)
SELECT symbol, date('2024-01-01', (n / 5 * 7 + n % 5) || ' days') AS day,
       open, max(open, cents) + cents * (seed % 89) / 10000 AS high, min(open, cents) - cents * (seed % 97) / 10000 AS low,
       cents AS close, stir * (9000 + seed % 7000) AS volume
FROM opened ORDER BY symbol, day;

WITH files(name, symbols, first, last, split) AS (
  VALUES ('stocks.csv', '*', '2024-01-01', '2024-09-30', 2), ('latest.csv', '*', '2024-09-01', '2024-12-31', 1),
         ('acme.csv', 'ACME', '2024-01-01', '2024-12-31', 1))
SELECT 'Wrote ' || name FROM files
WHERE writefile(name, 'Symbol,Date,Open,High,Low,Close,Volume' || char(10) || (
  SELECT group_concat(printf('%s,%s,%.2f,%.2f,%.2f,%.2f,%d', symbol, day, open * shares / 100.0, high * shares / 100.0,
                             low * shares / 100.0, close * shares / 100.0, volume / shares), char(10))
  FROM (SELECT *, CASE symbol WHEN 'ACME' THEN split ELSE 1 END AS shares FROM generated)
  WHERE symbol GLOB symbols AND day BETWEEN first AND last));

DROP TABLE generated;
