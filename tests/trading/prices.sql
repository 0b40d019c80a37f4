-- NULL and blank text skip the row.
SELECT max_profit(column1) FROM (VALUES (NULL), (50), (''), (53));
--> 3
SELECT max_profit(column1, column2) FROM (VALUES (50, 1), ('  ', NULL), (NULL, 'junk'), (53, 4));
--> 3

-- Text that is wholly a number is that number.
SELECT max_profit(column1) FROM (VALUES (' -12 '), ('+12'), ('012'));
--> 24
SELECT max_profit(column1) FROM (VALUES ('1'), ('2.0'));
--> 1.0
SELECT max_profit(column1) FROM (VALUES ('.5'), ('1.'), ('1e3'));
--> 999.5

-- Anything else is an error that quotes it.
SELECT max_profit('$3');
--! max_profit: the price '$3' is not a plain, finite number ... max_profit_parse_price() or max_profit_csv()
SELECT max_profit('12abc', 1);
--! the price '12abc'
SELECT max_profit('1,5');
--! the price '1,5'
SELECT max_profit('null');
--! the price 'null'
SELECT max_profit('0x10');
--! the price '0x10'
SELECT max_profit('1e');
--! the price '1e'
SELECT max_profit('1e5x');
--! the price '1e5x'
SELECT max_profit('2e−25');
--! the price '2e−25'
SELECT max_profit('.');
--! the price '.'
SELECT max_profit('1e999');
--! the price '1e999'
SELECT max_profit(-9e999);
--! the price -Inf
SELECT max_profit(x'3132');
--! the price the BLOB x'3132'
SELECT max_profit(x'');
--! the price the BLOB x''
SELECT max_profit('1' || char(0) || '2');
--! the price '1�2'
SELECT max_profit(1, 1, 'ask', 'x');
--! the ask 'x'

-- A long value loses its middle, between characters.
SELECT max_profit('a' || replace(hex(zeroblob(500)), '0', 'é') || 'z');
--! the price 'aéééééééééééééééééééééééé...éééééééééééééééééééééééz' is not
SELECT max_profit(zeroblob(1000));
--! x'0000000000000000...'

-- Integers are exact over all 64 bits.
SELECT max_profit(column1) FROM (VALUES (9223372036854775806), (9223372036854775807));
--> 1
SELECT max_profit(column1) FROM (VALUES ('-9223372036854775808'), (-1));
--> 9223372036854775807
SELECT max_profit(column1) FROM (VALUES (0), ('9223372036854775808'));
--> 9.22337203685478e+18

-- Past that is an overflow, in one rise or in many.
SELECT max_profit(column1) FROM (VALUES (-9223372036854775808), (9223372036854775807));
--! max_profit: integer overflow ... CAST(price AS REAL)
SELECT max_profit(column1) FROM (VALUES (-9223372036854775808), (0));
--! integer overflow
SELECT max_profit(value * 4611686018427387904, key) FROM json_each('[0, 1, 0, 1, 0, 1, 0, 1]');
--! integer overflow

-- One real, even a late one, makes the result real.
SELECT max_profit(column1) FROM (VALUES (-9223372036854775808), (9223372036854775807), (0), (9), (0.5));
--> 1.84467440737096e+19

-- A real result is never infinite.
SELECT max_profit(column1) FROM (VALUES (-1e308), (1e308));
--! max_profit: overflow
SELECT max_profit(value, key, 'fee', 1) FROM json_each('[0, 1e308, 0, 1e308]');
--! max_profit: overflow
SELECT max_profit(value, key, 'capacity', 2) FROM json_each('[1e308, 1e308, 1.5e308, 1.5e308]');
--! max_profit: overflow
SELECT max_profit(value, key, 'fee', 1) FROM json_each('[0, 1e308, -1e308]');
--> 1.0e+308

-- The sum is compensated: a thousand rises of 1 survive beside 1e16.
WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 2001)
SELECT max_profit(CASE i WHEN 1 THEN 1e16 ELSE i % 2 * 1.0 END) - 1e16 FROM n;
--> 1000.0

-- The same holds after the first rows, when max_profit(price) keeps none.
CREATE TABLE long AS
WITH RECURSIVE n(i) AS (VALUES (0) UNION ALL SELECT i + 1 FROM n WHERE i < 119999) SELECT i FROM n;
SELECT max_profit(i % 2), max_profit(CASE i WHEN 119997 THEN NULL WHEN 119999 THEN '1.5' ELSE i % 2 END) FROM long;
--> 60000|59999.5
SELECT max_profit(CASE i WHEN 119999 THEN 'oops' ELSE i END) FROM long;
--! the price 'oops'

-- An integer that no double can hold keeps its last digit beside a real, in every form.
CREATE VIRTUAL TABLE wide USING max_profit_store;
INSERT INTO wide(day, price) VALUES (1, 9007199254740993), (2, 9007199254740994.0), (3, 9007199254740995);
SELECT max_profit(price), max_profit(price, day), max_profit_value(max_profit_summary(price, day)),
       max_profit(price, day, 'fee_rate', 1e-300)
FROM wide WHERE day < 3;
--> 1.0|1.0|1.0|1.0
SELECT max_profit(price) OVER (ORDER BY day ROWS 1 PRECEDING) FROM wide;
--> 0
--> 1.0
--> 1.0
SELECT max_profit(block) FROM max_profit_blocks('wide', 1, 3);
--> 1.0
