-- What a battery of 5 kW and 10 kWh would save a home with solar panels. `used` and `solar` are mean kW
-- over each half hour. A meter that gives kWh for each half hour needs them doubled.
CREATE TABLE home(start, used, solar);
INSERT INTO home VALUES
  ('2024-06-01 03:00', 0.5, 0), ('2024-06-01 03:30', 0.5, 0), ('2024-06-01 12:00', 1, 5), ('2024-06-01 12:30', 1, 3),
  ('2024-06-01 19:00', 6, 0), ('2024-06-01 19:30', 3, 0);

-- Exports get 5 cents. Imports pay 15 at night, and 30 by day.
CREATE VIEW tariff AS
SELECT start, used - solar AS load, 5 AS export, CASE WHEN time(start) < '06:00' THEN 15 ELSE 30 END AS import
FROM home;

SELECT round(max_profit(export, start, 'ask', import, 'load', load,
                        'power', 5, 'capacity', 10, 'efficiency', 0.8), 2)
FROM tariff;
--> 75.0

-- It stores all of the surplus, and buys the rest of what it can deliver in the evening at night.
SELECT time(time), round(charged, 2), round(discharged, 2), round(level, 2)
FROM max_profit_schedule((
  SELECT max_profit_plan(export, start, 'ask', import, 'load', load,
                         'power', 5, 'capacity', 10, 'efficiency', 0.8)
  FROM tariff));
--> 03:00:00|0.0|0.0|0.0
--> 03:30:00|2.0|0.0|1.6
--> 12:00:00|2.0|0.0|3.2
--> 12:30:00|1.0|0.0|4.0
--> 19:00:00|0.0|2.5|1.5
--> 19:30:00|0.0|1.5|0.0

-- The bill without the battery and with it, and the kWh that the home imports and exports.
WITH plans AS (
  SELECT kw, max_profit_plan(export, start, 'ask', import, 'load', load,
                             'power', kw, 'capacity', 10, 'efficiency', 0.8) AS plan
  FROM (SELECT 0 AS kw UNION SELECT 5), tariff GROUP BY kw)
SELECT kw, round(sum(imported * ask - exported * price), 2), round(sum(imported), 2), round(sum(exported), 2)
FROM plans, max_profit_schedule(plan) GROUP BY kw;
--> 0|127.5|5.0|3.0
--> 5|52.5|3.0|0.0

-- If the home may export only 1 kW, most of the surplus would be curtailed, and storing that costs nothing.
SELECT round(max_profit(export, start, 'ask', import, 'load', load, 'export_limit', 1,
                        'power', 5, 'capacity', 10, 'efficiency', 0.8), 2)
FROM tariff;
--> 85.0

-- If it may import only 2 kW, the battery may draw what the home leaves of that. This keeps the battery
-- from passing the limit. It does not make the battery cover a load that passes the limit by itself.
SELECT round(max_profit(export, start, 'ask', import, 'load', load,
                        'power', 5, 'charge_power', max(0, min(5, 2 - load)), 'capacity', 10, 'efficiency', 0.8), 2)
FROM tariff;
--> 70.5
