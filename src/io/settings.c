#include "io/settings.h"

#include "core/scree.h"
#include "io/file.h"
#include "io/keys.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_SETTINGS_FILE = 1 << 20, MAX_SETTINGS = 1000 };

static const struct {
    const char *name, *alias;
    SettingKind kind;
} known[] = {
    {"glyphs", "glyph", SETTING_OPTION},
    {"color", "colour", SETTING_OPTION},
    {"fps", "framerate", SETTING_OPTION},
    {"tick-rate", "tick_rate", SETTING_OPTION},
    {"bandwidth", NULL, SETTING_OPTION},
    {"threads", NULL, SETTING_OPTION},
    {"material", NULL, SETTING_COMMAND},
    {"brush", NULL, SETTING_COMMAND},
    {"tool", NULL, SETTING_COMMAND},
    {"light", NULL, SETTING_COMMAND},
    {"minimap", NULL, SETTING_COMMAND},
    {"favourites", "favorites", SETTING_COMMAND},
    {0},
};

// The keys whose own characters mean something in an INI file.
static const struct {
    const char *name;
    Key key;
} spelt_keys[] = {
    {"Equals", '='}, {"Colon", ':'},       {"Semicolon", ';'},
    {"Hash", '#'},   {"LeftBracket", '['}, {"RightBracket", ']'},
};

typedef struct {
    Settings *settings;
    Error *error;
} SettingsReader;

const char *setting_name(int index) {
    return known[index].name;
}

static bool read_setting(const IniEntry *entry, Setting *setting, Error *cause) {
    Suggestion suggestion = {.typed = entry->key};
    for (int i = 0; known[i].name; i++) {
        suggest_offer(&suggestion, known[i].name);
        if (strcasecmp(entry->key, known[i].name) != 0 &&
            (!known[i].alias || strcasecmp(entry->key, known[i].alias) != 0))
            continue;
        if (!*entry->value) return fail(cause, "%s needs a value", known[i].name);
        setting->kind = known[i].kind;
        setting->name = known[i].name;
        if (setting->kind == SETTING_COMMAND)
            snprintf(setting->value, sizeof setting->value, "%s %s", setting->name, entry->value);
        return true;
    }
    return fail(cause, "unknown setting '%s'%s", entry->key, suggest_hint(&suggestion));
}

static bool read_key(const IniEntry *entry, Setting *setting, Error *cause) {
    setting->kind = SETTING_KEY;
    if (*entry->value == ':')
        snprintf(setting->value, sizeof setting->value, "%s", entry->value + 1);
    if (strcasecmp(entry->value, "none") == 0) setting->value[0] = '\0';
    if (!*entry->key) return fail(cause, "write the keys = and : as Equals and Colon");
    Suggestion suggestion = {.typed = entry->key};
    for (size_t i = 0; i < sizeof spelt_keys / sizeof *spelt_keys; i++) {
        setting->key = spelt_keys[i].key;
        if (strcasecmp(entry->key, spelt_keys[i].name) == 0) return true;
        suggest_offer(&suggestion, spelt_keys[i].name);
    }
    if (key_parse(entry->key, &setting->key)) return true;
    key_suggest(&suggestion);
    return fail(cause, "unknown key '%s'%s", entry->key, suggest_hint(&suggestion));
}

static bool add_entry(Settings *settings, const IniEntry *entry, Error *cause) {
    const bool keys = strcasecmp(entry->section, "keys") == 0;
    if (!keys && *entry->section && strcasecmp(entry->section, "settings") != 0)
        return fail(cause, "unknown section [%s]; use [settings] or [keys]", entry->section);
    if (!entry->key) return true;
    if (settings->count == MAX_SETTINGS) return fail(cause, "more than %d settings", MAX_SETTINGS);
    Setting setting = {.line = entry->line};
    snprintf(setting.value, sizeof setting.value, "%s", entry->value);
    if (!(keys ? read_key : read_setting)(entry, &setting, cause)) return false;
    return LIST_ADD(*settings, setting) || fail(cause, "out of memory");
}

static bool on_entry(void *context, const IniEntry *entry) {
    const SettingsReader *reader = context;
    char value[INI_TEXT_SIZE];
    snprintf(value, sizeof value, "%s", entry->key ? entry->value : "");
    IniEntry tidied = *entry;
    char *hash = strstr(value, " #");
    if (hash && !entry->quote) *hash = ';';
    if (!entry->quote) ini_cut_comment(value, strcasecmp(entry->section, "keys") ? ";#" : ";");
    tidied.value = value;
    Error cause;
    return add_entry(reader->settings, &tidied, &cause) ||
           fail_at(reader->error, reader->settings->file.text, entry->line, "%s", cause.text);
}

bool settings_read(Settings *settings, const Document *document, Error *error) {
    *settings = (Settings){0};
    path_format(&settings->file, "%s", document->name);
    return ini_read(document, on_entry, &(SettingsReader){settings, error}, error);
}

bool settings_load(Settings *settings, Error *error) {
    *settings = (Settings){0};
    Path path;
    if (!path_in_folder(&path, FOLDER_CONFIG, "settings.ini", error) ||
        access(path.text, F_OK) != 0)
        return true;
    Document document;
    if (!file_read(path.text, MAX_SETTINGS_FILE, &document, error)) return false;
    const bool valid = settings_read(settings, &document, error);
    document_free(&document);
    return valid;
}

void settings_free(Settings *settings) {
    free(settings->items);
    *settings = (Settings){0};
}
