// A Frame as its difference from the one before: runs of tiles, each with its part of the image.
#pragma once

#include "net/channel.h"
#include "view/frame.h"

// Sends what differs from `known`, the receiver's frame, and brings the tiles of that up to date.
// False if memory ran out.
bool frame_delta_send(Channel *channel, Frame *known, const Frame *frame, bool at_rest);
// False if the message is not sound, or memory ran out. Either way the frame is safe to show.
bool frame_delta_read(Reader *reader, Frame *frame, bool *at_rest);
