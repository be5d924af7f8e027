#include "script/tape_writer.h"

#include "io/keys.h"
#include "room/clock.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char quotes[] = "\"'`";

bool tape_writer_open(TapeWriter *writer, const char *path, bool flushes, Error *error) {
    const bool standard = strcmp(path, "-") == 0;
    *writer = (TapeWriter){
        .file = standard ? stdout : fopen(path, "we"), .name = path, .flushes = flushes};
    if (!writer->file) return fail_at(error, path, 0, "%s", strerror(errno));
    struct stat info;
    writer->rewritable =
        !standard && fstat(fileno(writer->file), &info) == 0 && S_ISREG(info.st_mode);
    return true;
}

static char free_quote(const char *text) {
    const char *quote = quotes;
    while (*quote && strchr(text, *quote)) quote++;
    return *quote;
}

bool tape_writer_can_quote(const char *text) {
    return free_quote(text);
}

void tape_writer_quote(FILE *stream, const char *text) {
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

static bool is_typed(const TapeWriter *writer, Key key) {
    return key_is_text(key) && (key != ' ' || writer->pasted);
}

static Key held_key(const TapeWriter *writer, int index) {
    return writer->keys[index < TAPE_WRITER_KEYS ? index : 0];
}

static void write_keys(const TapeWriter *writer, FILE *stream, int first, int count, uint64_t gap) {
    const Key key = held_key(writer, first);
    const bool typed = is_typed(writer, key);
    fputs(!typed ? key_name(key).text : writer->pasted ? "Paste" : "Type", stream);
    if (gap) fputc('@', stream), write_time(stream, gap);
    if (!typed) {
        if (count > 1) fprintf(stream, " %d", count);
        return;
    }
    char text[TAPE_WRITER_KEYS * 4 + 1] = "", *end = text;
    for (int i = 0; i < count; i++) end = stpcpy(end, utf8_encode(writer->keys[first + i]).text);
    fputc(' ', stream);
    tape_writer_quote(stream, text);
}

// Writes what is held back and the time up to a beat, and changes nothing.
static void write_rest(const TapeWriter *writer, FILE *stream, uint64_t beat) {
    uint64_t pause = beat - writer->beat;
    // Each key of a command is followed by the gap, so the last may need a line of its own.
    const int even = writer->count < 2 ? 0 : writer->count - (pause < writer->gap);
    if (even) write_keys(writer, stream, 0, even, even > 1 ? writer->gap : 0);
    if (even == 1 && writer->gap) fputs("  Sleep ", stream), write_time(stream, writer->gap);
    if (even && even == writer->count) pause -= writer->gap;
    if (even < writer->count) {
        if (even) fputc('\n', stream);
        write_keys(writer, stream, even, 1, 0);
    }
    const bool open = writer->line_open || writer->count;
    if (pause) fputs(open ? "  Sleep " : "Sleep ", stream), write_time(stream, pause);
    if (pause || open) fputc('\n', stream);
}

FILE *tape_writer_lines(TapeWriter *writer, uint64_t beat) {
    write_rest(writer, writer->file, beat);
    writer->beat = beat;
    writer->count = 0;
    writer->line_open = false;
    return writer->file;
}

FILE *tape_writer_line(TapeWriter *writer, uint64_t beat) {
    tape_writer_lines(writer, beat);
    writer->line_open = true;
    return writer->file;
}

static bool joins_keys(const TapeWriter *writer, uint64_t beat, Key key, bool pasted) {
    if (!writer->count || pasted != writer->pasted) return false;
    if (writer->count > 1 ? beat - writer->beat != writer->gap
                          : beat - writer->beat > BEATS_PER_SECOND / 4)
        return false;
    if (!is_typed(writer, writer->keys[0]))
        return key == writer->keys[0] && writer->count < INT16_MAX;
    // With no back quote after the first key, some quote is always left to enclose them.
    return key_is_text(key) && key != '`' && writer->keys[0] != '`' &&
           writer->count < TAPE_WRITER_KEYS;
}

void tape_writer_key(TapeWriter *writer, uint64_t beat, Key key, bool pasted) {
    if (!joins_keys(writer, beat, key, pasted)) tape_writer_lines(writer, beat);
    if (writer->count < TAPE_WRITER_KEYS) writer->keys[writer->count] = key;
    writer->count++;
    writer->gap = beat - writer->beat;
    writer->beat = beat;
    writer->pasted = pasted;
}

void tape_writer_type(TapeWriter *writer, uint64_t beat, const char *text) {
    uint64_t gap = (beat - writer->beat) / (strlen(text) + 1);
    if (gap > BEATS_PER_SECOND / 4) gap = BEATS_PER_SECOND / 4;
    Key key;
    for (size_t length; (length = utf8_decode(text, &key)); text += length)
        tape_writer_key(writer, writer->beat + gap, key, false);
}

static bool check(TapeWriter *writer, bool succeeded, Error *error) {
    if (!succeeded && !writer->failure) writer->failure = errno ? errno : EIO;
    return !writer->failure || fail_at(error, writer->name, 0, "%s", strerror(writer->failure));
}

// The unfinished end is written past the stream's position, where finished text will replace it.
// Blanks cover any longer end that was there, as the process may be killed before it is cut off.
static bool write_draft(TapeWriter *writer, uint64_t beat) {
    FILE *file = writer->file;
    const long finished = ftell(file);
    write_rest(writer, file, beat);
    const long end = ftell(file);
    for (long at = end; at < writer->size; at++) fputc(' ', file);
    const bool cut =
        fflush(file) == 0 && (end >= writer->size || ftruncate(fileno(file), end) == 0);
    writer->size = end;
    return cut && fseek(file, finished, SEEK_SET) == 0;
}

bool tape_writer_sync(TapeWriter *writer, uint64_t beat, Error *error) {
    const bool written = !writer->flushes || (writer->rewritable ? write_draft(writer, beat)
                                                                 : fflush(writer->file) == 0);
    return check(writer, written && !ferror(writer->file), error);
}

bool tape_writer_close(TapeWriter *writer, uint64_t beat, Error *error) {
    tape_writer_lines(writer, beat);
    writer->flushes = true;
    tape_writer_sync(writer, beat, error);
    return check(writer, writer->file == stdout || fclose(writer->file) == 0, error);
}
