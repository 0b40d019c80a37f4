-- Text that is a number sorts as one.
SELECT max_profit(column2, column1) FROM (VALUES ('10', 5), ('2', 1));
--> 4

-- Texts are instants. These two are the hour that a clock change repeats.
SELECT max_profit(column2, column1)
FROM (VALUES ('2025-10-26T02:15+01:00', 9), ('2025-10-26T02:30+02:00', 1));
--> 8

-- Every spelling, newest first. Only the right order rises by 1 each time.
SELECT max_profit(column2, column1) FROM (VALUES
  ('9999-12-31T23:59:59.999999999Z', 12), ('2024-01-31T24:00', 11), ('2024-01-01t20:00:00-0330', 10),
  ('2024-01-02 00:00:00 +01', 9), (' 2024-01-01T10:00:00,5z ', 8),
  ('2024-01-01 10:00:00.0000000020', 7), ('2024-01-01 10:00:00.000000001', 6),
  ('2024-01-01 10:00', 5), ('2024-01', 4), ('2000-02-29', 3), ('1969-12-31 23:59:59.5', 2),
  ('0000-01-01', 1));
--> 11
SELECT max_profit(column2, column1)
FROM (VALUES ('10:00', 3), ('09:59:59.5', 2), ('10:30+01:00', 1), ('09:30-01:00', 4));
--> 3

-- Integers compare exactly, also with reals.
SELECT max_profit(column2, column1) FROM (VALUES
  (9007199254740993, 4), (9007199254740992.0, 3), (9223372036854775808.0, 6), (-0.5, 2),
  (9223372036854775807, 5), (-1e300, 1), (9223372036854775808.0, 6));
--> 5

-- Other times are errors that quote them.
SELECT max_profit(1, '01/02/2024');
--! max_profit: the time '01/02/2024' is neither a number nor a valid ISO 8601 time ... max_profit_parse_time()
SELECT max_profit(1, '2023-02-29');
--! the time '2023-02-29'
SELECT max_profit(1, '1900-02-29');
--! the time '1900-02-29'
SELECT max_profit(1, '2024-13-01');
--! the time '2024-13-01'
SELECT max_profit(1, '2024-1-2');
--! the time '2024-1-2'
SELECT max_profit(1, '24-01-02');
--! the time '24-01-02'
SELECT max_profit(1, '2024-01 10:00');
--! the time '2024-01 10:00'
SELECT max_profit(1, '2024-01-02 24:00:01');
--! the time '2024-01-02 24:00:01'
SELECT max_profit(1, '2024-01-02 10:60:00');
--! the time '2024-01-02 10:60:00'
SELECT max_profit(1, '2024-01-02 10:00:00.0000000001');
--! the time '2024-01-02 10:00:00.0000000001'
SELECT max_profit(1, '2024-01-02 10:00+25:00');
--! the time '2024-01-02 10:00+25:00'
SELECT max_profit(1, '2024-01-02 10:00Z+01');
--! the time '2024-01-02 10:00Z+01'
SELECT max_profit(1, '2024-01-02 10:00+1');
--! the time '2024-01-02 10:00+1'
SELECT max_profit(1, '9:30');
--! the time '9:30'
SELECT max_profit(1, '09:3');
--! the time '09:3'
SELECT max_profit(1, '');
--! the time ''
SELECT max_profit(1, 9e999);
--! the time Inf
SELECT max_profit(1, x'31');
--! the time the BLOB x'31'
SELECT max_profit(7, NULL);
--! the time is NULL beside the price 7

-- Kinds of time do not mix.
SELECT max_profit(1, column1) FROM (VALUES (5), ('2024-01-02'));
--! the times 5 and '2024-01-02' have no order
SELECT max_profit(1, column1) FROM (VALUES ('2024-01-03'), ('2024-01-02'), ('10:00'));
--! the times '2024-01-02' and '10:00:00' have no order

