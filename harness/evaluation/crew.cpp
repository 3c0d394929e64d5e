#include "harness/evaluation/crew.hpp"

#include <tbb/task_group.h>

#include <algorithm>

namespace headbench::evaluation {

void Crew::run(size_t jobs, const std::function<void(size_t)>& job) {
  std::atomic<size_t> next = 0;
  tbb::task_group group;
  for (size_t hand = 0; hand < std::min(hands_, jobs); ++hand) {
    group.run([&] {
      ++at_work_;
      while (!tbb::is_current_task_group_canceling()) {
        const size_t index = next++;
        if (index >= jobs) break;
        job(index);
      }
      --at_work_;
    });
  }
  group.wait();
}

size_t Crew::thread_share() const { return 1 + (threads_ - 1) / std::max<size_t>(at_work_, 1); }

void Crew::await(const std::shared_future<void>& result) {
  --at_work_;
  result.wait();
  ++at_work_;
  result.get();
}

}  // namespace headbench::evaluation
