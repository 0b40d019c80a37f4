-- Summarises the periods of sql/rollup.sql that have changed or are missing, and no others.
INSERT INTO rollup(symbol, period, period_end, summary)
WITH RECURSIVE
  -- Whether the triggers have seen every change; rollup.sql explains this test.
  triggers(watched) AS (
    SELECT count(*) = 3 AND (
      EXISTS (SELECT 1 FROM sqlite_master WHERE tbl_name = 'tick_rows' AND name = 'rollup_seal') OR
      (SELECT rowid FROM sqlite_master WHERE name = 'tick_rows') <
      (SELECT rowid FROM sqlite_master WHERE name = 'rollup'))
    FROM sqlite_master
    WHERE tbl_name = 'tick_rows' AND name IN ('rollup_insert', 'rollup_update', 'rollup_delete')),
  -- Each period that has ticks, as rollup.sql cuts them: from the end of one to the next tick.
  walk(symbol, period, period_end) AS (
    SELECT '', NULL, -9e999
    UNION
    SELECT tick.symbol,
      CASE
        WHEN typeof(day) = 'text' THEN substr(day, 1, 8) || '01'
        WHEN day < (-1 << 63) + 1024 THEN -9e999
        ELSE (CAST(day AS INTEGER) - (day < CAST(day AS INTEGER))) & -1024
      END,
      CASE
        WHEN typeof(day) = 'text' THEN coalesce(date(substr(day, 1, 8) || '01', '+1 month'), '9999-13')
        WHEN day >= ~(-1 << 63) - 1023 THEN 9e999
        ELSE ((CAST(day AS INTEGER) - (day < CAST(day AS INTEGER))) & -1024) + 1024
      END
    FROM walk, tick_rows AS tick
    WHERE (tick.symbol, day) = (
      SELECT symbol, day FROM tick_rows WHERE (symbol, day) >= (walk.symbol, walk.period_end)
      ORDER BY symbol, day LIMIT 1)),
  due(symbol, period, period_end) AS (
    SELECT symbol, period, period_end FROM rollup
    UNION SELECT * FROM walk WHERE period IS NOT NULL
    EXCEPT SELECT symbol, period, period_end FROM rollup, triggers WHERE watched AND summary IS NOT NULL)
SELECT symbol, period, period_end, (
  SELECT max_profit_summary(price, day) FROM tick_rows
  WHERE symbol = due.symbol AND day >= due.period AND day < due.period_end)
FROM due WHERE 1 -- without a WHERE, the next line would read as part of a join
ON CONFLICT (symbol, period) DO UPDATE SET summary = excluded.summary;
