#include "harness/evaluation/crew.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <thread>

#include "harness/evaluation/parallel.hpp"
#include "support/catch.hpp"

using namespace headbench::evaluation;

TEST_CASE("every job runs once, and sees the groundwork's result or its failure") {
  const size_t threads = GENERATE(1, 2, 5);
  const bool fails = GENERATE(false, true);
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena arena(static_cast<int>(threads));
  for (size_t jobs = 0; jobs < 12; ++jobs) {
    std::atomic<int> parts_done = 0;
    const auto groundwork = [&] {
      parallel_for(20, [&](size_t) {
        std::this_thread::sleep_for(std::chrono::microseconds(50));
        ++parts_done;
      });
      if (fails) throw std::runtime_error("no truth");
    };
    std::vector<int> seen(jobs);
    Crew crew(threads, threads);
    arena.execute([&] {
      crew.run(groundwork, jobs, [&](size_t job) {
        try {
          crew.await_groundwork();
          seen[job] += parts_done;
        } catch (const std::runtime_error&) {
          seen[job] -= 1;
        }
      });
    });
    REQUIRE(seen == std::vector(jobs, fails ? -1 : 20));
    REQUIRE(crew.thread_share() == threads);
  }
}
