#pragma once

#include "harness/common/process.hpp"
#include "harness/worker/channel.hpp"
#include "harness/worker/child/service.hpp"

namespace headbench::worker {

std::filesystem::path executable_path();

struct WorkerOptions {
  size_t threads = 1;
  double timeout = 0;       // seconds of waiting for the worker; 0 for no limit
  bool in_process = false;  // for debuggers: no process, so no protection and no timeout
  std::function<void(const std::string&)> log = [](const std::string&) {};
  std::function<void(double)> progress = [](double) {};
  std::function<size_t()> thread_share = {};  // how many of `threads` it may use at the moment
};

// The parent's handle on a plugin in a process of its own: this executable started again, since TBB
// does not survive a plain fork. Not for two threads at once.
class Worker {
 public:
  explicit Worker(WorkerOptions options);

  // Throws PluginFailure.
  template <class Asked>
  typename Asked::Result call(Asked request) {
    return std::get<typename Asked::Result>(std::move(exchange(std::move(request))));
  }

  // Starts the timeout afresh, under new options.
  void begin_job(WorkerOptions options);

  bool is_alive() const { return !death_; }
  const Usage& usage() const { return last_answer_.usage; }
  size_t lines_printed() const { return lines_printed_; }

 private:
  Result& exchange(Request request);
  Reply await_answer();
  void take_notice(const Reply& notice) const;
  void share_threads();
  void forward_output();
  Failure cause_of_death() const;
  [[noreturn]] void die(Failure cause);

  WorkerOptions options_;
  std::optional<Service> service_;  // in place of the next three, in this process
  std::optional<Channel> channel_;
  Descriptor output_;  // the child's standard output and error
  std::optional<Process> child_;
  std::optional<Failure> death_;
  Answer last_answer_;
  size_t share_ = 0;
  double seconds_waited_ = 0;
  std::string partial_line_, last_line_;
  size_t lines_printed_ = 0;
};

}  // namespace headbench::worker
