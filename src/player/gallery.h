// What is built in to choose from, with previews: scenes, demos, puzzles and landscapes.
#pragma once

#include "io/catalogue.h"
#include "player/player.h"

// Adds an item for each entry of a catalogue. False if memory ran out.
bool gallery_add(Menu *menu, CatalogueKind kind, const char *group);
// These open a picker.
bool gallery_open(Player *player, CatalogueKind kind, Error *error);
bool gallery_open_landscapes(Player *player, Error *error);
bool gallery_open_puzzles(Player *player, Error *error);
void gallery_complete(CatalogueKind kind, Completions *completions);
// Makes player->gallery_preview show the item that a picker has selected, if it is one of these.
void gallery_update_preview(Player *player);

// These give a new world, or NULL.

// With the edges and other settings of the player's world.
World *gallery_empty_world(const Player *player, Point size, uint64_t seed, Error *error);
World *gallery_scene(const Player *player, const CatalogueEntry *scene, Error *error);
// Of the same size and edges as the player's world.
World *gallery_landscape(const Player *player, const char *name, uint64_t seed, Error *error);
// The seed for a landscape when none is named: asking again gives another.
uint64_t gallery_next_seed(const Player *player);
