// Turns each frame into as many bytes as the link has room for, by the writer that suits it.
#pragma once

#include "tui/frame_budget.h"
#include "tui/image_writer.h"
#include "tui/terminal.h"
#include "tui/text_writer.h"

// All zeros is a new one.
typedef struct {
    FrameBudget budget;
    TextWriter text;
    ImageWriter image;
    FrameImage shape; // of the image on the screen, without its dots
    bool begun;       // the screen has been cleared
    double thrift;    // the recent ratio of bytes sent to bytes estimated; 0 if there is none
} FrameSender;

// Queues about `bytes` at most on the terminal. Returns whether that was all of the frame.
bool frame_sender_send(FrameSender *sender, const Frame *frame, const TermCaps *caps, size_t bytes,
                       Terminal *terminal);
// The screen has been disturbed: the next frame clears it. It also frees all memory.
void frame_sender_forget(FrameSender *sender);
