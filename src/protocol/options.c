#include "protocol/options.h"

#include "base/path.h"

typedef enum { CHECK, SPIN, COMBO, STRING, BUTTON } OptionType;
typedef enum { BOTH, UCI_ONLY, UCCI_ONLY, UNLISTED } Listing;

typedef struct {
    int32_t number; // of a spin, a check, or a combo's choice
    Text text;
} Value;

typedef struct {
    const char *name;
    OptionType type;
    bool (*apply)(Client *client, Value value, Error *error); // NULL if the value changes nothing
    const char *initial;
    int32_t min, max;
    const char *choices; // separated by spaces
    const char *ucci_name; // where it is not the name run together
    Listing listing;
} Option;

static SearchOptions *search_options(Client *client) { return &engine_settings(client->engine)->search; }

static bool set_hash(Client *client, Value value, Error *error) {
    return engine_set_hash(client->engine, megabytes(value.number ? value.number : DEFAULT_HASH_MEGABYTES), error);
}

static bool set_threads(Client *client, Value value, Error *error) {
    return engine_set_threads(client->engine, value.number ? value.number : thread_count_cores(), error);
}

static bool set_net(Client *client, Value value, Error *error) {
    return engine_set_net(client->engine, path_format("%.*s", TEXT_WHOLE(value.text)).text, error);
}

// Defines the setter of an option that cannot fail.
#define SETTER(name, statement) \
    static bool name(Client *client, Value value, Error *error) { \
        (void)value, (void)error; \
        statement; \
        return true; \
    }

SETTER(clear, engine_clear(client->engine))
SETTER(set_ponder, search_options(client)->ponders = value.number)
SETTER(set_multi_pv, search_options(client)->multi_pv = value.number)
SETTER(set_overhead, search_options(client)->move_overhead = value.number)
SETTER(set_rule, search_options(client)->rules.repetition = (RepetitionRule)value.number)
SETTER(set_limit, search_options(client)->rules.no_capture_limit = value.number)
SETTER(set_pruning, search_options(client)->pruning = (Pruning)value.number)
SETTER(set_concede, engine_settings(client->engine)->concedes = value.number)
SETTER(set_first_rank, client->first_rank = value.number)
SETTER(set_millis, client->counts_seconds = !value.number)
SETTER(set_batch, client->batch = value.number)

static const Option OPTIONS[] = {
    {"usemillisec", CHECK, set_millis, "true", .listing = UCCI_ONLY},
    {"Threads", SPIN, set_threads, "1", .max = MAX_THREADS},
    {"Hash", SPIN, set_hash, "16", .max = MAX_TABLE_MEGABYTES, .ucci_name = "hashsize"},
    {"Clear Hash", BUTTON, .apply = clear},
    {"Ponder", CHECK, set_ponder, .initial = "false"},
    {"MultiPV", SPIN, set_multi_pv, "1", .min = 1, .max = MAX_MOVES},
    {"Move Overhead", SPIN, set_overhead, "30", .max = 5000},
    {"Repetition Rule", COMBO, set_rule, "AsianRule", .choices = "AsianRule ComputerRule"},
    {"Rule60MaxPly", SPIN, set_limit, "120", .max = 1000},
    {"Pruning", COMBO, set_pruning, "large", .choices = "none small medium large"},
    {"FirstRank", SPIN, set_first_rank, "0", .max = 1},
    {"UCI_Variant", COMBO, NULL, "xiangqi", .choices = "xiangqi", .listing = UCI_ONLY},
    {"Concede", CHECK, set_concede, "false", .listing = UCCI_ONLY},
    {"batch", CHECK, set_batch, "false", .listing = UCCI_ONLY},
    {"newgame", BUTTON, clear, .listing = UCCI_ONLY},
    {"OwnBook", STRING, NULL, .listing = UNLISTED},
    {"BookFile", STRING, NULL, .listing = UNLISTED},
    {"EgtbPaths", STRING, NULL, .listing = UNLISTED},
    {"EvalFile", STRING, set_net, .initial = ""},
    {"Skill Level", STRING, NULL, .listing = UNLISTED},
    {"UCI_ShowWDL", STRING, NULL, .listing = UNLISTED},
};

static void add_name(Buffer *line, const Option *option, const Dialect *dialect) {
    if (!dialect->one_word_options) {
        buffer_add(line, option->name);
        return;
    }
    for (const char *c = option->ucci_name ? option->ucci_name : option->name; *c; c++)
        if (*c != ' ') buffer_add_char(line, char_lower(*c));
}

