/* Gradescope makes a folder submission_N for each student or team, and names them only in a YAML
 * file. N changes with each upload, so a submission is known by its people's ids:
 *
 *     submission_1204:
 *       :submitters:
 *       - :name: Ana Silva
 *         :sid: '20261'
 *         :email: ana@example.edu
 *       :created_at: 2026-10-01 09:00:00.000000000 Z
 */
#include <stdio.h>
#include <stdlib.h>
#include <yaml.h>

#include "course/intake/sites.h"
#include "system/dates.h"
#include "system/files.h"

#define METADATA "submission_metadata.yml"

/* How many mappings and lists hold each kind of key. */
enum { FOLDER_DEPTH = 1, SECTION_DEPTH = 2, PERSON_DEPTH = 4 };
enum { NAME, SID, EMAIL, FIELDS, FIELD_SIZE = 256, MAX_TEAM = 16 };

typedef struct person {
    char fields[FIELDS][FIELD_SIZE];
} person;

/* The file also holds every autograder's output, so it is read as a stream. */
typedef struct reader {
    ty_download *download;
    int depth;
    bool expects_value[PERSON_DEPTH + 1];
    char keys[PERSON_DEPTH + 1][FIELD_SIZE];
    person team[MAX_TEAM];
    int team_size;
    int64_t handed_in;
} reader;

static const char *id_of(const person *one) {
    return one->fields[one->fields[SID][0] ? SID : one->fields[EMAIL][0] ? EMAIL : NAME];
}

static int by_id(const void *a, const void *b) { return strcmp(id_of(a), id_of(b)); }

static int by_file(const void *name, const void *item) {
    return strcmp(name, ((const ty_item *)item)->file.data);
}

static void assign_team(reader *yaml) {
    const ty_download *download = yaml->download;
    const char *folder = yaml->keys[FOLDER_DEPTH];
    ty_item *item = bsearch(folder, download->items, download->count, sizeof *item, by_file);
    if (!item || item->identity.length || yaml->team_size == 0)
        return;
    qsort(yaml->team, yaml->team_size, sizeof(person), by_id);
    for (const person *one = yaml->team; one < yaml->team + yaml->team_size; one++) {
        ty_text_add(&item->name, one > yaml->team ? " & " : "");
        ty_add_name(&item->name, ty_span_of(one->fields[NAME][0] ? one->fields[NAME] : id_of(one)),
                    NULL);
        ty_text_add(&item->site_id, one > yaml->team ? "+" : "");
        ty_add_name(&item->site_id, ty_span_of(id_of(one)), NULL);
        ty_add_author(&item->authors, one->fields[NAME], one->fields[SID], one->fields[EMAIL]);
    }
    item->handed_in = yaml->handed_in;
    ty_text_printf(&item->identity, "gradescope/%s", ty_text_string(&item->site_id));
    ty_text_printf(&item->attempt, "%40s", folder); /* padded, so that 99 sorts before 100 */
}

static bool is_in_person(const reader *yaml) {
    return yaml->depth == PERSON_DEPTH && yaml->team_size < MAX_TEAM &&
           strcmp(yaml->keys[SECTION_DEPTH], "submitters") == 0;
}

static void take_scalar(reader *yaml, const char *text, bool is_null) {
    static const char *const fields[] = {"name", "sid", "email", NULL};
    if (yaml->depth > PERSON_DEPTH)
        return;
    char *key = yaml->keys[yaml->depth];
    const int field = ty_span_find(ty_span_of(key), fields);
    if (!yaml->expects_value[yaml->depth])
        ty_span_copy(ty_span_of(text + (*text == ':')), key, FIELD_SIZE);
    else if (is_in_person(yaml) && field >= 0 && !is_null)
        ty_span_copy(ty_span_of(text), yaml->team[yaml->team_size].fields[field], FIELD_SIZE);
    else if (yaml->depth == SECTION_DEPTH && strcmp(key, "created_at") == 0)
        ty_read_date(ty_span_of(text), &yaml->handed_in);
    yaml->expects_value[yaml->depth] = !yaml->expects_value[yaml->depth];
}

static void open_collection(reader *yaml) {
    if (yaml->depth <= PERSON_DEPTH)
        yaml->expects_value[yaml->depth] = false;
    if (++yaml->depth <= PERSON_DEPTH)
        yaml->expects_value[yaml->depth] = false;
    if (is_in_person(yaml))
        yaml->team[yaml->team_size] = (person){0};
}

static void close_collection(reader *yaml) {
    if (is_in_person(yaml) && id_of(&yaml->team[yaml->team_size])[0])
        yaml->team_size++;
    if (yaml->depth-- == SECTION_DEPTH) {
        assign_team(yaml);
        yaml->team_size = 0;
        yaml->handed_in = 0;
    }
}

static void take_event(reader *yaml, const yaml_event_t *event) {
    static const char *const nulls[] = {"null", "~", NULL};
    if (event->type == YAML_SCALAR_EVENT) {
        const char *text = (const char *)event->data.scalar.value;
        take_scalar(yaml, text,
                    event->data.scalar.plain_implicit &&
                        ty_span_find(ty_span_of(text), nulls) >= 0);
    } else if (event->type == YAML_ALIAS_EVENT) {
        take_scalar(yaml, "", true);
    } else if (event->type == YAML_MAPPING_START_EVENT ||
               event->type == YAML_SEQUENCE_START_EVENT) {
        open_collection(yaml);
    } else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
        close_collection(yaml);
    }
}

static bool read_metadata(ty_download *download, FILE *file, ty_error *error) {
    reader yaml = {download};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return ty_out_of_memory(error);
    yaml_parser_set_input_file(&parser, file);
    bool ok = true;
    for (bool ended = false; ok && !ended;) {
        yaml_event_t event;
        ok = yaml_parser_parse(&parser, &event) ||
             ty_reject(error, (int)parser.problem_mark.line + 1,
                       "it is damaged (%s); download the submissions again", parser.problem);
        ended = event.type == YAML_STREAM_END_EVENT;
        take_event(&yaml, &event);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return ok || ty_error_in_file(error, METADATA);
}

bool ty_is_gradescope(const ty_download *download) {
    return ty_path_exists(ty_path_join(download->folder.text, METADATA).text);
}

bool ty_read_gradescope(ty_download *download, ty_error *error) {
    const ty_path path = ty_path_join(download->folder.text, METADATA);
    FILE *file = fopen(path.text, "rb");
    if (!file)
        return ty_file_fault(error, path.text, "read");
    const bool ok = read_metadata(download, file, error);
    fclose(file);
    for (int i = 0; i < download->count; i++)
        if (strcmp(download->items[i].file.data, METADATA) == 0)
            download->items[i].aside = "it is the site's list of submissions";
    return ok;
}
