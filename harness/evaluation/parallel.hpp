#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

namespace headbench::evaluation {

// A loop that is cut off from the cells around it. Otherwise a thread that waits here could start a
// whole other cell, and another cell's exception would end the loop early without a word.
template <class Body>
void parallel_for(size_t count, const Body& body) {
  tbb::task_group_context uncancellable(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, count, body, uncancellable); });
}

}  // namespace headbench::evaluation
