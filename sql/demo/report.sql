-- The report of `make demo CSV=file`. run.sh puts the user's arguments in the table `given`.
-- Times are shown on the file's own clock.
CREATE TEMP TABLE quotes AS
SELECT symbol, time, price, ask, seq,
       CASE typeof(time) WHEN 'text' THEN local_time ELSE time END AS shown_time,
       price_column, time_column, date_order, decimal_mark, symbol_column, ask_column
FROM given, max_profit_csv(readfile(path), price_choice, time_choice, order_choice, mark_choice,
                           symbol_choice, ask_choice, zone_choice);

-- seq is the order even where times repeat, as they do in the hour of a clock change.
CREATE TEMP TABLE histories AS
SELECT symbol, count(*) AS row_count, min(seq) AS first_seq, max(seq) AS last_seq,
       max_profit(price, seq) AS profit, max_profit_plan(price, seq) AS plan,
       max_profit(price, seq, 'max_trades', 10) AS with_ten_trades,
       CASE count(ask) WHEN count(*) THEN max_profit(price, seq, 'ask', ifnull(ask, price)) END AS after_spread,
       count(*) - count(DISTINCT time) AS repeats
FROM quotes GROUP BY symbol;

CREATE UNIQUE INDEX quotes_by_seq ON quotes(seq);

CREATE TEMP TABLE facts(label, value);
INSERT INTO facts SELECT 'File:', path FROM given;
INSERT INTO facts
WITH first AS (SELECT * FROM quotes WHERE seq = 1)
SELECT 'Price column:', price_column FROM first
UNION ALL SELECT 'Time column:', time_column FROM first
UNION ALL SELECT 'Symbol column:', symbol_column FROM first WHERE symbol_column NOT IN (0, '0')
UNION ALL SELECT 'Ask column:', ask_column FROM first WHERE ask_column NOT IN (0, '0')
UNION ALL SELECT 'Date order:', date_order FROM first WHERE date_order IS NOT NULL
UNION ALL SELECT 'Time zone:', zone_choice FROM given WHERE zone_choice IS NOT NULL
UNION ALL SELECT 'Decimal mark:', decimal_mark FROM first;

.read sql/demo/printable.sql
INSERT INTO texts SELECT value FROM facts UNION SELECT symbol FROM histories;
CREATE TEMP TABLE words(raw PRIMARY KEY, shown);
INSERT INTO words SELECT * FROM printable;

.mode list
SELECT printf('%-13s %s', label, shown) FROM facts JOIN words ON raw = value ORDER BY facts.rowid;
SELECT 'Every price in that column is missing; choose another with PRICE=.'
WHERE NOT EXISTS (SELECT 1 FROM quotes);

SELECT char(10) || coalesce((SELECT shown FROM words WHERE raw = +histories.symbol) || ': ', '') ||
       row_count || CASE row_count WHEN 1 THEN ' row' ELSE ' rows' END || ' from ' ||
       first.shown_time || ' to ' || last.shown_time || char(10) ||
       CASE WHEN repeats THEN printf('Rows that repeat a time: %d. They count in the order of their hours, or else of the file, so check that it holds one series.%s', repeats, char(10)) ELSE '' END ||
       'Profit: ' || printf('%.12g', profit) ||
       CASE WHEN after_spread IS NULL THEN '' ELSE printf(' (%.12g when buying at the ask)', after_spread) END ||
       CASE WHEN (SELECT count(*) FROM max_profit_trades(plan)) <= 10 THEN '' ELSE
         printf('%sWith at most ten trades: %.12g, or %.1f%% of the profit', char(10), with_ten_trades,
                100.0 * with_ten_trades / profit) END ||
       coalesce(char(10) || 'Best trades:' || (
         SELECT group_concat(line, '') FROM (
           SELECT printf('%s  buy %s at %.12g, sell %s at %.12g: %.10g', char(10),
                         (SELECT shown_time FROM quotes WHERE seq = entry_time), entry_price,
                         (SELECT shown_time FROM quotes WHERE seq = exit_time), exit_price,
                         trades.profit) AS line
           FROM max_profit_trades(plan) AS trades ORDER BY trades.profit DESC, trade LIMIT 5)), '')
FROM histories
JOIN quotes AS first ON first.seq = first_seq
JOIN quotes AS last ON last.seq = last_seq
ORDER BY histories.profit DESC, histories.symbol;

-- The chart is of the most profitable symbol. Its axis shows the file's clock. If that ever steps
-- back, it shows UTC where the file gives it, and otherwise the numbers of the rows.
CREATE TEMP TABLE charted AS
SELECT best.symbol, first_seq, last_seq, max(b.shown_time < a.shown_time) AS clock_steps_back,
       max(b.time < a.time) AS time_steps_back
FROM (SELECT * FROM histories ORDER BY profit DESC, symbol LIMIT 1) AS best
LEFT JOIN quotes AS a ON a.seq >= first_seq AND a.seq < last_seq
LEFT JOIN quotes AS b ON b.seq = a.seq + 1;

.once build/demo.svg
SELECT max_profit_svg(
  max_profit_plan(price, CASE WHEN time_steps_back THEN seq WHEN clock_steps_back THEN time
                              ELSE shown_time END, 'tiebreak', seq),
  coalesce(charted.symbol || ' in ', '') || substr(path, length(rtrim(path, replace(path, '/', ''))) + 1))
FROM given, charted JOIN quotes ON seq BETWEEN first_seq AND last_seq;

.print
.print Chart: build/demo.svg
