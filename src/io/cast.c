#include "io/cast.h"

#include <jansson.h>
#include <stdlib.h>

// Takes the value.
static bool write_json(FILE *stream, json_t *value, const char *then) {
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    json_decref(value);
    if (!text) return false;
    fprintf(stream, "%s%s", text, then);
    free(text);
    return true;
}

static json_t *theme_json(const Theme *theme) {
    char palette[THEME_COLORS * sizeof "#000000" + 1], *end = palette;
    for (int i = 0; i < THEME_COLORS; i++)
        end += sprintf(end, "%s#%06x", i ? ":" : "", (unsigned)theme->colors[i]);
    return json_pack("{so so ss}", "fg", json_sprintf("#%06x", (unsigned)theme->foreground), "bg",
                     json_sprintf("#%06x", (unsigned)theme->background), "palette", palette);
}

bool cast_write_header(FILE *stream, int cols, int rows, const Theme *theme) {
    return write_json(stream,
                      json_pack("{si si si s{ss} so*}", "version", 2, "width", cols, "height", rows,
                                "env", "TERM", "xterm-256color", "theme",
                                theme ? theme_json(theme) : NULL),
                      "\n");
}

bool cast_write_output(FILE *stream, double seconds, const char *bytes, size_t size) {
    fprintf(stream, "[%.6f, \"o\", ", seconds);
    return write_json(stream, json_stringn(bytes, size), "]\n");
}

void cast_write_resize(FILE *stream, double seconds, int cols, int rows) {
    fprintf(stream, "[%.6f, \"r\", \"%dx%d\"]\n", seconds, cols, rows);
}
