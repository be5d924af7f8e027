#include "io/theme.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    Theme theme;
} themes[] = {
    {"Default",
     {0x101014,
      0xdddddd,
      {0x1c1c22, 0xe0505a, 0x48b86c, 0xd8b848, 0x5888f0, 0xc070d8, 0x48b8c8, 0xc4c4c8, 0x6c6c78,
       0xff7880, 0x70e090, 0xf8e070, 0x84acff, 0xe098f8, 0x78e0ec, 0xffffff}}},
    {"Light",
     {0xffffff,
      0x202020,
      {0x202020, 0xc02830, 0x187830, 0x886800, 0x1850c8, 0x9030a8, 0x087888, 0xc4c4c8, 0x6c6c78,
       0xe84048, 0x289848, 0xa88400, 0x3870e8, 0xb050c8, 0x1898a8, 0xffffff}}},
    {"Dracula",
     {0x282a36,
      0xf8f8f2,
      {0x21222c, 0xff5555, 0x50fa7b, 0xf1fa8c, 0xbd93f9, 0xff79c6, 0x8be9fd, 0xf8f8f2, 0x6272a4,
       0xff6e6e, 0x69ff94, 0xffffa5, 0xd6acff, 0xff92df, 0xa4ffff, 0xffffff}}},
    {"Nord",
     {0x2e3440,
      0xd8dee9,
      {0x3b4252, 0xbf616a, 0xa3be8c, 0xebcb8b, 0x81a1c1, 0xb48ead, 0x88c0d0, 0xe5e9f0, 0x4c566a,
       0xbf616a, 0xa3be8c, 0xebcb8b, 0x81a1c1, 0xb48ead, 0x8fbcbb, 0xeceff4}}},
    {"Catppuccin Mocha",
     {0x1e1e2e,
      0xcdd6f4,
      {0x45475a, 0xf38ba8, 0xa6e3a1, 0xf9e2af, 0x89b4fa, 0xf5c2e7, 0x94e2d5, 0xbac2de, 0x585b70,
       0xf38ba8, 0xa6e3a1, 0xf9e2af, 0x89b4fa, 0xf5c2e7, 0x94e2d5, 0xa6adc8}}},
    {"Catppuccin Macchiato",
     {0x24273a,
      0xcad3f5,
      {0x494d64, 0xed8796, 0xa6da95, 0xeed49f, 0x8aadf4, 0xf5bde6, 0x8bd5ca, 0xb8c0e0, 0x5b6078,
       0xed8796, 0xa6da95, 0xeed49f, 0x8aadf4, 0xf5bde6, 0x8bd5ca, 0xa5adcb}}},
    {"Catppuccin Frappe",
     {0x303446,
      0xc6d0f5,
      {0x51576d, 0xe78284, 0xa6d189, 0xe5c890, 0x8caaee, 0xf4b8e4, 0x81c8be, 0xb5bfe2, 0x626880,
       0xe78284, 0xa6d189, 0xe5c890, 0x8caaee, 0xf4b8e4, 0x81c8be, 0xa5adce}}},
    {"Catppuccin Latte",
     {0xeff1f5,
      0x4c4f69,
      {0x5c5f77, 0xd20f39, 0x40a02b, 0xdf8e1d, 0x1e66f5, 0xea76cb, 0x179299, 0xacb0be, 0x6c6f85,
       0xd20f39, 0x40a02b, 0xdf8e1d, 0x1e66f5, 0xea76cb, 0x179299, 0xbcc0cc}}},
    {"Gruvbox Dark",
     {0x282828,
      0xebdbb2,
      {0x282828, 0xcc241d, 0x98971a, 0xd79921, 0x458588, 0xb16286, 0x689d6a, 0xa89984, 0x928374,
       0xfb4934, 0xb8bb26, 0xfabd2f, 0x83a598, 0xd3869b, 0x8ec07c, 0xebdbb2}}},
    {"Tokyo Night",
     {0x1a1b26,
      0xc0caf5,
      {0x15161e, 0xf7768e, 0x9ece6a, 0xe0af68, 0x7aa2f7, 0xbb9af7, 0x7dcfff, 0xa9b1d6, 0x414868,
       0xf7768e, 0x9ece6a, 0xe0af68, 0x7aa2f7, 0xbb9af7, 0x7dcfff, 0xc0caf5}}},
    {"One Dark",
     {0x282c34,
      0xabb2bf,
      {0x282c34, 0xe06c75, 0x98c379, 0xe5c07b, 0x61afef, 0xc678dd, 0x56b6c2, 0xabb2bf, 0x5c6370,
       0xe06c75, 0x98c379, 0xe5c07b, 0x61afef, 0xc678dd, 0x56b6c2, 0xffffff}}},
    {"Monokai",
     {0x272822,
      0xf8f8f2,
      {0x272822, 0xf92672, 0xa6e22e, 0xf4bf75, 0x66d9ef, 0xae81ff, 0xa1efe4, 0xf8f8f2, 0x75715e,
       0xf92672, 0xa6e22e, 0xf4bf75, 0x66d9ef, 0xae81ff, 0xa1efe4, 0xf9f8f5}}},
    {"Solarized Dark",
     {0x002b36,
      0x839496,
      {0x073642, 0xdc322f, 0x859900, 0xb58900, 0x268bd2, 0xd33682, 0x2aa198, 0xeee8d5, 0x002b36,
       0xcb4b16, 0x586e75, 0x657b83, 0x839496, 0x6c71c4, 0x93a1a1, 0xfdf6e3}}},
    {"Solarized Light",
     {0xfdf6e3,
      0x657b83,
      {0x073642, 0xdc322f, 0x859900, 0xb58900, 0x268bd2, 0xd33682, 0x2aa198, 0xeee8d5, 0x002b36,
       0xcb4b16, 0x586e75, 0x657b83, 0x839496, 0x6c71c4, 0x93a1a1, 0xfdf6e3}}},
    {0},
};

