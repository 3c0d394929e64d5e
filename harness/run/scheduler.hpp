#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>

namespace headbench::run {

// Runs jobs side by side, and shares the run's threads among those that are at work.
class Scheduler {
 public:
  Scheduler(size_t threads, size_t most_at_once) : threads_(threads), most_at_once_(most_at_once) {}

  // Jobs start in order. If one throws, no more start, and this throws the same once all have
  // ended.
  void run(size_t jobs, const std::function<void(size_t)>& job);

  // How many threads a job may use at the moment.
  size_t thread_share() const { return 1 + (threads_ - 1) / std::max<size_t>(at_work_, 1); }

  // For a job that needs an earlier one's result: leaves its threads to the others meanwhile, and
  // throws what that one threw.
  void await(const std::shared_future<void>& result);
  // Likewise for a lock.
  std::unique_lock<std::mutex> lock(std::mutex& mutex);

 private:
  size_t threads_, most_at_once_;
  std::atomic<size_t> at_work_ = 0;
};

}  // namespace headbench::run
