#include "support/program.h"

#include "support/test.h"
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Texts stay on a list until the process ends, so tests need not free them.
typedef struct Text {
    struct Text *next;
    char bytes[];
} Text;

static char *new_text(size_t size) {
    static Text *texts;
    Text *text = calloc(1, sizeof *text + size + 1);
    if (!text) abort();
    text->next = texts;
    texts = text;
    return text->bytes;
}

static const char *read_and_close(FILE *file) {
    ck_assert_int_eq(fseek(file, 0, SEEK_END), 0);
    const size_t size = (size_t)ftell(file);
    char *text = new_text(size);
    ck_assert_int_eq(fseek(file, 0, SEEK_SET), 0);
    ck_assert_uint_eq(fread(text, 1, size, file), size);
    fclose(file);
    return text;
}

Outcome program_run(const char *input, const char *const *argv) {
    FILE *streams[] = {tmpfile(), tmpfile(), tmpfile()};
    ck_assert(streams[0] && streams[1] && streams[2]);
    fputs(input ? input : "", streams[0]);
    ck_assert_int_eq(fseek(streams[0], 0, SEEK_SET), 0);

    char *const *arguments; // execvp changes nothing, but does not say so
    memcpy(&arguments, &argv, sizeof arguments);
    const pid_t child = fork();
    if (child == 0) {
        for (int fd = 0; fd < 3; fd++) dup2(fileno(streams[fd]), fd);
        setsid();
        execvp(argv[0], arguments);
        perror(argv[0]);
        _exit(127);
    }
    ck_assert_int_gt(child, 0);

    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    fclose(streams[0]);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     read_and_close(streams[1]), read_and_close(streams[2])};
}

const char *program_output(Outcome outcome) {
    ck_assert_msg(outcome.status == 0 && !*outcome.err, "status %d: %.2000s", outcome.status,
                  outcome.err);
    return outcome.out;
}

static json_t *parse_stats(const char *stats) {
    json_t *root = json_loads(stats, 0, NULL);
    ck_assert_msg(json_is_object(root), "not statistics: %.200s", stats);
    return root;
}

long long stats_number(const char *stats, const char *member) {
    json_t *root = parse_stats(stats);
    const char *dot = member + strcspn(member, ".");
    const json_t *value = json_object_getn(root, member, (size_t)(dot - member));
    const long long number = json_integer_value(*dot ? json_object_get(value, dot + 1) : value);
    json_decref(root);
    return number;
}

const char *stats_hash(const char *stats) {
    json_t *root = parse_stats(stats);
    const json_t *hash = json_object_get(root, "hash");
    const size_t size = json_string_length(hash);
    ck_assert_uint_gt(size, 0);
    const char *copy = memcpy(new_text(size), json_string_value(hash), size);
    json_decref(root);
    return copy;
}

void require_tool(const char *name) {
    const char *const lookup[] = {"sh", "-c", "command -v \"$0\"", name, NULL};
    if (program_run(NULL, lookup).status == 0) return;
    char reason[80];
    snprintf(reason, sizeof reason, "%s is not installed", name);
    const char *all = getenv("SCREE_TEST_ALL");
    ck_assert_msg(!all || strcmp(all, "1") != 0, "%s", reason);
    test_skip(reason);
}

void put_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    ck_assert_msg(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

const char *file_text(const char *path) {
    FILE *file = fopen(path, "r");
    ck_assert_msg(file, "cannot read %s", path);
    return read_and_close(file);
}
