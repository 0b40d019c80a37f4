/* What can be wrong with stored bytes. */
#ifndef MAX_PROFIT_BASE_FAULTS_H
#define MAX_PROFIT_BASE_FAULTS_H

#include "task.h"

static const Cause CAUSE_FOREIGN_BLOB = "$3 is not a $1; pass the BLOB that $2() gives";
static const Cause CAUSE_DAMAGED_BLOB =
    "the $1 is damaged: truncated or altered; make it again with $2()";
static const Cause CAUSE_BLOB_VERSION =
    "the $1 has format version $3, and this release reads version $4 or earlier; use the release "
    "that made it, or make it again with $2()";

#endif
