#include "model/cell.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

#include "base/csv.h"
#include "base/formatted_number.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "model/records.h"

typedef struct reader {
    wf_decimal_marks marks;
    wf_arena *arena, *scratch;
    wf_error *error;
} reader;

// Whether `text` is one of `words`, each of which ends in a space.
static bool is_among(const char *text, const char *words) {
    size_t length = strlen(text);
    for (; *words; words = strchr(words, ' ') + 1)
        if (strcspn(words, " ") == length && wf_compare_caseless_n(words, text, length) == 0)
            return true;
    return false;
}

static bool is_formula_error(const char *text) {
    static const char errors[] =
        "#N/A #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! #FIELD! #BLOCKED! "
        "#CONNECT! #BUSY! #UNKNOWN! #GETTING_DATA #NV #BEZUG! #WERT! #ZAHL! #ÜBERLAUF! #VALEUR! "
        "#NOM? #NOMBRE! #NUL! #N/D #¡REF! #¡VALOR! #¡DIV/0! #¿NOMBRE? #¡NUM! #¡NULO! #VALOR! "
        "#NOME? #NÚM! #NULO! #RIF! #VALORE! #N/B #VERW! #WAARDE! #DEEL/0! #NAAM? #GETAL! #LEEG! "
        "#N/D! #ADR! #ARG! #DZIEL/0! #NAZWA? #LICZBA! #Н/Д #ССЫЛКА! #ЗНАЧ! #ДЕЛ/0! #ИМЯ? #ЧИСЛО! ";
    if (*text == '#') return is_among(text, errors);
    return wf_starts_with(text, "Err:5") && strlen(text) == strlen("Err:502");
}

bool wf_cell_check(const char *text, wf_error *error) {
    if (!wf_utf8_is_valid(text))
        return wf_fail(error, "this text is not UTF-8, but in an encoding such as Windows-1252; "
                              "save the sheet as CSV (UTF-8)");
    if (strlen(text) > WF_MAX_STRING_BYTES)
        return wf_fail(error, "this text is longer than the limit of 1 MB");
    return !is_formula_error(text) ||
           wf_fail(error, "%s is a spreadsheet's error; mend the cell's formula", text);
}

// As much of a text as a message quotes, in whole characters.
static int quoted_length(const char *text) {
    enum { MOST = 60 };
    size_t length = wf_length_within(text, MOST + 1);
    return (int)(length > MOST ? wf_utf8_before(text, length) : length);
}

static bool refuse(const reader *r, const char *text, const char *wanted) {
    return wf_fail(r->error, "expected %s, not \"%.*s\"", wanted, quoted_length(text), text);
}

static bool read_boolean(const reader *r, const char *text, wf_value *value) {
    // Only ASCII letters are compared whatever their case, so others are listed in both.
    static const char yes[] = "true yes y on 1 x ✓ ✔ wahr ja vrai oui verdadero sí SÍ si vero sì "
                              "verdadeiro sim waar sant sand sann tosi prawda tak pravda igaz "
                              "doğru DOĞRU истина ИСТИНА да Да ДА ",
                      no[] = "false no n off 0 falsch nein faux non falso não NÃO onwaar nee "
                             "falskt falsk usann nej epätosi EPÄTOSI fałsz FAŁSZ nie nepravda "
                             "hamis yanlış YANLIŞ ложь ЛОЖЬ нет Нет НЕТ ";
    *value = WF_BOOLEAN_VALUE(is_among(text, yes));
    return value->boolean || is_among(text, no) || refuse(r, text, "true or false");
}

void wf_decimal_marks_learn(wf_decimal_marks *marks, const char *number) {
    wf_formatted_number read;
    if (!wf_formatted_number_read(number, &read) || !read.decimal_mark) return;
    marks->is_mixed |= marks->shown && marks->shown != read.decimal_mark;
    marks->shown = read.decimal_mark;
}

// Settles whether "1,234" has decimals, or gives false. An integer has none, so less is needed to
// take its mark for thousands.
static bool settle(wf_decimal_marks marks, bool is_integer, wf_formatted_number *number) {
    char mark = number->ambiguous_mark, decimal = marks.declared;
    if (!decimal && marks.is_mixed) return false;
    if (!decimal && marks.shown && (is_integer || marks.shown == mark || marks.usual != mark))
        decimal = marks.shown;
    if (!decimal && !marks.shown && is_integer != (marks.usual == mark)) decimal = marks.usual;
    if (decimal && decimal != mark) number->value = number->grouped_value;
    return decimal;
}

