#include "io/tape/set_value.h"

#include "io/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool scan_value(TapeScanner *scanner, char *value, size_t size) {
    if (!scan_peek(scanner))
        return fail(scanner->error, "its value is missing%s",
                    scanner->at < scanner->end ? "; put a colour in quotes" : "");
    char *text = scan_text(scanner);
    if (!text) return false;
    const bool fits = (size_t)snprintf(value, size, "%s", text) < size;
    free(text);
    return fits || fail(scanner->error, "its value is longer than %zu bytes", size - 1);
}

bool scan_switch(TapeScanner *scanner, bool *on) {
    TapeWord value = {""};
    if (!scan_value(scanner, value.text, sizeof value.text)) return false;
    return text_read_flag(value.text, on) ||
           fail(scanner->error, "expected true or false, not '%s'", value.text);
}

bool scan_decimal(TapeScanner *scanner, double least, double most, const char *unit,
                  double *number) {
    TapeWord value = {""};
    if (!scan_value(scanner, value.text, sizeof value.text)) return false;
    const bool negative = *value.text == '-';
    const char *rest = parse_decimal(value.text + negative, number);
    if (negative) *number = -*number;
    TapeScanner ahead = *scanner;
    if (*unit && strcasecmp(scan_word(&ahead).text, unit) == 0) *scanner = ahead;
    if (rest && (!*rest || strcasecmp(rest, unit) == 0) && *number >= least && *number <= most)
        return true;
    return fail(scanner->error, "expected a number from %g to %g, not '%s'", least, most,
                value.text);
}

bool scan_choice(TapeScanner *scanner, const char *const *words, int *index) {
    TapeWord value = {""};
    if (!scan_value(scanner, value.text, sizeof value.text)) return false;
    char choices[160] = "", *end = choices;
    for (*index = 0; words[*index]; ++*index) {
        if (strcasecmp(value.text, words[*index]) == 0) return true;
        if (*index) end = stpcpy(end, words[*index + 1] ? ", " : " or ");
        end = stpcpy(end, words[*index]);
    }
    return fail(scanner->error, "expected %s, not '%s'", choices, value.text);
}
