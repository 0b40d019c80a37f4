-- A strategy's profit in each month as a percentage of perfect, which it cannot pass. `position` is
-- what it holds after the row, 0 or 1, and each purchase or sale costs 1.
CREATE TABLE prices(day, price, position);
INSERT INTO prices VALUES
  ('2024-01-29', 10, 0), ('2024-01-30', 9, 1), ('2024-01-31', 13, 1),
  ('2024-02-01', 20, 1), ('2024-02-02', 17, 1), ('2024-02-29', 22, 1),
  ('2024-03-01', 19, 0), ('2024-03-04', 23, 0);
CREATE VIEW steps AS
SELECT day, price, position, substr(day, 1, 7) AS month, lead(substr(day, 1, 7)) OVER w AS next_month,
       price - lag(price, 1, price) OVER w AS move, lag(position, 1, 0) OVER w AS held
FROM prices WINDOW w AS (ORDER BY day);

-- A strategy may hold across a month's edge. So the month starts at the last row of the one before,
-- and a trade at either end costs nothing.
CREATE VIEW ceilings AS
SELECT month, max_profit(price - cost, day, 'ask', price + cost) AS perfect
FROM (SELECT month, day, price, CASE WHEN next_month = month THEN 1 ELSE 0 END AS cost FROM steps
      UNION ALL
      SELECT next_month, day, price, 0 FROM steps WHERE next_month <> month)
GROUP BY month;

SELECT month, earned, perfect, round(100.0 * earned / nullif(perfect, 0), 1) AS percent
FROM (SELECT month, sum(held * move - abs(position - held)) AS earned FROM steps GROUP BY month)
JOIN ceilings USING (month) ORDER BY month;
--> 2024-01|3|3|100.0
--> 2024-02|9|10|90.0
--> 2024-03|-4|3|-133.3

-- A plain GROUP BY gives February a ceiling of 3, though the strategy earned 9.
SELECT max_profit(price, day, 'fee', 2) FROM steps WHERE month = '2024-02';
--> 3

-- The check in plain SQL: in each month, the best of all 256 strategies earns just the ceiling.
WITH RECURSIVE strategies(bits) AS (VALUES (0) UNION ALL SELECT bits + 1 FROM strategies WHERE bits < 255),
  numbered AS (SELECT month, move, row_number() OVER (ORDER BY day) AS n FROM steps),
  played AS (SELECT bits, month, move, bits * 2 >> n & 1 AS position, bits * 2 >> (n - 1) & 1 AS held
             FROM strategies, numbered)
SELECT month, max(earned) = perfect
FROM (SELECT month, sum(held * move - abs(position - held)) AS earned FROM played GROUP BY bits, month)
JOIN ceilings USING (month) GROUP BY month;
--> 2024-01|1
--> 2024-02|1
--> 2024-03|1
