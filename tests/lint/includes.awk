# Fails if a file of ext/ includes one from a later folder, or knows SQLite outside ext/sqlite/.
# -v order='...' lists the folders.

BEGIN { for (i = split(order, folders, " "); i > 0; i--) rank[folders[i]] = i }

function refuse(why) {
  printf "%s:%d: %s\n", FILENAME, FNR, why
  failed = 1
}

FNR == 1 {
  here = FILENAME
  sub(/\/[^\/]*$/, "", here)
  sub(/^.*\//, "", here)
  if (!(here in rank)) refuse(here "/ is not one of: " order)
}

/^#include "\.\.\// {
  split($2, parts, "/")
  if (parts[2] in rank ? rank[parts[2]] > rank[here] : here != "sqlite")
    refuse(here "/ may include only the folders before it in: " order)
}

/^#include <sqlite/ && here != "sqlite" { refuse("only sqlite/ may know SQLite") }

END { exit failed }
