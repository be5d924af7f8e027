#include "io/file_kind.h"

#include "io/image.h"
#include "io/paths.h"
#include "io/save.h"
#include "io/screen_text.h"
#include "io/tape/commands.h"
#include "io/text.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { HEAD_BYTES = 1 << 16, WORD_LETTERS = 3 };

static const char *const kind_names[FILE_KINDS] = {
    "a saved world", "a PNG",      "a GIF",  "an MP4 video", "a WebM video", "a cast",
    "a tile map",    "statistics", "a tape", "a drawing",    "text",
};

static bool has_at(const Document *head, size_t offset, const char *mark) {
    return head->size >= offset + strlen(mark) &&
           memcmp(head->bytes + offset, mark, strlen(mark)) == 0;
}

// FILE_KINDS for JSON that is none of scree's.
static bool find_json_kind(const char *text, FileKind *kind) {
    const bool sized = text_find_any_case(text, "\"width\"");
    if (text_find_any_case(text, "\"tile_type\"") ||
        (sized && text_find_any_case(text, "\"tiles\"")))
        *kind = FILE_TILEMAP;
    else if (sized && strstr(text, "\"hash\"") && strstr(text, "\"ticks\""))
        *kind = FILE_STATS;
    else if (sized && *text == '{' && strstr(text, "\"version\""))
        *kind = FILE_CAST;
    else if (strchr("{[", text[strspn(text, " \t\r\n")]) && strstr(text, "\": "))
        *kind = FILE_KINDS;
    else
        return false;
    return true;
}

// Each line that is no comment, block or theme begins with a command.
static bool is_tape(Lines lines) {
    Error ignored;
    TapeScanner scanner = {.lines = lines, .at = lines.at, .end = lines.at, .error = &ignored};
    bool any = false;
    for (; scan_next(&scanner) && (!any || scanner.lines.at < lines.end);
         scanner.at = scanner.end) {
        if (any && strchr("|\"}", scan_peek(&scanner))) continue;
        if (!command_steps(scan_word(&scanner))) return false;
        any = true;
    }
    return any;
}

static bool has_word(Line line) {
    int letters = 0;
    for (size_t i = 0; i < line.length && letters < WORD_LETTERS; i++) {
        const bool repeated = letters && line.text[i] == line.text[i - 1];
        const unsigned char byte = (unsigned char)line.text[i];
        letters = isalpha(byte) || byte > 0x7f ? letters + !repeated : 0;
    }
    return letters == WORD_LETTERS;
}

static bool has_air_water_or_stone(Line line) {
    for (size_t i = 0; i < line.length; i++)
        if (line.text[i] == '~' || line.text[i] == '#' ||
            (i && !memcmp(line.text + i - 1, "..", 2)))
            return true;
    return false;
}

// Any letters make a drawing, so text is known by its words, and by not being as scree writes a
// drawing: with no spaces, and in rows of one length. Only a legend brings letters of several
// bytes.
static bool find_text_kind(Lines lines, bool is_cut, FileKind wanted, FileKind *kind) {
    bool words = false, spaces = false, ragged = false, legend = false, any = false;
    Line first = {0};
    int rows = 0;
    for (Line line; lines_next(&lines, &line);) {
        any |= line.length > 0;
        if (!rows && line.length > 2 && memcmp(line.text, "; ", 2) == 0) {
            legend = true;
            continue;
        }
        if (!rows++) first = line;
        words |= has_word(line);
        spaces |= memchr(line.text, ' ', line.length) != NULL;
        ragged |= line.length != first.length && !(is_cut && lines.at == lines.end);
    }
    const bool lone_line = rows == 1 && !(wanted == FILE_DRAWING && has_air_water_or_stone(first));
    *kind = words && (spaces || (ragged && !legend) || lone_line) ? FILE_TEXT : FILE_DRAWING;
    return any;
}

// False if it is blank.
static bool find_kind(const Document *head, FileKind wanted, FileKind *kind) {
    Lines lines;
    Error ignored;
    if (save_recognise(head))
        *kind = FILE_SAVE;
    else if (image_recognise(head))
        *kind = FILE_PNG;
    else if (has_at(head, 0, "GIF87a") || has_at(head, 0, "GIF89a"))
        *kind = FILE_GIF;
    else if (has_at(head, 0, "\x1a\x45\xdf\xa3"))
        *kind = FILE_WEBM;
    else if (!lines_begin(&lines, head, &ignored))
        *kind = has_at(head, 4, "ftyp") ? FILE_MP4 : FILE_KINDS;
    else if (is_tape(lines))
        *kind = FILE_TAPE;
    else
        return find_json_kind(head->bytes, kind) ||
               find_text_kind(lines, head->size == HEAD_BYTES, wanted, kind);
    return true;
}

static bool check_kind(const char *path, FileKind kind, int screen_rows, Error *error) {
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        !status.st_size || path_is_same_file(path, "/dev/stdout") ||
        path_is_same_file(path, "/dev/stderr"))
        return true;
    FILE *file = fopen(path, "re");
    if (!file) return fail_at(error, path, 0, "%s", strerror(errno));
    char bytes[HEAD_BYTES + 1] = "";
    const Document head = {path, bytes, fread(bytes, 1, HEAD_BYTES, file)};
    FileKind found;
    const bool blank = !find_kind(&head, kind, &found);
    // The smallest screens have no words.
    const bool textual =
        !blank && kind == FILE_TEXT && (found == FILE_TEXT || found == FILE_DRAWING);
    const bool may_go =
        blank || (textual ? screen_text_recognise(file, &head, screen_rows) : found == kind);
    (void)fclose(file);
    if (may_go) return true;
    return fail_at(error, path, 0, "will not replace %s with %s: choose another name, or delete it",
                   found == FILE_KINDS ? "another kind of file" : kind_names[found],
                   kind == FILE_TEXT ? "a screen" : kind_names[kind]);
}

bool file_check_kind(const char *path, FileKind kind, Error *error) {
    return check_kind(path, kind, 0, error);
}

bool file_check_screen(const char *path, int rows, Error *error) {
    return check_kind(path, FILE_TEXT, rows, error);
}
