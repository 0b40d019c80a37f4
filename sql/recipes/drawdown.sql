-- The largest drawdown is the best single short trade on the logarithm of the price. Prices must be
-- above 0: ln() makes any other NULL, which skips its row.
CREATE TABLE prices(day, price);
INSERT INTO prices VALUES (1, 10), (2, 20), (3, 12), (4, 15), (5, 8), (6, 100), (7, 70), (8, 90);

-- Needs SQLite 3.35 with its math functions.
SELECT round(100 * (1 - exp(-max_profit(ln(price), day, 'side', 'short', 'max_trades', 1))), 6) AS percent
FROM prices;
--> 60.0

-- Its peak and its trough. Needs SQLite 3.35 too.
SELECT entry_time, exit_time, round(100 * (1 - exp(-profit)), 6)
FROM max_profit_trades((SELECT max_profit_plan(ln(price), day, 'side', 'short', 'max_trades', 1) FROM prices));
--> 2|5|60.0

-- The check in plain SQL. Without the logarithm, the fall from 100 to 70 would have won.
SELECT round(max(100 - 100.0 * price / peak), 6)
FROM (SELECT price, max(price) OVER (ORDER BY day) AS peak FROM prices);
--> 60.0
