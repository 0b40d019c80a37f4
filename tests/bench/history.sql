-- A generated history of :rows ticks: a random walk in cents from a fixed seed, one a second.
CREATE TABLE ticks(time INTEGER, price REAL);
INSERT INTO ticks
WITH RECURSIVE walk(n, seed, cents) AS (
  VALUES (0, 1, 5000000)
  UNION ALL
  SELECT n + 1, seed * 48271 % 2147483647, cents + seed % 201 - 100 FROM walk WHERE n + 1 < :rows)
SELECT 1700000000 + n, cents / 100.0 FROM walk;

CREATE TABLE shuffled(time INTEGER, price REAL);
INSERT INTO shuffled
SELECT * FROM ticks ORDER BY (time * 48271 % 2147483647) * (time * 16807 % 2147483629) % 1000000007;
