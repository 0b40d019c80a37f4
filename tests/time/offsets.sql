-- An offset and UTC are zones on every platform.
SELECT max_profit_local_time('2024-01-31T15:00:00.25Z', column1)
FROM (VALUES ('+09:00'), ('-0330'), ('+14'), ('UTC'), ('+09:00'), (NULL));
--> 2024-02-01 00:00:00.25
--> 2024-01-31 11:30:00.25
--> 2024-02-01 05:00:00.25
--> 2024-01-31 15:00:00.25
--> 2024-02-01 00:00:00.25
--> NULL

-- A local time becomes UTC, unless it has an offset of its own. A date means its first moment.
SELECT max_profit_parse_time(column1, 'dmy', '+09:00') FROM (VALUES
  ('1.2.2024 9:00:00.5'), ('1.2.2024'), ('2024Q2'), ('2024-02-01T00:00Z'), ('2024-02-01 09:00 (UTC)'),
  ('2024-02-01 09:00 (+03)'), ('2024-02-01 08:00 - 09:00'), ('2024-02-01 08:00 - 09:00 UTC'),
  ('2024-02-01 08:00+02:00 - 09:00 UTC'), ('09:30+01:00'), ('17'), (17.5), (''), (NULL));
--> 2024-02-01 00:00:00.5
--> 2024-01-31 15:00:00
--> 2024-03-31 15:00:00
--> 2024-02-01 00:00:00
--> 2024-02-01 09:00:00
--> 2024-02-01 06:00:00
--> 2024-01-31 23:00:00
--> 2024-02-01 08:00:00
--> 2024-02-01 06:00:00
--> 08:30:00
--> 17
--> 17.5
--> NULL
--> NULL
SELECT max_profit_parse_time('1.2.2024', 'dmy', NULL), max_profit_local_time(NULL, 'UTC');
--> 2024-02-01|NULL

-- Each error from here on is followed by what it advises.
SELECT max_profit_local_time('2024-01-31 15:00', 'UTC+9');
--! max_profit_local_time: the time_zone 'UTC+9' is unknown; pass a name ... or an offset such as '+09:00'
SELECT max_profit_local_time('2024-01-31 15:00', '+9');
--! the time_zone '+9' is unknown
SELECT max_profit_local_time('2024-01-31 15:00', '+09:00:00');
--! the time_zone '+09:00:00' is unknown
SELECT max_profit_local_time('2024-01-31 15:00', '+15:00');
--! the time_zone '+15:00' is unknown
SELECT max_profit_parse_time('2024-01-31 15:00', NULL, -10);
--! max_profit_parse_time: the time_zone -10 is unknown
SELECT max_profit_local_time('2024-01-31 15:00', '+09:00');
--> 2024-02-01 00:00:00

SELECT max_profit_local_time(1706713200, '+09:00');
--! the time 1706713200 is not a date and time ... datetime(time, 'unixepoch')
SELECT max_profit_local_time(datetime(1706713200, 'unixepoch'), '+09:00');
--> 2024-02-01 00:00:00
SELECT max_profit_local_time('15:00', '+09:00');
--! the time '15:00' is not a date and time
SELECT max_profit_local_time('31.1.2024 15:00', '+09:00');
--! the time '31.1.2024 15:00' is not a date and time ... max_profit_parse_time()
SELECT max_profit_local_time(max_profit_parse_time('31.1.2024 15:00'), '+09:00');
--> 2024-02-01 00:00:00

SELECT max_profit_local_time('2024-01-31', '+09:00');
--! the date '2024-01-31' has no time of day; ... pass datetime(time)
SELECT max_profit_local_time(datetime('2024-01-31'), '+09:00');
--> 2024-01-31 09:00:00

SELECT max_profit_parse_time('09:30', NULL, '+09:00');
--! the time '09:30' has no date, which a time_zone needs; add the date, or leave out time_zone
SELECT max_profit_parse_time('2024-01-31 09:30', NULL, '+09:00'), max_profit_parse_time('09:30');
--> 2024-01-31 00:30:00|09:30:00

SELECT max_profit_local_time('9999-12-31 15:00', '+09:00');
--! the time '9999-12-31 15:00:00' leads outside the years 0000 to 9999; correct it
SELECT max_profit_parse_time('0000-01-01 08:59', NULL, '+09:00');
--! the time '0000-01-01 08:59' leads outside the years 0000 to 9999
SELECT max_profit_local_time('9999-12-31 14:59', '+09:00'), max_profit_parse_time('0000-01-01 09:00', NULL, '+09:00');
--> 9999-12-31 23:59:00|0000-01-01 00:00:00

-- The scalars are deterministic and innocuous, so a schema may use them.
PRAGMA trusted_schema = OFF;
CREATE TABLE ticks(time, day AS (date(max_profit_local_time(time, '+09:00'))));
CREATE INDEX by_day ON ticks(day);
INSERT INTO ticks VALUES ('2024-01-31 14:59'), ('2024-01-31 15:00');
SELECT time FROM ticks WHERE day = '2024-02-01';
--> 2024-01-31 15:00

-- After ANALYZE, a build with STAT4 calls the functions while it plans, and then keeps no auxiliary data.
CREATE TABLE analyzed AS SELECT datetime('2024-01-01', value || ' hours') AS time FROM json_each('[0, 1, 2, 3, 4, 5]');
CREATE INDEX analyzed_time ON analyzed(time);
ANALYZE;
SELECT count(*) FROM analyzed WHERE time > max_profit_parse_time('2024-01-01 10:00', NULL, '+09:00');
--> 4
SELECT time FROM analyzed WHERE time = max_profit_local_time('2024-01-01 00:00', '+02:00');
--> 2024-01-01 02:00:00
