-- Turns the view `ticks` of sql/schema.sql into a store, or changes nothing. See docs/sql-scripts.md.
--
-- A sqlite3 shell without -bail goes on after an error. But it takes lines together until one ends
-- in a semicolon, and skips the rest of such a batch when a statement does not compile. So each
-- change follows, in its batch, a statement that compiles only if all is well:
--
--   - A stage has two rows in the table `migration`, and deleting them runs its tests. Unless they
--     are gone, the stage's unique index cannot be made, and then DROP INDEX names nothing.
--   - A full disk may end the transaction. That table goes with it, so selecting from it fails.
--
-- A batch ends wherever an error is likely, since some shells show only the last one of each.

SAVEPOINT migration;
SAVEPOINT migration_undo;

CREATE TEMP TABLE migration AS
SELECT stages.column1 AS stage, pair.column1 AS first, 1 AS stopped
FROM (VALUES ('check'), ('verify'), ('finish')) AS stages, (VALUES (1), (0)) AS pair;

-- Nothing of the user's own may be lost.
CREATE TEMP TRIGGER migration_check BEFORE DELETE ON temp.migration WHEN OLD.first BEGIN
  SELECT RAISE(ABORT, 'the migration needs max_profit_store; load the extension first')
  WHERE NOT EXISTS (SELECT 1 FROM pragma_module_list WHERE name = 'max_profit_store');

  SELECT RAISE(ABORT, 'ticks is not the view that sql/schema.sql makes; it may be a store already')
  WHERE NOT EXISTS (
    SELECT 1 FROM main.sqlite_master
    WHERE name = 'ticks' AND sql LIKE '%SELECT symbol, day, price FROM tick_rows ORDER BY symbol, day');

  SELECT RAISE(ABORT, 'the migration needs the names ticks_migrating and tick_rows_migrating; rename what has one')
  FROM main.sqlite_master WHERE lower(name) IN ('ticks_migrating', 'tick_rows_migrating');

  SELECT RAISE(ABORT, 'tick_rows or rollup has columns of your own, which would be lost; move them to another table')
  WHERE (SELECT group_concat(name) FROM pragma_table_xinfo('tick_rows', 'main')) <> 'symbol,day,price'
     OR (SELECT group_concat(name) FROM pragma_table_xinfo('rollup', 'main')) <> 'symbol,period,period_end,summary';

  SELECT RAISE(ABORT, 'a foreign key refers to tick_rows or rollup, and none can refer to a store; remove it')
  FROM main.sqlite_master AS child, pragma_foreign_key_list(child.name, 'main') AS reference
  WHERE child.rootpage > 0 AND lower(reference."table") IN ('tick_rows', 'rollup');

  SELECT RAISE(ABORT, 'tick_rows has a unique index of your own, which a store could not enforce; drop it')
  FROM pragma_index_list('tick_rows', 'main') WHERE "unique" AND origin <> 'pk';

  SELECT CASE
    WHEN type = 'trigger' AND (lower(tbl_name) = 'ticks' OR words GLOB '*[^a-z0-9_]tick_rows[^a-z0-9_]*')
    THEN RAISE(ABORT, 'a trigger of your own is on ticks or uses tick_rows, and would stop working; drop it')
    WHEN words GLOB '*[^a-z0-9_]rollup[^a-z0-9_]*'
    THEN RAISE(ABORT, 'a view or trigger of your own uses rollup, which max_profit_blocks replaces; drop it')
  END
  FROM (SELECT *, lower(sql) || ' ' AS words FROM main.sqlite_master
        UNION ALL SELECT *, lower(sql) || ' ' FROM sqlite_temp_master)
  WHERE type IN ('trigger', 'view') AND name NOT IN (
    'ticks_insert', 'ticks_update', 'ticks_delete', 'tick_checks_insert', 'tick_rows_check_insert',
    'tick_rows_check_update', 'rollup_changes_insert', 'rollup_insert', 'rollup_update',
    'rollup_delete', 'rollup_seal', 'migration_check');

  SELECT RAISE(ABORT, 'some symbols have numbers as days and others have dates, but a store holds one kind; move one kind to a store of its own first')
  FROM main.tick_rows GROUP BY NULL HAVING min(day) < '' AND max(day) >= '';
