-- Writes the two files of docs/battery-guide.md: power.csv, with a market's prices by the quarter hour, and
-- meter.csv, with a home's use and solar by the hour. Both are generated from a fixed seed, for 2024 on Berlin's clock.
CREATE TEMP TABLE generated AS
WITH RECURSIVE
  -- Noise forgets within hours, and wind and cloud within days.
  weather(n, seed, noise, wind, cloud) AS (
    VALUES (0, 2024, 0, 0, 0)
    UNION ALL
    SELECT n + 1, seed * 48271 % 2147483647,
           noise * 0.8 + (seed % 201 - 100) / 100.0,
           wind * 0.995 + (seed / 201 % 201 - 100) / 1000.0,
           cloud * 0.99 + (seed / 40401 % 201 - 100) / 1000.0
    FROM weather WHERE n + 1 < 366 * 96),
  -- Summer time runs from row 8648, on 31 March, until row 28808, on 27 October.
  clock AS (SELECT *, n + 4 * (n >= 8648 AND n < 28808) AS quarter FROM weather),
  -- `summer` goes from 0 at the turn of the year to 1 in June.
  seasons AS (
    SELECT *, quarter % 96 / 4.0 AS hour, 1 - abs((n / 96 + 10) % 366 - 183) / 183.0 AS summer,
           n % 96 / 4.0 - 12.25 AS past_noon
    FROM clock LIMIT -1 OFFSET 0)
SELECT n, strftime('%d.%m.%Y %H:%M', 1704067200 + quarter * 900, 'unixepoch') AS start, noise, wind, summer,
       quarter / 96 % 7 >= 5 AS weekend,
       max(0, 1 - abs(hour - 7.75) / 2.5) AS morning,
       max(0, 1 - abs(hour - 17.5 - 3 * summer) / 3.5) AS evening,
       max(0, 1 - past_noon * past_noon / (15 + 35 * summer)) * (0.15 + 0.85 * summer)
         * max(0.2, min(1, 0.75 - cloud / 2)) AS sun
FROM seasons;

SELECT CASE WHEN writefile('power.csv', 'Start;Price [EUR/MWh]' || char(10) || group_concat(line, char(10)))
            THEN 'Wrote power.csv' END
FROM (SELECT start || ';' || replace(printf('%.2f', CAST(100 * price AS INTEGER) / 100.0), '.', ',') AS line
      FROM (SELECT start, 88 - 38 * wind - 16 * weekend - 105 * sun + 5 * noise
                          + (30 * morning + (45 + 35 * summer) * evening) * max(0.2, 1 - wind) AS price
            FROM generated));

SELECT CASE WHEN writefile('meter.csv', 'Start,Used,Solar' || char(10) || group_concat(line, char(10)))
            THEN 'Wrote meter.csv' END
FROM (SELECT printf('%s,%.2f,%.2f', start, CAST(100 * used AS INTEGER) / 100.0, CAST(800 * sun AS INTEGER) / 100.0) AS line
      FROM (SELECT start, sun, 0.45 - 0.2 * summer + 0.6 * morning + 1.3 * evening + 0.15 * abs(noise) AS used
            FROM generated WHERE n % 4 = 0));

DROP TABLE generated;
