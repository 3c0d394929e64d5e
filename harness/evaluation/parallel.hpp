#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace headbench::evaluation {

// Isolated, or a thread that waits here could start a whole other cell in the meantime.
template <class Body>
void parallel_for(size_t count, const Body& body) {
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, count, body); });
}

}  // namespace headbench::evaluation