static bool read_number(const reader *r, const char *text, wf_type type, wf_value *value) {
    bool is_integer = type.kind == WF_INTEGER;
    wf_formatted_number number;
    if (!wf_formatted_number_read(text, &number))
        return refuse(r, text, is_integer ? "an integer" : "a number");
    if (is_integer && number.is_percentage)
        return wf_fail(r->error,
                       "\"%s\" is a percentage, which only a float can hold (25%% is 0.25); "
                       "change the field's type, or the cell's format",
                       text);
    if (number.ambiguous_mark && !settle(r->marks, is_integer, &number))
        return wf_fail(r->error,
                       "\"%s\" is ambiguous: it may be %.14g, or %.14g with a thousands separator; "
                       "give the table \"decimal\": \".\" or \",\" in game.json",
                       text, number.value, number.grouped_value);
    if (is_integer && number.value != floor(number.value)) return refuse(r, text, "an integer");
    if (is_integer && (number.value < INT32_MIN || number.value > INT32_MAX))
        return refuse(r, text, "an integer from -2147483648 to 2147483647");
    *value = is_integer ? WF_INTEGER_VALUE((int32_t)number.value) : WF_FLOAT_VALUE(number.value);
    return true;
}

// The first of `marks` that is outside quotes and brackets. Failing that, a bracket that closes
// one from before `text`, or the end.
static const char *find_outside(const char *text, const char *marks) {
    int depth = 0;
    for (bool in_quotes = false; *text; text++) {
        if (in_quotes && *text == '\\' && text[1])
            text++;
        else if (*text == '"')
            in_quotes = !in_quotes;
        else if (!in_quotes && !depth && (strchr(marks, *text) || strchr(")]}", *text)))
            break;
        else if (!in_quotes)
            depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    }
    return text;
}

static bool has_outside(const char *text, char mark) {
    return *find_outside(text, (char[]){mark, '\0'}) == mark;
}

// The items of a cell, and how their numbers are read.
typedef struct items {
    wf_strings texts;
    reader reader;
} items;

static bool is_balanced(const reader *r, const char *text) {
    const char *closed = wf_arena_format(r->scratch, "%s)", text);
    return find_outside(closed, "") == closed + strlen(text);
}

// As "1,5, 2" has.
static bool has_commas_of_two_kinds(const char *text) {
    bool spaced = false, tight = false;
    for (const char *at = text; *(at = find_outside(at, ",")); at++) {
        spaced |= wf_space_length(at + 1) > 0;
        tight |= at[1] >= '0' && at[1] <= '9';
    }
    return spaced && tight;
}

// As "1,5" in a list of floats may be, where decimals are written with commas.
static bool may_be_one_number(const reader *r, const char *text) {
    wf_decimal_marks marks = r->marks;
    wf_formatted_number number;
    bool has_points = marks.declared
                          ? marks.declared == '.'
                          : !marks.is_mixed && (marks.shown ? marks.shown : marks.usual) == '.';
    return !has_points && wf_formatted_number_read(text, &number);
}

static bool split(const reader *r, const char *whole, wf_type type, items *found) {
    *found = (items){.reader = *r};
    const char *text = whole, *brackets = type.kind == WF_LIST          ? "["
                                          : wf_is_collection(type.kind) ? "{"
                                                                        : "[(";
    if (!is_balanced(r, text))
        return wf_fail(r->error, "the brackets or quotes of \"%.*s\" are not in pairs",
                       quoted_length(text), text);
    bool enclosed = *text && strchr(brackets, *text) && !find_outside(text + 1, "")[1];
    if (enclosed) text = wf_trimmed(r->scratch, text + 1, strlen(text) - 2);
    const char *separator = !enclosed && has_outside(text, '\n') ? "\n"
                            : has_outside(text, ';')             ? ";"
                                                                 : ",";
    if (*separator == ',' && (enclosed || has_outside(text, ','))) {
        found->reader.marks.declared = '.';
        wf_type_kind kind = type.kind == WF_LIST ? type.element->kind : WF_NONE;
        bool of_numbers = kind == WF_FLOAT || kind == WF_INTEGER || wf_part_count(type.kind);
        if ((of_numbers && has_commas_of_two_kinds(text)) ||
            (kind == WF_FLOAT && !enclosed && may_be_one_number(r, text)))
            return wf_fail(r->error,
                           "\"%.*s\" is ambiguous: a comma may stand between items or inside a "
                           "number; end each item with a semicolon",
                           quoted_length(whole), whole);
    }
    for (const char *end = NULL; *text; text = end + (*end != '\0')) {
        end = find_outside(text, separator);
        const char *item = wf_trimmed(r->scratch, text, (size_t)(end - text));
        if (*item || *separator != '\n') WF_PUSH_IN(r->scratch, &found->texts, item);
    }
    return true;
}

