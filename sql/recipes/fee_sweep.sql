-- How the ceiling falls as the fee rises. A trade's gain is the fee at which it stops paying, so one
-- plan answers for every fee.
CREATE TABLE prices(day, price);
INSERT INTO prices VALUES (1, 1), (2, 3), (3, 2), (4, 8), (5, 4), (6, 9);

CREATE TEMP TABLE curve AS
SELECT * FROM max_profit_curve((SELECT max_profit_plan(price, day) FROM prices));

WITH fees(fee) AS (VALUES (0), (1), (2), (8))
SELECT fee, coalesce(sum(gain - fee), 0) FROM fees LEFT JOIN curve ON gain > fee GROUP BY fee;
--> 0|13
--> 1|10
--> 2|8
--> 8|0

-- Rules such as 'cooldown' have no curve. With those, pass each fee as a rule.
WITH fees(fee) AS (VALUES (0), (1), (2), (8))
SELECT fee, max_profit(price, day, 'cooldown', 1, 'fee', fee) FROM fees, prices GROUP BY fee;
--> 0|8
--> 1|7
--> 2|6
--> 8|0
