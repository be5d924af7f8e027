// TEST(name) { ... } is a Check test that lists itself, in a suite named after its file.
#pragma once

#include <check.h>

#undef fail // an old name for ck_abort_msg, which io/error.h uses

void test_register(const TTest *test, int rounds);
// Ends a test that cannot run here. It is reported as skipped, and not counted as passed.
void test_skip(const char *reason);
// Reports one part of a test as skipped, and goes on.
void test_skip_part(const char *reason);

// Runs `rounds` times, with `_i` counting from 0: a seed, or an index into a table of cases.
#define TEST_EACH(name, rounds)                                                                    \
    static const TTest *name;                                                                      \
    __attribute__((constructor)) static void name##_register(void) {                               \
        test_register(name, rounds);                                                               \
    }                                                                                              \
    START_TEST(name)

#define TEST(name) TEST_EACH(name, 1)

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
