#!/bin/sh
# `make demo`: the tour, or with CSV set, a report on that file.
set -eu

sqlite() { "${SQLITE:-sqlite3}" -batch -bail -init /dev/null; }

# Users' text goes into SQL as hexadecimal, so none of it can be taken for SQL.
literal() {
  if [ -z "$1" ]; then
    echo NULL
  else
    printf "CAST(x'%s' AS TEXT)" "$(printf %s "$1" | od -An -v -tx1 | tr -d ' \n')"
  fi
}

mkdir -p build
load=".load '${BUILD:-build}/max_profit'"

if [ -z "${CSV:-}" ]; then
  { echo "$load" && grep -v '^\.load' sql/demo.sql; } | sqlite
  exit
fi

if [ ! -f "$CSV" ] || [ ! -r "$CSV" ]; then
  sqlite >&2 <<EOF
.read sql/demo/printable.sql
INSERT INTO texts VALUES ($(literal "$CSV"));
.mode list
SELECT 'Cannot read the file ' || shown || '; check the path given as CSV.' FROM printable;
EOF
  exit 1
fi

sqlite <<EOF && exit
$load
CREATE TEMP TABLE given AS
SELECT $(literal "$CSV") AS path, $(literal "${PRICE:-}") AS price_choice,
       $(literal "${TIME_COLUMN:-}") AS time_choice, $(literal "${DATE_ORDER:-}") AS order_choice,
       $(literal "${DECIMAL_MARK:-}") AS mark_choice,
       $(literal "${SYMBOL_COLUMN:-}") AS symbol_choice, $(literal "${ASK_COLUMN:-}") AS ask_choice,
       $(literal "${TIME_ZONE:-}") AS zone_choice;
.read sql/demo/report.sql
EOF
echo 'With make demo, the arguments are PRICE=, TIME_COLUMN=, DATE_ORDER=, DECIMAL_MARK=,' \
  'SYMBOL_COLUMN=, ASK_COLUMN= and TIME_ZONE=.' >&2
exit 1
