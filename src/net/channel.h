// Messages over a stream socket, with no blocking. Each is a type, a length and that many bytes.
#pragma once

#include "core/scree.h"
#include "net/protocol.h"

typedef struct {
    uint8_t *bytes;
    size_t start, end, capacity;
} ByteQueue;

// Start from `{.fd = fd}`, with a socket that does not block.
typedef struct {
    int fd;
    ByteQueue in, out;
    size_t length_at; // of the message that is being made, counted from the start of `out`
    bool ended;       // nothing more will come in
    bool deaf;        // nothing more can go out
} Channel;

typedef struct {
    MessageType type;
    Reader body; // lasts until the next channel_read
} Message;

void channel_close(Channel *channel);

// Reads what has come, but no more than makes the next message whole, plus a little.
void channel_read(Channel *channel);
// Takes the next whole message. One longer than `limit` ends the channel.
bool channel_next(Channel *channel, size_t limit, Message *message);
// Is there one to take, or to refuse?
bool channel_has_message(const Channel *channel, size_t limit);

// A message is begun, added to, and ended. It goes at the next flush.
void channel_begin(Channel *channel, MessageType type);
void channel_add(Channel *channel, const void *bytes, size_t size);
void channel_add_number(Channel *channel, int64_t number);
void channel_add_text(Channel *channel, const char *text);
void channel_end(Channel *channel);
// A whole message with nothing in it.
void channel_signal(Channel *channel, MessageType type);
void channel_flush(Channel *channel);
size_t channel_unsent(const Channel *channel);
// What to poll for.
short channel_events(const Channel *channel);
// Sends or reads more of a message that is under way, if the other side is ready within a moment.
// False if it is not, or there is none.
bool channel_carry_on(Channel *channel, size_t limit);

// The other side of channel_add_text. A text that does not fit, or holds a NUL, is a fault.
void read_text(Reader *reader, char *text, size_t size);
// NULL if there are not so many.
const uint8_t *read_bytes(Reader *reader, size_t size);
