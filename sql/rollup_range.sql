-- The profit of :symbol from the time :from up to, but not including, the time :until.
-- It reads ticks only where it has no summary that it can trust.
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
      SELECT * FROM (SELECT day FROM tick_rows WHERE symbol = :symbol LIMIT 1))),
  -- Whether the triggers have seen every change; rollup.sql explains this test.
  triggers(watched) AS (
    SELECT count(*) = 3 AND (
      EXISTS (SELECT 1 FROM sqlite_master WHERE tbl_name = 'tick_rows' AND name = 'rollup_seal') OR
      (SELECT rowid FROM sqlite_master WHERE name = 'tick_rows') <
      (SELECT rowid FROM sqlite_master WHERE name = 'rollup'))
    FROM sqlite_master
    WHERE tbl_name = 'tick_rows' AND name IN ('rollup_insert', 'rollup_update', 'rollup_delete')),
  -- The pieces cover the range, whichever periods the rollup has or lacks.
  periods(period, period_end) AS (
    SELECT period, period_end FROM bounds, rollup
    WHERE symbol = :symbol AND period >= low AND period_end <= high),
  cuts(day) AS (
    SELECT low FROM bounds UNION SELECT period FROM periods UNION SELECT period_end FROM periods),
  pieces(piece, piece_end) AS (
    SELECT day, lead(day, 1, high) OVER (ORDER BY day) FROM bounds, cuts)
SELECT (SELECT zero FROM bounds_check) + max_profit_value(max_profit_merge(coalesce(
  (SELECT summary FROM rollup
   WHERE (SELECT watched FROM triggers)
     AND symbol = :symbol AND period = piece AND period_end = piece_end),
  (SELECT max_profit_summary(price, day) FROM tick_rows
   WHERE symbol = :symbol AND day >= piece AND day < piece_end)))) AS profit
FROM pieces;
