-- Labels for training: the position to hold after each tick, with its regret as the weight.
-- LABELS LOOK AHEAD. Each depends on later prices, so it is a target and never a feature. Label the
-- training rows by themselves, or the test rows leak into them. The last labels may change when more
-- rows come; settled_labels.sql leaves those out.
CREATE TABLE ticks(time, price);
INSERT INTO ticks VALUES
  ('09:00:00', 100), ('09:00:01', 98), ('09:00:01', 99), ('09:00:02', 107),
  ('09:00:03', 103), ('09:00:03', 104), ('09:00:04', 101);

-- Ticks share times, so the rowid is the tiebreak, and finds each row again. CROSS JOIN keeps the plan
-- in the outer loop. A regret of NULL means that there was no choice, and nothing to learn.
CREATE TABLE labels AS
SELECT ticks.rowid AS tick, ticks.time, ticks.price, position AS label, regret AS weight
FROM max_profit_positions((
  SELECT max_profit_plan(price, time, 'tiebreak', rowid, 'fee', 1, 'min_hold', 2) FROM ticks)) AS best
CROSS JOIN ticks ON ticks.rowid = best.tiebreak;
SELECT time, price, label, weight FROM labels ORDER BY tick;
--> 09:00:00|100|0|2
--> 09:00:01|98|1|4
--> 09:00:01|99|1|8
--> 09:00:02|107|0|3
--> 09:00:03|103|0|3
--> 09:00:03|104|0|3
--> 09:00:04|101|0|NULL

-- The check in plain SQL: try every way to hold that ends flat and has no trade of a single row.
WITH RECURSIVE ways(bits) AS (VALUES (0) UNION ALL SELECT bits + 2 FROM ways WHERE bits < 126),
  profits AS (
    SELECT bits, sum(CASE bits >> (tick - 1) & 3 WHEN 2 THEN -price - 1 WHEN 1 THEN price ELSE 0 END) AS profit
    FROM ways, labels WHERE bits & ~(bits << 1) & ~(bits >> 1) = 0 GROUP BY bits)
SELECT count(*) FROM labels
WHERE weight IS (SELECT max(profit) FROM profits) - (SELECT max(profit) FROM profits WHERE bits >> tick & 1 <> label);
--> 7
