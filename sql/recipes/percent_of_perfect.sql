-- A strategy's profit as a percentage of perfect. This one holds for a day after each rise.
CREATE TABLE prices(day, price);
INSERT INTO prices VALUES (1, 10), (2, 12), (3, 15), (4, 14), (5, 11), (6, 13), (7, 16);

SELECT sum(earned) AS strategy, max_profit(price, day) AS perfect,
       round(100.0 * sum(earned) / nullif(max_profit(price, day), 0), 1) AS percent
FROM (SELECT day, price,
             CASE WHEN price > lag(price) OVER w THEN lead(price) OVER w - price END AS earned
      FROM prices WINDOW w AS (ORDER BY day));
--> 5|10|50.0
