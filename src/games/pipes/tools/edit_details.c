/* The settings of one element or pipe, for the editor's Details tool. */
#include <stdio.h>

#include "games/pipes/tools/edit.h"

typedef enum setting_kind { PORTS, TANK, INPUT, OUTPUT, CAPACITY } setting_kind;

typedef struct setting {
    setting_kind kind;
    pipes_element_line *element;
    pipes_pipe_line *pipe;
} setting;

static int list_settings(pipes_lines *lines, ty_point at, setting settings[TY_MAX_DETAILS]) {
    const int index = ty_pipes_element_line_at(lines, at), pipe = ty_pipes_pipe_line_at(lines, at);
    int count = 0;
    if (index < 0) {
        if (pipe >= 0)
            settings[count++] = (setting){CAPACITY, .pipe = &lines->pipes[pipe]};
        return count;
    }
    pipes_element_line *element = &lines->elements[index];
    for (int kind = PORTS; kind <= (element->kind == PIPES_PUMP ? OUTPUT : PORTS); kind++)
        settings[count++] = (setting){(setting_kind)kind, element};
    for (int i = 0; i < lines->pipe_count && count < TY_MAX_DETAILS; i++)
        if (pipes_line_joins(&lines->pipes[i], element->name))
            settings[count++] = (setting){CAPACITY, .pipe = &lines->pipes[i]};
    return count;
}

/* For a number: where the line keeps it, and the option that gives its default and range. */
static int *number_of(setting which, int *option) {
    *option = which.kind == PORTS ? PIPES_PORTS : which.kind == TANK ? PIPES_TANK : PIPES_CAPACITY;
    return which.kind == PORTS  ? &which.element->ports
           : which.kind == TANK ? &which.element->tank
                                : &which.pipe->capacity;
}

static void name_side(const pipes_lines *lines, setting which, ty_detail *detail) {
    const char *side = which.kind == INPUT ? which.element->in : which.element->out;
    snprintf(detail->value, sizeof detail->value, "none");
    for (int i = 0; i < lines->pipe_count; i++) {
        const pipes_pipe_line *pipe = &lines->pipes[i];
        if (pipes_same_name(pipe->name, side))
            snprintf(detail->value, sizeof detail->value, "%s %s",
                     which.kind == INPUT ? "from" : "to",
                     pipe->ends[pipes_same_name(pipe->ends[0], which.element->name)]);
    }
}

int ty_pipes_draft_details(const ty_draft *draft, ty_point at, ty_detail details[TY_MAX_DETAILS]) {
    static const char *const labels[] = {"Ports", "Tank", "Input", "Output"};
    pipes_lines lines;
    setting settings[TY_MAX_DETAILS];
    ty_pipes_read_lines(draft, &lines);
    const int count = list_settings(&lines, at, settings);
    for (int i = 0; i < count; i++) {
        const setting which = settings[i];
        if (which.kind == CAPACITY)
            snprintf(details[i].label, sizeof details[i].label, "Capacity, %s to %s",
                     which.pipe->ends[0], which.pipe->ends[1]);
        else
            snprintf(details[i].label, sizeof details[i].label, "%s", labels[which.kind]);
        if (which.kind == INPUT || which.kind == OUTPUT) {
            name_side(&lines, which, &details[i]);
            continue;
        }
        int option;
        const int number = *number_of(which, &option);
        snprintf(details[i].value, sizeof details[i].value, "%d",
                 number ? number : ty_draft_option(draft, option));
    }
    return count;
}

/* Goes round the pump's pipes and "none". Taking the other side's pipe swaps the two. */
static void step_side(const pipes_lines *lines, setting which, int step) {
    char *side = which.kind == INPUT ? which.element->in : which.element->out;
    char *other = which.kind == INPUT ? which.element->out : which.element->in;
    const char *choices[PIPES_MAX_PIPES + 1] = {""};
    int count = 1, current = 0;
    for (int i = 0; i < lines->pipe_count; i++) {
        if (!pipes_line_joins(&lines->pipes[i], which.element->name))
            continue;
        if (pipes_same_name(lines->pipes[i].name, side))
            current = count;
        choices[count++] = lines->pipes[i].name;
    }
    const char *chosen = choices[(current + (step > 0 ? 1 : count - 1)) % count];
    if (chosen[0] && pipes_same_name(other, chosen))
        memcpy(other, side, sizeof(pipes_name));
    snprintf(side, sizeof(pipes_name), "%s", chosen);
}

const char *ty_pipes_adjust_draft(ty_draft *draft, ty_point at, int detail, int step) {
    pipes_lines lines;
    setting settings[TY_MAX_DETAILS];
    ty_pipes_read_lines(draft, &lines);
    if (detail < 0 || detail >= list_settings(&lines, at, settings))
        return NULL;
    const setting which = settings[detail];
    if (which.kind == INPUT || which.kind == OUTPUT) {
        step_side(&lines, which, step);
    } else {
        int option;
        int *number = number_of(which, &option);
        const int usual = ty_draft_option(draft, option);
        const ty_option *range = &draft->game->options[option];
        const int wanted =
            ty_clamp((*number ? *number : usual) + step, ty_max(1, range->low), range->high);
        *number = wanted == usual ? 0 : wanted;
    }
    return which.pipe ? ty_pipes_store_pipe(draft, which.pipe)
                      : ty_pipes_store_element(draft, which.element);
}
