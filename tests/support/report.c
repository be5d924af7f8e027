#include "support/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REASONS = 32, LINE_SIZE = 256 };

typedef struct {
    bool tap;
    int passed, failures, errors, skipped;
    int reason_count;
    struct {
        char text[LINE_SIZE];
        int count;
    } reasons[MAX_REASONS];
} TestReport;

static int tests_listed(const TestReport *report) {
    return report->passed + report->failures + report->errors + report->skipped;
}

static void add_skip(TestReport *report, const char *name, const char *reason) {
    report->skipped++;
    if (report->tap) printf("ok %d - %s # SKIP %s\n", tests_listed(report), name, reason);
    int i = 0;
    while (i < report->reason_count && strcmp(report->reasons[i].text, reason) != 0) i++;
    if (i == MAX_REASONS) return;
    if (i == report->reason_count) report->reason_count++;
    snprintf(report->reasons[i].text, LINE_SIZE, "%s", reason);
    report->reasons[i].count++;
}

static void add_result(TestReport *report, TestResult *result, int round) {
    char name[LINE_SIZE];
    snprintf(name, sizeof name, "%s:%d", tr_tcname(result), round);
    const char *message = tr_msg(result), *file = tr_lfile(result);
    if (tr_rtype(result) == CK_PASS) {
        report->passed++;
        if (report->tap) printf("ok %d - %s\n", tests_listed(report), name);
    } else if (strncmp(message, SKIP_PREFIX, strlen(SKIP_PREFIX)) == 0) {
        add_skip(report, name, message + strlen(SKIP_PREFIX));
    } else {
        const bool crashed = tr_rtype(result) == CK_ERROR;
        report->errors += crashed;
        report->failures += !crashed;
        if (report->tap) printf("not ok %d - %s\n", tests_listed(report), name);
        printf("%s:%d:%c:%s: %s\n", file ? file : "", tr_lno(result), crashed ? 'E' : 'F', name,
               message);
    }
}

static void add_skipped_parts(TestReport *report, const char *path) {
    static const char separator[] = " # " SKIP_PREFIX;
    FILE *file = fopen(path, "r");
    if (!file) return;
    for (char line[LINE_SIZE]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *end_of_name = strstr(line, separator);
        if (!end_of_name) continue;
        *end_of_name = '\0';
        add_skip(report, line, end_of_name + strlen(separator));
    }
    fclose(file);
}

int report_results(SRunner *runner, const char *skipped_parts, bool tap) {
    TestReport report = {.tap = tap};
    TestResult **results = srunner_results(runner);
    for (int i = 0, round = 0, count = srunner_ntests_run(runner); i < count; i++) {
        const bool repeats = i > 0 && !strcmp(tr_tcname(results[i]), tr_tcname(results[i - 1]));
        round = repeats ? round + 1 : 0;
        add_result(&report, results[i], round);
    }
    free((void *)results);
    add_skipped_parts(&report, skipped_parts);
    if (tap) printf("1..%d\n", tests_listed(&report));

    for (int i = 0; i < report.reason_count; i++)
        printf("Skipped %d: %s\n", report.reasons[i].count, report.reasons[i].text);
    const int ran = tests_listed(&report) - report.skipped;
    printf("%d%%: Checks: %d, Failures: %d, Errors: %d\n", ran ? 100 * report.passed / ran : 0, ran,
           report.failures, report.errors);
    return report.failures + report.errors;
}
