// The state outside the cells, as bytes: a section for each system that has something to keep.
// A section is a tag, its length in four bytes, lowest first, and that many bytes.
#include "core/system.h"

#include <string.h>

enum { LENGTH_SIZE = 4, HEAD_SIZE = SECTION_TAG_SIZE + LENGTH_SIZE };

static void write_world(const World *world, Writer *writer) {
    write_number(writer, (int64_t)world->tick);
    write_number(writer, (int64_t)world->seed);
    write_number(writer, world->edges);
}

static void read_world(World *world, Reader *reader) {
    world->tick = (uint64_t)read_number(reader, INT64_MIN, INT64_MAX);
    world->seed = (uint64_t)read_number(reader, INT64_MIN, INT64_MAX);
    world_set_edges(world, (Edges)read_number(reader, EDGES_SOLID, EDGES_WRAP));
}

// The one section that must be there. It is written last, so a state that is cut short lacks it.
static const System world_section = {.tag = "WRLD", .write = write_world, .read = read_world};

static void write_section(const World *world, const System *system, Writer *writer) {
    const size_t head = writer->size;
    writer->size += HEAD_SIZE;
    system->write(world, writer);
    const size_t length = writer->size - head - HEAD_SIZE;
    if (!length) writer->size = head;
    if (!length || writer->size > writer->capacity) return;
    memcpy(writer->bytes + head, system->tag, SECTION_TAG_SIZE);
    for (int i = 0; i < LENGTH_SIZE; i++)
        writer->bytes[head + SECTION_TAG_SIZE + i] = (uint8_t)(length >> 8 * i);
}

size_t world_export_state(const World *world, uint8_t *bytes, size_t capacity) {
    Writer writer = {.capacity = capacity};
    writer.bytes = bytes;
    for (const System *const *system = systems; *system; system++)
        if ((*system)->tag) write_section(world, *system, &writer);
    write_section(world, &world_section, &writer);
    return writer.size;
}

typedef struct {
    char tag[SECTION_TAG_SIZE + 1];
    Reader content;
} StateSection;

// Takes the first section off `state`. False at its end, or if what is left is no section.
static bool next_section(Reader *state, StateSection *section) {
    if (state->left < HEAD_SIZE) return false;
    *section = (StateSection){.content.bytes = state->bytes + HEAD_SIZE};
    memcpy(section->tag, state->bytes, SECTION_TAG_SIZE);
    for (int i = 0; i < LENGTH_SIZE; i++)
        section->content.left |= (size_t)state->bytes[SECTION_TAG_SIZE + i] << 8 * i;
    if (strspn(section->tag, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") != SECTION_TAG_SIZE ||
        section->content.left > state->left - HEAD_SIZE)
        return false;
    state->bytes += HEAD_SIZE + section->content.left;
    state->left -= HEAD_SIZE + section->content.left;
    return true;
}

static bool is_known(const char *tag) {
    for (const System *const *system = systems; *system; system++)
        if ((*system)->tag && !strcmp((*system)->tag, tag)) return true;
    return !strcmp(world_section.tag, tag);
}

static bool read_section(World *world, const System *system, Reader state) {
    int found = 0;
    for (StateSection section; next_section(&state, &section);) {
        if (strcmp(section.tag, system->tag) != 0) continue;
        if (found++) return false;
        system->read(world, &section.content);
        if (section.content.failed || section.content.left) return false;
    }
    return found || system != &world_section;
}

static void calm_all(World *world) {
    world->out_of_memory = false;
    for (const System *const *system = systems; *system; system++)
        if ((*system)->tag) (*system)->release(world);
}

StateImport world_import_state(World *world, const uint8_t *bytes, size_t size,
                               char unknown_tag[SECTION_TAG_SIZE + 1]) {
    const Reader state = {.bytes = bytes, .left = size};
    Reader rest = state;
    for (StateSection section; next_section(&rest, &section);) {
        if (is_known(section.tag)) continue;
        if (unknown_tag) memcpy(unknown_tag, section.tag, sizeof section.tag);
        return STATE_UNKNOWN_SECTION;
    }
    if (rest.left || !read_section(world, &world_section, state)) return STATE_DAMAGED;
    calm_all(world);
    for (const System *const *system = systems; *system; system++)
        if ((*system)->tag && !read_section(world, *system, state)) return STATE_DAMAGED;
    return world->out_of_memory ? STATE_DAMAGED : STATE_IMPORTED;
}

bool world_import_state_v1(World *world, const uint8_t *bytes, size_t size) {
    Reader reader = {.bytes = bytes, .left = size};
    read_world(world, &reader);
    calm_all(world);
    const System *const saved[] = {&body_system, &air_system, NULL};
    for (const System *const *system = saved; *system; system++)
        ((*system)->read_v1 ? (*system)->read_v1 : (*system)->read)(world, &reader);
    return !reader.failed && !reader.left && !world->out_of_memory;
}
