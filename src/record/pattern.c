#include "record/pattern.h"

#include "base/unicode.h"
#include "board/fen.h"

enum { LONGEST_MOVE = 7 };

// The first characters of a text, folded.
typedef struct {
    Character characters[LONGEST_MOVE + 1];
    size_t ends[LONGEST_MOVE + 1];
} Letters;

static Letters letters_of(Text text) {
    Letters letters = {{0}, {0}};
    Text rest = text;
    for (int32_t i = 0; i <= LONGEST_MOVE && (i == 0 || letters.characters[i - 1] > ' '); i++) {
        letters.characters[i] = unicode_next_folded(&rest);
        letters.ends[i] = text.length - rest.length;
    }
    return letters;
}

// One more than the character's index in the set, or zero.
static int32_t number_in(Character c, const uint_least16_t *set) {
    for (int32_t i = 0; set[i]; i++)
        if (set[i] == c) return i + 1;
    return 0;
}

static Character lower(Character c) {
    return c < 0x80 ? (Character)char_lower((char)c) : c;
}
static bool is_digit(Character c) {
    return c >= '0' && c <= '9';
}
static bool is_letter(Character c) {
    return lower(c) >= 'a' && lower(c) <= 'z';
}
static int32_t file_of(Character c) {
    return number_in(lower(c), u"abcdefghi") - 1;
}

static int32_t number_of(Character c) {
    return c < 0x80 ? number_in(c, u"123456789") : number_in(c, u"一二三四五六七八九");
}

Kind pattern_kind_of(Character c) {
    static const uint_least16_t *const NAMES[KINDS] = {u"",       u"帅帥将將", u"仕士",   u"相象",
                                                       u"马馬傌", u"车車俥",   u"炮砲包", u"兵卒"};
    if (c < 0x80) return piece_kind(piece_from_letter((char)c));
    for (Kind kind = KING; kind <= PAWN; kind++)
        if (number_in(c, NAMES[kind])) return kind;
    return NO_KIND;
}

static Place place_of(Character c) {
    return number_in(c, u"+前")     ? FRONT
           : number_in(c, u"=中")   ? MIDDLE
           : number_in(c, u"-后後") ? REAR
                                    : ANY_PLACE;
}

static bool read_origin(const Character *c, int32_t length, RelativePattern *pattern) {
    *pattern = (RelativePattern){.kind = pattern_kind_of(c[0])};
    if (length == 3) { // 前炮二
        *pattern = (RelativePattern){pattern_kind_of(c[1]), place_of(c[0]),
                                     .file_number = number_of(c[2])};
        return pattern->kind && pattern->place && pattern->file_number;
    }
    if (pattern->kind) { // 炮二, C+, Pa
        pattern->file_number = number_of(c[1]);
        pattern->place = place_of(c[1]);
        pattern->tandem_number = pattern->kind == PAWN ? number_in(lower(c[1]), u"abcde") : 0;
        return pattern->file_number || pattern->place || pattern->tandem_number;
    }
    // 前炮, 前七, 二兵
    *pattern = (RelativePattern){number_of(c[1]) ? PAWN : pattern_kind_of(c[1]), place_of(c[0]),
                                 number_of(c[1]), .tandem_number = number_of(c[0])};
    return pattern->place ? pattern->kind != NO_KIND
                          : pattern->tandem_number && pattern_kind_of(c[1]) == PAWN;
}

size_t pattern_read_relative(Text text, RelativePattern *pattern) {
    const Letters letters = letters_of(text);
    for (int32_t origin = 2; origin <= 3; origin++) {
        const Character *c = &letters.characters[origin];
        const int32_t direction = number_in(c[0], u"+进進") ? 1 : number_in(c[0], u"-退") ? -1 : 0;
        if ((!direction && !number_in(c[0], u"=.平")) || !number_of(c[1]) ||
            !read_origin(letters.characters, origin, pattern))
            continue;
        // Chinese is written without spaces, but a word of ASCII has to end.
        if (c[0] < 0x80 && (is_letter(c[2]) || is_digit(c[2]))) return 0;
        pattern->direction = direction;
        pattern->amount = number_of(c[1]);
        return letters.ends[origin + 1];
    }
    return 0;
}

bool pattern_resembles_move(Text word) {
    const Letters letters = letters_of(word);
    const Character *c = letters.characters;
    if (c[0] >= 0x80) return pattern_kind_of(c[0]) || number_in(c[2], u"进進退平");
    return !c[LONGEST_MOVE - 1] && (is_digit(c[1]) || is_digit(c[2]) || is_digit(c[3]));
}

// Reads "[file][rank][x]" up to `end`.
static void add_reading(PointReadings *readings, Kind kind, const Character *c,
                        const Character *end) {
    PointPattern pattern = {kind, ANY, ANY, point_make(file_of(end[0]), (int32_t)(end[1] - '0'))};
    if (c < end && file_of(*c) != ANY) pattern.file = file_of(*c++);
    if (c < end && is_digit(*c)) pattern.rank = (int32_t)(*c++ - '0');
    if (c < end && number_in(*c, u"xX-")) c++;
    if (!kind && (pattern.file == ANY || pattern.rank == ANY)) pattern.kind = PAWN;
    if (c == end && (kind || pattern.file != ANY || pattern.rank == ANY))
        readings->each[readings->count++] = pattern;
}

size_t pattern_read_points(Text text, PointReadings *readings) {
    const Letters letters = letters_of(text);
    const Character *c = letters.characters;
    int32_t length = 0;
    while (length < LONGEST_MOVE &&
           (is_letter(c[length]) || is_digit(c[length]) || (c[length] == '-' && length > 0)))
        length++;
    *readings = (PointReadings){.count = 0};
    if (length < 2 || length == LONGEST_MOVE || file_of(c[length - 2]) == ANY ||
        !is_digit(c[length - 1]))
        return 0;
    const Character *target = &c[length - 2];
    const bool capital = c[0] != lower(c[0]), all_capitals = capital && *target != lower(*target);
    const Kind kind = length > 2 ? pattern_kind_of(c[0]) : NO_KIND;
    if (kind && capital && !all_capitals) add_reading(readings, kind, c + 1, target);
    if (!readings->count || is_digit(c[1])) add_reading(readings, NO_KIND, c, target);
    const bool is_iccs = readings->count && readings->each[0].kind == NO_KIND;
    if (kind && !is_iccs && (!capital || all_capitals)) add_reading(readings, kind, c + 1, target);
    readings->equal = all_capitals;
    return readings->count ? letters.ends[length - 1] : 0;
}
