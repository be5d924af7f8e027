#include "net/channel.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { HEADER_SIZE = 5, READ_AHEAD = 4096, MOST_READ = 1 << 18, MOST_KEPT = 1 << 18 };

static size_t queue_size(const ByteQueue *queue) {
    return queue->end - queue->start;
}

// Makes room for so many more bytes at the end.
static bool queue_reserve(ByteQueue *queue, size_t more) {
    if (queue->capacity - queue->end >= more) return true;
    const size_t size = queue_size(queue);
    if (size) memmove(queue->bytes, queue->bytes + queue->start, size);
    queue->start = 0;
    queue->end = size;
    if (queue->capacity - size >= more) return true;
    const size_t capacity = max_size(size + more, 2 * queue->capacity);
    uint8_t *bytes = realloc(queue->bytes, capacity);
    if (!bytes) return false;
    queue->bytes = bytes;
    queue->capacity = capacity;
    return true;
}

// One large message must not hold its memory for good.
static void queue_trim(ByteQueue *queue) {
    if (queue_size(queue) || queue->capacity <= MOST_KEPT) return;
    free(queue->bytes);
    *queue = (ByteQueue){0};
}

void channel_close(Channel *channel) {
    // A forked writer may hold a copy, which must not keep the other side waiting.
    if (channel->fd >= 0) shutdown(channel->fd, SHUT_RDWR), close(channel->fd);
    free(channel->in.bytes);
    free(channel->out.bytes);
    *channel = (Channel){.fd = -1, .ended = true, .deaf = true};
}

// With its header; or the header's size, until that has come.
static size_t next_size(const ByteQueue *in) {
    uint32_t length = 0;
    if (queue_size(in) >= HEADER_SIZE) memcpy(&length, in->bytes + in->start + 1, sizeof length);
    return HEADER_SIZE + (size_t)length;
}

void channel_read(Channel *channel) {
    ByteQueue *in = &channel->in;
    if (channel->ended || queue_size(in) >= next_size(in)) return;
    queue_trim(in);
    const size_t wanted = min_size(next_size(in) - queue_size(in), MOST_READ) + READ_AHEAD;
    const ssize_t size =
        queue_reserve(in, wanted) ? read(channel->fd, in->bytes + in->end, wanted) : 0;
    if (size > 0) in->end += (size_t)size;
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR)) channel->ended = true;
}

bool channel_has_message(const Channel *channel, size_t limit) {
    const size_t size = next_size(&channel->in);
    return queue_size(&channel->in) >= size || size > HEADER_SIZE + limit;
}

bool channel_next(Channel *channel, size_t limit, Message *message) {
    ByteQueue *in = &channel->in;
    const size_t size = next_size(in);
    if (size > HEADER_SIZE + limit) {
        channel->ended = true;
        in->start = in->end;
    }
    if (queue_size(in) < size) return false;
    const uint8_t *bytes = in->bytes + in->start;
    *message =
        (Message){(MessageType)*bytes, {.bytes = bytes + HEADER_SIZE, .left = size - HEADER_SIZE}};
    in->start += size;
    return true;
}

void channel_add(Channel *channel, const void *bytes, size_t size) {
    channel->deaf = channel->deaf || !queue_reserve(&channel->out, size);
    if (channel->deaf || !size) return;
    memcpy(channel->out.bytes + channel->out.end, bytes, size);
    channel->out.end += size;
}

void channel_begin(Channel *channel, MessageType type) {
    channel->length_at = queue_size(&channel->out) + 1;
    channel_add(channel, (uint8_t[HEADER_SIZE]){(uint8_t)type}, HEADER_SIZE);
}

void channel_add_number(Channel *channel, int64_t number) {
    uint8_t bytes[10];
    Writer writer = {.bytes = bytes, .capacity = sizeof bytes};
    write_number(&writer, number);
    channel_add(channel, bytes, writer.size);
}

void channel_add_text(Channel *channel, const char *text) {
    channel_add_number(channel, (int64_t)strlen(text));
    channel_add(channel, text, strlen(text));
}

void channel_end(Channel *channel) {
    if (channel->deaf) return;
    ByteQueue *out = &channel->out;
    const uint32_t length = (uint32_t)(queue_size(out) - channel->length_at - sizeof length);
    memcpy(out->bytes + out->start + channel->length_at, &length, sizeof length);
}

void channel_signal(Channel *channel, MessageType type) {
    channel_begin(channel, type);
    channel_end(channel);
}

size_t channel_unsent(const Channel *channel) {
    return channel->deaf ? 0 : queue_size(&channel->out);
}

void channel_flush(Channel *channel) {
    ByteQueue *out = &channel->out;
    if (!channel_unsent(channel)) return;
    const ssize_t size = send(channel->fd, out->bytes + out->start, queue_size(out), MSG_NOSIGNAL);
    if (size > 0) out->start += (size_t)size;
    if (size < 0 && errno != EAGAIN && errno != EINTR) channel->deaf = true;
    queue_trim(out);
}

short channel_events(const Channel *channel) {
    return (short)(POLLIN | (channel_unsent(channel) ? POLLOUT : 0));
}

bool channel_carry_on(Channel *channel, size_t limit) {
    enum { PATIENCE_MILLISECONDS = 2 };
    const bool receiving =
        !channel->ended && queue_size(&channel->in) && !channel_has_message(channel, limit);
    const short events = (short)(channel_events(channel) & ~(receiving ? 0 : POLLIN));
    struct pollfd socket = {.fd = channel->fd, .events = events};
    if (!events || poll(&socket, 1, PATIENCE_MILLISECONDS) <= 0) return false;
    channel_flush(channel);
    if (receiving) channel_read(channel);
    return true;
}

const uint8_t *read_bytes(Reader *reader, size_t size) {
    reader->failed |= size > reader->left;
    if (reader->failed) return NULL;
    reader->left -= size;
    reader->bytes += size;
    return reader->bytes - size;
}

void read_text(Reader *reader, char *text, size_t size) {
    const size_t length = (size_t)read_number(reader, 0, (int64_t)size - 1);
    const uint8_t *bytes = read_bytes(reader, length);
    reader->failed |= bytes && memchr(bytes, '\0', length);
    *text = '\0';
    if (!bytes || reader->failed) return;
    memcpy(text, bytes, length);
    text[length] = '\0';
}
