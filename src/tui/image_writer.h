// A frame's image -> the bytes that show it, by kitty graphics or sixel. The screen is cut into
// blocks of characters, and only what has changed in each is sent.
#pragma once

#include "tui/kitty_image.h"
#include "tui/term_caps.h"
#include "view/frame.h"

// All zeros is a new one.
typedef struct {
    Frame drawn;
    int next_block; // where the last frame ran out of room, so that every block gets a turn
    Buffer pixels;
    KittyEncoder kitty;
} ImageWriter;

// Call it after the frame's text is drawn. It stops once it has added about `budget` bytes, and
// returns whether all was sent.
bool image_writer_draw(ImageWriter *writer, const Frame *frame, const TermCaps *caps, size_t budget,
                       Buffer *out);
// Takes all of the image to have changed.
void image_writer_resend(ImageWriter *writer);
// The screen is to be cleared. It also frees all memory.
void image_writer_forget(ImageWriter *writer);
