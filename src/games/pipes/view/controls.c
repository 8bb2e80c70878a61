/* The menu of legal actions, and the buttons and clicks that work it. Directing a pump has up to 56
 * forms, so it takes two further pages: one for the input and one for the output. */
#include "games/pipes/view/view.h"

enum { MAIN_PAGE, INPUT_PAGE, FIRST_OUTPUT_PAGE /* plus the input */ };

/* A cursor holds an entry, a page, and the step that they are for, so that it lapses by itself. */
enum { PAGE_SHIFT = 6, STEP_SHIFT = 14, ENTRY_MASK = 0x3f, PAGE_MASK = 0xff, STEP_MASK = 0xffff };

enum { BACK_BUTTON = TY_BUTTON_B, WORK_BUTTON, END_BUTTON };

/* What a seat most likely came to do comes first, and so is chosen to begin with. */
static const uint8_t VERB_ORDERS[2][PIPES_VERBS] = {
    [PIPES_PLUMBERS] = {PIPES_REPAIR, PIPES_ATTACH, PIPES_INSERT, PIPES_MOVE, PIPES_TAKE,
                        PIPES_GRAB, PIPES_DIRECT, PIPES_DETACH, PIPES_DROP, PIPES_GLUE,
                        PIPES_PUNCTURE, PIPES_GREASE, PIPES_END},
    [PIPES_SABOTEURS] = {PIPES_PUNCTURE, PIPES_MOVE, PIPES_DIRECT, PIPES_GREASE, PIPES_GLUE,
                         PIPES_REPAIR, PIPES_ATTACH, PIPES_INSERT, PIPES_TAKE, PIPES_GRAB,
                         PIPES_DETACH, PIPES_DROP, PIPES_END}};

static int step_tag(const ty_frame *frame) { return (frame->state->step & STEP_MASK) + 1; }

static int cursor_for(const ty_frame *frame, int page, int entry) {
    return step_tag(frame) << STEP_SHIFT | page << PAGE_SHIFT | entry;
}

/* The entry that leads to a move on a page. False if the move isn't on it. */
static bool entry_for(ty_move move, int page, pipes_entry *entry) {
    const bool directs = pipes_verb_of(move) == PIPES_DIRECT;
    *entry = (pipes_entry){PIPES_ENTRY_MOVE, move};
    if (page == MAIN_PAGE && directs)
        *entry = (pipes_entry){PIPES_ENTRY_REDIRECT, PIPES_DIRECT};
    if (page == INPUT_PAGE)
        *entry =
            (pipes_entry){PIPES_ENTRY_INPUT, pipes_move(PIPES_DIRECT, pipes_first_of(move), 0)};
    return page == MAIN_PAGE ||
           (directs && (page == INPUT_PAGE || pipes_first_of(move) == page - FIRST_OUTPUT_PAGE));
}

static void add_entry(pipes_menu *menu, pipes_entry entry) {
    pipes_entry *last = menu->count ? &menu->entries[menu->count - 1] : NULL;
    if (last && last->kind == entry.kind && last->move == entry.move)
        last->hinted |= entry.hinted;
    else if (menu->count < PIPES_MOST_ENTRIES)
        menu->entries[menu->count++] = entry;
}

static void fill_page(pipes_menu *menu, const ty_frame *frame, int seat) {
    ty_move moves[PIPES_MAX_CHOICES];
    const int count = frame->level->game->choices(frame->level, frame->state, seat, 0, moves);
    const uint8_t *order = VERB_ORDERS[frame->level->seats[seat].team];
    /* Under a finger, the list has taken the place of the buttons. */
    if (menu->page == MAIN_PAGE && menu->opened && frame->touch)
        add_entry(menu, (pipes_entry){PIPES_ENTRY_BACK});
    for (int rank = 0; rank < PIPES_VERBS; rank++)
        for (int i = 0; i < count; i++) {
            pipes_entry entry;
            if (pipes_verb_of(moves[i]) != order[rank] || !entry_for(moves[i], menu->page, &entry))
                continue;
            entry.hinted = moves[i] == ty_hinted_move(frame, seat, 0);
            add_entry(menu, entry);
        }
    if (menu->page != MAIN_PAGE)
        add_entry(menu, (pipes_entry){PIPES_ENTRY_BACK});
}

