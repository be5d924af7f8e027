#include "script/room_recorder.h"

#include "io/tape/embedded_world.h"
#include "io/tape/steps.h"
#include "script/action_text.h"
#include "script/tape_writer.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_SLEEP = 3600 * BEATS_PER_SECOND };

struct RoomRecorder {
    Room *room;
    FILE *stream;
    RoomListener listener;
    Clock replay;    // what the replay's clock will be, at the end of what is written
    uint64_t beat;   // the room's, up to which time is written
    bool world_owed; // an action that has no text has changed it
    Point size;      // of the world that was last written
    bool holding[MAX_MEMBERS];
    Edit held[MAX_MEMBERS];
    bool failed;
};

static void write_action(RoomRecorder *recorder, Action action) {
    char text[ACTION_TEXT_SIZE];
    action_to_text(&action, room_world(recorder->room), text);
    // Only a name or chat can hold all three kinds of quote.
    while (!tape_writer_can_quote(text)) *strchr(text, '`') = '\'';
    fputs("Action ", recorder->stream);
    tape_writer_quote(recorder->stream, text);
    fputc('\n', recorder->stream);
}

// The most beats, up to `most`, in which the replay runs no more than so many ticks.
static uint64_t beats_within(const Clock *replay, uint64_t most, uint64_t ticks) {
    uint64_t least = 0;
    while (least < most) {
        Clock trial = *replay;
        const uint64_t middle = most - (most - least) / 2;
        if (clock_pass(&trial, middle) <= ticks)
            least = middle;
        else
            most = middle - 1;
    }
    return least;
}

// Only the ticks must be exact. Where the room's beats did not bring the replay's number of them,
// as after a step or in a world too slow for its rate, a step makes up the rest.
static void write_time(RoomRecorder *recorder) {
    const Clock *clock = room_clock(recorder->room);
    Clock *replay = &recorder->replay;
    if (recorder->world_owed) replay->ticks = clock->ticks;
    uint64_t beats =
        beats_within(replay, clock->beat - recorder->beat, clock->ticks - replay->ticks);
    recorder->beat = clock->beat;
    replay->ticks += clock_pass(replay, beats);
    for (uint64_t part; beats; beats -= part) {
        part = beats < LONGEST_SLEEP ? beats : LONGEST_SLEEP;
        fprintf(recorder->stream, "Sleep %" PRIu64 "t\n", part);
    }
    while (replay->ticks < clock->ticks) {
        const int ticks = (int)min_int64((int64_t)(clock->ticks - replay->ticks), MAX_STEP_TICKS);
        write_action(recorder, (Action){.type = ACTION_STEP, .number = ticks});
        replay->ticks += (uint64_t)ticks;
    }
}

// A tool is held anew after each of its player's events, mostly as it was.
static void write_hold(RoomRecorder *recorder, int player) {
    const Edit *held = room_held(recorder->room, player);
    const Action now = {.player = player,
                        .type = held ? ACTION_HOLD : ACTION_RELEASE,
                        .edit = held ? *held : (Edit){0}};
    char text[ACTION_TEXT_SIZE], before[ACTION_TEXT_SIZE];
    Action last = {.player = player,
                   .type = recorder->holding[player] ? ACTION_HOLD : ACTION_RELEASE,
                   .edit = recorder->held[player]};
    action_to_text(&now, room_world(recorder->room), text);
    action_to_text(&last, room_world(recorder->room), before);
    if (strcmp(text, before) == 0) return;
    write_time(recorder);
    write_action(recorder, now);
    recorder->holding[player] = held;
    recorder->held[player] = now.edit;
}

// The replay's players let go of their tools and heroes when it opens a world, so they take them
// again.
static void follow_world(RoomRecorder *recorder) {
    const World *world = room_world(recorder->room);
    const Point size = {world_width(world), world_height(world)};
    if (size.x != recorder->size.x || size.y != recorder->size.y)
        fputs("Command \"zoom fit\"\n", recorder->stream);
    recorder->size = size;
    memset(recorder->holding, 0, sizeof recorder->holding);
    const Members *members = room_members(recorder->room);
    for (int player = 0; player < members->end; player++) {
        const Action control = {
            .player = player, .type = ACTION_CONTROL, .number = members->of[player].hero};
        if (members->of[player].has_hero) write_action(recorder, control);
        write_hold(recorder, player);
    }
}

static void write_world(RoomRecorder *recorder, const char *command) {
    fprintf(recorder->stream, "%s\n", command);
    recorder->failed |=
        !embedded_world_write(room_world(recorder->room), recorder->stream, &(Error){0});
}

