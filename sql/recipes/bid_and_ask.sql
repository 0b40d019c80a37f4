-- Ticks: sell at the bid and buy at the ask. Ticks often share a time, so the rowid orders them.
CREATE TABLE quotes(time, bid, ask);
INSERT INTO quotes VALUES
  ('2024-03-01 09:00:00.120', 150.00, 150.25),
  ('2024-03-01 09:00:00.480', 150.125, 150.375),
  ('2024-03-01 09:00:00.480', 149.75, 150.00),
  ('2024-03-01 09:00:01.050', 150.50, 150.75);

SELECT max_profit(bid, time, 'tiebreak', rowid) AS without_the_spread,
       max_profit(bid, time, 'tiebreak', rowid, 'ask', ask) AS with_it
FROM quotes;
--> 0.875|0.5
