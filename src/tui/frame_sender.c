#include "tui/frame_sender.h"

#include "tui/curses_writer.h"

#include <math.h>

#define BEGIN_FRAME "\033[?2026h"
#define END_FRAME "\033[?2026l"

void frame_sender_forget(FrameSender *sender) {
    frame_budget_forget(&sender->budget);
    text_writer_forget(&sender->text);
    image_writer_forget(&sender->image);
    *sender = (FrameSender){0};
}

static void draw_text(FrameSender *sender, const Frame *frame, Terminal *terminal) {
    if (terminal->terminfo.ansi)
        text_writer_draw(&sender->text, frame, &terminal->queue);
    else
        terminal->queue.failed |= !curses_writer_draw(terminal->fd, frame, !sender->begun);
    sender->begun = true;
}

// The budget counts bytes as if rows went in order, and the writer often does better.
static bool send_text(FrameSender *sender, const Frame *frame, size_t bytes, Terminal *terminal) {
    FrameBudget *budget = &sender->budget;
    const size_t start = terminal->queue.size;
    const double thrift = sender->thrift > 0 ? sender->thrift : 1;
    const double allowed = (double)bytes / thrift;
    terminal->queue.failed |= !frame_budget_begin(budget, frame, (size_t)allowed);
    if (terminal->queue.failed) return false;
    const bool whole = frame_budget_take_all(budget, frame);
    if (!whole) {
        frame_budget_take_urgent(budget, frame);
        draw_text(sender, &budget->shown, terminal);
        frame_budget_take_rest(budget, frame);
    }
    draw_text(sender, &budget->shown, terminal);
    const double sent = (double)(terminal->queue.size - start);
    if (!whole && sent > 0)
        sender->thrift =
            fmax(0.5, fmin(1, 0.8 * thrift + 0.2 * sent / (allowed - (double)budget->bytes_left)));
    return whole;
}

// Blocks of an image of another shape would be left behind.
static void follow_image_shape(FrameSender *sender, FrameImage shape, const TermCaps *caps,
                               Terminal *terminal) {
    const FrameImage was = sender->shape;
    if (sender->begun && shape.width == was.width && shape.height == was.height &&
        shape.dots_wide == was.dots_wide && shape.dots_tall == was.dots_tall)
        return;
    frame_sender_forget(sender);
    sender->shape = shape;
    sender->shape.dots = NULL;
    sender->text = (TextWriter){.terminfo = terminal->terminfo, .raw = true};
    if (terminal->has_images) buffer_add_text(&terminal->queue, KITTY_DELETE_IMAGES);
    terminal->has_images = shape.width && caps->graphics == GRAPHICS_KITTY;
}

bool frame_sender_send(FrameSender *sender, const Frame *frame, const TermCaps *caps, size_t bytes,
                       Terminal *terminal) {
    Buffer *queue = &terminal->queue;
    const size_t start = queue->size;
    if (caps->synchronizes) buffer_add_text(queue, BEGIN_FRAME);
    const size_t empty = queue->size;
    const bool imaged = frame->image.width && caps->display.pixels == PIXELS_SHOWN;
    follow_image_shape(sender, imaged ? frame->image : (FrameImage){0}, caps, terminal);
    // Text is nothing beside an image, and must not come after it: it would erase sixel.
    if (imaged) draw_text(sender, frame, terminal);
    const bool whole = imaged ? image_writer_draw(&sender->image, frame, caps, bytes, queue)
                              : send_text(sender, frame, bytes, terminal);
    if (queue->size == empty)
        queue->size = start;
    else if (caps->synchronizes)
        buffer_add_text(queue, END_FRAME);
    return whole;
}
