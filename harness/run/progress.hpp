#pragma once

#include "harness/worker/parent/worker.hpp"

namespace headbench::run {

// Tells standard error how a run is going: a live line on a terminal, plain lines in a log.
// Safe on several threads.
class Progress {
 public:
  Progress();
  ~Progress();

  void expect(size_t cells);
  void say(const std::string& line);

  // `job` is at the fraction `done` of its `stage`.
  void update(const std::string& job, const std::string& stage, double done);
  void end(const std::string& job);
  void end_cell(const std::string& job, const std::string& outcome);

 private:
  using Clock = std::chrono::steady_clock;
  struct Stage {
    std::string stage;
    double done;
    Clock::time_point stage_began;
  };

  void draw(const std::string& line_above = {});
  std::string status() const;

  std::mutex mutex_;
  bool is_terminal_;
  std::map<std::string, Stage> jobs_;
  size_t expected_ = 0, finished_ = 0;
  Clock::time_point began_ = Clock::now(), last_finish_ = began_;
};

// A piece of work, which has its place in the progress line while it lives.
class Job {
 public:
  Job(std::string name, Progress& progress, worker::WorkerOptions options)
      : name_(std::move(name)), progress_(progress), options_(std::move(options)) {}
  Job(const Job&) = delete;
  ~Job() { progress_.end(name_); }

  const std::string& name() const { return name_; }

  // Both show the progress of what they return as that of `stage`.
  worker::WorkerOptions in_stage(const std::string& stage) const;
  Sampler watch(const std::string& stage, Sampler sampler) const;

 private:
  std::string name_;
  Progress& progress_;
  worker::WorkerOptions options_;
};

}  // namespace headbench::run