static void write_clock(RoomRecorder *recorder) {
    const Clock *clock = room_clock(recorder->room);
    Clock *replay = &recorder->replay;
    if (replay->paused != clock->paused)
        write_action(recorder, (Action){.type = ACTION_PAUSE, .on = clock->paused});
    if (replay->speed != clock->speed)
        write_action(recorder, (Action){.type = ACTION_SPEED, .number = clock->speed});
    if (replay->tick_rate != clock->tick_rate)
        write_action(recorder, (Action){.type = ACTION_TICK_RATE, .number = clock->tick_rate});
    replay->paused = clock->paused;
    replay->speed = clock->speed;
    replay->tick_rate = clock->tick_rate;
}

static void write_join(RoomRecorder *recorder, int player) {
    const RoomMember *member = &room_members(recorder->room)->of[player];
    if (!*member->name) return;
    write_action(
        recorder,
        (Action){.player = player, .type = ACTION_JOIN, .join = {member->name, member->role}});
    if (member->pointing)
        write_action(recorder,
                     (Action){.player = player, .type = ACTION_POINT, .cell = member->cursor});
}

static void record(void *context, const RoomEvent *event) {
    RoomRecorder *recorder = context;
    if (event->type != ROOM_APPLIED) return;
    const Action *action = event->action;
    if (action->type == ACTION_HOLD || action->type == ACTION_RELEASE) {
        if (!recorder->world_owed) write_hold(recorder, action->player);
        return;
    }
    write_time(recorder);
    write_clock(recorder);
    switch (action->type) {
    case ACTION_JOIN: write_join(recorder, action->player); break;
    case ACTION_KICK:
    case ACTION_LEAVE: {
        const int player = action->type == ACTION_KICK ? action->number : action->player;
        write_action(recorder, (Action){.player = player, .type = ACTION_LEAVE});
        recorder->holding[player] = false;
        break;
    }
    case ACTION_EDIT:
    case ACTION_CONTROL:
    case ACTION_STEER:
        if (!recorder->world_owed) write_action(recorder, *action);
        break;
    case ACTION_POINT:
    case ACTION_SAY: write_action(recorder, *action); break;
    case ACTION_PAUSE:
    case ACTION_STEP:
    case ACTION_SPEED:
    case ACTION_TICK_RATE:
    case ACTION_SCREEN:
    case ACTION_FIT_SCREEN:
    case ACTION_SHARE: break;
    default: recorder->world_owed = true;
    }
}

RoomRecorder *room_recorder_open(Room *room, FILE *stream, int cols, int rows) {
    RoomRecorder *recorder = malloc(sizeof *recorder);
    if (!recorder) return NULL;
    *recorder =
        (RoomRecorder){.room = room,
                       .stream = stream,
                       .listener = {.notify = record, .context = recorder},
                       .replay = {.tick_rate = BEATS_PER_SECOND, .ticks = room_clock(room)->ticks},
                       .beat = room_clock(room)->beat};
    fprintf(stream,
            RECORDING_HEADING " " PACKAGE_VERSION ". Play it with: scree --script FILE\n"
                              "Set Screen %dx%d\nSet SkipFiles true\n",
            cols, rows);
    write_world(recorder, "Set World");
    fputs("\nCaption \"\"\n", stream);
    write_clock(recorder);
    for (int player = 0; player < room_members(room)->end; player++) write_join(recorder, player);
    follow_world(recorder);
    room_add_listener(room, &recorder->listener);
    return recorder;
}

bool room_recorder_watch(RoomRecorder *recorder) {
    if (recorder->world_owed ||
        room_clock(recorder->room)->beat >= recorder->beat + BEATS_PER_SECOND)
        write_time(recorder);
    if (recorder->world_owed) {
        recorder->world_owed = false;
        write_world(recorder, "Open");
        follow_world(recorder);
    }
    return !recorder->failed;
}

void room_recorder_close(RoomRecorder *recorder) {
    if (!recorder) return;
    room_recorder_watch(recorder);
    write_time(recorder);
    fprintf(recorder->stream,
            "\nExpect %016" PRIx64 "  # the world's hash: delete this line if you edit the tape\n",
            world_hash(room_world(recorder->room)));
    // Whoever plays on from the replay has the world to themselves.
    const Members *members = room_members(recorder->room);
    for (int player = 0; player < members->end; player++)
        if (*members->of[player].name)
            write_action(recorder, (Action){.player = player, .type = ACTION_LEAVE});
    room_remove_listener(recorder->room, &recorder->listener);
    free(recorder);
}
