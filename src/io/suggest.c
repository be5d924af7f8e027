#include "io/suggest.h"

#include "core/scree.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LONGEST = 48, SHORTEST_PREFIX = 3 };

static bool same(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Letters added, dropped, changed or swapped with a neighbour.
static int count_edits(const char *a, int a_length, const char *b, int b_length) {
    int edits[LONGEST + 1][LONGEST + 1];
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i && j)
                best = min_int(edits[i - 1][j - 1] + !same(a[i - 1], b[j - 1]),
                               min_int(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                best = min_int(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    return edits[a_length][b_length];
}

void suggest_offer(Suggestion *suggestion, const char *known) {
    const int typed_length = (int)strnlen(suggestion->typed, LONGEST + 1);
    const int known_length = (int)strnlen(known, LONGEST + 1);
    if (typed_length > LONGEST || known_length > LONGEST) return;
    const int distance = count_edits(suggestion->typed, typed_length, known, known_length);
    const int shorter = min_int(typed_length, known_length);
    const bool begins_alike =
        shorter >= SHORTEST_PREFIX && strncasecmp(suggestion->typed, known, (size_t)shorter) == 0;
    const bool near = distance <= 1 + typed_length / 5 && distance < shorter;
    if (!near && !begins_alike) return;
    if (*suggestion->hint && distance >= suggestion->distance) return;
    suggestion->distance = distance;
    snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean '%s'?", known);
}

const char *suggest_hint(const Suggestion *suggestion) {
    return suggestion->hint;
}
