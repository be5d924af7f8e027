// Sharing a pass among threads, so that the result does not depend on how many there are.
//
// A task is handed a stand-in for the world, and must use no other. The two have the same cells,
// and the same state in each system. The stand-in has its own `marks.rows`, `present`, `phases`,
// `has_charge` and `out_of_memory`, which are merged when all tasks are done. Any other change to
// its fields is lost.
//
// No task may write a cell, a run's marks or anything else that is shared, that another task of the
// same run reads or writes. A vector load reads all of its lanes.
#pragma once

#include "core/world.h"

typedef void Task(World *world, int index, void *context);

// Starts the threads, if this process has none yet. A tick may be busy only if this succeeds.
bool workers_prepare(World *world);

// Runs tasks 0 to count - 1, and waits for them. With one thread, they run in order on the world
// itself. A task may not call this.
void workers_run(World *world, int count, Task *task, void *context);

typedef void SharedChange(World *world, const void *argument);

// Makes a change to something that tasks share, such as a list: at once to a world, or for a
// stand-in when all tasks are done, in their order. So no task may read what it changes.
#define CHANGE_SHARED(world, change, argument)                                                     \
    ((world)->task_changes ? workers_queue(world, change, &(argument), sizeof(argument))           \
                           : (change)(world, &(argument)))
void workers_queue(World *world, SharedChange *change, const void *argument, size_t size);

void workers_free(World *world);