END;
DELETE FROM temp.migration WHERE stage = 'check';

-- The pragma keeps a rename from rewriting or refusing users' views. Under its new name, the old
-- table can be dropped by this transaction alone.
CREATE UNIQUE INDEX temp.migration_checked ON migration(stopped) WHERE stage = 'check'
; DROP INDEX temp.migration_checked
; DROP TRIGGER temp.migration_check
; PRAGMA legacy_alter_table = ON
; ALTER TABLE main.tick_rows RENAME TO tick_rows_migrating;

SELECT * FROM main.tick_rows_migrating LIMIT 0
; CREATE VIRTUAL TABLE main.ticks_migrating USING max_profit_store;

INSERT INTO main.ticks_migrating(symbol, day, price)
SELECT symbol, day, price FROM main.tick_rows_migrating ORDER BY symbol, day;

-- Each row is in the store, with its types, and the store has no others.
CREATE TEMP TRIGGER migration_verify BEFORE DELETE ON temp.migration WHEN OLD.first BEGIN
  SELECT RAISE(ABORT, 'the store would not give back every row of tick_rows as it is; look for values that its checks forbid')
  WHERE (SELECT count(*) FROM main.ticks_migrating) <> (SELECT count(*) FROM main.tick_rows_migrating)
     OR EXISTS (
       SELECT symbol, day, price, typeof(day), typeof(price) FROM main.tick_rows_migrating EXCEPT
       SELECT symbol, day, price, typeof(day), typeof(price) FROM main.ticks_migrating);
END
; DELETE FROM temp.migration WHERE stage = 'verify';

CREATE UNIQUE INDEX temp.migration_verified ON migration(stopped) WHERE stage <> 'finish'
; DROP INDEX temp.migration_verified
; DROP TRIGGER temp.migration_verify
; ALTER TABLE temp.migration RENAME TO migration_verified
; SELECT * FROM temp.migration_verified LIMIT 0; DROP TABLE main.tick_rows_migrating;

-- The view tick_rows keeps queries of it working, and sql/schema.sql from starting a second history.
SELECT * FROM temp.migration_verified LIMIT 0; DROP VIEW main.ticks
; SELECT * FROM temp.migration_verified LIMIT 0; ALTER TABLE main.ticks_migrating RENAME TO ticks
; SELECT * FROM temp.migration_verified LIMIT 0; DROP VIEW IF EXISTS main.tick_checks
; SELECT * FROM temp.migration_verified LIMIT 0; DROP VIEW IF EXISTS main.rollup_changes
; SELECT * FROM temp.migration_verified LIMIT 0; DROP TABLE IF EXISTS main.rollup
; SELECT * FROM temp.migration_verified LIMIT 0; CREATE VIEW main.tick_rows(symbol, day, price) AS
  SELECT symbol, day, price FROM ticks
; CREATE TEMP TRIGGER migration_finish BEFORE DELETE ON temp.migration_verified WHEN OLD.first BEGIN
  SELECT RAISE(ROLLBACK, 'the migration could not finish, and is rolled back')
  WHERE EXISTS (SELECT 1 FROM migration_verified WHERE stage <> 'finish') OR (
    SELECT count(*) <> 2 OR min(name) <> 'tick_rows' OR max(name) <> 'ticks' FROM main.sqlite_master
    WHERE name IN ('ticks', 'ticks_migrating', 'tick_rows', 'tick_rows_migrating', 'tick_checks',
                   'rollup', 'rollup_changes'));
END
; DELETE FROM temp.migration_verified WHERE stage = 'finish'
; DROP TABLE temp.migration_verified
; SAVEPOINT migration_undo;

-- This goes back to the latest savepoint of its name: the line above, or after an error the first.
ROLLBACK TO migration_undo; RELEASE migration;
PRAGMA legacy_alter_table = OFF;
