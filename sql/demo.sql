-- A tour of max_profit. `make demo` runs it from the top of the source tree.
.load build/max_profit
.headers on
.mode column

CREATE TEMP TABLE examples(prices, day, price);
INSERT INTO examples
SELECT column1, key + 1, value
FROM (VALUES ('7, 1, 5, 3, 6, 4'), ('1, 2, 3, 4, 5'), ('7, 6, 4, 3, 1')),
     json_each('[' || column1 || ']');

.print Three small histories, and the most that each could have earned:
.print
SELECT prices, max_profit(price, day) AS profit FROM examples GROUP BY prices ORDER BY profit DESC;

.print
.print The trades that earn it:
.print
SELECT prices, entry_time AS buy_day, entry_price AS buy_at,
       exit_time AS sell_day, exit_price AS sell_at, profit
FROM (SELECT prices, max_profit_plan(price, day) AS plan FROM examples GROUP BY prices),
     max_profit_trades(plan)
ORDER BY prices DESC, trade;

-- A store keeps each symbol's rows in time order. These are random walks from a fixed seed, in cents.
CREATE VIRTUAL TABLE ticks USING max_profit_store;
INSERT INTO ticks
WITH RECURSIVE walk(symbol, swing, seed, n, cents) AS (
  VALUES ('CALM', 60, 11, 0, 10000), ('BUSY', 180, 5, 0, 10000), ('WILD', 400, 23, 0, 10000)
  UNION ALL
  SELECT symbol, swing, (seed * 1103515245 + 12345) % 2147483648, n + 1,
         cents + seed / 65536 % (2 * swing + 1) - swing
  FROM walk WHERE n < 120)
SELECT symbol, date('2023-12-31', n || ' days'), cents / 100.0 FROM walk WHERE n > 0;

.print
.print Three symbols over 120 generated days, ranked:
.print
SELECT symbol,
       round(max_profit(price, day), 2) AS profit,
       round(max_profit(price, day, 'fee', 1), 2) AS fee_of_1,
       round(max_profit(price, day, 'max_trades', 1), 2) AS one_trade
FROM ticks GROUP BY symbol ORDER BY profit DESC;

.print
.print A few trades earn much of the ceiling. This is the share of the best ten:
.print
SELECT symbol, max(trades) AS trades,
       printf('%.0f%%', 100 * max(CASE WHEN trades <= 10 THEN profit END) / max(profit)) AS best_ten
FROM (SELECT symbol, max_profit_plan(price, day) AS plan FROM ticks GROUP BY symbol),
     max_profit_curve(plan)
GROUP BY symbol ORDER BY max(profit) DESC;

.headers off
.mode list
.once build/demo.svg
SELECT max_profit_svg(
  max_profit_plan(price, day, 'side', 'both', 'cooldown', 3, 'fee', 5),
  'Generated prices, long and short, with a fee of 5 and a cooldown of 3')
FROM ticks WHERE symbol = 'WILD';

.print
.print Chart: build/demo.svg
.print For your own prices: make demo CSV=prices.csv
