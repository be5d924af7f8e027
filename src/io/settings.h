// The user's settings and key bindings: settings.ini in the config folder.
#pragma once

#include "io/event.h"
#include "io/ini.h"
#include "io/paths.h"

typedef enum {
    SETTING_OPTION,  // the default of the long option `name`
    SETTING_COMMAND, // `value` is a command line to run at the start
    SETTING_KEY,     // `value` is the command line for `key`, or "" for none
} SettingKind;

typedef struct {
    SettingKind kind;
    Key key;
    const char *name; // not of a key
    long line;
    char value[INI_TEXT_SIZE];
} Setting;

// In the order of the file. Whoever applies a value checks it.
typedef struct {
    Path file;
    Setting *items;
    int count, capacity;
} Settings;

// Of each setting, then NULL.
const char *setting_name(int index);

// With no file there are none. Free them even after a failure.
bool settings_load(Settings *settings, Error *error);
bool settings_read(Settings *settings, const Document *document, Error *error);
void settings_free(Settings *settings);
