#include "room/listener.h"

#include <stddef.h>

void listeners_add(RoomListener **list, RoomListener *listener) {
    while (*list) list = &(*list)->next;
    listener->next = NULL;
    *list = listener;
}

void listeners_remove(RoomListener **list, const RoomListener *listener) {
    while (*list && *list != listener) list = &(*list)->next;
    if (*list) *list = listener->next;
}

void listeners_notify(const RoomListener *list, RoomEvent event) {
    for (; list; list = list->next) list->notify(list->context, &event);
}
