-- The cumulative curve, and a rolling 30 days. A RANGE frame needs a numeric time, so the window is
-- ordered by julianday().
CREATE TABLE prices(day, price);
INSERT INTO prices VALUES
  ('2024-01-01', 1), ('2024-01-20', 5), ('2024-02-10', 3), ('2024-02-18', 6), ('2024-04-01', 9);

SELECT day,
       max_profit(price, day) OVER (ORDER BY day) AS so_far,
       max_profit(price, day) OVER (ORDER BY julianday(day) RANGE 29 PRECEDING) AS last_30_days
FROM prices ORDER BY day;
--> 2024-01-01|0|0
--> 2024-01-20|4|4
--> 2024-02-10|4|0
--> 2024-02-18|7|3
--> 2024-04-01|10|0