static int entry_of_region(const pipes_menu *menu, int region) {
    const int index = region - PIPES_ENTRY_IDS;
    return index >= 0 && index < menu->count ? index : -1;
}

/* The hint, else the first entry, unless that would only walk straight back. */
static int first_choice(const ty_frame *frame, const pipes_menu *menu, int seat) {
    for (int i = 0; i < menu->count; i++)
        if (menu->entries[i].hinted)
            return i;
    if (!frame->before || menu->count < 2 || pipes_verb_of(menu->entries[1].move) != PIPES_MOVE)
        return 0;
    const int came_from = pipes_state_of(frame->before)->players[seat].place;
    return menu->entries[0].move == pipes_move(PIPES_MOVE, came_from, 0);
}

pipes_menu ty_pipes_menu(const ty_frame *frame) {
    const int seat = pipes_state_of(frame->state)->seat, cursor = frame->cursor[seat];
    const bool is_current = cursor >> STEP_SHIFT == step_tag(frame);
    pipes_menu menu = {.page = is_current ? (cursor >> PAGE_SHIFT) & PAGE_MASK : MAIN_PAGE};
    menu.opened = is_current;
    if (!ty_person_acts(frame, seat))
        return menu;
    fill_page(&menu, frame, seat);
    menu.chosen = first_choice(frame, &menu, seat);
    if (is_current)
        menu.chosen = ty_min(cursor & ENTRY_MASK, menu.count - 1);
    if (entry_of_region(&menu, frame->focus) >= 0)
        menu.chosen = entry_of_region(&menu, frame->focus);
    menu.shown = entry_of_region(&menu, frame->hover);
    for (int i = 0; i < menu.count && pipes_hovered_place(frame) >= 0; i++)
        if (menu.entries[i].move == pipes_move(PIPES_MOVE, pipes_hovered_place(frame), 0))
            menu.shown = i;
    if (menu.shown < 0)
        menu.shown = menu.chosen;
    return menu;
}

pipes_menu_part ty_pipes_menu_part(const pipes_menu *menu, int room) {
    if (menu->count <= room)
        return (pipes_menu_part){0, menu->count, -1};
    if (room < 2)
        return (pipes_menu_part){menu->chosen, ty_max(0, room), -1};
    const int size = room - 1, first = menu->chosen / size * size;
    return (pipes_menu_part){first, ty_min(size, menu->count - first),
                             first + size < menu->count ? first + size : 0};
}

ty_region ty_pipes_entry_region(const ty_frame *frame, const pipes_menu *menu, int index,
                                ty_box box) {
    return (ty_region){.box = box,
                       .id = PIPES_ENTRY_IDS + index,
                       .selected = index == menu->chosen,
                       .has_move = menu->entries[index].kind == PIPES_ENTRY_MOVE,
                       .seat = pipes_state_of(frame->state)->seat,
                       .move = menu->entries[index].move};
}

void ty_pipes_offer_place(const ty_frame *frame, ty_scene *scene, int place, ty_box box) {
    const int seat = pipes_state_of(frame->state)->seat;
    if (!frame->miniature && box.width > 0 && box.height > 0)
        ty_add_region(scene,
                      (ty_region){.box = box,
                                  .id = PIPES_PLACE_IDS + place,
                                  .role = TY_ROLE_SPOT,
                                  .has_move = ty_person_acts(frame, seat),
                                  .seat = seat,
                                  .move = pipes_move(PIPES_MOVE, place, 0)},
                      pipes_name_of(frame, place));
}

bool ty_pipes_can_walk_to(const ty_frame *frame, int place) {
    const int seat = pipes_state_of(frame->state)->seat;
    return ty_person_acts(frame, seat) &&
           !frame->level->game->refusal(frame->level, frame->state, seat, 0,
                                        pipes_move(PIPES_MOVE, place, 0));
}

