-- Writes the first inputs for the fuzz target :target into the current folder. Blocks, plans and summaries
-- go without their checksums, which the targets add.
CREATE VIRTUAL TABLE numbers USING max_profit_store(symbol, day, bid, ask);
CREATE VIRTUAL TABLE dates USING max_profit_store(symbol, day, bid, ask);
WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 140)
INSERT INTO numbers SELECT 'A', i * 0.75, i % 7 / 4.0, CASE WHEN i > 130 THEN nullif(i % 3, 0) ELSE 2.5 END FROM n;
INSERT INTO dates(symbol, day, tiebreak, bid, ask)
VALUES ('A', '2024-01-01', 0, 1, 0.1 + 0.2), ('A', '2024-01-02 10:00:00.5', 0, NULL, 2), ('A', '2024-01-02 10:00:00.5', 1, 5.5, 3);

WITH
  quotes(time, price) AS (VALUES (1, 3), (2, 1), (3, 5.5), (4, 2)),
  settings(rule, value) AS (VALUES
    ('sorted', 0), ('fee', 1), ('fee_rate', 0.1), ('side', 'both'), ('capacity', 2), ('capital', 9),
    ('max_trades', 1), ('cooldown', 1), ('ask', 2), ('min_hold', 2), ('max_hold', 2), ('tiebreak', 999)),
  times(format) AS (VALUES (NULL), ('170000%d000'), ('2024-01-0%d 10:00:00.5')),
  histories AS (
    SELECT rule, value, format, price, CASE WHEN format IS NULL THEN time ELSE printf(format, time) END AS time
    FROM quotes, settings, times),
  blobs(target, data) AS (
    SELECT 'blocks', block FROM (SELECT * FROM numbers_blocks UNION ALL SELECT * FROM dates_blocks)
    UNION ALL
    SELECT 'plans', max_profit_plan(price, time, rule, value) FROM histories GROUP BY rule, format
    UNION ALL
    SELECT 'plans', max_profit_plan(price, time, 'power', 1, 'capacity', 1.5, 'minutes', 60, rule, value) FROM histories
    WHERE rule IN ('fee', 'ask', 'tiebreak') GROUP BY rule, format
    UNION ALL
    SELECT 'summaries', max_profit_summary(price, time, rule, value) FROM histories GROUP BY rule, format),
  seeds(target, data) AS (
    SELECT target, substr(data, 1, length(data) - 8) FROM blobs
    UNION ALL VALUES
    ('queries', 'SELECT day AS d, max_profit(price) FILTER (WHERE ?1 IS NULL), sum(price) FROM t ORDER BY (1) DESC NULLS LAST'),
    ('queries', 'WITH c(x) AS (SELECT price FROM "t" ORDER BY day DESC) SELECT max_profit(x) /* ) */ FROM c, v -- ('),
    ('queries', 'SELECT max_profit([price]) OVER (w ROWS 1 PRECEDING) FROM s WINDOW w AS (PARTITION BY day ORDER BY 1)'),
    ('queries', 'CREATE VIEW v AS SELECT *, max_profit(`price`) p FROM main.t GROUP BY 1 HAVING 1 UNION SELECT 1, 2, '''''''' ORDER BY p'),
    ('numbers', '-12.5e-3'), ('numbers', '9223372036854775807'), ('numbers', '($1,234.50)'),
    ('numbers', '−1 234,5 EUR'), ('numbers', '#N/A'),
    ('times', '2024-01-31T09:30:00.25+05:30'), ('times', 'Wed, 31st Jan 24 9:05 PM GMT'),
    ('times', '01.02.2024 00:00 - 01.02.2024 01:00'), ('times', '20240131 093000'), ('times', '09:30'),
    ('times', '2024-Q1'), ('times', 'Jan-24'), ('times', '20240102 170000123'), ('times', '24/1/5 08-PM'),
    ('times', '27/10/2024 02:45 (CEST) - 02:00 CET'), ('zones', 'CET-1CEST,M3.5.0,M10.5.0/3'), ('zones', '<-03>3<-02>2:30:15,J60/-1,300/167'),
    ('zones', 'EST5EDT,0/0,J365/25'), ('zones', '+09:00'), ('zones', readfile('/usr/share/zoneinfo/Asia/Tokyo')),
    ('csv', replace('Title~# note~Date,Time,Close,Ask,Ticker~1/13/24,9:30,"$1,234.5",6,A~1/2/24,10:00,-,,B~', '~', char(10))),
    ('csv', replace('date;p;q~27.10.2024 02:00;1,5;a~27.10.2024 02:30;1.234;b~"27.10.2024 02:00;""2"";a"~end', '~', char(13, 10))),
    ('csv', replace('1,a,1~1,b,2~2,a,3~2,b,4', '~', char(10))),
    ('csv', replace('Price,Close,,Low,~Ticker,A,B,A,B~Date,,,,~24/01/13,1,0,"1,5",0~24/01/14,…,2,1~Note:,x', '~', char(10))),
    ('csv', replace('Node,Date,Hour,Interval,Part,Price~N,2024Q1,25,1,a,1~,2024Q1,2,1,b,2~#1,2024Q1,1,2,a,3~,2024Q1,1,2,b,4', '~', char(10))),
    ('csv', replace('0,1,2,3,4~1700000000000,2,3,1,2~1700000060,0,0,0,0', '~', char(10))),
    ('csv', replace('"Date","Time","Half","Bid","Ask"~"1",2024-01-02,9:30-05:00,PM,1,"a\""b"', '~', char(10))),
    ('csv', replace('Time,Price,Currency~2024-10-27 02:30,$1,USD~2024-10-27 02:00 (CET),2,~2024-10-27 02:30,3 USD,USD', '~', char(10))),
    ('csv', replace('Date,Nr,Price~2024-04-02,1,5~2024-04-02,2,€6~2024-04-01,1,7~2024-04-01,2,8', '~', char(10))),
    ('csv', x'fffe310009003500'))
SELECT writefile('seed-' || row_number() OVER (), data) FROM seeds WHERE target = :target;
