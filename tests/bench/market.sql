-- :rows generated ticks: times in milliseconds, 1 to 1000 apart, and a random walk in cents.
CREATE TABLE market(day INTEGER, price REAL);
INSERT INTO market
WITH RECURSIVE walk(n, seed, ms, cents) AS (
  VALUES (0, 1, 1700000000000, 5000000)
  UNION ALL
  SELECT n + 1, seed * 48271 % 2147483647, ms + 1 + seed / 201 % 1000, cents + seed % 201 - 100
  FROM walk WHERE n + 1 < :rows)
SELECT ms, cents / 100.0 FROM walk;
