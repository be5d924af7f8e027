#include "tui/pacer.h"

#include <math.h>

enum {
    DEFAULT_FPS = 64, // a little over the tick rate, so that frames settle just after ticks
    QUERY_SIZE = 4,
    LEAST_FRAME = 160,
    FIRST_WINDOW = 2000,
    URGENT_BYTES = 600, // by which keys may exceed the window
    FROZEN_BANDWIDTH = 300,
};

static const double QUEUE_SECONDS = 0.055; // of data that may wait for the link, delaying a key
static const double SLICE_SECONDS = 0.04;  // of the link's time that one frame may take
static const double LATE_SECONDS = 0.2;    // a reply this late halts frames: the link has slowed
static const double SILENCE_SECONDS = 2.5; // a reply this late is given up
static const double MEMORY_SECONDS = 0.2;  // of the link's time, over which its rate is averaged
static const double MEASURE_SECONDS = 2;   // between measures of a busy link's round trip
static const double LIMITED_SECONDS = 0.6; // behind, before the player is told

void pacer_init(Pacer *pacer, int fps) {
    *pacer = (Pacer){
        .frame_seconds = 1.0 / (fps ? fps : DEFAULT_FPS),
        .bandwidth = INFINITY,
        .frame_due = -INFINITY,
        .bandwidth_due = -INFINITY,
        .identity_asked_at = -INFINITY,
    };
    pacer_rest(pacer);
}

void pacer_limit(Pacer *pacer, long bandwidth) {
    pacer->bandwidth = bandwidth ? (double)bandwidth : INFINITY;
}

// The most bytes a second, whatever the replies say.
static double cap(const Pacer *pacer) {
    if (pacer->state == LINK_FROZEN) return fmin(pacer->bandwidth, FROZEN_BANDWIDTH);
    if (pacer->state == LINK_PACED || isfinite(pacer->bandwidth)) return pacer->bandwidth;
    return UNMEASURED_BANDWIDTH;
}

static double link_rate(const Pacer *pacer) {
    return pacer->bytes_carried / pacer->seconds_carrying;
}

// When the reply that is now awaited would have come, had it no bytes to wait behind.
static double reply_expected(const Pacer *pacer) {
    return fmax(pacer->pending[pacer->oldest].sent_at + pacer->round_trip, pacer->answered_at);
}

static double given_up_at(const Pacer *pacer) {
    return pacer->count ? reply_expected(pacer) + SILENCE_SECONDS : INFINITY;
}

// A link that is kept full hides its round trip, which may have changed: now and then let it empty.
static bool must_measure(const Pacer *pacer) {
    return pacer->state == LINK_PACED && pacer_is_limited(pacer, pacer->behind_at) &&
           pacer->behind_at > pacer->measured_at + fmax(MEASURE_SECONDS, 20 * pacer->round_trip);
}

static bool is_drained(const Pacer *pacer) {
    return pacer->count == 0 || pacer->pending[pacer->oldest].sent_at > pacer->filled_at;
}

static bool has_room(const Pacer *pacer, bool urgent) {
    // The last place is for a frame that was allowed before others went ahead of it.
    if (pacer->count >= MAX_PENDING - 1) return false;
    if (pacer->state != LINK_PACED || pacer->count == 0) return true;
    const double room = pacer->window - pacer->in_flight;
    if (urgent) return room > -URGENT_BYTES;
    if (must_measure(pacer)) return is_drained(pacer);
    const double slice = fmin(link_rate(pacer) * SLICE_SECONDS, pacer->window / 3);
    return room >= fmax(0.75 * slice, LEAST_FRAME) &&
           pacer->frame_due < reply_expected(pacer) + LATE_SECONDS;
}

double pacer_due(const Pacer *pacer, bool urgent) {
    const double due = urgent ? fmax(pacer->frame_due - pacer->frame_seconds,
                                     pacer->bandwidth_due - 2 * SLICE_SECONDS)
                              : fmax(pacer->frame_due, pacer->bandwidth_due);
    return has_room(pacer, urgent) ? due : fmax(due, given_up_at(pacer));
}

