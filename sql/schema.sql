-- A price history on which even `SELECT max_profit(price) FROM ticks ORDER BY day` is right,
-- whatever the order of the inserts and whatever indexes exist. docs/sql-scripts.md has its limits.
--
-- Read and write the view `ticks`. Nothing here calls the extension, so any connection can.
-- Running this file again changes nothing.

CREATE TABLE IF NOT EXISTS tick_rows(
  symbol TEXT NOT NULL DEFAULT '',
  day NUMERIC NOT NULL,
  price NUMERIC,
  PRIMARY KEY (symbol, day),
  -- Text sorts in time order only if it is all spelled one way.
  CONSTRAINT "day must be a number or a valid YYYY-MM-DD[ HH:MM[:SS[.fraction]]]; see max_profit_parse_time()"
  -- Before SQLite 3.32 a CHECK sees '17' as text, but a comparison takes it for a number.
  CHECK (CASE
    WHEN day > -9e999 AND day < 9e999 THEN 1
    WHEN typeof(day) = 'text' THEN
      day GLOB '[0-9]*' AND date(substr(day, 1, 10) || ' 00:00', '+0 days') IS substr(day, 1, 10) AND (
        length(day) = 10 OR
        substr(day, 11, 6) GLOB ' [0-2][0-9]:[0-5][0-9]' AND substr(day, 12, 2) < '24' AND (
          length(day) = 16 OR
          substr(day, 17) GLOB ':[0-5][0-9]' OR
          substr(day, 17) GLOB ':[0-5][0-9].[0-9]*' AND
            substr(day, 21) NOT GLOB '*[^0-9]*' AND length(day) <= 29))
    ELSE 0
  END),
  -- Text and BLOBs sort above every number.
  CONSTRAINT "price must be a number, or NULL if it is missing; see max_profit_parse_price()"
  CHECK (price > -9e999 AND price < 9e999)
) WITHOUT ROWID;

-- The key alone is not enough: the planner may read the table backwards, or through an index.
CREATE VIEW IF NOT EXISTS ticks(symbol, day, price) AS
  SELECT symbol, day, price FROM tick_rows ORDER BY symbol, day;

-- A row that is already there counts once, so downloads may overlap.
CREATE TRIGGER IF NOT EXISTS ticks_insert INSTEAD OF INSERT ON ticks BEGIN
  INSERT INTO tick_rows
  SELECT coalesce(NEW.symbol, ''), NEW.day,
         CASE WHEN typeof(NEW.price) <> 'text' OR trim(NEW.price) <> '' THEN NEW.price END
  WHERE NOT EXISTS (
    SELECT 1 FROM tick_rows
    WHERE symbol = coalesce(NEW.symbol, '') AND day = NEW.day
      AND price IS CASE WHEN typeof(NEW.price) <> 'text' OR trim(NEW.price) <> '' THEN NEW.price END);
END;

CREATE TRIGGER IF NOT EXISTS ticks_update INSTEAD OF UPDATE ON ticks BEGIN
  UPDATE tick_rows
  SET symbol = NEW.symbol, day = NEW.day,
      price = CASE WHEN typeof(NEW.price) <> 'text' OR trim(NEW.price) <> '' THEN NEW.price END
  WHERE symbol = OLD.symbol AND day = OLD.day;
END;

CREATE TRIGGER IF NOT EXISTS ticks_delete INSTEAD OF DELETE ON ticks BEGIN
  DELETE FROM tick_rows WHERE symbol = OLD.symbol AND day = OLD.day;
END;

-- Two things that a CHECK cannot see, since they concern other rows. Inserting a key into this view
-- runs both tests.
CREATE VIEW IF NOT EXISTS tick_checks(symbol, day) AS SELECT NULL, NULL WHERE 0;

CREATE TRIGGER IF NOT EXISTS tick_checks_insert INSTEAD OF INSERT ON tick_checks BEGIN
  SELECT RAISE(ABORT, 'one symbol cannot have both numbers and dates as days; use one kind')
  WHERE (SELECT min(day) FROM tick_rows WHERE symbol = NEW.symbol) < ''
    AND (SELECT max(day) FROM tick_rows WHERE symbol = NEW.symbol) >= '';
  SELECT RAISE(ABORT, 'this day is already there, with more or fewer zeros at its end; spell it the same')
  FROM tick_rows
  WHERE typeof(NEW.day) = 'text' AND symbol = NEW.symbol AND day <> NEW.day
    AND day BETWEEN rtrim(NEW.day, ' 0:.')
    AND NEW.day || substr('0000-00-00 00:00:00.000000000', length(NEW.day) + 1);
END;

CREATE TRIGGER IF NOT EXISTS tick_rows_check_insert AFTER INSERT ON tick_rows BEGIN
  INSERT INTO tick_checks VALUES (NEW.symbol, NEW.day);
END;

CREATE TRIGGER IF NOT EXISTS tick_rows_check_update AFTER UPDATE OF symbol, day ON tick_rows BEGIN
  INSERT INTO tick_checks VALUES (NEW.symbol, NEW.day);
END;
