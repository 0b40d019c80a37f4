CREATE VIRTUAL TABLE numbers USING max_profit_store;
CREATE VIRTUAL TABLE dates USING max_profit_store;
INSERT INTO numbers(symbol, day, price, tiebreak) SELECT * FROM numbered;
INSERT INTO dates(symbol, day, price, tiebreak) SELECT * FROM dated;

CREATE VIEW generated_rows AS SELECT * FROM numbered UNION ALL SELECT * FROM dated;
CREATE VIEW fresh_summaries AS
SELECT symbol, fee, max_profit_summary(price, day, 'tiebreak', tiebreak, 'fee', fee) AS summary
FROM generated_rows, fees GROUP BY symbol, fee;
CREATE TABLE summaries AS SELECT * FROM fresh_summaries;