-- Equal times with different prices have no order.
SELECT max_profit(column2, column1) FROM (VALUES (1, 5), (2, 3), (2, 8));
--! max_profit: different prices at the same time 2 have no order; GROUP BY the symbol if there are several. If they are ticks of one symbol, add 'tiebreak'
SELECT max_profit(column2, column1)
FROM (VALUES ('2024-01-02T01:00+01:00', 5), ('2025-01-01', 1), ('2024-01-02', 8));
--! the same time '2024-01-02'
SELECT max_profit(column2, column1) FROM (VALUES (0.0, 5), (1, 1), (-0.0, 8));
--! the same time
SELECT max_profit(column2, 1700000000.1234567) FROM (VALUES (0, 5), (1, 1));
--! the same time 1700000000.123456
SELECT max_profit(1, 1, 'ask', column1) FROM (VALUES (1), (2));
--! the same time 1

-- A tiebreak gives them one, and rows that are the same count once.
SELECT max_profit(column2, column1, 'tiebreak', column3) FROM (VALUES (2, 8, 3), (1, 5, 9), (2, 3, '2'));
--> 5
SELECT max_profit(column2, column1, 'tiebreak', 7) FROM (VALUES (2, 8), (2, 3));
--! the same time 2 (tiebreak 7)
SELECT max_profit(column2, column1, 'capacity', 2) FROM (VALUES (1, 1), (2, 5), (1, 1.0), ('2', '5'));
--> 4.0
SELECT max_profit(1, 1, 'tiebreak', NULL);
--! the rule 'tiebreak' cannot be NULL; it must be an integer
SELECT max_profit(1, 1, 'tiebreak', 1.5);
--! the rule 'tiebreak' cannot be 1.5

-- 'sorted' vouches for the order of equal times too, and is checked.
SELECT max_profit(column2, column1, 'sorted', 1) FROM (VALUES (1, 5), (2, 3), (2, 8));
--> 5
SELECT max_profit(column2, column1, 'sorted', 1) FROM (VALUES (1, 5), (3, 3), (2, 8));
--! 'sorted' is 1, but the time 2 arrived after 3; leave out 'sorted'
SELECT max_profit(1, 1, 'sorted', 1, 'tiebreak', column1) FROM (VALUES (2), (1));
--! the time 1 (tiebreak 1) arrived after 1 (tiebreak 2)

-- Long histories, shuffled, with each way that times can be spread. lag() gives the answer.
CREATE TABLE long AS
WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 90000)
SELECT i * 7919 % 90001 AS i, i * i % 1009 AS price FROM n;
CREATE TABLE answer AS
SELECT sum(max(rise, 0)) AS profit FROM (SELECT price - lag(price) OVER (ORDER BY i) AS rise FROM long);
SELECT max_profit(price, i) = profit,
       max_profit(price, (i - 45000) / 7.0) = profit,
       max_profit(price, CASE i % 2 WHEN 0 THEN i ELSE i + 0.5 END) = profit,
       max_profit(price, CASE i WHEN 1 THEN -9223372036854775808 ELSE i + 1700000000000000000 END) = profit,
       max_profit(price, printf('2024-01-01 00:00:%02d.%06d', i / 30000, i)) = profit,
       max_profit(price, 0, 'tiebreak', i) = profit,
       max_profit(CASE i % 3 WHEN 0 THEN price * 1.0 ELSE price END, i, 'ask', price) = profit
FROM long, answer;
--> 1|1|1|1|1|1|1

-- A long 'sorted' history is streamed, and still counts repeated rows once.
CREATE TABLE twice AS SELECT * FROM (SELECT * FROM long UNION ALL SELECT * FROM long) ORDER BY i;
SELECT max_profit(price, i, 'sorted', 1) = profit,
       max_profit(price, i, 'sorted', 1, 'cooldown', 1) = (SELECT max_profit(price, i, 'cooldown', 1) FROM long)
FROM twice, answer;
--> 1|1
