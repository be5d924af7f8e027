// What a room's process and its players' processes say to each other. A player's process owns the
// terminal and the files: it sends Events, and asks for a Frame when its link has room.
#pragma once

// Processes whose versions differ refuse each other. Raise the last number with any change here.
#define PROTOCOL_VERSION PACKAGE_VERSION " (1)"

// The first two keep their numbers in every version. Each begins with a text: the version, and the
// reason.
typedef enum {
    MESSAGE_HELLO = 1, // to the room: Hello
    MESSAGE_END,       // from the room: Ending

    // To the room.
    MESSAGE_EVENT,
    MESSAGE_WANT_FRAME, // for this Display
    MESSAGE_BIND,       // a key, and its command line
    MESSAGE_COMMAND,    // a line from the settings
    MESSAGE_BYE,        // asks for an END

    // To the room, in answer to a FILE_REQUEST. FILE_DONE comes last.
    MESSAGE_FILE_WORLD, // a save of what was read
    MESSAGE_FILE_PROMPT,
    MESSAGE_FILE_MENU,
    MESSAGE_FILE_MENU_ITEM,
    MESSAGE_FILE_DONE, // with the notice to show

    // From the room.
    MESSAGE_WELCOME,
    MESSAGE_FRAME,   // what differs from the last
    MESSAGE_CHANGED, // the last frame was at rest, and is now out of date
    MESSAGE_FILE_REQUEST,
    MESSAGE_GLYPHS, // the mode that the player has chosen, to be remembered
    MESSAGE_TAPE,   // more of the recording
} MessageType;

enum {
    MESSAGE_MAX_SIZE = 8192,     // of all but a frame, a world or a tape
    MESSAGE_MAX_LARGE = 1 << 28, // of those
    MESSAGE_MAX_STAMP = 1 << 20, // of a world from anyone but the owner
};
