-- The total rise of a counter that is sometimes reset. What it counted between a reset and the next
-- reading is not included.
CREATE TABLE readings(time, bytes);
INSERT INTO readings VALUES (0, 100), (60, 250), (120, 400), (180, 0), (240, 90);
SELECT max_profit(bytes, time) FROM readings;
--> 390

-- A track's total ascent and descent. As a fee, 5 metres ignores smaller wobbles of the altimeter;
-- each climb then gets its fee back.
CREATE TABLE track(time, metres);
INSERT INTO track VALUES (0, 500), (1, 540), (2, 538), (3, 600), (4, 550), (5, 570);
SELECT max_profit(metres, time), max_profit(metres, time, 'side', 'short') FROM track;
--> 122|52
SELECT sum(profit + 5)
FROM max_profit_trades((SELECT max_profit_plan(metres, time, 'fee', 5) FROM track));
--> 120
