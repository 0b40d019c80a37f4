/* What can be wrong with a file. */
#ifndef MAX_PROFIT_CSV_FAULTS_H
#define MAX_PROFIT_CSV_FAULTS_H

#include "../base/task.h"

static const Cause CAUSE_EMPTY_FILE = "the file is empty; download or export it again";
static const Cause CAUSE_BINARY_FILE = "the file is binary, not text; unpack it, or save it as CSV";
static const Cause CAUSE_UNCLOSED_QUOTE =
    "unclosed quote; close it, or write a quote inside a cell as \"\"";
static const Cause CAUSE_NO_TABLE =
    "found no row with a time and a price; both are needed, separated by a comma, semicolon, tab "
    "or bar (and a file's name needs readfile() around it)";
static const Cause CAUSE_UNKNOWN_COLUMN =
    "$1_column $2 is not in the file; pass a name from its header, or a number from 1 to $3";
static const Cause CAUSE_NO_COLUMN = "found no $1 column; pass its name or number as $1_column";
static const Cause CAUSE_OPEN_COLUMN = "the $1 could be in column $2 ($3) or column $4 ($5), among "
                                       "others; pass the one to use as $1_column";
static const Cause CAUSE_SHARED_COLUMN =
    "price_column and time_column are both column $1; pass two different columns";
static const Cause CAUSE_SHORT_ROW =
    "the row that starts with $1 has $2 of $3 cells; complete it, or remove it";
static const Cause CAUSE_LONG_ROW =
    "the row has $1 cells where $2 are expected; put quotes around a cell that holds the "
    "separator, or give each column a name in the header";
static const Cause CAUSE_SPLIT_DATE = "the date seems to be spread over several columns; join them "
                                      "into one, or if one is enough, pass it as time_column";
static const Cause CAUSE_NO_DATE =
    "the times of day pass midnight, but have no dates; add the dates, or pass another time_column";
static const Cause CAUSE_OPEN_YEAR =
    "the dates are in order only if their two-digit years come first; write the years with four "
    "digits, or if they come last, pass 'dmy' or 'mdy' as date_order";
static const Cause CAUSE_OPEN_CENTURY =
    "two-digit years are read as 1969 to 2068, and these lie at both ends of that range; write the "
    "years with four digits";

#endif
