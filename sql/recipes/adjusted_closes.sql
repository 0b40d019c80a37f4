-- Keeping a history of adjusted closes up to date. After each split or dividend, the source restates
-- every earlier close. Here each share of ACME becomes two on 8 January, after the first download.
CREATE VIRTUAL TABLE closes USING max_profit_store(symbol, day, close);
INSERT INTO closes VALUES
  ('ACME', '2024-01-02', 100), ('ACME', '2024-01-03', 104), ('ACME', '2024-01-04', 102), ('ACME', '2024-01-05', 108),
  ('BOLT', '2024-01-04', 30), ('BOLT', '2024-01-05', 31);

-- The next download overlaps by two days. Without an overlap, nothing would show the change.
-- Fill this table from max_profit_csv(readfile('latest.csv'), 'Adj Close').
CREATE TABLE download(symbol, day, close);
INSERT INTO download VALUES
  ('ACME', '2024-01-04', 51), ('ACME', '2024-01-05', 54), ('ACME', '2024-01-08', 55),
  ('BOLT', '2024-01-04', 30), ('BOLT', '2024-01-05', 31), ('BOLT', '2024-01-08', 33);

-- A plain INSERT fails because the overlap differs, and loads nothing. Do not answer its error with
-- OR REPLACE yet. As this trial shows, that would leave the first two days on the old basis, and the false
-- fall from 104 to 51 would look like a fine short trade.
SAVEPOINT trial;
INSERT OR REPLACE INTO closes SELECT * FROM download;
SELECT max_profit(close, day, 'side', 'both') FROM closes WHERE symbol = 'ACME';
--> 61
ROLLBACK TO trial;
RELEASE trial;

-- Compare the overlap first. A correction changes a day or two. A restatement changes every day before
-- the event by one ratio, so it shows on the overlap's first day. The margin allows for a source
-- that rounds differently each time.
CREATE VIEW restated AS
SELECT symbol, ratio
FROM (SELECT symbol, min(day), 1.0 * download.close / closes.close AS ratio
      FROM download JOIN closes USING (symbol, day) GROUP BY symbol)
WHERE abs(ratio - 1) > 0.00001;
SELECT symbol, ratio FROM restated;
--> ACME|0.5

-- For each of those symbols, download the whole history again.
DELETE FROM download WHERE symbol = 'ACME';
INSERT INTO download VALUES
  ('ACME', '2024-01-02', 50), ('ACME', '2024-01-03', 52), ('ACME', '2024-01-04', 51), ('ACME', '2024-01-05', 54),
  ('ACME', '2024-01-08', 55);

-- Any stored day that the download lacks would stay on the old basis, so this must count none.
SELECT count(*) FROM (SELECT symbol, day FROM closes WHERE symbol IN (SELECT symbol FROM restated)
                      EXCEPT SELECT symbol, day FROM download);
--> 0

-- Now OR REPLACE is right. It is one statement, so a failure leaves the old history whole.
INSERT OR REPLACE INTO closes SELECT * FROM download;
SELECT symbol, max_profit(close, day, 'side', 'both') FROM closes GROUP BY symbol;
--> ACME|7
--> BOLT|3
