-- An offset and UTC are zones on every platform.
SELECT max_profit_local_time('2024-01-31T15:00:00.25Z', column1)
FROM (VALUES ('+09:00'), ('-0330'), ('+14'), ('UTC'), ('+09:00'), (NULL));
--> 2024-02-01 00:00:00.25
--> 2024-01-31 11:30:00.25
--> 2024-02-01 05:00:00.25
--> 2024-01-31 15:00:00.25
--> 2024-02-01 00:00:00.25
--> NULL
