#include "app/run/scribe.h"

#include "app/game.h"
#include "io/keys.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char quotes[] = "\"'`";

bool scribe_open(Scribe *scribe, const char *path, bool flushes, Error *error) {
    const bool standard = strcmp(path, "-") == 0;
    *scribe =
        (Scribe){.file = standard ? stdout : fopen(path, "we"), .name = path, .flushes = flushes};
    if (!scribe->file) return fail_at(error, path, 0, "%s", strerror(errno));
    struct stat info;
    scribe->rewritable =
        !standard && fstat(fileno(scribe->file), &info) == 0 && S_ISREG(info.st_mode);
    return true;
}

static char free_quote(const char *text) {
    const char *quote = quotes;
    while (*quote && strchr(text, *quote)) quote++;
    return *quote;
}

bool scribe_can_quote(const char *text) {
    return free_quote(text);
}

void scribe_quote(FILE *stream, const char *text) {
    const char quote = free_quote(text);
    fprintf(stream, "%c%s%c", quote, text, quote);
}

// In seconds where those are exact.
static void write_time(FILE *stream, uint64_t beats) {
    const uint64_t twentieths = beats / 3;
    if (beats % 3)
        fprintf(stream, "%" PRIu64 "t", beats);
    else if (beats < BEATS_PER_SECOND)
        fprintf(stream, "%" PRIu64 "ms", twentieths * 50);
    else
        fprintf(stream, "%.12gs", (double)twentieths / 20);
}

static bool is_typed(const Scribe *scribe, Key key) {
    return key_is_text(key) && (key != ' ' || scribe->pasted);
}

static Key held_key(const Scribe *scribe, int index) {
    return scribe->keys[index < SCRIBE_KEYS ? index : 0];
}

static void write_keys(const Scribe *scribe, FILE *stream, int first, int count, uint64_t gap) {
    const Key key = held_key(scribe, first);
    const bool typed = is_typed(scribe, key);
    fputs(!typed ? key_name(key).text : scribe->pasted ? "Paste" : "Type", stream);
    if (gap) fputc('@', stream), write_time(stream, gap);
    if (!typed) {
        if (count > 1) fprintf(stream, " %d", count);
        return;
    }
    char text[SCRIBE_KEYS * 4 + 1] = "", *end = text;
    for (int i = 0; i < count; i++) end = stpcpy(end, utf8_encode(scribe->keys[first + i]).text);
    fputc(' ', stream);
    scribe_quote(stream, text);
}

// Writes what is held back and the time up to a beat, and changes nothing.
static void write_rest(const Scribe *scribe, FILE *stream, uint64_t beat) {
    uint64_t pause = beat - scribe->beat;
    // Each key of a command is followed by the gap, so the last may need a line of its own.
    const int even = scribe->count < 2 ? 0 : scribe->count - (pause < scribe->gap);
    if (even) write_keys(scribe, stream, 0, even, even > 1 ? scribe->gap : 0);
    if (even == 1 && scribe->gap) fputs("  Sleep ", stream), write_time(stream, scribe->gap);
    if (even && even == scribe->count) pause -= scribe->gap;
    if (even < scribe->count) {
        if (even) fputc('\n', stream);
        write_keys(scribe, stream, even, 1, 0);
    }
    const bool open = scribe->line_open || scribe->count;
    if (pause) fputs(open ? "  Sleep " : "Sleep ", stream), write_time(stream, pause);
    if (pause || open) fputc('\n', stream);
}

FILE *scribe_lines(Scribe *scribe, uint64_t beat) {
    write_rest(scribe, scribe->file, beat);
    scribe->beat = beat;
    scribe->count = 0;
    scribe->line_open = false;
    return scribe->file;
}

FILE *scribe_line(Scribe *scribe, uint64_t beat) {
    scribe_lines(scribe, beat);
    scribe->line_open = true;
    return scribe->file;
}

static bool joins_keys(const Scribe *scribe, uint64_t beat, Key key, bool pasted) {
    if (!scribe->count || pasted != scribe->pasted) return false;
    if (scribe->count > 1 ? beat - scribe->beat != scribe->gap
                          : beat - scribe->beat > BEATS_PER_SECOND / 4)
        return false;
    if (!is_typed(scribe, scribe->keys[0]))
        return key == scribe->keys[0] && scribe->count < INT16_MAX;
    // With no back quote after the first key, some quote is always left to enclose them.
    return key_is_text(key) && key != '`' && scribe->keys[0] != '`' && scribe->count < SCRIBE_KEYS;
}

void scribe_key(Scribe *scribe, uint64_t beat, Key key, bool pasted) {
    if (!joins_keys(scribe, beat, key, pasted)) scribe_lines(scribe, beat);
    if (scribe->count < SCRIBE_KEYS) scribe->keys[scribe->count] = key;
    scribe->count++;
    scribe->gap = beat - scribe->beat;
    scribe->beat = beat;
    scribe->pasted = pasted;
}

void scribe_type(Scribe *scribe, uint64_t beat, const char *text) {
    uint64_t gap = (beat - scribe->beat) / (strlen(text) + 1);
    if (gap > BEATS_PER_SECOND / 4) gap = BEATS_PER_SECOND / 4;
    Key key;
    for (size_t length; (length = utf8_decode(text, &key)); text += length)
        scribe_key(scribe, scribe->beat + gap, key, false);
}

static bool check(Scribe *scribe, bool succeeded, Error *error) {
    if (!succeeded && !scribe->failure) scribe->failure = errno ? errno : EIO;
    return !scribe->failure || fail_at(error, scribe->name, 0, "%s", strerror(scribe->failure));
}

// The unfinished end is written past the stream's position, where finished text will replace it.
// Blanks cover any longer end that was there, as the process may be killed before it is cut off.
static bool write_draft(Scribe *scribe, uint64_t beat) {
    FILE *file = scribe->file;
    const long finished = ftell(file);
    write_rest(scribe, file, beat);
    const long end = ftell(file);
    for (long at = end; at < scribe->size; at++) fputc(' ', file);
    const bool cut =
        fflush(file) == 0 && (end >= scribe->size || ftruncate(fileno(file), end) == 0);
    scribe->size = end;
    return cut && fseek(file, finished, SEEK_SET) == 0;
}

bool scribe_sync(Scribe *scribe, uint64_t beat, Error *error) {
    const bool written = !scribe->flushes || (scribe->rewritable ? write_draft(scribe, beat)
                                                                 : fflush(scribe->file) == 0);
    return check(scribe, written && !ferror(scribe->file), error);
}

bool scribe_close(Scribe *scribe, uint64_t beat, Error *error) {
    scribe_lines(scribe, beat);
    scribe->flushes = true;
    scribe_sync(scribe, beat, error);
    return check(scribe, scribe->file == stdout || fclose(scribe->file) == 0, error);
}
