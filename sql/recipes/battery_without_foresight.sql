-- What a battery earns if it knows only yesterday's prices. Set its figures here. `wear` is the cost of each MWh
-- that it delivers, and `minutes` is the length of your rows.
CREATE TABLE battery AS SELECT 5 AS power, 8 AS capacity, 0.8 AS efficiency, 0 AS wear, 60 AS minutes;

-- These are eight hours of each of four days. The times are in UTC, spelled as max_profit_csv gives them.
CREATE TABLE spot(start PRIMARY KEY, price);
INSERT INTO spot
SELECT datetime('2024-03-04', days.key || ' days', hours.value || ' hours'), json_extract(days.value, '$[' || hours.key || ']')
FROM json_each('[6, 7, 11, 12, 17, 18, 21, 22]') AS hours,
     json_each('[[95, 110, 52, 44, 130, 121, 59, 40],
                 [118, 102, 37, 48, 126, 141, 66, 31],
                 [75, 82, 79, 71, 113, 104, 47, 36],
                 [104, 91, 20, 25, 97, 135, 62, 58]]') AS days;

-- Each price is forecast to be that of 24 hours before. The battery is idle where there is no forecast.
-- `day` is the market's own. Needs the time zone database.
CREATE TABLE forecast AS
SELECT date(max_profit_local_time(today.start, 'Europe/Berlin')) AS day, today.start,
       yesterday.price AS expected, today.price AS actual
FROM spot AS today JOIN spot AS yesterday ON yesterday.start = datetime(today.start, '-1 day');
CREATE INDEX forecast_by_day ON forecast(day);

-- Each day's plan starts at the level that the day before left. It takes the forecast twice running, so
-- that it keeps energy for the next morning, but only the first run is followed. The second starts two
-- days later, since a day may have 25 hours. The rule `max_cycles` would count over both runs, so
-- to hold the cycles down, raise `wear` in the plan until the year's count fits.
CREATE TABLE followed AS
WITH RECURSIVE
  runs(run, later) AS (VALUES (1, '0 days'), (2, '2 days')),
  plans(day, plan) AS (
    VALUES ('', NULL)
    UNION ALL
    SELECT next.day, (
      SELECT max_profit_plan(expected, datetime(start, later), 'tiebreak', run, 'minutes', minutes,
                             'power', power, 'capacity', capacity, 'efficiency', efficiency, 'fee', wear,
                             'initial', ifnull(level, 0), 'final', 'any')
      FROM (SELECT level, max(time) FROM max_profit_schedule(plans.plan) WHERE tiebreak = 1)
      CROSS JOIN battery CROSS JOIN forecast CROSS JOIN runs
      WHERE forecast.day = next.day)
    FROM plans, (SELECT DISTINCT day FROM forecast) AS next
    WHERE next.day = (SELECT min(day) FROM forecast WHERE day > plans.day))
SELECT time AS start, discharged - charged AS sold, level, wear * discharged AS worn
FROM battery, plans, max_profit_schedule(plan) WHERE tiebreak = 1;

-- What it sold and bought is settled at the actual prices. This gives each day's cash, after wear.
SELECT day, round(sum(sold * actual - worn), 2) FROM followed JOIN forecast USING (start) GROUP BY day;
--> 2024-03-05|143.0
--> 2024-03-06|315.0
--> 2024-03-07|290.0

-- To be fair, the perfect battery has the same hours, and ends at the same level.
SELECT round(earned, 2), round(perfect, 2), round(100 * earned / nullif(perfect, 0), 1) AS percent
FROM (SELECT total(sold * actual - worn) AS earned,
             max_profit(actual, start, 'minutes', minutes, 'power', power, 'capacity', capacity,
                        'efficiency', efficiency, 'fee', wear,
                        'final', (SELECT level FROM followed ORDER BY start DESC LIMIT 1)) AS perfect
      FROM battery, followed JOIN forecast USING (start));
--> 748.0|1569.0|47.7

-- For a connection that limits what the battery may draw, give `charge_power`, as home_battery.sql does.
