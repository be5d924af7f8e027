#include "io/materials.h"
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

static Materials table;
static Error error;

static bool read_text(const char *text) {
    table = *builtin_materials();
    return materials_read(&table, "mine.ini", text, strlen(text), &error);
}

static const Material *named(const char *name) {
    Kind kind;
    ck_assert_msg(materials_find(&table, name, &kind), "no %s", name);
    return &table.of[kind];
}

static char *written(const Materials *materials, const bool *used) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    materials_write(materials, used, out);
    fclose(out);
    return text;
}

static const char slime[] = "[slime]\n"
                            "about = Creeps over wood, and dries to dust\n"
                            "phase = liquid\n"
                            "density = 1300\n"
                            "friction = 3\n"
                            "colors = #60e060 #50c850 #40b040\n"
                            "above = 80 ash 5%\n"
                            "reaction = slime + @wood -> slime + slime 2.5%\n";

TEST(materials_are_numbered_by_class_and_density) {
    ck_assert(read_text(slime));
    ck_assert_str_eq(table.of[KIND_AIR].name, "air");
    static const char *const order[] = {"air",   "fire", "gas",     "snow", "oil",  "water",
                                        "slime", "sand", "mercury", "wood", "stone"};
    for (int i = 1; i < COUNT_OF(order); i++) ck_assert(named(order[i - 1]) < named(order[i]));
    ck_assert_str_eq(table.of[named("sand")->above.into].name, "glass");
    ck_assert_str_eq(table.of[named("wood")->burns_into].name, "ember");
}

TEST(every_builtin_material_is_described_and_shares_no_symbol) {
    const Materials *materials = builtin_materials();
    for (int kind = 0; kind < materials->count; kind++) {
        const Material *material = &materials->of[kind];
        ck_assert_msg(material->about[0], "%s", material->name);
        ck_assert_str_ne(material->group, "custom");
        for (int other = 0; other < kind && material->symbol; other++)
            ck_assert_int_ne(materials->of[other].symbol, material->symbol);
    }
}

TEST(a_users_material_reacts) {
    ck_assert(read_text(slime));
    World *world = world_new(&table, 1, 4, 1);
    fill(world, "wood", (Rect){0, 0, 1, 3});
    fill(world, "slime", (Rect){0, 3, 1, 1});
    settle(world, 2000);
    ck_assert_int_eq(cells_of(world, "slime"), 4);
    world_free(world);
}

TEST(a_file_as_people_save_it_reads_the_same) {
    ck_assert(read_text(slime));
    char *clean = written(&table, NULL);
    ck_assert_msg(read_text("\xef\xbb\xbf# mine\r\n\r\n[ Slime ]  \r\n"
                            "  About = Creeps over wood, and dries to dust ; really\r\n"
                            "\tPHASE=\"Liquid\"\r\n  density : 1300\r\n  viscosity = 3 \r\n"
                            "  colours = #60E060, #50c850, 40b040\r\n  above = 80 ASH 5 %\r\n"
                            "  reaction = @Wood+slime->slime+slime 2.5%"),
                  "%s", error.text);
    char *messy = written(&table, NULL);
    ck_assert(strcmp(clean, messy) == 0);
    free(clean);
    free(messy);
}

TEST(a_known_name_changes_only_what_it_lists) {
    ck_assert(
        read_text("[oil]\ndensity = 1100\n[lava]\nreaction = lava + sand -> lava + glass 9%"));
    ck_assert(named("oil") > named("water"));
    ck_assert_int_eq(named("oil")->symbol, 'o');
    ck_assert_int_eq(named("lava")->reaction_count,
                     builtin_materials()->of[kind_named("lava")].reaction_count);
}

TEST(like_copies_all_but_the_name_and_symbol) {
    ck_assert(read_text("[mould]\nlike = fungus\nstrength = 9\n"));
    ck_assert_int_eq(named("mould")->density, named("fungus")->density);
    ck_assert_int_ne(named("mould")->symbol, named("fungus")->symbol);
    ck_assert_str_eq(table.of[named("mould")->reactions[0].into].name, "mould");
    ck_assert_str_eq(table.of[named("mould")->reactions[0].other_into].name, "mould");
}

TEST(written_definitions_restore_a_table_that_was_changed) {
    char *original = written(builtin_materials(), NULL);
    ck_assert(read_text("[water]\ntags = none\nabove = none\nreaction = water + sand -> air + mud\n"
                        "behaviour = emit fire\n[sand]\nphase = solid\n"));
    ck_assert_msg(materials_adopt(&table, "save", original, strlen(original), &error), "%s",
                  error.text);
    char *restored = written(&table, NULL);
    ck_assert(strcmp(original, restored) == 0);
    free(original);
    free(restored);
}

