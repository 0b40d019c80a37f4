-- How the ceiling falls as the fee rises. A rule's value may come from a join.
CREATE TABLE prices(day, price);
INSERT INTO prices VALUES (1, 1), (2, 3), (3, 2), (4, 8), (5, 4), (6, 9);

WITH fees(fee) AS (VALUES (0), (1), (2), (8))
SELECT fee, max_profit(price, day, 'fee', fee) FROM fees, prices GROUP BY fee;
--> 0|13
--> 1|10
--> 2|8
--> 8|0
