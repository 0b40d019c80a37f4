-- A merge keeps the trade that spans its parts.
CREATE TABLE t(part, day, price);
INSERT INTO t VALUES ('b', 3, 6), ('b', 4, 9), ('a', 1, 1), ('a', 2, 4);
SELECT max_profit_value(max_profit_merge(free)), max_profit_value(max_profit_merge(costly))
FROM (SELECT max_profit_summary(price, day) AS free, max_profit_summary(price, day, 'fee', 2) AS costly
      FROM t GROUP BY part ORDER BY part DESC);
--> 8|6

-- Ranges that overlap or share an end are refused, and both are named.
SELECT max_profit_merge(s) FROM (SELECT max_profit_summary(price, day) AS s FROM t GROUP BY day % 2);
--! max_profit_merge: the ranges 1 to 3 and 2 to 4 overlap or share an end
SELECT max_profit_merge(s) FROM (SELECT max_profit_summary(1, '2024-01-02') AS s FROM t GROUP BY part);
--! the ranges '2024-01-02' to '2024-01-02' and '2024-01-02' to '2024-01-02'
SELECT max(length(m)) FROM (SELECT max_profit_merge(s) OVER (ROWS 1 PRECEDING) AS m
                            FROM (SELECT max_profit_summary(price, day) AS s FROM t GROUP BY day % 2));
--! the ranges 1 to 3 and 2 to 4

-- A merged summary covers its whole span, so nothing fits into its gaps.
SELECT max_profit_merge(s) FROM (
  SELECT max_profit_merge(s) AS s FROM (SELECT day, max_profit_summary(price, day) AS s FROM t GROUP BY day)
  GROUP BY day = 2);
--! the ranges 1 to 4 and 2 to 2

-- A tiebreak can separate ranges that share a time, if both have one.
SELECT max_profit_value(max_profit_merge(s)) FROM (SELECT max_profit_summary(price, 7, 'tiebreak', day) AS s FROM t GROUP BY part);
--> 8
SELECT max_profit_merge(s) FROM (SELECT max_profit_summary(1, 7, 'tiebreak', 5) AS s UNION ALL SELECT max_profit_summary(1, 7));
--! the ranges 7 to 7 and 7 (tiebreak 5) to 7 (tiebreak 5)

-- Rules must agree in value. A real fee or price in any part makes the result real.
SELECT max_profit_value(max_profit_merge(s)) FROM (
  SELECT max_profit_summary(1, 1, 'fee', 1, 'reverse', 0, 'cooldown', 0) AS s
  UNION ALL SELECT max_profit_summary(5, 2.5, 'sorted', 1, 'fee', 1.0));
--> 3.0
SELECT max_profit_merge(s) FROM (SELECT max_profit_summary(1, 1, 'fee', 1) AS s UNION ALL SELECT max_profit_summary(5, 2));
--! the summaries have different rules: 'fee' is 1 in one and not given in another
SELECT max_profit_merge(s) FROM (SELECT max_profit_summary(1, 1, 'side', 'short') AS s UNION ALL SELECT max_profit_summary(5, 2));
--! 'side' is 'short' in one and 'long' in another
SELECT max_profit_merge(s) FROM (SELECT max_profit_summary(1, 1) AS s UNION ALL SELECT max_profit_summary(5, '10:00'));
--! the times 1 and '10:00:00' have no order

-- NULL is skipped, and the empty summary merges with any.
SELECT max_profit_value(NULL), max_profit_value(max_profit_merge(NULL)), max_profit_merge(NULL) = (SELECT max_profit_summary(1, 1) WHERE 0);
--> NULL|0|1
SELECT max_profit_value(max_profit_merge(s)) FROM (
  SELECT max_profit_summary(NULL, 1, 'fee', 9) AS s UNION ALL SELECT NULL UNION ALL SELECT max_profit_summary(price, day, 'fee', 1) FROM t);
--> 7

-- Without rules a summary takes 121 bytes, and is exact over all 64 bits.
SELECT length(max_profit_summary(price, day)), length(max_profit_summary(0.5, '2024-01-01 10:00:00.123456789', 'tiebreak', day)) FROM t;
--> 121|121
SELECT max_profit_value(max_profit_merge(s)) FROM (SELECT max_profit_summary(value, key) AS s FROM json_each('[-9223372036854775807, 0]') GROUP BY key);
--> 9223372036854775807
SELECT max_profit_value(max_profit_merge(s)) FROM (SELECT max_profit_summary(value, key) AS s FROM json_each('[-9223372036854775807, 1]') GROUP BY key);
--! max_profit_value: integer overflow
SELECT max_profit_value(max_profit_merge(s)) FROM (SELECT max_profit_summary(value, key) AS s FROM json_each('[-1e308, 1e308]') GROUP BY key);
--! max_profit_value: overflow

-- What is not a summary is refused.
SELECT max_profit_value(5);
--! max_profit_value: 5 is not a summary; pass the BLOB that max_profit_summary() gives
SELECT max_profit_merge('MXPS');
--! max_profit_merge: 'MXPS' is not a summary
SELECT max_profit_merge(x'');
--! the BLOB x'' is not a summary
SELECT max_profit_value((SELECT max_profit_plan(1, 1)));
--! is not a summary

-- A summary fails as max_profit does. Its limit on states, from both sides.
SELECT max_profit_summary(price, 1) FROM t;
--! max_profit_summary: different prices at the same time 1
SELECT max_profit_value(max_profit_merge(s)) FROM (SELECT max_profit_summary(price, day, 'capacity', 255) AS s FROM t GROUP BY part);
--> 10
SELECT max_profit_summary(1, 1, 'max_trades', 128);
--! 'max_trades' 128 needs 257 states, and the limit here is 256
