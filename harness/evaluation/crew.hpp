#pragma once

#include <atomic>
#include <functional>
#include <future>

namespace headbench::evaluation {

// Runs jobs side by side, and shares the run's threads among those that are at work.
class Crew {
 public:
  Crew(size_t threads, size_t most_jobs_at_once) : threads_(threads), hands_(most_jobs_at_once) {}

  // Jobs start in order, so one may await another before it. An exception stops those not begun.
  void run(size_t jobs, const std::function<void(size_t)>& job);

  // How many threads a job may use at the moment.
  size_t thread_share() const;

  // Leaves the calling job's threads to the others meanwhile, and throws what `result` holds.
  void await(const std::shared_future<void>& result);

 private:
  size_t threads_, hands_;
  std::atomic<size_t> at_work_ = 0;
};

}  // namespace headbench::evaluation
