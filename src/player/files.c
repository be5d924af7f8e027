#include "player/files.h"

void preview_cache_clear(PreviewCache *cache) {
    world_free(cache->preview.world);
    *cache = (PreviewCache){0};
}