Theme theme_default(void) {
    return themes[0].theme;
}

const char *theme_name(int index) {
    return themes[index].name;
}

static bool has_same_letters(const char *one, const char *other) {
    for (;; one++, other++) {
        one += strspn(one, " -_");
        other += strspn(other, " -_");
        if (tolower((unsigned char)*one) != tolower((unsigned char)*other)) return false;
        if (!*one) return true;
    }
}

// VHS calls some of them "Builtin".
bool theme_find(const char *name, Theme *theme) {
    static const char prefix[] = "Builtin ";
    if (strncasecmp(name, prefix, strlen(prefix)) == 0) name += strlen(prefix);
    for (int i = 0; themes[i].name; i++)
        if (has_same_letters(name, themes[i].name)) {
            *theme = themes[i].theme;
            return true;
        }
    return false;
}

// NULL for a member that a film has no use for, such as the cursor's colour.
static Rgb *color_named(Theme *theme, const char *key) {
    static const char *const names[] = {"black", "red",     "green", "yellow",
                                        "blue",  "magenta", "cyan",  "white"};
    if (strcasecmp(key, "background") == 0) return &theme->background;
    if (strcasecmp(key, "foreground") == 0) return &theme->foreground;
    const bool bright = strncasecmp(key, "bright", strlen("bright")) == 0;
    if (bright) key += strlen("bright");
    if (strcasecmp(key, "purple") == 0) key = "magenta";
    for (int i = 0; i < THEME_COLORS / 2; i++)
        if (has_same_letters(key, names[i]))
            return &theme->colors[i + (bright ? THEME_COLORS / 2 : 0)];
    return NULL;
}

bool theme_read_json(const char *text, size_t size, Theme *theme, Error *error) {
    json_error_t cause;
    json_t *object = json_loadb(text, size, 0, &cause), *value;
    if (!object) return fail(error, "%s", cause.text);
    bool valid = true;
    const char *key;
    json_object_foreach(object, key, value) {
        Rgb *color = color_named(theme, key);
        if (valid && color &&
            !(json_is_string(value) && rgb_parse(json_string_value(value), color)))
            valid = fail(error, "\"%.40s\" must be a colour such as \"#e0c070\"", key);
    }
    json_decref(object);
    return valid;
}
