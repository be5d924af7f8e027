// What a player does. Keyboard, mouse, resize and tape all become these.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A Unicode character, or one of the named keys. Ctrl and a letter is that control character.
// A chord that makes no other key has modifier bits: see key_chord.
typedef int32_t Key;

// Not KEY_*, which curses has taken.
enum {
    K_TAB = '\t',
    K_ENTER = '\r',
    K_ESCAPE = 0x1b,
    K_BACKSPACE = 0x7f,
    K_UP = 0x110000,
    K_DOWN,
    K_LEFT,
    K_RIGHT,
    K_HOME,
    K_END,
    K_PAGE_UP,
    K_PAGE_DOWN,
    K_INSERT,
    K_DELETE,
    K_SHIFT_TAB,
};

enum { K_SHIFT = 1 << 21, K_ALT = 1 << 22, K_CONTROL = 1 << 23 };

#define K_CTRL(letter) ((letter)&0x1f)

enum { CHARACTER_PARTS = 256 }; // along each side, for a place within a character

typedef enum { BUTTON_NONE, BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } Button;

typedef enum {
    EVENT_KEY,
    EVENT_PASTE, // one pasted character: text for a prompt, never a command
    EVENT_PRESS,
    EVENT_MOVE,
    EVENT_RELEASE,
    EVENT_WHEEL_UP,
    EVENT_WHEEL_DOWN,
    EVENT_RESIZE,
    EVENT_KEY_UP, // of a key that was `held`
} EventType;

typedef struct {
    EventType type;
    Key key;
    Button button;
    int col, row; // of the pointer, from 0 at the top left; or the screen's new size
    bool held;    // an EVENT_KEY_UP will follow this key; until then it may repeat
    bool exact;   // the next two give the pointer's place within its character, in CHARACTER_PARTS
    uint8_t part_col, part_row;
} Event;

// The pointer's place on the screen in CHARACTER_PARTS: the middle of its character, unless exact.
static inline int event_x(const Event *event) {
    return event->col * CHARACTER_PARTS + (event->exact ? event->part_col : CHARACTER_PARTS / 2);
}

static inline int event_y(const Event *event) {
    return event->row * CHARACTER_PARTS + (event->exact ? event->part_row : CHARACTER_PARTS / 2);
}
