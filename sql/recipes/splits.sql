-- A split or a dividend moves the close, and earns nothing. Here each share becomes four on the 4th.
-- adjusted_closes.sql shows how to reload a history that a split has restated.
CREATE TABLE bars(day, close, adj_close);
INSERT INTO bars VALUES
  ('2024-01-02', 400, 100), ('2024-01-03', 408, 102), ('2024-01-04', 101, 101), ('2024-01-05', 104, 104);

-- So use the adjusted close: max_profit_csv(data, 'Adj Close') reads it from a file. The raw one
-- takes the split for a fall that could be sold short.
SELECT max_profit(close, day, 'side', 'both'), max_profit(adj_close, day, 'side', 'both') FROM bars;
--> 318|6

-- The check in plain SQL: the sum of the moves, in today's shares.
SELECT sum(abs(move)) FROM (
  SELECT price - lag(price) OVER (ORDER BY day) AS move
  FROM (SELECT day, close / CASE WHEN day < '2024-01-04' THEN 4 ELSE 1 END AS price FROM bars));
--> 6

-- To find a jump that was not adjusted, list the large ones. A split's ratio is near a simple fraction.
SELECT day, round(ratio, 1)
FROM (SELECT day, 1.0 * lag(close) OVER (ORDER BY day) / close AS ratio FROM bars)
WHERE ratio NOT BETWEEN 1 / 1.4 AND 1.4;
--> 2024-01-04|4.0

-- With both columns, every split and dividend shows, however small, as a change in their ratio.
SELECT day, round(change, 3)
FROM (SELECT day, lag(1.0 * close / adj_close) OVER (ORDER BY day) * adj_close / close AS change FROM bars)
WHERE abs(change - 1) > 0.001;
--> 2024-01-04|4.0
