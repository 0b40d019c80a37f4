-- The ceiling when each bar's high and low count, and not only its close.
CREATE TABLE bars(day PRIMARY KEY, open, high, low, close);
INSERT INTO bars VALUES
  ('2024-01-02', 100, 106, 98, 104), ('2024-01-03', 105, 107, 99, 101),
  ('2024-01-04', 100, 109, 97, 108), ('2024-01-05', 110, 112, 105, 106);

-- A bar is four prices: the open, the high and the low in an unknown order, and the close. A bar that
-- closes up offers the least if its low came first, since it is then one climb, and the most if its
-- high came first. For a bar that closes down, it is the other way round.
CREATE VIEW paths AS
WITH orders(path) AS (VALUES ('least'), ('most')),
  steps(step) AS (VALUES (1), (2), (3), (4)),
  ordered AS (SELECT *, (close >= open) = (path = 'most') AS high_first FROM orders, bars)
SELECT path, day, step,
       CASE step WHEN 1 THEN open
                 WHEN 2 THEN CASE WHEN high_first THEN high ELSE low END
                 WHEN 3 THEN CASE WHEN high_first THEN low ELSE high END
                 ELSE close END AS price
FROM ordered, steps;

-- The four prices share a day, so `step` orders them. Real prices also zigzag between the four, so the
-- ceiling on ticks is never below the least, and may well be above the most.
SELECT path, max_profit(price, day, 'tiebreak', step) FROM paths GROUP BY path;
--> least|30
--> most|50

-- It is tempting to buy at the low and sell at the high, as the second call does. But a row allows only
-- one purchase or one sale, so that call never trades twice within a bar, and it ignores the opens
-- and closes. It is no ceiling: it falls short even of the least.
SELECT max_profit(close, day) AS closes, max_profit(high, day, 'ask', low) AS tempting FROM bars;
--> 7|24

-- With costs, the best order of one bar depends on its neighbours, so the two paths are no longer the
-- extremes. But more prices never earn less, and that gives two bounds. Either order contains the open,
-- the low and the close, and is contained in the open, the high, the low, the high again and the close.
CREATE VIEW bounds AS
WITH steps(step) AS (VALUES (1), (2), (3), (4), (5)),
  unfolded AS (
    SELECT day, step, CASE step WHEN 1 THEN open WHEN 3 THEN low WHEN 5 THEN close ELSE high END AS price
    FROM bars, steps)
SELECT max_profit(CASE WHEN step IN (1, 3, 5) THEN price END, day, 'tiebreak', step, 'fee', 3) AS at_least,
       max_profit(price, day, 'tiebreak', step, 'fee', 3) AS at_most
FROM unfolded;
SELECT at_least, at_most FROM bounds;
--> 14|36
