// A player's own process in a shared room: it passes their terminal's events to the room, and the
// room's frames to their terminal.
#pragma once

#include "io/settings.h"
#include "net/local_files.h"
#include "net/messages.h"
#include "tui/busy_sign.h"

typedef enum {
    GREETING_WELCOME,
    GREETING_ENDED,   // the Ending has the room's answer
    GREETING_DROPPED, // the room was ending as the Hello came
} Greeting;

// Says hello, and waits for the answer.
Greeting client_greet(Channel *channel, const Hello *hello, Ending *ending);
void client_send_settings(Channel *channel, const Settings *settings);

typedef struct {
    Channel *channel; // after a welcome
    const char *room;
    Tui *tui;
    BusySign *sign;
    LocalFiles *files;
    FILE *tape; // takes the recording; or NULL
    Glyphs glyphs;
    bool restricted;
} ClientSetup;

// Plays until the player leaves or the room ends, and restores the terminal.
Ending client_play(const ClientSetup *setup);
