-- A terminal obeys control characters, so a file's text is shown only through this view. It gives
-- each of `texts` with U+FFFD for those, and for bytes that are not UTF-8. A NUL ends a text.
CREATE TEMP TABLE texts(raw UNIQUE ON CONFLICT IGNORE);

CREATE TEMP VIEW printable AS
WITH RECURSIVE walk(id, rest, shown) AS (
  SELECT rowid, substr(raw, 1, 4096), '' FROM texts
  UNION ALL
  SELECT id, substr(rest, 2),
         shown || char(CASE WHEN unicode(rest) < 32 OR unicode(rest) BETWEEN 127 AND 159 THEN 65533
                            ELSE unicode(rest) END)
  FROM walk WHERE length(rest) > 0)
SELECT raw, shown FROM walk JOIN texts ON texts.rowid = id WHERE length(rest) = 0;
