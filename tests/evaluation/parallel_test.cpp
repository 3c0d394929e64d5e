#include "harness/evaluation/parallel.hpp"

#include <atomic>

#include "support/catch.hpp"

TEST_CASE("a cell's loop runs to its end although the run is being cancelled") {
  std::atomic<size_t> done = 0;
  tbb::task_group cells;
  cells.run_and_wait([&] {
    cells.cancel();
    headbench::evaluation::parallel_for(100, [&](size_t) { ++done; });
  });
  CHECK(done == 100);
}
