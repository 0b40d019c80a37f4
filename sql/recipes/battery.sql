-- A grid battery of 50 MW and 100 MWh, 80% efficient. docs/batteries.md has the model. The prices are
-- for each MWh. It is idle in the hours that have none.
CREATE TABLE power_prices(hour, price);
INSERT INTO power_prices VALUES
  ('2024-05-31 03:00', 16), ('2024-05-31 04:00', 32), ('2024-05-31 11:00', 100),
  ('2024-05-31 12:00', 8), ('2024-05-31 19:00', 120), ('2024-05-31 20:00', 90),
  ('2024-06-01 12:00', 0), ('2024-06-01 13:00', 40), ('2024-06-01 19:00', 60), ('2024-06-01 20:00', 45);

-- Revenue for each MW by month. One plan runs through all of them, so energy may cross a month's end.
-- These times are local. If yours are in UTC, as a store's are, take the month from
-- max_profit_local_time(time, 'Europe/Berlin'), and the day below in the same way.
SELECT substr(time, 1, 7) AS month, round(sum(cash) / 50, 2) AS for_each_mw
FROM max_profit_schedule((
  SELECT max_profit_plan(price, hour, 'power', 50, 'capacity', 100, 'efficiency', 0.8)
  FROM power_prices))
GROUP BY month;
--> 2024-05|200.0
--> 2024-06|50.0

-- A sweep over duration: what each further hour of storage adds for each MW.
WITH durations(hours) AS (VALUES (0.5), (1), (2), (4))
SELECT hours, round(max_profit(price, hour, 'power', 1, 'capacity', hours, 'efficiency', 0.8), 2)
FROM durations, power_prices GROUP BY hours;
--> 0.5|125.0
--> 1|218.0
--> 2|250.0
--> 4|250.0

-- One cycle a day, for a battery of one hour that is empty at midnight.
SELECT date(hour) AS day,
       round(max_profit(price, hour, 'power', 1, 'capacity', 1, 'efficiency', 0.8, 'max_cycles', 1), 2)
FROM power_prices GROUP BY day;
--> 2024-05-31|108.0
--> 2024-06-01|50.0

-- A warranty that allows one a day on average lets it use them on the best days.
SELECT round(max_profit(price, hour, 'power', 1, 'capacity', 1, 'efficiency', 0.8,
                        'max_cycles', (SELECT count(DISTINCT date(hour)) FROM power_prices)), 2)
FROM power_prices;
--> 180.0

-- A market that goes from hourly to 15-minute prices midway needs no more rules.
CREATE TABLE day_ahead(start, price);
INSERT INTO day_ahead VALUES
  ('2025-09-30 22:00', 30), ('2025-09-30 23:00', 10),
  ('2025-10-01 00:00', 90), ('2025-10-01 00:15', 70), ('2025-10-01 00:30', 5), ('2025-10-01 00:45', 50);
SELECT max_profit(price, start, 'power', 1, 'capacity', 2) FROM day_ahead;
--> 46.25

-- A real dispatch as a percentage of perfect. `mw` is above 0 where it delivered. To be fair, the
-- perfect battery starts and ends at the levels that the real one did.
CREATE TABLE dispatch(hour, mw);
INSERT INTO dispatch VALUES
  ('2024-05-31 03:00', -50), ('2024-05-31 11:00', 40), ('2024-05-31 12:00', -50), ('2024-05-31 19:00', 50);
WITH start(level) AS (VALUES (20)),
  finish(level) AS (SELECT level - sum(CASE WHEN mw > 0 THEN mw ELSE 0.8 * mw END) FROM start, dispatch)
SELECT earned, round(perfect), round(100 * earned / nullif(perfect, 0), 1) AS percent
FROM (SELECT total(mw * price) AS earned,
             max_profit(price, hour, 'power', 50, 'capacity', 100, 'efficiency', 0.8,
                        'initial', start.level, 'final', finish.level) AS perfect
      FROM start, finish, power_prices LEFT JOIN dispatch USING (hour) WHERE date(hour) = '2024-05-31');
--> 8800.0|10900.0|80.7
