#include "cli/demo_part.h"

bool demo_part_open(void *context, const Player *viewer, RunPart *part, Error *error) {
    Start *start = context;
    Options options = NO_OPTIONS;
    options.demo = viewer->demo.name;
    options.glyphs = (int)viewer->glyphs;
    options.headless = true; // nobody takes over, so it keeps a history only if the tape uses one
    start_free(start);
    if (!start_prepare(start, &options, error)) return false;
    *part = (RunPart){start_player(start, (OptionSize){0}, error), &start->tape};
    return part->player;
}
