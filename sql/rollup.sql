-- Summaries of `ticks` (sql/schema.sql) by symbol and period. See docs/sql-scripts.md.
--
--   rollup.sql          makes the table and its triggers; running it again only mends them
--   rollup_refresh.sql  summarises the periods that have changed
--   rollup_range.sql    answers for any range of days, before a refresh as well as after
--
-- The last two call the extension, so they are statements and not part of the schema: there they
-- would get in the way of connections that have not loaded it.

CREATE TABLE IF NOT EXISTS rollup(
  symbol TEXT NOT NULL,
  period NUMERIC NOT NULL,     -- its first day
  period_end NUMERIC NOT NULL, -- the first day after it
  summary BLOB,                -- NULL from a change until the next refresh
  PRIMARY KEY (symbol, period)
);

-- Inserting a key into this view marks its period as changed.
CREATE VIEW IF NOT EXISTS rollup_changes(symbol, day) AS SELECT NULL, NULL WHERE 0;

-- A period is a month, or where days are numbers, a block of 1024. No conflict clause is used,
-- because that of the user's statement would override it.
CREATE TRIGGER IF NOT EXISTS rollup_changes_insert INSTEAD OF INSERT ON rollup_changes BEGIN
  INSERT INTO rollup(symbol, period, period_end)
  SELECT NEW.symbol, period, period_end
  FROM (
    SELECT substr(NEW.day, 1, 8) || '01' AS period,
           coalesce(date(substr(NEW.day, 1, 8) || '01', '+1 month'), '9999-13') AS period_end
    WHERE typeof(NEW.day) = 'text'
    UNION ALL
    SELECT CASE block WHEN -1 << 63 THEN -9e999 ELSE block END,
           CASE block WHEN ~(-1 << 63) - 1023 THEN 9e999 ELSE block + 1024 END
    FROM (SELECT (CAST(NEW.day AS INTEGER) - (NEW.day < CAST(NEW.day AS INTEGER))) & -1024 AS block)
    WHERE typeof(NEW.day) <> 'text') AS new_period
  WHERE NOT EXISTS (SELECT 1 FROM rollup WHERE symbol = NEW.symbol AND period = new_period.period);

  UPDATE rollup SET summary = NULL
  WHERE symbol = NEW.symbol AND summary IS NOT NULL
    AND period = (SELECT max(period) FROM rollup WHERE symbol = NEW.symbol AND period <= NEW.day);
END;

-- A summary can be trusted only if the next three triggers have watched tick_rows since it was made.
-- They go when tick_rows is dropped, so a tick_rows younger than the rollup also needs the seal that
-- this file leaves when it has discarded the old summaries. The other two files make the same test.
DROP TABLE IF EXISTS temp.rollup_before;
CREATE TEMP TABLE rollup_before AS
SELECT count(*) = 3 AND (
  EXISTS (SELECT 1 FROM sqlite_master WHERE tbl_name = 'tick_rows' AND name = 'rollup_seal') OR
  (SELECT rowid FROM sqlite_master WHERE name = 'tick_rows') <
  (SELECT rowid FROM sqlite_master WHERE name = 'rollup')) AS watched
FROM sqlite_master
WHERE tbl_name = 'tick_rows' AND name IN ('rollup_insert', 'rollup_update', 'rollup_delete');

-- The summaries are discarded last, so that a failure there takes the new triggers with it.
SAVEPOINT rollup;

CREATE TRIGGER IF NOT EXISTS rollup_insert AFTER INSERT ON tick_rows BEGIN
  INSERT INTO rollup_changes VALUES (NEW.symbol, NEW.day);
END;

CREATE TRIGGER IF NOT EXISTS rollup_update AFTER UPDATE ON tick_rows BEGIN
  INSERT INTO rollup_changes VALUES (OLD.symbol, OLD.day), (NEW.symbol, NEW.day);
END;

CREATE TRIGGER IF NOT EXISTS rollup_delete AFTER DELETE ON tick_rows BEGIN
  INSERT INTO rollup_changes VALUES (OLD.symbol, OLD.day);
END;

CREATE TRIGGER IF NOT EXISTS rollup_seal AFTER DELETE ON tick_rows WHEN 0 BEGIN SELECT 0; END;

UPDATE rollup SET summary = NULL WHERE NOT (SELECT watched FROM rollup_before);

RELEASE rollup;
DROP TABLE temp.rollup_before;

-- The rows that no period covers yet.
INSERT INTO rollup_changes
SELECT symbol, day FROM tick_rows AS tick
WHERE NOT coalesce(day < (
  SELECT period_end FROM rollup WHERE symbol = tick.symbol AND period <= tick.day
  ORDER BY period DESC LIMIT 1), 0);
