// A group of 64 words is packed as a mask of those that differ from the word before, then those
// words. zlib is too slow for a key frame between two ticks, and its sizes vary with its version,
// which would change what the budget keeps and so what a tape gets.
#include "room/history/blob.h"

#include "core/scree.h"

#include <stdlib.h>
#include <string.h>

enum { WORD = 8, GROUP_WORDS = 64, GROUP = GROUP_WORDS * WORD, OVERHEAD = 48 };

struct Blob {
    size_t references, size, count;
    uint64_t words[];
};

static size_t cost(const Blob *blob) {
    return OVERHEAD + blob->count * WORD;
}

// Returns how many words it wrote.
static size_t pack_group(const uint8_t *bytes, uint64_t *last, uint64_t *out) {
    uint64_t mask = 0, previous = *last;
    size_t count = 1;
    if (word_at(bytes) != previous || memcmp(bytes, bytes + WORD, GROUP - WORD) != 0) {
        for (int i = 0; i < GROUP_WORDS; i++) {
            const uint64_t word = word_at(bytes + i * WORD), differs = word != previous;
            out[count] = previous = word;
            count += differs;
            mask |= differs << i;
        }
    }
    out[0] = mask;
    *last = previous;
    return count;
}

static size_t pack(const uint8_t *bytes, size_t size, uint64_t *out) {
    uint64_t last = 0;
    size_t count = 0;
    for (; size >= GROUP; size -= GROUP, bytes += GROUP)
        count += pack_group(bytes, &last, out + count);
    if (size == 0) return count;
    uint8_t tail[GROUP] = {0};
    memcpy(tail, bytes, size);
    return count + pack_group(tail, &last, out + count);
}

Blob *blob_pack(const void *bytes, size_t size, Blob *like, size_t *spent) {
    uint64_t *words = malloc((size / GROUP + 1) * (GROUP + WORD));
    if (!words) return NULL;
    const size_t count = pack(bytes, size, words);
    Blob *blob = NULL;
    if (like && like->size == size && like->count == count &&
        memcmp(like->words, words, count * WORD) == 0) {
        blob = blob_share(like);
    } else if ((blob = malloc(sizeof *blob + count * WORD)) != NULL) {
        *blob = (Blob){.references = 1, .size = size, .count = count};
        memcpy(blob->words, words, count * WORD);
        *spent += cost(blob);
    }
    free(words);
    return blob;
}

Blob *blob_share(Blob *blob) {
    blob->references++;
    return blob;
}

void blob_release(Blob *blob, size_t *spent) {
    if (!blob || --blob->references > 0) return;
    *spent -= cost(blob);
    free(blob);
}

// Then no word differs from the one before, and there are only masks.
bool blob_is_zeros(const Blob *blob) {
    return blob->count == (blob->size + GROUP - 1) / GROUP;
}

size_t blob_size(const Blob *blob) {
    return blob->size;
}

void blob_unpack(const Blob *blob, void *bytes) {
    const uint64_t *next = blob->words;
    uint64_t word = 0;
    for (size_t at = 0; at < blob->size; at += GROUP) {
        uint64_t group[GROUP_WORDS];
        const uint64_t mask = *next++;
        for (int i = 0; !mask && i < GROUP_WORDS; i++) group[i] = word;
        // `next[-1]` is always there to be read, which saves a branch that no one could foresee.
        for (int i = 0; mask && i < GROUP_WORDS; i++) {
            const uint64_t differs = mask >> i & 1;
            next += differs;
            group[i] = word ^= (word ^ next[-1]) & -differs;
        }
        memcpy((uint8_t *)bytes + at, group, blob->size - at < GROUP ? blob->size - at : GROUP);
    }
}
