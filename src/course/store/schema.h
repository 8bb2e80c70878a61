/* The tables of the results file, as SQL. */
#ifndef TY_COURSE_STORE_SCHEMA_H
#define TY_COURSE_STORE_SCHEMA_H

enum { TY_RESULTS_FORMAT = 2 };

/* Makes whichever tables are missing. */
extern const char ty_results_schema[];
/* A file of format 1 is upgraded by running the first of these, the schema, and the second. */
extern const char ty_format_1_set_aside[], ty_format_1_copy_back[];

#endif
