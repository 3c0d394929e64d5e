#include "harness/evaluation/crew.hpp"

#include <algorithm>

namespace headbench::evaluation {

void Crew::run(const std::function<void()>& groundwork, size_t jobs,
               const std::function<void(size_t)>& job) {
  const size_t hands = not_begun_ = std::min(hands_, 1 + jobs);
  std::atomic<size_t> next = 0;
  tbb::task_group group;
  for (size_t hand = 0; hand < hands; ++hand) {
    group.run([&] {
      --not_begun_;
      ++at_work_;
      while (!tbb::is_current_task_group_canceling()) {
        const size_t turn = next++;
        if (turn > jobs) break;
        turn == 0 ? do_groundwork(groundwork) : job(turn - 1);
      }
      --at_work_;
    });
  }
  group.wait();
}

void Crew::do_groundwork(const std::function<void()>& groundwork) {
  try {
    groundwork();
    promise_.set_value();
  } catch (...) {
    promise_.set_exception(std::current_exception());
  }
  const std::scoped_lock lock(mutex_);
  waiters_.clear();
}

size_t Crew::thread_share() const { return 1 + (threads_ - 1) / std::max<size_t>(at_work_, 1); }

bool Crew::groundwork_has_ended() const {
  return outcome_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void Crew::await_groundwork() {
  --at_work_;
  // A thread that waits inside TBB joins in the groundwork's loops. It would also take up a hand
  // that has not begun, so until all have, it only sleeps.
  while (not_begun_ > 0 && !groundwork_has_ended()) outcome_.wait_for(std::chrono::milliseconds(1));
  tbb::task_group helping;
  if (const std::scoped_lock lock(mutex_); !groundwork_has_ended()) {
    waiters_.push_back(helping.defer([] {}));
  }
  helping.wait();
  ++at_work_;
  outcome_.get();
}

}  // namespace headbench::evaluation
