-- Every row comes back, with its types.
CREATE TEMP VIEW stored AS
SELECT symbol, day, price, tiebreak FROM numbers UNION ALL SELECT symbol, day, price, tiebreak FROM dates;
SELECT (SELECT count(*) FROM stored), count(*) FROM (
  SELECT *, typeof(price) FROM stored INTERSECT SELECT *, typeof(price) FROM generated_rows);
--> 15000|15000

-- The blocks and the summaries give what the rows give.
CREATE TEMP TABLE by_rows AS
SELECT symbol, fee, max_profit(price, day, 'tiebreak', tiebreak, 'fee', fee) AS profit
FROM generated_rows, fees GROUP BY symbol, fee;
CREATE TEMP TABLE by_blocks AS
SELECT symbol, fee, max_profit(block, 'fee', fee) AS profit
FROM (SELECT * FROM max_profit_blocks('numbers') UNION ALL SELECT * FROM max_profit_blocks('dates')), fees
GROUP BY symbol, fee;
SELECT count(*) FROM by_rows NATURAL JOIN by_blocks WHERE profit > 0;
--> 18
SELECT count(*) FROM by_rows NATURAL JOIN summaries WHERE abs(max_profit_value(summary) - profit) <= profit * 1e-15;
--> 18

-- The reader would have written the same bytes.
SELECT count(*) FROM summaries NATURAL JOIN fresh_summaries;
--> 18
CREATE VIRTUAL TABLE temp.my_numbers USING max_profit_store;
CREATE VIRTUAL TABLE temp.my_dates USING max_profit_store;
INSERT INTO my_numbers(symbol, day, price, tiebreak) SELECT * FROM numbered;
INSERT INTO my_dates(symbol, day, price, tiebreak) SELECT * FROM dated;
SELECT count(*) > 6, count(*) = (SELECT count(*) FROM numbers_blocks) FROM numbers_blocks NATURAL JOIN my_numbers_blocks;
--> 1|1
SELECT count(*) > 3, count(*) = (SELECT count(*) FROM dates_blocks) FROM dates_blocks NATURAL JOIN my_dates_blocks;
--> 1|1

-- And it can change the store.
DELETE FROM dates WHERE symbol = 'days' AND day >= '1900-02';
INSERT INTO dates VALUES ('days', '1899-12-31', -100), ('days', '2200-01-01', 1000);
SELECT count(*), max_profit(price, day, 'max_trades', 1) FROM dates WHERE symbol = 'days';
--> 4|1100
PRAGMA integrity_check;
--> ok
