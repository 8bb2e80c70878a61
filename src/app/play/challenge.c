/* Challenge codes: a few bytes in Crockford's base 32, which has no letters that look alike.
 *
 * The bytes are a header (format, then difficulty or 0), a hash of the game's and any level's name,
 * the seed, each changed option's index and value, and a check byte. Numbers take seven bits a
 * byte, so that small ones stay short. */

#include "app/play/plan.h"
#include "tileyard/generate.h"
#include "tileyard/registry.h"

enum { CODE_FORMAT = 1, DIFFICULTIES = 8, NAME_HASHES = 1 << 14 };
enum { MOST_BYTES = 80, BITS_A_LETTER = 5, LETTERS_A_GROUP = 5 };
enum { MORE = 0x80, BITS_A_BYTE = 7 };

static const char letters[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

typedef struct bytes {
    uint8_t items[MOST_BYTES];
    int count, read;
    bool broken;
} bytes;

static void put_byte(bytes *code, uint64_t byte) {
    code->broken |= code->count == MOST_BYTES;
    if (!code->broken)
        code->items[code->count++] = (uint8_t)byte;
}

static void put_number(bytes *code, uint64_t number) {
    for (; number >= MORE; number >>= BITS_A_BYTE)
        put_byte(code, number | MORE);
    put_byte(code, number);
}

static uint64_t take_number(bytes *code) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && code->read < code->count; shift += BITS_A_BYTE) {
        const uint8_t byte = code->items[code->read++];
        number |= (uint64_t)(byte % MORE) << shift;
        if (byte < MORE)
            return number;
    }
    code->broken = true;
    return 0;
}

static uint8_t check_byte(const bytes *code) {
    uint64_t hash = 0;
    for (int i = 0; i < code->count; i++)
        hash = ty_hash(hash, code->items[i]);
    return (uint8_t)hash;
}

/* Names rather than places in a list, so that a code outlives new games and levels. */
static uint64_t name_hash(const ty_game *game, const char *level) {
    return ty_seed_for(ty_seed_for(0, game->name, 0), level, 0) % NAME_HASHES;
}

static bool put_options(bytes *code, const ty_plan *plan, const ty_level *level) {
    ty_span rest = ty_span_of(plan->overrides), line, key;
    while (ty_span_split(&rest, '\n', &line) && line.length > 0) {
        char name[TY_NAME_SIZE];
        ty_span_split(&line, '=', &key);
        ty_span_copy(ty_span_trim(key), name, sizeof name);
        const int option = ty_option_find(plan->game, name);
        if (option < 0)
            return false;
        put_number(code, (uint64_t)option);
        put_number(code, (uint32_t)level->options[option]);
    }
    return true;
}

static void spell(const bytes *code, char text[TY_CODE_SIZE]) {
    int length = 0;
    for (int bit = 0; bit < code->count * 8; bit += BITS_A_LETTER) {
        const int index = bit / 8, next = index + 1 < code->count ? code->items[index + 1] : 0;
        const int pair = code->items[index] << 8 | next;
        if (bit > 0 && bit / BITS_A_LETTER % LETTERS_A_GROUP == 0)
            text[length++] = '-';
        text[length++] = letters[pair >> (16 - BITS_A_LETTER - bit % 8) & 31];
    }
    text[length] = '\0';
}

bool ty_challenge_write(const ty_plan *plan, const ty_level *level, char code[TY_CODE_SIZE]) {
    ty_shipped_level shipped;
    if (!plan->difficulty && (plan->path[0] || !plan->level_name[0] ||
                              !ty_shipped_find(plan->game, plan->level_name, &shipped)))
        return false;
    bytes packed = {0};
    put_number(&packed, (uint64_t)CODE_FORMAT * DIFFICULTIES + (uint64_t)plan->difficulty);
    put_number(&packed, name_hash(plan->game, plan->difficulty ? "" : plan->level_name));
    put_number(&packed, plan->seed);
    if (!put_options(&packed, plan, level))
        return false;
    put_byte(&packed, check_byte(&packed));
    spell(&packed, code);
    return !packed.broken;
}

static int letter_value(char letter) {
    const int upper = letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
    const char *found = strchr(letters, upper == 'O'                   ? '0'
                                        : upper == 'I' || upper == 'L' ? '1'
                                                                       : upper);
    return found ? (int)(found - letters) : -1;
}

static bool unspell(const char *text, bytes *code) {
    unsigned bits = 0;
    int held = 0;
    for (; *text; text++) {
        if (*text == '-' || *text == ' ')
            continue;
        if (letter_value(*text) < 0)
            return false;
        bits = bits << BITS_A_LETTER | (unsigned)letter_value(*text);
        held += BITS_A_LETTER;
        if (held >= 8) {
            held -= 8;
            put_byte(code, bits >> held);
        }
    }
    if (code->broken || code->count == 0)
        return false;
    code->count--;
    return code->items[code->count] == check_byte(code);
}

static bool find_level(ty_plan *plan, uint64_t hash) {
    for (int i = 0; (plan->game = ty_game_at(i)) != NULL; i++) {
        if (plan->difficulty && name_hash(plan->game, "") == hash)
            return true;
        ty_shipped_level shipped;
        for (int j = 0; !plan->difficulty && ty_shipped_at(plan->game, j, &shipped); j++)
            if (name_hash(plan->game, shipped.name) == hash)
                return ty_span_copy(ty_span_of(shipped.name), plan->level_name, TY_NAME_SIZE);
    }
    return false;
}

static bool take_options(bytes *code, ty_plan *plan) {
    while (code->read < code->count && !code->broken) {
        const uint64_t index = take_number(code), value = take_number(code);
        if (index >= (uint64_t)ty_option_count(plan->game) || value > INT32_MAX)
            return false;
        code->broken |= !ty_plan_set_option(plan, (int)index, (int)value);
    }
    return !code->broken;
}

bool ty_challenge_read(const char *code, ty_plan *plan, ty_error *error) {
    bytes packed = {0};
    if (!unspell(code, &packed))
        return ty_reject(error, 0, "That isn't a challenge code: check it for a slip.");
    const uint64_t header = take_number(&packed), hash = take_number(&packed);
    *plan = (ty_plan){.is_challenge = true,
                      .difficulty = (int)(header % DIFFICULTIES),
                      .seed = take_number(&packed)};
    if (header / DIFFICULTIES != CODE_FORMAT || plan->difficulty > TY_HARDEST ||
        !find_level(plan, hash) || !take_options(&packed, plan))
        return ty_reject(error, 0, "That code has a slip in it, or is from a newer Tileyard.");
    return true;
}
