-- How much of the ceiling your strategy captured, and where it lost the rest.
-- Run this in an empty database first. For your own data, put your rows into these two tables, and keep their keys.
-- `position` is what you held after each row: 1 for long, -1 for short, and 0 for nothing.
CREATE TABLE prices(symbol, day, close, position, PRIMARY KEY (symbol, day));
INSERT INTO prices VALUES
  ('ACME', '2024-01-29', 100, 1), ('ACME', '2024-01-30', 108, 1), ('ACME', '2024-01-31', 103, 1),
  ('ACME', '2024-02-01', 96, -1), ('ACME', '2024-02-02', 99, 0), ('ACME', '2024-02-05', 110, 0),
  ('BOLT', '2024-01-29', 40, 0), ('BOLT', '2024-01-30', 38, -1), ('BOLT', '2024-01-31', 33, -1),
  ('BOLT', '2024-02-01', 34, -1), ('BOLT', '2024-02-02', 30, 1), ('BOLT', '2024-02-05', 35, 0);

-- Each symbol has its own costs: a fee for each round trip, and a share of each purchase and sale.
CREATE TABLE costs(symbol PRIMARY KEY, fee, fee_rate);
INSERT INTO costs VALUES ('ACME', 1, 0.001), ('BOLT', 0.5, 0.005);

-- The rule `position` makes the same call follow your strategy, so both figures have the same costs.
-- The LEFT JOIN makes a symbol without costs an error, where a JOIN would drop it.
CREATE VIEW capture AS
SELECT symbol,
       max_profit(close, day, 'side', 'both', 'fee', fee, 'fee_rate', fee_rate, 'position', position) AS earned,
       max_profit(close, day, 'side', 'both', 'fee', fee, 'fee_rate', fee_rate) AS ceiling
FROM prices LEFT JOIN costs USING (symbol) GROUP BY symbol;
SELECT symbol, round(earned, 3), round(ceiling, 3), round(100.0 * earned / nullif(ceiling, 0), 1) AS percent
FROM capture;
--> ACME|-9.391|30.382|-30.9
--> BOLT|11.335|13.655|83.0

-- To see where it lost, make both plans. A position of 'any' leaves the plan free to do its best.
CREATE VIEW plans AS
WITH owners(whose) AS (VALUES ('mine'), ('best'))
SELECT symbol, whose,
       max_profit_plan(close, day, 'side', 'both', 'fee', fee, 'fee_rate', fee_rate,
                       'position', CASE whose WHEN 'mine' THEN position ELSE 'any' END) AS plan
FROM owners, prices LEFT JOIN costs USING (symbol) GROUP BY symbol, whose;

-- A row earns its position times the move to the next row. A trade's costs are the difference
-- between its profit and its move, and they count on the row that opened it.
CREATE VIEW ledger AS
SELECT symbol, whose, time AS day,
       position * (lead(price, 1, price) OVER (PARTITION BY symbol, whose ORDER BY time) - price) AS cash
FROM plans, max_profit_positions(plan)
UNION ALL
SELECT plans.symbol, whose, entry_time,
       profit - (exit.close - entry.close) * CASE side WHEN 'long' THEN 1 ELSE -1 END
FROM plans CROSS JOIN max_profit_trades(plan)
CROSS JOIN prices AS entry ON entry.symbol = plans.symbol AND entry.day = entry_time
CROSS JOIN prices AS exit ON exit.symbol = plans.symbol AND exit.day = exit_time;

-- A row's loss is what the best plan made there, less what you made. It is below 0 where you did
-- better for a moment, as when the best plan pays to open a trade that you already hold.
CREATE VIEW losses AS
SELECT symbol, day, sum(CASE whose WHEN 'best' THEN cash ELSE -cash END) AS loss
FROM ledger GROUP BY symbol, day;

-- The losses add up to the whole gap. A sum of `regret` would not: each row's regret supposes that
-- all the other rows are played perfectly.
SELECT symbol, round(lost, 3), round(ceiling - earned, 3) AS gap
FROM (SELECT symbol, sum(loss) AS lost FROM losses GROUP BY symbol) JOIN capture USING (symbol) ORDER BY symbol;
--> ACME|39.773|39.773
--> BOLT|2.32|2.32

-- The months, worst first. A move counts in the month of the row on which its position was chosen.
SELECT symbol, substr(day, 1, 7) AS month, round(sum(loss), 3) AS lost
FROM losses GROUP BY symbol, month ORDER BY lost DESC;
--> ACME|2024-01|22.784
--> ACME|2024-02|16.989
--> BOLT|2024-01|3.14
--> BOLT|2024-02|-0.82

-- The three worst days, with what you held after each. Its loss comes from the move to the next day.
SELECT symbol, day, position, round(loss, 3) FROM losses JOIN prices USING (symbol, day) ORDER BY loss DESC LIMIT 3;
--> ACME|2024-01-31|1|14.0
--> ACME|2024-02-02|0|11.0
--> ACME|2024-01-30|1|8.796
