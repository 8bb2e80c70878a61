/* What a roster's column holds, going by its heading. */
#ifndef TY_COURSE_ROSTER_HEADINGS_H
#define TY_COURSE_ROSTER_HEADINGS_H

#include "tileyard/text.h"

typedef enum ty_column_kind {
    TY_OTHER_COLUMN,
    TY_NAME_COLUMN, /* a whole name, or a part of one */
    TY_ID_COLUMN,   /* a number, a login or an address */
    TY_TEAM_COLUMN,
    TY_GROUP_COLUMN, /* a team, or perhaps a tutorial group */
    TY_MARK_COLUMN,
    TY_ASSIGNMENT_COLUMN, /* in Canvas's or Blackboard's gradebook */
    TY_FULL_MARK_COLUMN,
    TY_STATUS_COLUMN,
    TY_SCALE_COLUMN
} ty_column_kind;

ty_column_kind ty_column_kind_of(const char *heading);
/* An assignment's name: "Bots" for Canvas's "Bots (1204)" and Blackboard's "Bots [Total Pts: 20
 * Score] |1204". Any other heading comes back whole. */
ty_span ty_heading_title(const char *heading);
/* The 20 in that heading of Blackboard's, or an empty span. */
ty_span ty_heading_full_mark(const char *heading);

#endif
