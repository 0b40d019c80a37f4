-- A battery's daily revenue for each MW, on hourly prices: two hours of storage, 85% efficient, one
-- cycle a day. docs/rules.md says what this model leaves out.
CREATE TABLE power_prices(hour, price);
INSERT INTO power_prices VALUES
  ('2024-06-01 03:00', 17), ('2024-06-01 04:00', 34), ('2024-06-01 12:00', 51),
  ('2024-06-01 19:00', 120), ('2024-06-01 20:00', 90),
  ('2024-06-02 13:00', -17), ('2024-06-02 19:00', 60), ('2024-06-02 20:00', 40);

SELECT date(hour) AS day,
       round(max_profit(price, hour, 'ask', price / 0.85, 'capacity', 2, 'max_trades', 2), 2)
FROM power_prices GROUP BY day;
--> 2024-06-01|150.0
--> 2024-06-02|80.0
