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

bool cast_write_header(FILE *stream, int cols, int rows) {
    return write_json(stream,
                      json_pack("{si si si s{ss}}", "version", 2, "width", cols, "height", rows,
                                "env", "TERM", "xterm-256color"),
                      "\n");
}

bool cast_write_output(FILE *stream, double seconds, const char *bytes, size_t size) {
    fprintf(stream, "[%.6f, \"o\", ", seconds);
    return write_json(stream, json_stringn(bytes, size), "]\n");
}

void cast_write_resize(FILE *stream, double seconds, int cols, int rows) {
    fprintf(stream, "[%.6f, \"r\", \"%dx%d\"]\n", seconds, cols, rows);
}
