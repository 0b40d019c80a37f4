-- Labels that no later price can change. A plan ends with nothing held, so its last labels say more
-- about where the data stops than about the prices. How many of them can still change depends on the
-- prices, so dropping a fixed count of rows is not enough.
CREATE TABLE prices(day PRIMARY KEY, close);
INSERT INTO prices VALUES
  ('2024-01-02', 100), ('2024-01-03', 96), ('2024-01-04', 103), ('2024-01-05', 110),
  ('2024-01-08', 101), ('2024-01-09', 103), ('2024-01-10', 102), ('2024-01-11', 104);

-- Whatever comes next, the best plan will be short, flat or long after today. So make one plan for each of
-- these endings. Each needs one more row on which to close, and a copy of the last row serves.
-- For long trades only, drop the ending -1 and the rule `side`.
CREATE VIEW plans AS
WITH endings(ending) AS (VALUES (-1), (0), (1)),
  today AS (SELECT day, close FROM prices WHERE close IS NOT NULL ORDER BY day DESC LIMIT 1),
  extended AS (SELECT day, close, 0 AS is_copy FROM prices UNION ALL SELECT day, close, 1 FROM today)
SELECT max_profit_plan(close, day, 'tiebreak', is_copy, 'side', 'both', 'fee', 4,
                       'position', CASE WHEN day = (SELECT day FROM today) THEN ending ELSE 'any' END) AS plan
FROM endings, extended GROUP BY ending;

-- A label is settled if all three plans agree on it, though its regret may still change. This holds under
-- fee, fee_rate and ask. It does not hold under cooldown, max_trades or the holding limits, where what a
-- plan may do next depends on more than today's position.
CREATE VIEW settled AS
SELECT time AS day, min(position) AS label
FROM plans, max_profit_positions(plan) WHERE tiebreak = 0
GROUP BY time HAVING min(position) = max(position);
SELECT day, label FROM settled ORDER BY day;
--> 2024-01-02|0
--> 2024-01-03|1
--> 2024-01-04|1
--> 2024-01-05|-1

-- The plain plan labels the other days too, but those labels may yet change.
SELECT time, position
FROM max_profit_positions((SELECT max_profit_plan(close, day, 'side', 'both', 'fee', 4) FROM prices))
WHERE time NOT IN (SELECT day FROM settled);
--> 2024-01-08|0
--> 2024-01-09|0
--> 2024-01-10|0
--> 2024-01-11|0
