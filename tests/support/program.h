// Runs the real program, or an outside tool, as a user would. It has no controlling terminal.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Both texts last until the test ends.
typedef struct {
    int status; // 128 and the signal's number, if one killed it
    const char *out, *err;
} Outcome;

// `argv` ends in NULL and is looked up in PATH. `input` is its standard input; NULL gives none.
Outcome program_run(const char *input, const char *const *argv);
#define SCREE(...) SCREE_WITH_INPUT(NULL, __VA_ARGS__)
#define SCREE_WITH_INPUT(input, ...)                                                               \
    program_run(input, (const char *const[]){SCREE_PROGRAM, __VA_ARGS__, NULL})
// The standard output of a headless run, which must succeed with nothing on standard error.
#define HEADLESS(...) program_output(SCREE("--headless", __VA_ARGS__))
const char *program_output(Outcome outcome);

// A member of the object that --stats wrote, such as "ticks" or "cells.sand"; 0 if it is absent.
long long stats_number(const char *stats, const char *member);
const char *stats_hash(const char *stats);

// Skips the test if the tool is not in PATH, or with SCREE_TEST_ALL=1 in the environment fails it.
void require_tool(const char *name);

void put_file(const char *path, const char *text);
// The file's bytes, and a NUL, until the test ends.
const char *file_text(const char *path);