static void advertise(const Client *client, const Option *option) {
    static const char *const TYPES[] = {"check", "spin", "combo", "string", "button"};
    const Dialect *dialect = client->dialect;
    Buffer line = {0}, range = {0}, initial = {0};
    add_name(&line, option, dialect);
    if (option->type == SPIN) buffer_printf(&range, " min %d max %d", option->min, option->max);
    if (option->type == COMBO)
        for (Text choices = text_of(option->choices), choice; (choice = text_next_word(&choices)).length;)
            buffer_printf(&range, " var %.*s", TEXT_WHOLE(choice));
    if (option->type != BUTTON) buffer_printf(&initial, " default %s", *option->initial ? option->initial : "<empty>");
    // UCI puts the default first, and UCCI last.
    client_say(client, "%s %s type %s%s%s", dialect->option, buffer_string(&line), TYPES[option->type],
               buffer_string(dialect == &UCI ? &initial : &range), buffer_string(dialect == &UCI ? &range : &initial));
    buffer_destroy(&line);
    buffer_destroy(&range);
    buffer_destroy(&initial);
}

void options_advertise(const Client *client) {
    const Listing own = client->dialect == &UCI ? UCI_ONLY : UCCI_ONLY;
    for (int32_t i = 0; i < COUNT_OF(OPTIONS); i++)
        if (OPTIONS[i].listing == BOTH || OPTIONS[i].listing == own) advertise(client, &OPTIONS[i]);
}

// Drops `name` from the front of `rest`, ignoring case and spaces, if it ends at a word's end.
static bool accept_name(Text *rest, const char *name) {
    size_t used = 0;
    for (; name && *name; name++) {
        if (*name == ' ') continue;
        while (used < rest->length && char_is_blank(rest->start[used])) used++;
        if (used == rest->length || char_lower(rest->start[used++]) != char_lower(*name)) return false;
    }
    if (!name || (used < rest->length && !char_is_blank(rest->start[used]))) return false;
    *rest = text_skip(*rest, used);
    return true;
}

static const Option *accept_option(Text *rest) {
    for (int32_t i = 0; i < COUNT_OF(OPTIONS); i++)
        if (accept_name(rest, OPTIONS[i].ucci_name) || accept_name(rest, OPTIONS[i].name)) return &OPTIONS[i];
    return NULL;
}

static bool read_spin(const Client *client, const Option *option, Value *value, Error *error) {
    int64_t number = 0;
    if (!text_to_integer(value->text, &number)) return FAIL(error, "'%.*s' is not a whole number", TEXT_QUOTE(value->text));
    value->number = (int32_t)clamp64(number, option->min, option->max);
    if (value->number != number)
        client_remark(client, "%s is from %d to %d: using %d", option->name, option->min, option->max, value->number);
    return true;
}

static bool read_value(const Client *client, const Option *option, Value *value, Error *error) {
    bool flag = false;
    switch (option->type) {
    case SPIN: return read_spin(client, option, value, error);
    case CHECK:
        if (!text_to_boolean(value->text, &flag)) return FAIL(error, "'%.*s' is neither true nor false", TEXT_QUOTE(value->text));
        value->number = flag;
        return true;
    case COMBO:
        for (Text choices = text_of(option->choices), choice; (choice = text_next_word(&choices)).length; value->number++)
            if (text_equal(value->text, choice)) return true;
        return FAIL(error, "'%.*s' is not one of: %s", TEXT_QUOTE(value->text), option->choices);
    default:
        if (text_is(value->text, "<empty>")) value->text.length = 0;
        return true;
    }
}

void options_set(Client *client, Text arguments) {
    Error error;
    text_accept_word(&arguments, "name");
    const Option *option = accept_option(&arguments);
    if (!option) {
        const Text name = text_until_word(&arguments, "value");
        error_write(&error, "no option is called '%.*s'", TEXT_QUOTE(name));
        if (client->dialect->refuses_unknown_options) client_complain(client, &error);
        return;
    }
    text_accept_word(&arguments, "value");
    Value value = {.text = text_trim(arguments)};
    if (read_value(client, option, &value, &error) && (!option->apply || option->apply(client, value, &error))) return;
    error_prefix(&error, "%s", option->name);
    client_complain(client, &error);
}
