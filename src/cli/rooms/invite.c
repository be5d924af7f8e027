#include "cli/rooms/invite.h"

#include "io/file.h"
#include "net/address.h"
#include "room/members.h"
#include "storage/room_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_KEY_FILE = 1 << 16, LEAST_KEY_LENGTH = 40 };

#define ALPHANUMERIC "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

static const char blanks[] = " \t\r";

// sshd gives the command to a shell, so it needs a whole path: its PATH is not this one.
static bool find_program(const char *called, Path *program) {
    if (strchr(called, '/')) return path_resolve(program, called);
    for (const char *folder = getenv("PATH"); folder && *folder; folder += strspn(folder, ":")) {
        const int length = (int)strcspn(folder, ":");
        if (*folder == '/' && path_format(program, "%.*s/%s", length, folder, called) &&
            access(program->text, X_OK) == 0)
            return true;
        folder += length;
    }
    return false;
}

// For the shell, within the double quotes of authorized_keys.
static bool write_word(FILE *stream, const char *before, const char *word, Error *error) {
    Error safe;
    fail(&safe, "%s", word);
    if (strpbrk(word, "'\"\\") || strcmp(safe.text, word) != 0)
        return fail(
            error,
            "%s cannot go in authorized_keys: it has a quote, a backslash or a control character",
            word);
    const bool plain = !word[strspn(word, ALPHANUMERIC "/._-+")];
    fprintf(stream, plain ? "%s%s" : "%s'%s'", before, word);
    return true;
}

// The room that the friend wakes must be the same one, so these go with the command if they are
// set.
static bool write_environment(FILE *stream, Error *error) {
    static const char *const names[] = {"SCREE_SOCKET_DIR", "XDG_STATE_HOME", "XDG_CONFIG_HOME"};
    bool any = false;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *value = getenv(names[i]);
        if (!value || *value != '/') continue;
        fprintf(stream, "%s%s", any ? "" : "env ", names[i]);
        if (!write_word(stream, "=", value, error)) return false;
        any = fputc(' ', stream);
    }
    return true;
}

// The start of the key's comment, which is mostly user@host; or else of the file's name.
static void name_friend(const char *comment, const char *path, char name[MEMBER_NAME_SIZE]) {
    const char *from = isalnum((unsigned char)*comment) ? comment : path_name(path);
    const int length = (int)strspn(from, ALPHANUMERIC "_-");
    snprintf(name, MEMBER_NAME_SIZE, "%.*s", length ? length : 6, length ? from : "friend");
}

static bool write_line(FILE *stream, const Options *options, const char *room, char *line,
                       Error *error) {
    char *rest, name[MEMBER_NAME_SIZE];
    const char *type = strtok_r(line, blanks, &rest), *key = strtok_r(NULL, blanks, &rest);
    const char *comment = strtok_r(NULL, blanks, &rest);
    if (strncmp(type, "----", 4) == 0)
        return fail(error,
                    "this is not in OpenSSH's form; ssh-keygen -i converts a PuTTY public key");
    if (!key || type[strspn(type, ALPHANUMERIC "@.-")] || strncmp(key, "AAAA", 4) != 0 ||
        key[strspn(key, ALPHANUMERIC "+/=")] || strlen(key) < LEAST_KEY_LENGTH)
        return fail(error, "expected a public key, such as 'ssh-ed25519 AAAA... ann@home'");
    Path program;
    if (!find_program(options->program, &program))
        return fail(error, "cannot find where scree is installed");
    name_friend(comment ? comment : "", options->invite, name);
    fputs("restrict,pty,command=\"", stream);
    if (!write_environment(stream, error) || !write_word(stream, "", program.text, error) ||
        !write_word(stream, " --restricted --host ", room, error) ||
        !write_word(stream, " --name ", options->name ? options->name : name, error))
        return false;
    fprintf(stream, "%s\" %s %s %s\n", options->watch ? " --watch" : "", type, key, name);
    return true;
}

static bool write_lines(FILE *stream, const Options *options, const char *room,
                        const Document *document, Error *error) {
    if (strstr(document->bytes, "PRIVATE KEY") || strstr(document->bytes, "PuTTY-User-Key-File"))
        return fail_at(error, options->invite, 0,
                       "this is a private key, which its owner should keep; give the .pub file");
    int keys = 0;
    Lines lines;
    if (!lines_begin(&lines, document, error)) return false;
    for (Line line; lines_next(&lines, &line);) {
        char *text = strndup(line.text, line.length);
        if (!text) return fail(error, "out of memory");
        text_plain_blanks(text);
        const char first = text[strspn(text, blanks)];
        const bool is_key = first && first != '#';
        const bool written = !is_key || write_line(stream, options, room, text, error);
        free(text);
        if (!written) return fail_at(error, options->invite, lines.number, "%s", error->text);
        keys += is_key;
    }
    return keys || fail_at(error, options->invite, 0, "there is no public key here");
}

// Nothing is printed unless all of it is right, as it may be going straight into authorized_keys.
bool invite_print(const Options *options, Error *error) {
    Address address;
    Document document;
    if (!address_parse(options->host, false, &address, error) ||
        !file_read(options->invite, MAX_KEY_FILE, &document, error))
        return false;
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    bool good = stream ? write_lines(stream, options, address.room, &document, error)
                       : fail(error, "out of memory");
    if (stream) fclose(stream);
    good = good && room_file_set_owned(address.room, error) && file_write("-", text, size, error);
    free(text);
    document_free(&document);
    return good;
}
