-- Numbers and NULL pass through.
SELECT max_profit_parse_price(5), max_profit_parse_price(1.234, ','), max_profit_parse_price(NULL), max_profit_parse_price('1,5', NULL);
--> 5|1.234|NULL|1.5
SELECT max_profit_parse_time(5), max_profit_parse_time('1700000000.5'), max_profit_parse_time(NULL), max_profit_parse_time(' ');
--> 5|1700000000.5|NULL|NULL
SELECT max_profit_parse_price(x'31');
--! max_profit_parse_price: cannot read the price the BLOB x'31'
SELECT max_profit_parse_time(9e999);
--! max_profit_parse_time: cannot read the time Inf

-- The second argument settles what the text leaves open.
SELECT max_profit_parse_price('1,234', '.'), max_profit_parse_price('1,234', ','), max_profit_parse_price('1.234', ','), max_profit_parse_price('1.234');
--> 1234|1.234|1234|1.234
SELECT max_profit_parse_price('1,234');
--! the price '1,234' could have a decimal mark or a thousands mark; pass '.' or ',' as decimal_mark
SELECT max_profit_parse_price('1,5', '.');
--! the price '1,5' does not fit the decimal mark '.'
SELECT max_profit_parse_time('01/02/2024', 'dmy'), max_profit_parse_time('01/02/2024', 'mdy'), max_profit_parse_time('2024-01-02', 'dmy');
--> 2024-02-01|2024-01-02|2024-01-02
SELECT max_profit_parse_time('01/02/2024');
--! the date '01/02/2024' could have its day or its month first; pass 'dmy' or 'mdy' as date_order
SELECT max_profit_parse_time('13/02/2024', 'mdy');
--! the date '13/02/2024' does not exist in the order 'mdy'

-- A year of two digits comes first only if the order says so.
SELECT max_profit_parse_time('24/01/31', 'ymd'), max_profit_parse_time('99-1-5 9:30', 'ymd'), max_profit_parse_time('24-Jan-31', 'ymd'), max_profit_parse_time('2024-01-02', 'ymd');
--> 2024-01-31|1999-01-05 09:30:00|2024-01-31|2024-01-02
SELECT max_profit_parse_time('99/01/31');
--! the date '99/01/31' exists only if its year comes first; correct it, or pass 'ymd' as date_order
SELECT max_profit_parse_time('24/1/5', 'dmy');
--! the date '24/1/5' exists only if its year comes first
SELECT max_profit_parse_time('10/11/12');
--! pass 'dmy' or 'mdy' as date_order, or 'ymd' if its year comes first
SELECT max_profit_parse_time('01/02/2024', 'ymd');
--! the date '01/02/2024' does not exist in the order 'ymd'

-- Bad options.
SELECT max_profit_parse_price('1', ';');
--! decimal_mark cannot be ';'; it must be '.' or ','
SELECT max_profit_parse_time('1', 'ydm');
--! date_order cannot be 'ydm'; it must be 'dmy', 'mdy' or 'ymd'
SELECT * FROM max_profit_csv('1,1', NULL, NULL, 'ydm');
--! max_profit_csv: date_order cannot be 'ydm'
SELECT * FROM max_profit_csv('1,1', NULL, NULL, NULL, '..');
--! max_profit_csv: decimal_mark cannot be '..'

-- A file that is not there.
SELECT * FROM max_profit_csv(readfile('nowhere.csv'));
--! max_profit_csv: the data is NULL or missing ... check that the file exists
SELECT * FROM max_profit_csv;
--! the data is NULL or missing
SELECT * FROM max_profit_csv('prices.csv');
--! found no row with a time and a price ... readfile()

-- Files may come from a table, whose own columns do not clash with the hidden ones.
CREATE TABLE files(name, data);
INSERT INTO files VALUES ('a', '1,5' || char(10) || '2,8'), ('b', CAST('1;1,5' || char(10) || '2;2' AS BLOB));
SELECT name, max_profit(price, seq), decimal_mark FROM files, max_profit_csv(data) GROUP BY name;
--> a|3|.
--> b|0.5|,

-- A price or a time that cannot be read, and what each error advises.
SELECT max_profit_parse_price('1.38M');
--! cannot read the price '1.38M'; write it out as a number like 1234.5, or make it blank if it is missing
SELECT max_profit_parse_price('1380000'), max_profit_parse_price(''), max_profit_parse_price('1,5', ',');
--> 1380000|NULL|1.5
SELECT max_profit_parse_time('31 Jan 2024 half past nine');
--! cannot read the time ... write it like 2024-01-31 09:30:00
SELECT max_profit_parse_time('2024-01-31 09:30:00'), max_profit_parse_time('13/02/2024', 'dmy'), max_profit_parse_time('99/01/31', 'ymd'), max_profit_parse_time('10/11/12', 'ymd');
--> 2024-01-31 09:30:00|2024-02-13|1999-01-31|2010-11-12
