#include "app/room/tickets.h"

enum { FORMAT = 1, LINK_SIZE = 640 };

static void drop(ty_tickets *tickets, int index) {
    tickets->count--;
    memmove(&tickets->items[index], &tickets->items[index + 1],
            (size_t)(tickets->count - index) * sizeof *tickets->items);
}

static void drop_token(ty_tickets *tickets, ty_span token) {
    for (int i = tickets->count - 1; i >= 0; i--)
        if (ty_span_equals(token, tickets->items[i].token))
            drop(tickets, i);
}

static void read_entry(ty_tickets *tickets, ty_span rest) {
    ty_ticket ticket;
    char link[LINK_SIZE];
    if (!ty_span_copy(ty_span_word(&rest), ticket.token, sizeof ticket.token) ||
        !ty_is_token(ticket.token) || !ty_span_copy(ty_span_word(&rest), link, sizeof link) ||
        !ty_link_parse(link, &ticket.link, NULL))
        return;
    drop_token(tickets, ty_span_of(ticket.token));
    if (tickets->count == TY_MAX_TICKETS)
        drop(tickets, 0);
    tickets->items[tickets->count++] = ticket;
}

void ty_tickets_read(ty_tickets *tickets, ty_span text) {
    ty_span line;
    while (!tickets->newer && text.length > 0 && ty_span_split(&text, '\n', &line)) {
        const ty_span key = ty_span_word(&line);
        int64_t format;
        tickets->lines++;
        if (ty_span_equals(key, "format:"))
            tickets->newer = ty_span_to_int(ty_span_trim(line), &format) && format > FORMAT;
        else if (ty_span_equals(key, "entered:"))
            read_entry(tickets, line);
        else if (ty_span_equals(key, "left:"))
            drop_token(tickets, ty_span_trim(line));
    }
}

void ty_tickets_write(const ty_tickets *tickets, ty_text *out) {
    ty_text_printf(out, "format: %d\n", FORMAT);
    for (int i = 0; i < tickets->count; i++)
        ty_tickets_note_entry(&tickets->items[i].link, tickets->items[i].token, out);
}

void ty_tickets_note_entry(const ty_link *link, const char *token, ty_text *out) {
    ty_text_printf(out, "entered: %s ", token);
    ty_link_write(link, out);
    ty_text_add_char(out, '\n');
}

void ty_tickets_note_exit(const char *token, ty_text *out) {
    ty_text_printf(out, "left: %s\n", token);
}
