// Changing between ascii, blocks, fine and pixels.
//
// A tape must play alike on every terminal, so no command knows what the terminal can show: `g`
// only alternates ascii and blocks. In live play glyph_mode_follow then gives a second command,
// which names the mode to be in, and a recording keeps both.
#pragma once

#include "player/glyph_support.h"
#include "player/player.h"

// `pixel_density` matters only for GLYPHS_PIXELS.
void glyph_mode_set(Player *player, Glyphs glyphs, int pixel_density);
// What `g` does.
void glyph_mode_step(Player *player);

// Runs a command line as the player's own.
typedef void CommandRunner(void *context, const char *line);

// Call after each event of live play, and when the support changes. It also enlarges a scene that
// was just opened. True if the player has chosen a mode since the last call.
bool glyph_mode_follow(Player *player, GlyphSupport support, CommandRunner *run, void *context);
