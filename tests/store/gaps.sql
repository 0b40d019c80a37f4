-- In blocks as in rows, a price needs its ask, and a battery's load needs its price.
CREATE VIRTUAL TABLE quotes USING max_profit_store(pair, day, bid, ask);
INSERT INTO quotes VALUES ('A', '2024-01-01', 10, 10), ('A', '2024-01-02', NULL, NULL), ('A', '2024-01-03', 50, NULL);
SELECT max_profit(block) FROM max_profit_blocks('quotes') WHERE ask_column = 'ask';
--! the row at the time '2024-01-03' has a price, but its ask is NULL; fill in the ask with UPDATE, or pass the store's rows
SELECT max_profit(bid, day, 'ask', ask) FROM quotes WHERE ask NOTNULL;
--> 0
UPDATE quotes SET ask = bid + 1 WHERE ask ISNULL;
SELECT max_profit(block) FROM max_profit_blocks('quotes') WHERE ask_column = 'ask';
--> 40

SELECT max_profit(block, 'power', 1, 'capacity', 1, 'minutes', 60, 'load', 1) FROM max_profit_blocks('quotes');
--! the row at the time '2024-01-02' has a load, but its price is NULL; fill in the price with UPDATE
UPDATE quotes SET bid = 30 WHERE bid ISNULL;
SELECT max_profit(block, 'power', 1, 'capacity', 1, 'minutes', 60, 'load', 1) FROM max_profit_blocks('quotes');
--> 40.0
