#include "games/botmod/rules.h"

bool ty_botmod_read(ty_level *base, const ty_sheet *sheet, ty_error *error) {
    botmod_level *level = (botmod_level *)base;
    if (ty_sheet_squares(sheet, "robot", ty_sheet_find(sheet, "robot") ? 1 : 0, 1, &level->robot,
                         error) < 0 ||
        ty_sheet_squares(sheet, "base", 1, 1, &level->camp, error) < 0)
        return false;
    level->people_count =
        ty_sheet_squares(sheet, "people", 1, BOTMOD_MAX_PEOPLE, level->people, error);
    if (level->people_count < 0)
        return false;
    for (int i = 0; i < level->people_count; i++) {
        const ty_point at = level->people[i];
        if (ty_same(at, level->camp) || ty_same(at, level->robot))
            return ty_reject_at(
                error, ty_sheet_key_line(sheet, "people"), at,
                "the person at %d,%d stands on the %s; give them a square of their own", at.x, at.y,
                ty_same(at, level->camp) ? "base" : "robot");
    }
    return true;
}

void ty_botmod_write(const ty_level *base, ty_text *out) {
    const botmod_level *level = botmod_level_of(base);
    ty_write_squares(out, "robot", &level->robot, 1);
    ty_write_squares(out, "base", &level->camp, 1);
    ty_write_squares(out, "people", level->people, level->people_count);
    ty_write_map(out, &base->map);
}
