#include "harness/scoring/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace headbench::scoring {

void parallel_for(size_t threads, size_t count, const std::function<void(size_t)>& body) {
  tbb::task_arena(static_cast<int>(threads)).execute([&] {
    tbb::parallel_for(size_t{0}, count, body);
  });
}

}  // namespace headbench::scoring
