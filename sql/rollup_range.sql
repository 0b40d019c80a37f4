-- The profit of :symbol from the time :from up to, but not including, the time :until.
-- It reads ticks only for the periods that the range cuts, and those that await a refresh.
WITH
  -- Days compare as text, so a bound must be spelled like them, and below all its longer spellings.
  bounds(low, high) AS (
    SELECT CASE typeof(low) WHEN 'text' THEN rtrim(low, ' 0:.') ELSE low END,
           CASE typeof(high) WHEN 'text' THEN rtrim(high, ' 0:.') ELSE high END
    FROM (SELECT max_profit_parse_time(:from) AS low, max_profit_parse_time(:until) AS high)),
  -- This is 0, or an error if a bound is NULL, no time, or of another kind than the days.
  bounds_check(zero) AS (
    SELECT max_profit(0, day) FROM (
      SELECT :from AS day UNION ALL SELECT :until UNION ALL
      SELECT * FROM (SELECT day FROM tick_rows WHERE symbol = :symbol LIMIT 1)))
SELECT (SELECT zero FROM bounds_check) + max_profit_value(max_profit_merge(
  CASE WHEN summary IS NOT NULL AND period >= low AND period_end <= high THEN summary
  ELSE (
    SELECT max_profit_summary(price, day) FROM tick_rows
    WHERE symbol = rollup.symbol AND day >= max(period, low) AND day < min(period_end, high))
  END)) AS profit
FROM bounds, rollup
WHERE symbol = :symbol AND period_end > low AND period < high;
