# Fails if a file of ext/ includes one from a later folder, if modules include one another in a
# circle, or if a file outside ext/sqlite/ knows SQLite. A module is a .c file and its header.
# -v order='...' lists the folders.

BEGIN { for (i = split(order, folders, " "); i > 0; i--) rank[folders[i]] = i }

function refuse(place, why) {
  printf "%s: %s\n", place, why
  failed = 1
}

function folder_of(module) {
  sub(/\/?[^\/]*$/, "", module)
  return module
}

# The module that `name` is, as seen from a folder.
function resolve(folder, name) {
  while (sub(/^\.\.\//, "", name)) folder = folder_of(folder)
  sub(/\.[ch]$/, "", name)
  return folder == "" ? name : folder "/" name
}

FNR == 1 {
  module = FILENAME
  sub(/^(.*\/)?ext\//, "", module)
  module = resolve("", module)
  here = folder_of(module)
  if (!(here in rank)) refuse(FILENAME, here "/ is not one of: " order)
}

/^#include "/ && (here in rank) {
  split($0, parts, "\"")
  included = resolve(here, parts[2])
  there = folder_of(included)
  if (!(there in rank) || rank[there] > rank[here])
    refuse(FILENAME ":" FNR, here "/ may include only the folders before it in: " order)
  if (included != module) needs[module] = needs[module] " " included
}

/^#include <sqlite/ && here !~ /^sqlite/ { refuse(FILENAME ":" FNR, "only sqlite/ may know SQLite") }

function visit(module, path,    count, names, i) {
  if (state[module] == "open") refuse(module, "the includes make a circle:" path " " module)
  if (state[module]) return
  state[module] = "open"
  count = (module in needs) ? split(needs[module], names, " ") : 0
  for (i = 1; i <= count; i++) visit(names[i], path " " module)
  state[module] = "done"
}

END {
  for (module in needs) visit(module, "")
  exit failed
}