/* The keyboard's focus, if it is in the menu, goes along with the choice. */
static ty_intent choose(const ty_frame *frame, const pipes_menu *menu, int page, int entry) {
    const bool has_focus = entry_of_region(menu, frame->focus) >= 0 ||
                           (frame->focus >= PIPES_MORE_IDS && frame->focus < PIPES_DESERT_ID);
    return (ty_intent){.kind = TY_INTENT_HANDLED,
                       .cursor = cursor_for(frame, page, entry),
                       .focus = has_focus ? PIPES_ENTRY_IDS + entry : 0};
}

static ty_intent go_back(const ty_frame *frame, const pipes_menu *menu) {
    if (menu->page == MAIN_PAGE && frame->touch)
        return (ty_intent){.kind = TY_INTENT_HANDLED};
    return choose(frame, menu, menu->page > INPUT_PAGE ? INPUT_PAGE : MAIN_PAGE, 0);
}

static ty_intent activate(const ty_frame *frame, const pipes_menu *menu, int index) {
    const pipes_entry entry = menu->entries[index];
    switch (entry.kind) {
    case PIPES_ENTRY_REDIRECT:
        return choose(frame, menu, INPUT_PAGE, 0);
    case PIPES_ENTRY_INPUT:
        return choose(frame, menu, FIRST_OUTPUT_PAGE + pipes_first_of(entry.move), 0);
    case PIPES_ENTRY_BACK:
        return go_back(frame, menu);
    case PIPES_ENTRY_MOVE:
        break;
    }
    ty_intent intent = ty_intend(0, entry.move, 0);
    intent.focus = choose(frame, menu, MAIN_PAGE, 0).focus;
    return intent;
}

/* The next entry that walks somewhere, or on a page without any, simply the next. */
static int next_walk(const pipes_menu *menu, int stride) {
    for (int i = 1; i <= menu->count; i++) {
        const int index = (menu->chosen + i * stride) % menu->count;
        if (pipes_verb_of(menu->entries[index].move) == PIPES_MOVE)
            return index;
    }
    return (menu->chosen + stride) % menu->count;
}

ty_intent ty_pipes_press(const ty_frame *frame, int seat, ty_button button) {
    ty_frame own = *frame;
    own.people |= ty_seat_bit(seat);
    const pipes_menu menu = ty_pipes_menu(&own);
    const bool is_plumber = frame->level->seats[seat].team == PIPES_PLUMBERS;
    if (menu.count == 0)
        return (ty_intent){0};
    const int stride = button == TY_BUTTON_UP || button == TY_BUTTON_LEFT ? menu.count - 1 : 1;
    switch ((int)button) {
    case TY_BUTTON_UP:
    case TY_BUTTON_DOWN:
        return choose(frame, &menu, menu.page, (menu.chosen + stride) % menu.count);
    case TY_BUTTON_LEFT:
    case TY_BUTTON_RIGHT:
        return choose(frame, &menu, menu.page, next_walk(&menu, stride));
    case TY_BUTTON_A:
        return activate(frame, &menu, menu.chosen);
    case BACK_BUTTON:
        return go_back(frame, &menu);
    case WORK_BUTTON:
        return ty_intend(0, is_plumber ? PIPES_REPAIR : PIPES_PUNCTURE, frame->cursor[seat]);
    case END_BUTTON:
        return ty_intend(0, PIPES_END, frame->cursor[seat]);
    default:
        return (ty_intent){.cursor = frame->cursor[seat]};
    }
}

ty_intent ty_pipes_click(const ty_frame *frame, int seat, int region) {
    const pipes_menu menu = ty_pipes_menu(frame);
    const int turned_to = region - PIPES_MORE_IDS;
    if (entry_of_region(&menu, region) >= 0)
        return activate(frame, &menu, entry_of_region(&menu, region));
    if (turned_to >= 0 && turned_to < menu.count)
        return choose(frame, &menu, menu.page, turned_to);
    return (ty_intent){.cursor = frame->cursor[seat]};
}