TEST(a_builtin_whose_name_is_taken_is_renamed_and_works_as_before) {
    ck_assert(read_text("[goo]\nabove = 9 glass\n[glass]\nbuiltin = none\nphase = gas\n"));
    ck_assert_str_eq(table.of[named("sand")->above.into].name, "glass-2");
    ck_assert_int_eq(named("glass-2")->phase, PHASE_SOLID);
    ck_assert_int_eq(table.of[named("goo")->above.into].phase, PHASE_GAS);
    ck_assert_int_eq(named("glass")->tags, 0);
}

TEST(a_reset_undoes_changes_to_builtins_and_leaves_a_users_own) {
    ck_assert(read_text("[water]\nsymbol = W\ndensity = 5\n[elf]\nsymbol = e\n[imp]\nsymbol = ~"));
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    materials_write_reset(&table, out);
    fclose(out);
    ck_assert_msg(materials_read(&table, "reset", text, size, &error), "%s", error.text);
    ck_assert(named("water")->density == 1000 && named("water")->symbol == '~');
    ck_assert(named("elf")->symbol == 'e' && named("imp")->symbol != '~');
    free(text);
}

TEST(hidden_materials_give_up_their_symbols_to_users) {
    ck_assert(read_text("[elf]\nsymbol = e\n"));
    ck_assert_int_eq(named("elf")->symbol, 'e');
    ck_assert_int_ne(named("ember")->symbol, 'e');
    for (char name[] = "[ma]"; name[2] <= 'o'; name[2]++) {
        ck_assert(read_text(name));
        const char symbol = named((char[]){'m', name[2], '\0'})->symbol;
        ck_assert_msg(symbol && !strchr("1234567>^<v", symbol), "%s has '%c'", name, symbol);
    }
}

TEST(a_key_brings_with_it_what_it_needs) {
    ck_assert(read_text("[tnt]\nblast = 10\n[relay]\nmachine = switch\n"));
    ck_assert_str_eq(table.of[named("tnt")->burns_into].name, "blast");
    ck_assert_int_gt(named("tnt")->flammability, 0);
    ck_assert_int_gt(named("relay")->resistance, 0);
}

TEST(a_save_carries_what_its_materials_lead_to_and_yields_a_taken_symbol) {
    ck_assert(read_text("[goo]\nsymbol = W\nabove = 50 crust\n[crust]\n[unused]\n"));
    bool used[MAX_KINDS + 1] = {false};
    used[named("goo") - table.of] = true;
    char *text = written(&table, used);
    ck_assert(strstr(text, "[crust]") && !strstr(text, "[unused]"));
    ck_assert(read_text("[other]\nsymbol = W\n"));
    ck_assert_msg(materials_adopt(&table, "save", text, strlen(text), &error), "%s", error.text);
    ck_assert_int_eq(named("other")->symbol, 'W');
    ck_assert_int_ne(named("goo")->symbol, 'W');
    free(text);
}

static const char *const mistakes[][2] = {
    {"density = 3", "1: 'density' comes before any [material]"},
    {"[a]\n\ndensty = 3", "3: unknown key 'densty'; did you mean 'density'?"},
    {"[a]\ndensity = heavy", "2: expected a whole number from 1 to 30000, not 'heavy'"},
    {"[a]\nphase = goo", "2: expected gas, liquid, powder or solid, not 'goo'"},
    {"[a]\nabove = 5 watr\nlife = 2", "2: unknown material 'watr'; did you mean 'water'?"},
    {"[a]\nlike = b\n[b]", "2: 'like' needs a material defined above it"},
    {"[a]\nsymbol = ~", "2: water has the symbol ~"},
    {"[a]\nsymbol = 3", "2: in a drawing 1234567>^<v are water and arrows"},
    {"[a]\nsymbol = v", "2: in a drawing"},
    {"[a]\ncolors = red", "2: expected a colour such as #e0c070, not 'red'"},
    {"[a]\nflammability = 200%", "2: expected a chance from 0% to 100%"},
    {"[a]\nreaction = a + water", "2: expected a + OTHER -> PRODUCT + PRODUCT [CHANCE%]"},
    {"[a]\nreaction = oil + water -> air + air", "2: a reaction under [a] must have a before"},
    {"[a]\nreaction = a + @wett -> air + air",
     "2: no material has the tag 'wett'; did you mean 'wet'?"},
    {"[a]\nbehaviour = emitt fire", "2: unknown behaviour 'emitt'; did you mean 'emit'?"},
    {"[a]\nbehaviour = emit", "2: expected emit MATERIAL [CHANCE%]"},
    {"[a]\nnonsense\nlife = x", "2: expected [section] or key = value"},
    {"[9lives]", "1: '9lives' cannot be a name"},
    {"[air]\nphase = solid", "1: air must stay an inert gas"},
};

