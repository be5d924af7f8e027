// What the parts of a tick of the solver cost, each in about the nanoseconds that it takes. They
// are counted, not timed, so that every machine makes the same choices.
#pragma once

enum {
    WORK_BUDGET = 4000000,       // for the solver in one tick, at most
    WORK_LEAST_BUDGET = 1000000, // however busy the world is
    WORK_SHARED = 4250000,       // for the solver and these together:
    WORK_IDLE_BODY = 220,        // that sleeps, or is in the crowd
    WORK_IDLE_CELL = 15,
    WORK_LOOSE_CELL = 90, // that is yet to be part of a body
    WORK_NEW_BODY = 1000,
    WORK_NEW_CELL = 180,
    WORK_NEW_BOX_CELL = 3,
    WORK_NEW_HINGE = 3000,
    WORK_CURRENT = 350,
    WORK_WET_LEDGE = 300,
    WORK_GAS_CELL = 150,
    WORK_POCKET = 600,

    MAX_MAKING_WORK = 1500000,   // in a tick; further bodies wait for the next
    MAX_WORK = 16 * WORK_BUDGET, // that is remembered of one body

    WORK_BODY = 1300,
    WORK_ROPE_BODY = 350,
    WORK_CELL = 50,
    WORK_WET_BODY = 400,
    WORK_WET_CELL = 600,       // more, in liquid
    WORK_PRESSED_CELL = 400,   // or under trapped gas
    WORK_WINDY_CELL = 150,     // or in a wind
    WORK_HOLLOW_CELL = 200,    // more, of a body that is no oblong
    WORK_CLOSED_CELL = 500,    // or of a closed one
    WORK_CLOSED_BOX_CELL = 40, // and for each cell of its box
    MAX_BOX_COUNTED = 4096,
    MAX_CELLS_COUNTED = 64, // of one body, so that one large one is never too much
    MAX_OUTLINE_COUNTED = 256,
    WORK_TIE = 500,
    WORK_PIN = 5000,
    WORK_CELL_SEEN = 12, // by a search
    WORK_BOX_CELL = 6,   // round a body, that its search is likely to see
    WORK_PAIR = 60,
    WORK_DISC_SEEN = 4,
    WORK_DISC = 30, // that is tried against a grid
    WORK_CONTACT = 150,
    WORK_CONTACT_STEP = 22,
    WORK_SHARING = 9,    // a round of an impact, for each contact
    WORK_RIM_CELL = 300, // its likely share of contacts, before they are known
    WORK_LANDED = 1500,  // the least that contacts cost a body that has landed in a pile
};
