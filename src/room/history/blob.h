// Packed bytes that never change, shared by counting references.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Blob Blob;

// Each of these keeps `*spent` equal to the cost of the blobs alive, the same on every machine.

// Shares `like`, which may be NULL, if it holds the same bytes. NULL if memory ran out.
Blob *blob_pack(const void *bytes, size_t size, Blob *like, size_t *spent);
Blob *blob_share(Blob *blob);
void blob_release(Blob *blob, size_t *spent);

bool blob_is_zeros(const Blob *blob);
size_t blob_size(const Blob *blob);
void blob_unpack(const Blob *blob, void *bytes);
