#include "app/play/parts.h"

#include <stdio.h>

#include "app/store/library.h"
#include "app/store/progress.h"
#include "tileyard/registry.h"

void ty_draw_stars(ty_ui *ui, ty_box box, int stars, ty_align align) {
    const float pitch = ui->cells ? 2 : box.height * 1.1F, width = pitch * TY_MOST_STARS;
    const ty_box row =
        align == TY_ALIGN_RIGHT ? ty_cut_right(&box, width) : ty_ui_centre(box, width, box.height);
    char label[TY_NAME_SIZE];
    snprintf(label, sizeof label, "%d of %d stars", stars, TY_MOST_STARS);
    ty_ui_status(ui, row, label);
    for (int i = 0; i < TY_MOST_STARS && ty_ui_shows(ui, row); i++) {
        const ty_box place = {row.x + pitch * (float)i, row.y, row.height, row.height};
        const bool lit = i < stars;
        if (ui->cells) {
            ty_cells_put(ui->scene, (int)place.x, (int)place.y, lit ? U'★' : U'☆', lit ? '*' : '.',
                         (ty_pen){lit ? TY_INK_YELLOW : TY_INK_GREY});
            continue;
        }
        ty_shape *star = ty_draw_sprite(ui->scene, "icons/star", place);
        if (star)
            star->colour = lit ? ui->theme->accent : ty_fade(ui->theme->muted, 0.3F);
    }
}

void ty_describe_progress(ty_app *app, const ty_game *game, char text[TY_NAME_SIZE]) {
    int won;
    const int stars = ty_campaign_stars(app, game, &won), length = ty_campaign_length(game);
    if (stars > 0)
        snprintf(text, TY_NAME_SIZE, "%d of %d won, %d star%s", won, length, stars,
                 stars == 1 ? "" : "s");
    else if (won > 0)
        snprintf(text, TY_NAME_SIZE, "%d of %d won", won, length);
    else
        text[0] = '\0';
}

ty_span ty_short_label(const char *label) {
    return ty_span_trim((ty_span){label, strcspn(label, "(")});
}

void ty_preview_set(ty_preview *preview, ty_level *level, uint64_t seed) {
    free(preview->start);
    ty_level_free(preview->level);
    *preview = (ty_preview){level, level ? ty_state_new(level, seed) : NULL};
    if (!preview->start) {
        ty_level_free(level);
        preview->level = NULL;
    }
}

void ty_draw_preview(ty_ui *ui, ty_box box, const ty_preview *preview) {
    box = ty_ui_card(ui, box);
    if (!preview->level || box.width < 1 || box.height < 1)
        return;
    const ty_view *view = ty_view_of(preview->level->game);
    ty_frame frame = ty_ui_frame(ui, preview->level, preview->start);
    frame.miniature = true;
    if (ui->cells)
        view->print(&frame, ui->scene, box);
    else
        view->draw(&frame, ui->scene, box);
}
