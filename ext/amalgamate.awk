# Joins the C files named on the command line into one, as SQLite does with its own.
#
# Each header is copied in where it is first included, with its declarations made static. So the
# compiler can inline across files, and only the entry point is visible outside. max_profit.h stays
# an include, and is shipped beside the result. With -v lines=1, #line directives point back at the
# sources.

function resolve(from, name) {
  sub(/[^\/]*$/, "", from)
  while (sub(/^\.\.\//, "", name)) sub(/[^\/]*\/$/, "", from)
  return from name
}

function copy(path,    line, number, parts) {
  if (path in copied) return
  copied[path] = 1
  printf "\n/************** %s **************/\n", path
  if (lines) printf "#line 1 \"%s\"\n", path
  while ((getline line < path) > 0) {
    number++
    if (line ~ /^#include "(\.\.\/)?max_profit\.h"/) {
      print "#include \"max_profit.h\""
    } else if (line ~ /^#include "/) {
      split(line, parts, "\"")
      copy(resolve(path, parts[2]))
      if (lines) printf "#line %d \"%s\"\n", number + 1, path
    } else if (path ~ /\.h$/ && line ~ /^[A-Za-z].*[(;]/ && line !~ /^(static|typedef|enum) /) {
      sub(/^extern /, "", line)
      print "static " line
    } else {
      print line
    }
  }
  close(path)
}

BEGIN {
  print "/* max_profit in one file. Generated from the sources in ext/: edit those. */"
  print "#define MAX_PROFIT_AMALGAMATION"
  for (i = 1; i < ARGC; i++) copy(ARGV[i])
}