size_t pacer_budget(Pacer *pacer, double now, bool urgent) {
    if (now >= given_up_at(pacer)) {
        pacer->state = pacer->state == LINK_PACED ? LINK_FROZEN : LINK_NO_REPLIES;
        pacer->count = 0;
        pacer->in_flight = 0;
    }
    // The first query goes alone, or the time to carry a frame would pass for round trip.
    const bool first = pacer->state == LINK_UNKNOWN && pacer->count == 0;
    if (first || must_measure(pacer)) {
        if (urgent && !first) return LEAST_FRAME;
        pacer->measured_at = now;
        return 0;
    }
    pacer->filled_at = now;
    // Time in which nothing was sent is not saved up, beyond a little for a burst.
    double budget = cap(pacer) * (fmax(SLICE_SECONDS, pacer->frame_seconds) +
                                  fmin(now - pacer->bandwidth_due, SLICE_SECONDS));
    if (pacer->state == LINK_PACED) {
        budget = fmin(budget, link_rate(pacer) * fmax(SLICE_SECONDS, pacer->frame_seconds / 2));
        budget = fmin(budget, pacer->window - pacer->in_flight);
    }
    return (size_t)fmax(budget, LEAST_FRAME);
}

Query pacer_sent(Pacer *pacer, double now, size_t size, bool whole) {
    if (!whole) {
        if (now - pacer->behind_at > 2 * LIMITED_SECONDS) pacer->behind_since = now;
        pacer->behind_at = now;
    }
    pacer->frame_due =
        fmax(pacer->frame_due, now - pacer->frame_seconds / 2) + pacer->frame_seconds;
    if (size == 0 && now != pacer->measured_at) return QUERY_NONE;
    const double bytes = (double)(size + QUERY_SIZE);
    pacer->bandwidth_due = fmax(pacer->bandwidth_due, now - SLICE_SECONDS) + bytes / cap(pacer);

    if (pacer->state == LINK_FROZEN || pacer->state == LINK_NO_REPLIES) {
        // Replies that were given up may yet come. The reply to another query marks their end.
        if (now < pacer->identity_asked_at + SILENCE_SECONDS) return QUERY_NONE;
        pacer->identity_asked_at = now;
        return QUERY_IDENTITY;
    }
    pacer->pending[(pacer->oldest + pacer->count++) % MAX_PENDING] = (PendingQuery){now, bytes};
    pacer->in_flight += bytes;
    return QUERY_STATUS;
}

static void begin_pacing(Pacer *pacer, double round_trip) {
    pacer->state = LINK_PACED;
    pacer->round_trip = round_trip;
    pacer->measured_at = -INFINITY;
    pacer->window = FIRST_WINDOW;
    // A guess of almost no weight: the first window alone limits the next frames.
    pacer->bytes_carried = 100;
    pacer->seconds_carrying = 1e-4;
}

void pacer_got_status(Pacer *pacer, double now, double unheard) {
    if (pacer->count == 0) return;
    const PendingQuery query = pacer->pending[pacer->oldest];
    const bool first = pacer->state == LINK_UNKNOWN;
    if (first) begin_pacing(pacer, now - query.sent_at);
    if ((query.size == QUERY_SIZE && unheard <= 0) || now - query.sent_at < pacer->round_trip)
        pacer->round_trip = now - query.sent_at;

    // Whatever a reply took beyond that is the time that the link spent on the frame's bytes.
    const double seconds = fmax(now - unheard - reply_expected(pacer), 1e-6);
    const double fading = 0.95 * exp(-seconds / MEMORY_SECONDS);
    pacer->bytes_carried = pacer->bytes_carried * fading + query.size;
    pacer->seconds_carrying = pacer->seconds_carrying * fading + seconds;

    // The window grows only as it is used, since small frames say little of what large ones meet.
    // The first reply gives only the round trip, and nothing of the rate.
    if (!first && pacer->in_flight > pacer->window / 3) pacer->window += 2 * query.size;
    pacer->window = fmin(pacer->window, link_rate(pacer) * (pacer->round_trip + QUEUE_SECONDS));

    pacer->in_flight -= query.size;
    pacer->oldest = (pacer->oldest + 1) % MAX_PENDING;
    pacer->count--;
    pacer->answered_at = now;
}

void pacer_got_identity(Pacer *pacer) {
    if (pacer->state != LINK_FROZEN && pacer->state != LINK_NO_REPLIES) return;
    pacer->state = LINK_UNKNOWN;
    if (pacer->bandwidth > FROZEN_BANDWIDTH) pacer->bandwidth_due = -INFINITY;
}

void pacer_got_event(Pacer *pacer) {
    if (pacer->state == LINK_FROZEN) pacer->state = LINK_NO_REPLIES;
}

bool pacer_is_limited(const Pacer *pacer, double now) {
    return now - pacer->behind_at < 2 * LIMITED_SECONDS &&
           pacer->behind_at - pacer->behind_since > LIMITED_SECONDS;
}

double pacer_rate(const Pacer *pacer) {
    return pacer->state == LINK_PACED ? link_rate(pacer) : INFINITY;
}

void pacer_rest(Pacer *pacer) {
    pacer->behind_since = pacer->behind_at = -INFINITY;
}
