// Decides when a frame may be sent, and how large. It reads no clock: times are given, in seconds.
//
// A megabyte can queue unseen between a program and a distant terminal, so write() tells nothing
// about the link. Instead a status query follows each frame. The replies give the round trip and
// the link's rate, and from those a window: the most bytes that may be unanswered.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    UNMEASURED_BANDWIDTH = 10000, // bytes a second, where the link cannot be measured
    MAX_PENDING = 256,
};

// What to send after a frame.
typedef enum { QUERY_NONE, QUERY_STATUS, QUERY_IDENTITY } Query;

typedef enum {
    LINK_UNKNOWN, // no reply yet
    LINK_PACED,
    LINK_FROZEN,     // replies have stopped, and so has all other input
    LINK_NO_REPLIES, // the terminal does not reply
} LinkState;

typedef struct {
    double sent_at;
    double size; // with the frame before it, if any
} PendingQuery;

typedef struct {
    double frame_seconds, bandwidth; // as chosen; the bandwidth may be INFINITY
    double frame_due, bandwidth_due; // when each of those limits next allows a frame

    LinkState state;
    PendingQuery pending[MAX_PENDING]; // unanswered, as a ring
    int oldest, count;
    double in_flight, window;
    double round_trip, measured_at; // of an empty link
    double filled_at;               // when the last frame of full size was allowed
    double answered_at, identity_asked_at;
    double bytes_carried, seconds_carrying; // fading sums, whose ratio is the link's rate

    double behind_since, behind_at; // the latest run of frames that were cut short
} Pacer;

// 0 gives the default frame rate.
void pacer_init(Pacer *pacer, int fps);
// The most bytes a second, or 0 to go by the replies alone.
void pacer_limit(Pacer *pacer, long bandwidth);

// The earliest time for a frame, unless a reply comes first. An urgent frame answers a key: it may
// exceed every limit a little.
double pacer_due(const Pacer *pacer, bool urgent);
// How many bytes the frame that is now due may take. If 0, send only the query.
size_t pacer_budget(Pacer *pacer, double now, bool urgent);
// `whole`: nothing had to be left for later.
Query pacer_sent(Pacer *pacer, double now, size_t size, bool whole);

// `unheard`: for how long the reply may have waited while this process was busy.
void pacer_got_status(Pacer *pacer, double now, double unheard);
void pacer_got_identity(Pacer *pacer);
// Any other input: the link is alive.
void pacer_got_event(Pacer *pacer);

// Whether the link has held the picture back for long enough to tell the player.
bool pacer_is_limited(const Pacer *pacer, double now);
// In bytes a second, as the replies show it; INFINITY if they do not.
double pacer_rate(const Pacer *pacer);
// The picture is complete and still, so the link limits nothing.
void pacer_rest(Pacer *pacer);
