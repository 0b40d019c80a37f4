-- Trades for each symbol. SQLite refuses an aggregate written directly as a table function's
-- argument, so group the plans in a subquery and join.
CREATE TABLE prices(symbol, day, price);
INSERT INTO prices VALUES
  ('A', '2023-12-28', 1), ('A', '2024-01-02', 3), ('A', '2024-01-03', 5),
  ('A', '2024-01-04', 2), ('A', '2024-01-05', 9), ('B', '2024-01-02', 8), ('B', '2024-01-03', 9);
SELECT symbol, trade, entry_time, exit_time, profit
FROM (SELECT symbol, max_profit_plan(price, day) AS plan FROM prices GROUP BY symbol),
     max_profit_trades(plan)
ORDER BY symbol, trade;
--> A|1|2023-12-28|2024-01-03|4
--> A|2|2024-01-04|2024-01-05|7
--> B|1|2024-01-02|2024-01-03|1

-- Labels for a model: each row with the position to hold after it. CROSS JOIN keeps the plan in the
-- outer loop, so that it is read once; the index finds each row.
CREATE INDEX prices_by_day ON prices(symbol, day);
SELECT prices.day, prices.price, position
FROM (SELECT symbol, max_profit_plan(price, day) AS plan FROM prices GROUP BY symbol) AS plans
CROSS JOIN max_profit_positions(plan)
CROSS JOIN prices ON prices.symbol = plans.symbol AND prices.day = time
WHERE plans.symbol = 'B' ORDER BY prices.day;
--> 2024-01-02|8|1
--> 2024-01-03|9|0

-- On the right of a LEFT JOIN, a table function would read its whole plan again for every row. So
-- copy it into a table with an index first. Give the time the type of your own column.
CREATE TEMP TABLE entries(day PRIMARY KEY, profit);
INSERT INTO entries SELECT entry_time, profit
FROM max_profit_trades((SELECT max_profit_plan(price, day) FROM prices WHERE symbol = 'B'));
SELECT day, profit FROM prices LEFT JOIN entries USING (day) WHERE symbol = 'B' ORDER BY day;
--> 2024-01-02|1
--> 2024-01-03|NULL

-- The best two trades of a year. With 'max_trades', these are the best two that could both be made.
SELECT entry_time, exit_time, profit
FROM max_profit_trades((
  SELECT max_profit_plan(price, day, 'max_trades', 2) FROM prices
  WHERE symbol = 'A' AND day >= '2024-01-01' AND day < '2025-01-01'))
ORDER BY profit DESC;
--> 2024-01-04|2024-01-05|7
--> 2024-01-02|2024-01-03|2
