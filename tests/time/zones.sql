-- In the hour that repeats, a time is the earlier one. Needs the time zone database.
SELECT max_profit_local_time(column1, 'Europe/Berlin') FROM (VALUES ('2024-10-27 00:30:00'), ('2024-10-27 01:30:00'));
--> 2024-10-27 02:30:00
--> 2024-10-27 02:30:00
SELECT max_profit_parse_time(column1, 'dmy', 'Europe/Berlin')
FROM (VALUES ('27.10.2024 02:30:00.5'), ('1.6.2024'), ('2024-06-01T00:00Z'));
--> 2024-10-27 00:30:00.5
--> 2024-05-31 22:00:00
--> 2024-06-01 00:00:00

-- São Paulo skipped this midnight, and Havana had that one twice. Needs the time zone database.
SELECT max_profit_parse_time(column1, NULL, column2) FROM (VALUES
  ('2018-11-04', 'America/Sao_Paulo'), ('2018-11-03 24:00', 'America/Sao_Paulo'), ('2024-11-03', 'America/Havana'));
--> 2018-11-04 03:00:00
--> 2018-11-04 03:00:00
--> 2024-11-03 04:00:00
SELECT max_profit_parse_time('2018-11-04 00:00', NULL, 'America/Sao_Paulo');
--! never happened in 'America/Sao_Paulo', whose clocks skipped it; correct it, or ... pass their offset as time_zone
SELECT max_profit_parse_time('2018-11-04 01:00', NULL, 'America/Sao_Paulo'), max_profit_parse_time('2018-11-04 00:00', NULL, '-03:00');
--> 2018-11-04 03:00:00|2018-11-04 03:00:00

-- An abbreviation picks its offset, also out of season. Needs the time zone database.
SELECT max_profit_parse_time(column1, NULL, column2) FROM (VALUES
  ('26/10/2025 02:15:00 (CEST)', 'Europe/Berlin'), ('26/10/2025 02:15:00(CET)', 'Europe/Berlin'),
  ('2025-03-30 02:15 CET', 'Europe/Berlin'), ('7/15/2024 9:30 AM EDT', 'America/New_York'),
  ('7/15/2024 9:30 EST', 'America/New_York'), ('09:30 EDT', 'America/New_York'),
  ('2024-07-15 10:00 ChST', 'Pacific/Guam'), ('2012-07-15 12:00 MSK', 'Europe/Moscow'),
  ('2014-10-26 01:30 MSK', 'Europe/Moscow'), ('2015-07-15 12:00 MSK', 'Europe/Moscow'));
--> 2025-10-26 00:15:00
--> 2025-10-26 01:15:00
--> 2025-03-30 01:15:00
--> 2024-07-15 13:30:00
--> 2024-07-15 14:30:00
--> 13:30:00
--> 2024-07-15 00:00:00
--> 2012-07-15 08:00:00
--> 2014-10-25 21:30:00
--> 2015-07-15 09:00:00

-- After a range it holds for the start, unless the clocks change between. Needs the time zone database.
SELECT max_profit_parse_time(column1, NULL, 'Europe/Berlin') FROM (VALUES
  ('26/10/2025 02:45:00 (CEST) - 26/10/2025 02:00:00 (CET)'), ('26/10/2025 02:45 - 02:00 (CET)'),
  ('26/10/2025 02:00-02:15 CET'), ('26/10/2025 01:45:00 - 26/10/2025 02:00:00 (CEST)'),
  ('30/03/2025 01:45 - 03:00 (CEST)'), ('30/03/2025 00:00 - 31/03/2025 00:00 (CEST)'),
  ('15/07/2025 23:00-00:00 CET'));
--> 2025-10-26 00:45:00
--> 2025-10-26 00:45:00
--> 2025-10-26 01:00:00
--> 2025-10-25 23:45:00
--> 2025-03-30 00:45:00
--> 2025-03-29 23:00:00
--> 2025-07-15 22:00:00

-- An abbreviation is named whole, however long the text before it.
SELECT max_profit_parse_time('26/10/2025 01:30:00 - 26/10/2025 02:00:00 (CEST)');
--! a time is followed by the abbreviation 'CEST', ... pass the zone's full name as time_zone, such as 'Europe/Berlin'
SELECT max_profit_parse_time('2025-07-15 09:30 CEST', NULL, '+02:00');
--! followed by 'CEST', which the time_zone '+02:00' did not use then

-- It must be one that the zone used around then. Needs the time zone database.
SELECT max_profit_parse_time('2025-07-15 09:30 EDT', NULL, 'Europe/Berlin');
--! followed by 'EDT', which the time_zone 'Europe/Berlin' did not use then; correct it, or pass the time_zone that it belongs to
SELECT max_profit_parse_time('2025-07-15 09:30 CEST', NULL, 'Europe/Berlin'), max_profit_parse_time('2025-07-15 09:30 EDT', NULL, 'America/New_York');
--> 2025-07-15 07:30:00|2025-07-15 13:30:00
SELECT max_profit_parse_time('2025-07-15 09:30 MSD', NULL, 'Europe/Moscow');
--! followed by 'MSD', which the time_zone 'Europe/Moscow' did not use then
