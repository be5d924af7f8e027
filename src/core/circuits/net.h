// Live wires that are joined to each other. When one of them loses its supply, the loss would run
// to the next source and the charge run back, and all between would blink. So the net is first
// charged afresh, at once, from the sources that it still has.
#pragma once

#include "core/rules/context.h"

typedef struct {
    RuleContext ctx;
    unsigned aux;
} NetWire;

typedef LIST(NetWire) Net;

// Takes a wire that is about to drain, and keeps it if no other has passed the loss on to it.
void net_note_loss(Net *net, const RuleContext *wire);
// Call it once the charges of the tick are stored. It frees the net.
void net_reroute(Net *net);
