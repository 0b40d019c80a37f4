-- Ceilings in percent, long and short, with costs. The rule `capital` compounds, so on a long history
-- it gives a number of twenty digits, and it refuses short trades. On the logarithm of the price, each
-- trade's profit is its log return. Those add up, and compare between symbols and years.
CREATE TABLE prices(symbol, day, close);
INSERT INTO prices VALUES
  ('ACME', '2024-01-02', 100), ('ACME', '2024-01-03', 110), ('ACME', '2024-01-04', 99),
  ('ACME', '2024-01-05', 99.1), ('ACME', '2024-01-08', 95), ('ACME', '2024-01-09', 104),
  ('BOLT', '2024-01-02', 4), ('BOLT', '2024-01-03', 3.6), ('BOLT', '2024-01-04', 4.5), ('BOLT', '2024-01-05', 4.4);

-- Prices must be above 0: ln() makes any other NULL, which skips its row. This counts such rows.
SELECT count(*) FROM prices WHERE close <= 0;
--> 0

-- A cost of 0.1% goes inside the logarithm: a sale gets 0.999 of the price, and a purchase pays 1.001.
-- Do not use fee_rate here, since it would take a share of the logarithm.
-- Needs SQLite 3.35 with its math functions.
CREATE VIEW returns AS
WITH sides(side) AS (VALUES ('long'), ('short'), ('both'))
SELECT symbol, side, 100 * max_profit(ln(close * 0.999), day, 'ask', ln(close * 1.001), 'side', side) AS log_percent
FROM sides, prices GROUP BY symbol, side;
SELECT symbol, side, round(log_percent, 2) FROM returns ORDER BY symbol, side;
--> ACME|both|32.64
--> ACME|long|18.18
--> ACME|short|14.46
--> BOLT|both|34.5
--> BOLT|long|22.11
--> BOLT|short|12.38

-- For long trades, exp() turns the sum into the compounded percentage, which is what `capital` gives.
-- Needs SQLite 3.35 too.
SELECT symbol, round(100 * (exp(log_percent / 100) - 1), 2) FROM returns WHERE side = 'long' ORDER BY symbol;
--> ACME|19.94
--> BOLT|24.75
SELECT symbol, round(max_profit(close, day, 'capital', 100, 'fee_rate', 0.001), 2) FROM prices GROUP BY symbol;
--> ACME|19.94
--> BOLT|24.75

-- A short trade counts as ln(entry / exit), so a halving is worth as much as a doubling. That is more than
-- a short sale makes on its stake, though the two are close for small moves. This lists both for each trade.
-- Needs SQLite 3.35 too.
SELECT entry_time, exit_time, round(100 * profit, 2) AS log_percent, round(100 * (1 - exp(-profit)), 2) AS on_the_stake
FROM max_profit_trades((
  SELECT max_profit_plan(ln(close * 0.999), day, 'ask', ln(close * 1.001), 'side', 'short')
  FROM prices WHERE symbol = 'BOLT'));
--> 2024-01-02|2024-01-03|10.34|9.82
--> 2024-01-04|2024-01-05|2.05|2.03

-- With `position`, the same call scores a strategy. This one is short on the first day, and long after that.
-- Needs SQLite 3.35 too.
SELECT round(100 * max_profit(ln(close * 0.999), day, 'ask', ln(close * 1.001), 'side', 'both',
                              'position', CASE day WHEN '2024-01-02' THEN -1 ELSE 1 END), 2),
       round(100 * (ln(4 / 3.6) + ln(4.4 / 3.6) + 2 * ln(0.999 / 1.001)), 2) AS by_hand
FROM prices WHERE symbol = 'BOLT';
--> 30.2|30.2
