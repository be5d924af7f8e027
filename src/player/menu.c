#include "player/menu.h"

#include "io/keys.h"
#include "io/utf8.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void menu_close(Menu *menu) {
    for (int i = 0; i < menu->count; i++) free(menu->items[i].line);
    free(menu->items);
    *menu = (Menu){0};
}

void menu_open(Menu *menu, MenuKind kind, const char *title) {
    menu_close(menu);
    menu->kind = kind;

    snprintf(menu->title, sizeof menu->title, "%s", title);
    utf8_sanitize(menu->title);
}

bool menu_add(Menu *menu, const MenuItem *item, const char *line) {
    MenuItem added = *item;
    added.line = line ? strdup(line) : NULL;
    utf8_sanitize(added.label);
    utf8_sanitize(added.about);
    if ((!line || added.line) && LIST_ADD(*menu, added)) return true;
    free(added.line);
    return false;
}

bool menu_ask(Menu *menu, const char *question, const char *line) {
    menu_open(menu, MENU_QUESTION, question);
    // "no" is first, so that an Enter typed ahead does no harm.
    return menu_add(menu, &(MenuItem){.label = "no"}, NULL) &&
           menu_add(menu, &(MenuItem){.label = "yes"}, line);
}

static void choose(Menu *menu, int index, char **chosen) {
    if (index < 0) return;
    *chosen = menu->items[index].line;
    menu->items[index].line = NULL;
    menu_close(menu);
}

// To the next or the previous item that the filter leaves.
static void step(Menu *menu, int by) {
    if (menu->selected < 0) return;
    do menu->selected = (menu->selected + by + menu->count) % menu->count;
    while (menu->items[menu->selected].line_number < 0);
}

// To the item nearest a place, so many lines and columns away.
static void jump(Menu *menu, int lines, int columns) {
    if (menu->selected < 0) return;
    const int line = clamp_int(menu->items[menu->selected].line_number + lines, 0, menu->lines - 1);
    const int column = menu->items[menu->selected].column + columns;
    int nearest = INT32_MAX;
    for (int i = 0; i < menu->count; i++) {
        const int distance = abs(menu->items[i].column - column);
        if (menu->items[i].line_number != line || distance >= nearest) continue;
        nearest = distance;
        menu->selected = i;
    }
}

static void scroll(Menu *menu, int lines) {
    menu->scroll += lines;
    jump(menu, lines, 0);
}

static bool navigate(Menu *menu, Key key) {
    switch (key) {
    case K_UP: jump(menu, -1, 0); break;
    case K_DOWN: jump(menu, 1, 0); break;
    case K_LEFT: jump(menu, 0, -1); break;
    case K_RIGHT: jump(menu, 0, 1); break;
    case K_TAB: step(menu, 1); break;
    case K_SHIFT_TAB: step(menu, -1); break;
    case K_PAGE_UP: scroll(menu, -menu->body.rows); break;
    case K_PAGE_DOWN: scroll(menu, menu->body.rows); break;
    case K_HOME: jump(menu, -menu->lines, -menu->count); break;
    case K_END: jump(menu, menu->lines, menu->count); break;
    default: return false;
    }
    return true;
}

static void filter(Menu *menu, Key key) {
    const size_t length = strlen(menu->filter);
    if (key == K_BACKSPACE) {
        menu->filter[utf8_previous(menu->filter, length)] = '\0';
    } else if (key == K_CTRL('u')) {
        *menu->filter = '\0';
    } else if (key_is_text(key) && length + strlen(utf8_encode(key).text) < sizeof menu->filter) {
        snprintf(menu->filter + length, sizeof menu->filter - length, "%s", utf8_encode(key).text);
    } else {
        return;
    }
    menu->selected = -1;
}

static void answer(Menu *menu, Key key, char **chosen) {
    int index = menu->count - 1;
    while (index >= 0 && (key >= 0x80 || tolower(key) != menu->items[index].label[0])) index--;
    choose(menu, index, chosen);
}

static bool handle_key(Menu *menu, Key key, char **chosen) {
    if (navigate(menu, key)) return true;
    if (key == K_ENTER) {
        choose(menu, menu->selected, chosen);
    } else if (key == K_ESCAPE) {
        menu_close(menu);
    } else if (menu->kind == MENU_HELP) {
        menu_close(menu);
        return key == '?';
    } else if (menu->kind == MENU_QUESTION) {
        answer(menu, key, chosen);
    } else {
        filter(menu, key);
    }
    return true;
}

static int item_at(const Menu *menu, int col, int row) {
    for (int i = 0; i < menu->count; i++)
        if (box_contains(menu->items[i].box, col, row)) return i;
    return -1;
}

static bool click(Menu *menu, int col, int row, char **chosen) {
    const int item = item_at(menu, col, row);
    if (!box_contains(menu->frame, col, row) || box_contains(menu->close, col, row)) {
        menu_close(menu);
        return false;
    }
    if (box_contains(menu->up, col, row)) {
        navigate(menu, K_PAGE_UP);
    } else if (box_contains(menu->down, col, row)) {
        navigate(menu, K_PAGE_DOWN);
    } else if (menu->kind == MENU_PICKER && item >= 0 && item != menu->selected) {
        menu->selected = item; // the first click shows it, the second opens it
    } else {
        choose(menu, item, chosen);
    }
    return true;
}

bool menu_handle(Menu *menu, const Event *event, char **chosen) {
    const int pointed = item_at(menu, event->col, event->row);
    switch (event->type) {
    case EVENT_KEY: return handle_key(menu, event->key, chosen);
    case EVENT_PRESS: return click(menu, event->col, event->row, chosen);
    case EVENT_WHEEL_UP: scroll(menu, -1); break;
    case EVENT_WHEEL_DOWN: scroll(menu, 1); break;
    case EVENT_MOVE:
        if (pointed >= 0) menu->selected = pointed;
        break;
    case EVENT_PASTE:
        if (menu->kind != MENU_HELP && menu->kind != MENU_QUESTION && key_is_text(event->key))
            filter(menu, event->key);
        break;
    default: break;
    }
    return true;
}