TEST_EACH(a_mistake_gets_its_line_and_cause_and_changes_nothing, COUNT_OF(mistakes)) {
    ck_assert(!read_text(mistakes[_i][0]));
    char expected[200];
    snprintf(expected, sizeof expected, "mine.ini:%s", mistakes[_i][1]);
    ck_assert_msg(strncmp(error.text, expected, strlen(expected)) == 0, "%s", error.text);
    ck_assert_int_eq(table.count, builtin_materials()->count);
    ck_assert_int_eq(table.of[KIND_AIR].phase, PHASE_GAS);
}

TEST(a_full_table_works_and_one_more_is_refused) {
    char text[4096] = "", *end = text;
    for (int kind = builtin_materials()->count; kind < MAX_KINDS; kind++)
        end += snprintf(end, 16, "[m%d]\n", kind);
    ck_assert(read_text(text));
    ck_assert_int_eq(table.count, MAX_KINDS);
    snprintf(end, 16, "[extra]\n");
    ck_assert(!read_text(text));
    ck_assert_ptr_nonnull(strstr(error.text, "more than 255 materials"));
}

static const char *const spellings[][2] = {
    {"like = \"c4\"", "like = c4"},
    {"like = 'c4' # quoted", "like = c4"},
    {"like = \u201cc4\u201d;curly", "like = c4"},
    {"phase = liquid # runs", "phase = liquid"},
    {"phase=liquid#runs", "phase = liquid"},
    {"density = 1300;heavy", "density = 1300"},
    {"density\u2009=\u200b 1300.0", "density = 1300"},
    {"bounce = 40%", "bounce = 40"},
    {"glows = 1 #on", "glows = yes"},
    {"heat = \u221220", "heat = -20"},
    {"colors = #60e060 #50c850 #green", "colors = #60e060 #50c850"},
    {"colors = #6e6;short", "colors = #66ee66"},
    {"symbol = W;mine", "symbol = W"},
    {"symbol = \";\" ; quoted", "symbol=;"},
    {"glyphs = '.; # three", "glyphs = \"'.;\""},
    {"glyphs = '';", "glyphs = \"'';\""},
    {"glyphs = '.'", "glyphs = \"'.'\""},
    {"glyphs = #", "glyphs = \"###\""},
    {"about = Number #1; runs # fast", "about = \"Number #1; runs\""},
    {"tags = \"wet\", \"damp\"", "tags = wet damp"},
    {"above = 80 \"ash\" 5%;dries", "above = 80 ash 5%"},
    {"reaction = a + water \u2192 air + mud 2%#slow", "reaction = a + water -> air + mud 2%"},
    {"// a note\nbehaviour = emit fire, 3% # hot", "behaviour = emit fire 3%"},
};

static char *definition_with(const char *line) {
    char text[2000];
    snprintf(text, sizeof text, "[a] # mine\n%s\n", line);
    ck_assert_msg(read_text(text), "%s", error.text);
    return written(&table, NULL);
}

TEST_EACH(a_value_may_be_quoted_or_commented, COUNT_OF(spellings)) {
    char *untidy = definition_with(spellings[_i][0]), *clean = definition_with(spellings[_i][1]);
    ck_assert_msg(strcmp(untidy, clean) == 0, "%s", spellings[_i][0]);
    free(untidy);
    free(clean);
}

TEST(a_line_may_be_long) {
    char text[3000];
    snprintf(text, sizeof text, "[a]\nlife%400s=%400s7 ; %0400d\nabout = %0400d", "", "", 0, 0);
    ck_assert_msg(read_text(text), "%s", error.text);
    ck_assert_int_eq(named("a")->life, 7);
    ck_assert_ptr_nonnull(strstr(named("a")->about, "000..."));
}

TEST(a_file_from_before_a_builtin_defines_its_own_but_a_tweak_changes_the_builtin) {
    ck_assert(read_text("[spring]\nphase = solid\nbehaviour = emit water\n[motor]\nrpm = 5\n"));
    ck_assert_int_eq(named("spring")->structure, STRUCTURE_NONE);
    ck_assert_int_ne(named("spring-2")->structure, STRUCTURE_NONE);
    ck_assert(named("motor")->rpm == 5 && named("motor")->structure != STRUCTURE_NONE);
}
