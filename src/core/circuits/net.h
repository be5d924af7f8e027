// When a live wire loses its supply, the loss would run to the next source and the charge run back,
// and all between would blink. So the wires that depended on it are first charged afresh, at once,
// from any other source that they are joined to.
#pragma once

#include "core/circuits/parts.h"

typedef struct {
    CircuitCell at;
    unsigned aux;
} PartState;

typedef LIST(PartState) PartStates;

// Sets world->out_of_memory on failure.
bool part_states_add(PartStates *list, const Parts *parts, CircuitCell at, unsigned aux);

// Does a loss of supply begin at this wire, which is about to drain, and not merely pass by?
bool net_loss_begins(const Parts *parts, CircuitCell wire);
// Takes those wires, with the aux that they had, once the charges of the tick are stored.
void net_reroute(const Parts *parts, const PartStates *losses);
