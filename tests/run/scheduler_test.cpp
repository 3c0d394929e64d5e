#include "harness/run/scheduler.hpp"

#include <thread>

#include "harness/scoring/task_scorer.hpp"
#include "support/catch.hpp"

using namespace headbench;

TEST_CASE("every job runs once, and sees the first one's result or its failure") {
  const size_t threads = GENERATE(1, 2, 5);
  const bool fails = GENERATE(false, true);
  for (size_t jobs = 0; jobs < 12; ++jobs) {
    run::Scheduler scheduler(threads, threads);
    std::atomic<int> parts_done = 0;
    std::packaged_task<void()> first([&] {
      scoring::parallel_for(1, 20, [&](size_t) {
        std::this_thread::sleep_for(std::chrono::microseconds(50));
        ++parts_done;
      });
      if (fails) throw std::runtime_error("no truth");
    });
    const std::shared_future<void> result = first.get_future();
    std::vector<int> seen(jobs);
    scheduler.run(1 + jobs, [&](size_t job) {
      if (job == 0) return first();
      try {
        scheduler.await(result);
        seen[job - 1] += parts_done;
      } catch (const std::runtime_error&) {
        seen[job - 1] -= 1;
      }
    });
    REQUIRE(seen == std::vector(jobs, fails ? -1 : 20));
    REQUIRE(scheduler.thread_share() == threads);
  }
}

TEST_CASE("a cell's loop runs to its end although another cell throws") {
  std::atomic<size_t> done = 0;
  std::promise<void> began;
  const auto job = [&](size_t index) {
    if (index == 1) {
      began.get_future().wait();
      throw std::runtime_error("the disk is full");
    }
    scoring::parallel_for(2, 100, [&](size_t part) {
      if (part == 0) began.set_value();
      std::this_thread::sleep_for(std::chrono::microseconds(200));
      ++done;
    });
  };
  CHECK_THROWS_WITH(run::Scheduler(2, 2).run(2, job), "the disk is full");
  CHECK(done == 100);
}
