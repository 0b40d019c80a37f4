-- The profit of :symbol from the day :from up to, but not including, the day :until.
-- It reads ticks only for the periods that the range cuts, and those that await a refresh.
SELECT max_profit_value(max_profit_merge(
  CASE WHEN summary IS NOT NULL AND period >= :from AND period_end <= :until THEN summary
  ELSE (
    SELECT max_profit_summary(price, day) FROM tick_rows
    WHERE symbol = rollup.symbol
      AND day >= CASE WHEN rollup.period >= :from THEN rollup.period ELSE :from END
      AND day < CASE WHEN rollup.period_end <= :until THEN rollup.period_end ELSE :until END)
  END)) AS profit
FROM rollup
WHERE symbol = :symbol AND period_end > :from AND period < :until;
