-- One answer from several database files, each with its own range of time. Put your files in place
-- of ':memory:'.
ATTACH ':memory:' AS y2023;
ATTACH ':memory:' AS y2024;
CREATE TABLE y2023.prices(day, price);
CREATE TABLE y2024.prices(day, price);
INSERT INTO y2023.prices VALUES ('2023-06-01', 1), ('2023-12-29', 4);
INSERT INTO y2024.prices VALUES ('2024-01-02', 6), ('2024-06-03', 9);

SELECT max_profit_value(max_profit_merge(summary)) FROM (
  SELECT max_profit_summary(price, day, 'fee', 2) AS summary FROM y2024.prices
  UNION ALL
  SELECT max_profit_summary(price, day, 'fee', 2) FROM y2023.prices);
--> 6
