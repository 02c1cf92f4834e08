#include "record/writer.h"

#include "board/fen.h"

#include <stdio.h>
#include <string.h>

enum { LINE_BYTES = 78 };

typedef struct {
    const Record *record;
    Notation notation;
    Buffer *output;
    size_t line_start;
} Writer;

static void add_tag(Buffer *output, Text name, Text value) {
    buffer_printf(output, "[%.*s \"", TEXT_WHOLE(name));
    for (size_t i = 0; i < value.length; i++) {
        if (value.start[i] == '"' || value.start[i] == '\\') buffer_add_char(output, '\\');
        buffer_add_char(output, value.start[i]);
    }
    buffer_add(output, "\"]\n");
}

static void end_line(Writer *writer) {
    if (writer->output->length > writer->line_start) buffer_add_char(writer->output, '\n');
    writer->line_start = writer->output->length;
}

static void add_word(Writer *writer, const char *word) {
    Buffer *output = writer->output;
    const size_t used = output->length - writer->line_start;
    if (used + strlen(word) >= LINE_BYTES)
        end_line(writer);
    else if (used && output->bytes[output->length - 1] != '(')
        buffer_add_char(output, ' ');
    buffer_add(output, word);
}

// PGN has no escape for a closing brace, and gives meaning to what begins a line.
static bool add_remark(Writer *writer, Excerpt remark) {
    const Text text = record_text(writer->record, remark);
    if (!text.length) return false;
    add_word(writer, "{");
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.start[i];
        if (i > 0 && text.start[i - 1] == '\n' && (c == '[' || c == '%'))
            buffer_add_char(writer->output, ' ');
        if (c == '}')
            buffer_add(writer->output, "｝");
        else
            buffer_add_char(writer->output, c);
    }
    buffer_add_char(writer->output, '}');
    return true;
}

// Returns whether the next move needs its number again.
static bool add_move(Writer *writer, const Position *position, const RecordNode *node,
                     bool needs_number) {
    MoveText move = notation_write(position, node->change.move, writer->notation);
    char word[48];
    // Older GUIs know ICCS only as H2-E2.
    if (writer->notation == ICCS)
        move = (MoveText){
            {char_upper(move.text[0]), move.text[1], '-', char_upper(move.text[2]), move.text[3]}};
    if (position->side == RED && node->nesting == 0) end_line(writer);
    needs_number |= add_remark(writer, node->preface);
    if (position->side == RED || needs_number)
        snprintf(word, sizeof word, "%d%s %s", position->ply / 2 + 1,
                 position->side == RED ? "." : "...", move.text);
    add_word(writer, position->side == RED || needs_number ? word : move.text);
    if (node->glyph) buffer_printf(writer->output, " $%d", node->glyph);
    return add_remark(writer, node->comment);
}

// The line that begins with a node. Its alternatives are its first move's to add, if it is the main
// one.
static void add_line(Writer *writer, Position position, int32_t first) {
    const RecordNode *nodes = writer->record->nodes;
    bool needs_number = true;
    for (int32_t index = first; index; index = nodes[index].next) {
        const RecordNode *node = &nodes[index];
        Change change;
        needs_number = add_move(writer, &position, node, needs_number);
        for (int32_t other = nodes[node->parent].next == index ? node->alternative : START_NODE;
             other; other = nodes[other].alternative) {
            add_word(writer, "(");
            add_line(writer, position, other);
            buffer_add_char(writer->output, ')');
            needs_number = true;
        }
        position_make(&position, node->change.move, &change);
    }
}

void record_write_pgn(const Record *record, Notation notation, Buffer *output) {
    static const char *const FORMATS[] = {
        [CHINESE] = "Chinese", [WXF] = "WXF", [ICCS] = "ICCS", [TRADITIONAL] = "Chinese"};
    const Fen fen = fen_write(&record->start);
    const Text game = record_tag(record, "Game");
    add_tag(output, text_of("Game"), game.length ? game : text_of("Chinese Chess"));
    for (int32_t i = 0; i < record->tag_count; i++) {
        const Text name = record_text(record, record->tags[i].name);
        if (!text_is(name, "Game"))
            add_tag(output, name, record_text(record, record->tags[i].value));
    }
    add_tag(output, text_of("Result"), text_of(result_text(record->result)));
    if (strcmp(fen.text, START_FEN) != 0) add_tag(output, text_of("FEN"), text_of(fen.text));
    add_tag(output, text_of("Format"), text_of(FORMATS[notation]));
    buffer_add_char(output, '\n');
    Writer writer = {record, notation, output, output->length};
    add_remark(&writer, record->nodes[START_NODE].comment);
    add_line(&writer, record->start, record->nodes[START_NODE].next);
    end_line(&writer);
    buffer_printf(output, "%s\n\n", result_text(record->result));
}

void record_write_line(const Record *record, Buffer *output) {
    buffer_add(output, fen_write(&record->start).text);
    buffer_add(output, " moves ");
    for (int32_t node = record->nodes[START_NODE].next; node; node = record->nodes[node].next) {
        buffer_add(output, iccs_write(record->nodes[node].change.move, 0).text);
        if (record->nodes[node].next) buffer_add_char(output, ' ');
    }
    buffer_add_char(output, '\n');
}
