/* max_profit_store: its life, its writes and its transactions. docs/store.md is its manual. */
#ifndef MAX_PROFIT_STORE_H
#define MAX_PROFIT_STORE_H

#include "../api.h"

int store_register(sqlite3 *db);

#endif
