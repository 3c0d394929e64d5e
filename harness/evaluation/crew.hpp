#pragma once

#include <tbb/task_group.h>

#include <atomic>
#include <functional>
#include <future>
#include <mutex>
#include <vector>

namespace headbench::evaluation {

// Runs jobs side by side, and shares the run's threads among those that are at work. The groundwork
// starts first, and each job awaits it only when it needs the result.
class Crew {
 public:
  Crew(size_t threads, size_t most_at_once) : threads_(threads), hands_(most_at_once) {}

  // Jobs start in order. One that throws stops those that have not begun.
  void run(const std::function<void()>& groundwork, size_t jobs,
           const std::function<void(size_t)>& job);

  // How many threads a job may use at the moment.
  size_t thread_share() const;

  bool groundwork_has_ended() const;

  // Lends the job's threads to the groundwork meanwhile, and throws what that threw.
  void await_groundwork();

 private:
  void do_groundwork(const std::function<void()>& groundwork);

  size_t threads_, hands_;
  std::atomic<size_t> not_begun_ = 0, at_work_ = 0;
  std::promise<void> promise_;
  std::shared_future<void> outcome_ = promise_.get_future();
  std::mutex mutex_;
  std::vector<tbb::task_handle> waiters_;  // each keeps a job waiting for as long as it lives
};

}  // namespace headbench::evaluation
