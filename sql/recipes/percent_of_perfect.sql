-- A strategy's profit as a percentage of perfect. This one holds for a day after each rise.
-- capture.sql goes on to several symbols, short trades and costs, and shows where a strategy lost.
CREATE TABLE prices(day, price);
INSERT INTO prices VALUES (1, 10), (2, 12), (3, 15), (4, 14), (5, 11), (6, 13), (7, 16);

WITH signals AS (SELECT day, price, price > lag(price, 1, price) OVER (ORDER BY day) AS held FROM prices)
SELECT strategy, perfect, round(100.0 * strategy / nullif(perfect, 0), 1) AS percent
FROM (SELECT max_profit(price, day, 'position', held) AS strategy, max_profit(price, day) AS perfect FROM signals);
--> 5|10|50.0
