-- Summarises the periods of sql/rollup.sql that have changed, and no others.
UPDATE rollup
SET summary = (
  SELECT max_profit_summary(price, day) FROM tick_rows
  WHERE symbol = rollup.symbol AND day >= rollup.period AND day < rollup.period_end)
WHERE summary IS NULL;
