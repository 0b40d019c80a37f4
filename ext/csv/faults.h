/* What can be wrong with a file. */
#ifndef MAX_PROFIT_CSV_FAULTS_H
#define MAX_PROFIT_CSV_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_EMPTY_FILE = "the file is empty; download or export it again";
static const Cause CAUSE_BINARY_FILE =
    "the file is not text in UTF-8; unpack it, or save it as CSV in UTF-8";
static const Cause CAUSE_NOT_UTF8 =
    "the cell $1 has bytes that are not UTF-8; save the file as UTF-8";
static const Cause CAUSE_UNCLOSED_QUOTE =
    "unclosed quote; close it, or write a quote inside a cell as \"\"";
static const Cause CAUSE_NO_TABLE =
    "found no row with a time and a price; both are needed, separated by a comma, semicolon, tab "
    "or bar, in UTF-8 (and a file's name needs readfile() around it)";
static const Cause CAUSE_TOO_MANY_COLUMNS =
    "the row has more than $1 cells, which is the limit; split the file, or check its line ends";
static const Cause CAUSE_UNKNOWN_COLUMN =
    "$1_column $3 is not in the file; pass a name from its header, or a number from 1 to $4: $2";
static const Cause CAUSE_NO_COLUMN = "found no $1 column; pass its name or number as $1_column: $2";
static const Cause CAUSE_OPEN_COLUMN = "the $1 could be in $2; pass the one to use as $1_column$3";
static const Cause CAUSE_SHARED_COLUMN =
    "$1_column and $2_column are both column $3; pass two different columns";
static const Cause CAUSE_SHARED_NAME =
    "column $1 has the name $2 as another does, so they would be one symbol; rename it, or pass "
    "one column's number as price_column";
static const Cause CAUSE_SYMBOLS_TWICE =
    "the header names the symbols, and so would symbol_column; leave it out, or pass one column's "
    "number as price_column";
static const Cause CAUSE_MIXED_SERIES =
    "the file holds several series, told apart by $1; pass the one that names them as "
    "symbol_column and keep one value of each other by cells, or pass 0 only if it is one series";
static const Cause CAUSE_MIXED_WIDE =
    "the header names the symbols, but the rows hold several series too, told apart by $1; pass "
    "one column's number as price_column, or pass 0 as symbol_column and filter by cells";
static const Cause CAUSE_BLANK_SYMBOL =
    "the symbol is blank, and may or may not be the one above; write it on every row, or pass $1 "
    "as symbol_column to leave such rows without one";
static const Cause CAUSE_TWO_SPELLINGS = "the symbols $1 and $2 may be one; spell them alike, or "
                                         "if they are two, pass $3 as symbol_column";
static const Cause CAUSE_SPLIT =
    "the ratio of $1 to $2 jumps here, as at a split, which is no "
    "gain or loss; pass $2 as price_column, or $1 for the prices as traded";
static const Cause CAUSE_SHORT_ROW =
    "the row that starts with $1 has $2 of $3 cells; complete it, or remove it";
static const Cause CAUSE_LONG_ROW =
    "the row has $1 cells where $2 are expected; put quotes around a cell that holds the "
    "separator, or if the header lacks a column, name it there";
static const Cause CAUSE_OPEN_CELL = "for cells, the number $1 in column $2 could have a decimal "
                                     "mark or a thousands mark; pass '.' or ',' as decimal_mark";
static const Cause CAUSE_SPLIT_DATE =
    "the date seems to be spread over several columns; join them into one";
static const Cause CAUSE_NO_DATE =
    "the times of day pass midnight, but have no dates; add the dates, or pass another time_column";
static const Cause CAUSE_BLANK_CLOCK =
    "the time of day is blank, though other rows have one; fill it in, or remove the row";
static const Cause CAUSE_BAD_HALF_DAY =
    "the time of day needs an AM or PM that fits it, not $1; correct it, or remove the row";
static const Cause CAUSE_BAD_ORDINAL =
    "cannot read the hour or period in column $1, which puts the rows of this date in order; "
    "correct it, or remove the row";
static const Cause CAUSE_EXTRA_HOUR =
    "this date has an hour 25, which markets place differently, and its other hours are out of "
    "order; put its rows in the order of time";
static const Cause CAUSE_TWO_UNITS =
    "the epoch times $1 and $2 are in different units, and would sort wrongly; write them all in "
    "one, or pass another time_column";
static const Cause CAUSE_OPEN_YEAR =
    "the two-digit years of the dates may come first; pass 'ymd' as date_order "
    "if they do, and 'dmy' or 'mdy' if they come last";
static const Cause CAUSE_OPEN_MONTH = "the dates could be days, such as January 24, or months, "
                                      "such as January 2024; write each with a year of four digits";
static const Cause CAUSE_OPEN_CENTURY =
    "two-digit years are read as 1969 to 2068, and these lie at both ends of that range; write the "
    "years with four digits";
static const Cause CAUSE_TWO_CURRENCIES =
    "the currency is $1 here, but $2 in other rows of the symbol; convert the prices to one, or if "
    "a column names their series, pass it as symbol_column";
static const Cause CAUSE_REPEATED_HOUR =
    "the clock goes back to $1, so time and tiebreak cannot keep the rows in order; pass the "
    "file's time_zone, such as 'Europe/Berlin'. A store that was loaded without one holds local "
    "times, and must then be loaded again from empty";
static const Cause CAUSE_OPEN_RUN =
    "this time happens twice in the time_zone, and the order of the rows does not show which is "
    "meant; write the offset or the zone's abbreviation after each time of that hour";
static const Cause CAUSE_LOCAL_NUMBER =
    "the times are numbers, which have no local_time; select time, or if they are seconds since "
    "1970, pass datetime(time, 'unixepoch') and your zone to max_profit_local_time()";

#endif
