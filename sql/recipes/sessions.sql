-- The ceiling for a day trader, who holds nothing overnight. The times are in UTC, and the exchange
-- is in New York, whose clocks went forward between this Friday and this Monday.
CREATE TABLE ticks(time PRIMARY KEY, price);
INSERT INTO ticks VALUES
  ('2024-03-08 13:30', 95), ('2024-03-08 14:30', 100), ('2024-03-08 17:00', 104), ('2024-03-08 19:00', 101),
  ('2024-03-08 20:30', 103), ('2024-03-09 00:30', 105),
  ('2024-03-11 13:30', 110), ('2024-03-11 16:00', 116), ('2024-03-11 19:30', 112), ('2024-03-11 20:30', 119);

-- The regular session runs from 09:30 to 16:00 on the exchange's clock. No fixed hours of UTC would do:
-- 13:30 is before Friday's open, and 20:30 is after Monday's close. For a session that starts on the
-- evening before, as futures do at 18:00, take date(clock, '+6 hours') as the day.
CREATE VIEW sessions AS
SELECT date(clock) AS day, time, price
FROM (SELECT max_profit_local_time(time, 'America/New_York') AS clock, time, price FROM ticks)
WHERE time(clock) BETWEEN '09:30:00' AND '16:00:00' AND price IS NOT NULL;

-- Every group starts and ends with nothing held, so grouping by the day is enough.
-- Needs the time zone database.
SELECT day, max_profit(price, time, 'fee', 1) FROM sessions GROUP BY day;
--> 2024-03-08|4
--> 2024-03-11|5

-- For one plan through all the days, set the position to 0 on each day's last row, and leave the others
-- free. A rule such as max_trades then counts over the whole history.
CREATE VIEW flat_at_close AS
SELECT time, price, CASE WHEN time = max(time) OVER (PARTITION BY day) THEN 0 ELSE 'any' END AS position FROM sessions;

-- Needs the time zone database.
SELECT max_profit(price, time, 'fee', 1, 'position', position) AS by_day,
       max_profit(price, time, 'fee', 1, 'position', position, 'max_trades', 2) AS in_two_trades,
       max_profit(price, time, 'fee', 1) AS with_the_nights
FROM flat_at_close;
--> 9|8|17
