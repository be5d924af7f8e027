#include "storage/picker.h"

#include "io/autosave_store.h"
#include "io/file.h"
#include "io/formats.h"
#include "io/image.h"
#include "player/command.h"
#include "player/gallery.h"
#include "storage/names.h"

#include <string.h>

enum { MAX_LISTED = 500, MAX_PREVIEWED_BYTES = 2 << 20, MAX_PREVIEWED_PIXELS = 4 << 20 };

typedef enum { KNOWN_BY_DATE, KNOWN_BY_BARE_NAME, KNOWN_BY_WHOLE_NAME } KnownBy;

typedef struct {
    const char *group, *command;
    KnownBy known_by;
} PickerGroup;

static bool add_file(Menu *menu, PickerGroup section, const ListedFile *file) {
    MenuItem item = {0};
    char date[32], line[PROMPT_SIZE];
    strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S", localtime(&file->time.tv_sec));
    const Path bare = name_bare(file->path);
    const char *labels[] = {date, bare.text, path_name(file->path)};
    snprintf(item.label, sizeof item.label, "%s", labels[section.known_by]);
    snprintf(item.group, sizeof item.group, "%s", section.group);
    snprintf(item.about, sizeof item.about, "%s  %s", date, name_shown(file->path).text);
    const int length = snprintf(line, sizeof line, "%s \"%s\"", section.command, file->path);
    return length >= PROMPT_SIZE || menu_add(menu, &item, line);
}

static bool add_files(Menu *menu, PickerGroup section, const Listing *listing, int from, int to) {
    bool added = true;
    for (int i = from; i < min_int(listing->count, to); i++)
        added &= add_file(menu, section, &listing->files[i]);
    return added;
}

// Frees the listing.
static bool add_section(Menu *menu, PickerGroup section, Listing listing) {
    const bool added = add_files(menu, section, &listing, 0, MAX_LISTED);
    listing_free(&listing);
    return added;
}

// The kept worlds would push the rest out of sight, so the older ones come last.
bool picker_open_worlds(Player *player, Error *error) {
    enum { LATEST = 4 };
    Menu *menu = &player->menu;
    player_open_menu(player, MENU_PICKER, "Open");
    Listing kept = autosave_store_list(POOL_OWN);
    const bool added =
        add_files(menu, (PickerGroup){"kept", "open", KNOWN_BY_DATE}, &kept, 0, LATEST) &&
        add_section(menu, (PickerGroup){"saved", "open", KNOWN_BY_BARE_NAME},
                    names_listed(LIBRARY_SAVES)) &&
        add_section(menu, (PickerGroup){"this folder", "open", KNOWN_BY_WHOLE_NAME},
                    listing_of("./")) &&
        gallery_add(menu, CATALOGUE_SCENES, "scenes") &&
        add_files(menu, (PickerGroup){"kept earlier", "open", KNOWN_BY_DATE}, &kept, LATEST,
                  MAX_LISTED);
    listing_free(&kept);
    return added || fail(error, "out of memory");
}

bool picker_open_stamps(Player *player, Error *error) {
    player_open_menu(player, MENU_PICKER, "Stamps");
    if (!add_section(&player->menu, (PickerGroup){"", "stamp", KNOWN_BY_BARE_NAME},
                     names_listed(LIBRARY_STAMPS)))
        return fail(error, "out of memory");
    if (player->menu.count) return true;
    menu_close(&player->menu);
    return fail(error, "no stamps yet: select something with x, then :save-stamp NAME");
}

static void read_preview(const ImportOptions *options, const Document *document,
                         PickerPreview *preview) {
    SaveSummary summary = {0};
    if (format_of_content(document) == FORMAT_SAVE)
        preview->world = save_read_thumbnail(document, options, &summary, &preview->caption);
    else
        preview->world = format_read(document, options, &preview->caption);
    if (!preview->world) return;
    snprintf(preview->caption.text, sizeof preview->caption.text, "%dx%d",
             summary.width ? summary.width : world_width(preview->world),
             summary.height ? summary.height : world_height(preview->world));
}

// A save carries a thumbnail. Anything else must be read whole, while the player waits.
static size_t preview_limit(const Document *beginning) {
    if (image_pixel_count(beginning) > MAX_PREVIEWED_PIXELS) return 0;
    return format_of_content(beginning) == FORMAT_SAVE ? AUTOSAVE_MAX_BYTES : MAX_PREVIEWED_BYTES;
}

static void load_preview(const ImportOptions *options, const char *line, PickerPreview *preview) {
    char argument[PROMPT_SIZE];
    const Command *command = command_parse(line, argument, &preview->caption);
    Document document;
    if (!command) return;
    if (file_read_by_content(argument, preview_limit, &document, &preview->caption)) {
        document.name = path_name(argument);
        read_preview(options, &document, preview);
        document_free(&document);
    } else {
        fail(&preview->caption, "no preview");
    }
}

const PickerPreview *picker_preview(PreviewCache *cache, const char *line,
                                    const ImportOptions *options) {
    if (strcmp(cache->line, line) != 0) {
        preview_cache_clear(cache);
        snprintf(cache->line, sizeof cache->line, "%s", line);
        load_preview(options, line, &cache->preview);
    }
    return &cache->preview;
}
