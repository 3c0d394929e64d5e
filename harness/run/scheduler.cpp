#include "harness/run/scheduler.hpp"

#include <vector>

namespace headbench::run {

void Scheduler::run(size_t jobs, const std::function<void(size_t)>& job) {
  std::atomic<size_t> next = 0;
  const auto take_jobs = [&] {
    try {
      for (size_t index = next++; index < jobs; index = next++) job(index);
      --at_work_;
    } catch (...) {
      next = jobs;
      --at_work_;
      throw;
    }
  };
  // Plain threads, since a job mostly waits for its worker. Each future waits as it is destroyed.
  std::vector<std::future<void>> threads(std::min(most_at_once_, jobs));
  at_work_ = threads.size();
  for (std::future<void>& thread : threads) thread = std::async(std::launch::async, take_jobs);
  for (std::future<void>& thread : threads) thread.get();
}

void Scheduler::await(const std::shared_future<void>& result) {
  --at_work_;
  result.wait();
  ++at_work_;
  result.get();
}

std::unique_lock<std::mutex> Scheduler::lock(std::mutex& mutex) {
  --at_work_;
  std::unique_lock held(mutex);
  ++at_work_;
  return held;
}

}  // namespace headbench::run
