#include "record/notation.h"

#include "board/fen.h"

#include <stdlib.h>
#include <string.h>

const char *notation_piece(Piece piece, Notation notation) {
    static const char *const LETTERS[KINDS] = {"", "K", "A", "E", "H", "R", "C", "P"};
    static const char *const NAMES[2][SIDES][KINDS] = {
        {{"", "帅", "仕", "相", "马", "车", "炮", "兵"},
         {"", "将", "士", "象", "马", "车", "炮", "卒"}},
        {{"", "帥", "仕", "相", "馬", "車", "炮", "兵"},
         {"", "將", "士", "象", "馬", "車", "炮", "卒"}},
    };
    if (notation == WXF || notation == ICCS) return LETTERS[piece_kind(piece)];
    return NAMES[notation == TRADITIONAL][piece_side(piece)][piece_kind(piece)];
}

static const char *numeral(int32_t number, Side side, Notation notation) {
    static const char *const NUMERALS[3][FILES] = {
        {"一", "二", "三", "四", "五", "六", "七", "八", "九"},
        {"１", "２", "３", "４", "５", "６", "７", "８", "９"},
        {"1", "2", "3", "4", "5", "6", "7", "8", "9"},
    };
    return NUMERALS[notation == WXF ? 2 : side][number - 1];
}

const char *notation_file(int32_t file, Side side, Notation notation) {
    return numeral(notation_file_number(file, side), side, notation);
}

Tandem notation_tandem(const Position *position, Point point) {
    const Side side = piece_side(position->board[point]);
    const Kind kind = piece_kind(position->board[point]);
    const int32_t own_file = notation_file_number(point_file(point), side);
    int32_t counts[FILES + 1] = {0};
    Tandem tandem = {.number = 1};
    for (int32_t slot = FIRST_SLOT[kind]; slot < FIRST_SLOT[kind + 1]; slot++) {
        const Point other = position->points[side][slot];
        if (!other) continue;
        counts[notation_file_number(point_file(other), side)]++;
        tandem.index +=
            point_file(other) == point_file(point) && (other - point) * side_forward(side) > 0;
    }
    tandem.count = counts[own_file];
    tandem.number += tandem.index;
    for (int32_t file = 1; file <= FILES; file++) {
        if (file == own_file || counts[file] < 2) continue;
        tandem.other_file_crowded = true;
        if (file < own_file) tandem.number += counts[file];
    }
    return tandem;
}

static void add(MoveText *move, const char *part) {
    memcpy(strchr(move->text, '\0'), part, strlen(part) + 1);
}

static void add_origin(MoveText *text, const Position *position, Point from, Notation notation) {
    const Piece piece = position->board[from];
    const Kind kind = piece_kind(piece);
    const Tandem tandem = notation_tandem(position, from);
    const char *name = notation_piece(piece, notation),
               *file = notation_file(point_file(from), position->side, notation);
    // Of two advisors or elephants on a file, one can only advance and the other only retreat.
    if (tandem.count == 1 || kind == ADVISOR || kind == ELEPHANT) {
        add(text, name);
        add(text, file);
    } else if (tandem.count > 3 ||
               (notation == WXF && (tandem.count > 2 || tandem.other_file_crowded))) {
        add(text, numeral(tandem.number, RED, notation));
        add(text, name);
    } else {
        const char *rear = notation == WXF ? "-" : notation == CHINESE ? "后" : "後";
        add(text, tandem.index == 0                  ? (notation == WXF ? "+" : "前")
                  : tandem.index == tandem.count - 1 ? rear
                                                     : "中");
        add(text, tandem.other_file_crowded ? file : name);
    }
}

MoveText notation_write(const Position *position, Move move, Notation notation) {
    static const char *const DIRECTIONS[][3] = {[CHINESE] = {"退", "平", "进"},
                                                [WXF] = {"-", "=", "+"},
                                                [TRADITIONAL] = {"退", "平", "進"}};
    MoveText text = {""};
    if (notation == ICCS) {
        add(&text, iccs_write(move, 0).text);
        return text;
    }
    const Side side = position->side;
    const Point from = move_from(move), to = move_to(move);
    const int32_t advance =
        point_rank(point_relative(to, side)) - point_rank(point_relative(from, side));
    add_origin(&text, position, from, notation);
    add(&text, DIRECTIONS[notation][1 + (advance > 0) - (advance < 0)]);
    add(&text, point_file(from) == point_file(to) ? numeral(abs(advance), side, notation)
                                                  : notation_file(point_file(to), side, notation));
    return text;
}
