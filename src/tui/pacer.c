#include "tui/pacer.h"

#include <math.h>

enum {
    DEFAULT_FPS = 64, // a little over the tick rate, so that frames settle just after ticks
    QUERY_SIZE = 4,
    LEAST_FRAME = 160,
    FIRST_WINDOW = 2000,
    URGENT_BYTES = 600, // by which keys may overdraw the window
    FROZEN_BANDWIDTH = 300,
};

static const double QUEUE_SECONDS = 0.07;  // of data that may wait for the link, delaying a key
static const double SLICE_SECONDS = 0.04;  // of the link's time that one frame may take
static const double LATE_SECONDS = 0.2;    // a reply this late halts frames: the link has slowed
static const double SILENCE_SECONDS = 2.5; // a reply this late is given up
static const double MEMORY_SECONDS = 0.2;  // of the link's time, over which its rate is averaged
static const double MEASURE_SECONDS = 2;   // between measures of a busy link's round trip
static const double SPELL_SECONDS = 0.6;   // behind, before the player is told

void pacer_init(Pacer *pacer, int fps) {
    *pacer = (Pacer){
        .frame_seconds = 1.0 / (fps ? fps : DEFAULT_FPS),
        .bandwidth = INFINITY,
        .frame_due = -INFINITY,
        .paid_until = -INFINITY,
        .called_at = -INFINITY,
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
    return BLIND_BANDWIDTH;
}

static double link_rate(const Pacer *pacer) {
    return pacer->bytes_carried / pacer->seconds_carrying;
}

// When the reply that is now awaited would have come, had it no bytes to wait behind.
static double reply_expected(const Pacer *pacer) {
    return fmax(pacer->probes[pacer->oldest].sent_at + pacer->round_trip, pacer->answered_at);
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
    return pacer->count == 0 || pacer->probes[pacer->oldest].sent_at > pacer->filled_at;
}

static bool has_room(const Pacer *pacer, bool urgent) {
    if (pacer->count == MAX_PROBES) return false;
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
                                     pacer->paid_until - 2 * SLICE_SECONDS)
                              : fmax(pacer->frame_due, pacer->paid_until);
    return has_room(pacer, urgent) ? due : fmax(due, given_up_at(pacer));
}

size_t pacer_budget(Pacer *pacer, double now, bool urgent) {
    if (now >= given_up_at(pacer)) {
        pacer->state = pacer->state == LINK_PACED ? LINK_FROZEN : LINK_MUTE;
        pacer->count = 0;
        pacer->in_flight = 0;
    }
    if (must_measure(pacer)) {
        if (urgent) return LEAST_FRAME;
        pacer->measured_at = now;
        return 0;
    }
    pacer->filled_at = now;
    // Time in which nothing was sent is not saved up, beyond a little for a burst.
    double budget = cap(pacer) * (fmax(SLICE_SECONDS, pacer->frame_seconds) +
                                  fmin(now - pacer->paid_until, SLICE_SECONDS));
    if (pacer->state == LINK_PACED) {
        budget = fmin(budget, link_rate(pacer) * fmax(SLICE_SECONDS, pacer->frame_seconds / 2));
        budget = fmin(budget, pacer->window - pacer->in_flight);
    }
    return (size_t)fmax(budget, LEAST_FRAME);
}

Query pacer_sent(Pacer *pacer, double now, size_t size, bool whole) {
    if (!whole) {
        if (now - pacer->behind_at > 2 * SPELL_SECONDS) pacer->behind_since = now;
        pacer->behind_at = now;
    }
    pacer->frame_due =
        fmax(pacer->frame_due, now - pacer->frame_seconds / 2) + pacer->frame_seconds;
    if (size == 0 && now != pacer->measured_at) return QUERY_NONE;
    const double bytes = (double)(size + QUERY_SIZE);
    pacer->paid_until = fmax(pacer->paid_until, now - SLICE_SECONDS) + bytes / cap(pacer);

    if (pacer->state == LINK_FROZEN || pacer->state == LINK_MUTE) {
        // Replies that were given up may yet come. The reply to another query marks their end.
        if (now < pacer->called_at + SILENCE_SECONDS) return QUERY_NONE;
        pacer->called_at = now;
        return QUERY_IDENTITY;
    }
    pacer->probes[(pacer->oldest + pacer->count++) % MAX_PROBES] = (Probe){now, bytes};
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

void pacer_got_status(Pacer *pacer, double now) {
    if (pacer->count == 0) return;
    const Probe probe = pacer->probes[pacer->oldest];
    if (pacer->state == LINK_UNPROVEN) begin_pacing(pacer, now - probe.sent_at);
    if (probe.size == QUERY_SIZE || now - probe.sent_at < pacer->round_trip)
        pacer->round_trip = now - probe.sent_at;

    // Whatever a reply took beyond that is the time that the link spent on the frame's bytes.
    const double seconds = fmax(now - reply_expected(pacer), 1e-6);
    const double fading = 0.95 * exp(-seconds / MEMORY_SECONDS);
    pacer->bytes_carried = pacer->bytes_carried * fading + probe.size;
    pacer->seconds_carrying = pacer->seconds_carrying * fading + seconds;

    // The window grows only as it is used, since small frames say little of what large ones meet.
    if (pacer->in_flight > pacer->window / 3) pacer->window += 2 * probe.size;
    pacer->window = fmin(pacer->window, link_rate(pacer) * (pacer->round_trip + QUEUE_SECONDS));

    pacer->in_flight -= probe.size;
    pacer->oldest = (pacer->oldest + 1) % MAX_PROBES;
    pacer->count--;
    pacer->answered_at = now;
}

void pacer_got_identity(Pacer *pacer) {
    if (pacer->state != LINK_FROZEN && pacer->state != LINK_MUTE) return;
    pacer->state = LINK_UNPROVEN;
    if (pacer->bandwidth > FROZEN_BANDWIDTH) pacer->paid_until = -INFINITY;
}

void pacer_got_event(Pacer *pacer) {
    if (pacer->state == LINK_FROZEN) pacer->state = LINK_MUTE;
}

bool pacer_is_limited(const Pacer *pacer, double now) {
    return now - pacer->behind_at < 2 * SPELL_SECONDS &&
           pacer->behind_at - pacer->behind_since > SPELL_SECONDS;
}

void pacer_rest(Pacer *pacer) {
    pacer->behind_since = pacer->behind_at = -INFINITY;
}