// An item that has a separator in it is written as a string of JSON is.
static const char *unquoted(const reader *r, const char *item) {
    cJSON *json = *item == '"' ? cJSON_ParseWithOpts(item, NULL, true) : NULL;
    if (json) item = wf_arena_copy(r->scratch, json->valuestring);
    cJSON_Delete(json);
    return item;
}

static bool read_value(const reader *r, const char *text, wf_type type, wf_value *value);

static bool read_parts(const reader *r, const char *text, wf_type type, wf_value *value) {
    bool is_color = type.kind == WF_COLOR;
    const char *wanted = is_color
                             ? "a color: #rrggbb, #rrggbbaa, or three or four numbers from 0 to 1"
                         : type.kind == WF_POINT ? "a point: x, y or x, y, z"
                                                 : "a vector: x, y or x, y, z";
    if (is_color && wf_color_parse(text, value)) return true;
    items parts;
    if (!split(r, text, type, &parts)) return false;
    int most = wf_part_count(type.kind);
    if (parts.texts.count != most && parts.texts.count != most - 1) return refuse(r, text, wanted);
    *value = (wf_value){type.kind, .parts = {[3] = is_color}};
    for (int i = 0; i < parts.texts.count; i++) {
        wf_value part = {0};
        if (!read_number(&parts.reader, parts.texts.items[i], wf_type_of(WF_FLOAT), &part))
            return false;
        if (is_color && (part.number < 0 || part.number > 1)) return refuse(r, text, wanted);
        value->parts[i] = part.number;
    }
    return true;
}

// Takes the key off the front of "key: value" or "key = value". NULL after a fault.
static const char *take_key(const reader *r, const char **item, wf_map *taken) {
    const char *colon = find_outside(*item, ":=");
    if (!*colon) {
        refuse(r, *item, "a key and its value, as in \"herb: 2\"");
        return NULL;
    }
    const char *key = unquoted(r, wf_trimmed(r->scratch, *item, (size_t)(colon - *item)));
    *item = wf_trimmed(r->scratch, colon + 1, strlen(colon + 1));
    if (wf_map_get(taken, key)) {
        wf_fail(r->error, "duplicate key \"%.*s\"", quoted_length(key), key);
        return NULL;
    }
    wf_map_set(taken, key, key);
    return key;
}

// -1 after a fault.
static int field_index(const reader *r, const wf_record_type *record, const char *name) {
    wf_spelling spelling = {.wanted = name};
    const wf_field *field = wf_fields_find(record->fields, name, &spelling);
    if (field) return (int)(field - record->fields.items);
    wf_fail(r->error, "record \"%s\" has no field \"%.*s\"%s", record->name, quoted_length(name),
            name, wf_spelling_hint(&spelling));
    return -1;
}

static bool read_collection(const reader *r, const char *text, wf_type type, wf_value *value) {
    items found;
    if (!split(r, text, type, &found)) return false;
    wf_collection *contents = type.record
                                  ? wf_record_new(r->arena, type.record)
                                  : wf_collection_new(r->arena, type.kind, found.texts.count);
    wf_map taken = {.arena = r->scratch};
    for (int i = 0; i < found.texts.count; i++) {
        const char *item = found.texts.items[i];
        const char *key = type.kind == WF_LIST ? "" : take_key(r, &item, &taken);
        int index = key && type.record ? field_index(r, type.record, key) : i;
        if (!key || index < 0) return false;
        if (type.kind == WF_MAP) contents->keys[i] = wf_arena_copy(r->arena, key);
        if (!read_value(&found.reader, unquoted(r, item), wf_item_type(type, index),
                        &contents->items[index]))
            return false;
    }
    *value = (wf_value){type.kind, .collection = contents};
    return true;
}

static bool read_value(const reader *r, const char *text, wf_type type, wf_value *value) {
    if (type.kind == WF_STRING || type.kind == WF_ENTITY) {
        *value = WF_STRING_VALUE(wf_arena_copy(r->arena, text));
        return true;
    }
    if (type.kind == WF_INTEGER || type.kind == WF_FLOAT) return read_number(r, text, type, value);
    text = wf_trimmed(r->scratch, text, strlen(text));
    if (type.kind == WF_BOOLEAN) return read_boolean(r, text, value);
    return (wf_is_collection(type.kind) ? read_collection : read_parts)(r, text, type, value);
}

bool wf_cell_read(const char *text, wf_type type, wf_decimal_marks marks, wf_arena *arena,
                  wf_value *value, wf_error *error) {
    wf_arena scratch = {0};
    bool read = wf_cell_check(text, error) &&
                read_value(&(reader){marks, arena, &scratch, error}, text, type, value);
    wf_arena_free(&scratch);
    return read;
}
