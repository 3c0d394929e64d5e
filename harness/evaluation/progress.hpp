#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace headbench::evaluation {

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
  struct Job {
    std::string stage;
    double done;
    Clock::time_point stage_began;
  };

  void draw(const std::string& line_above = {});
  std::string status() const;

  std::mutex mutex_;
  bool is_terminal_;
  std::map<std::string, Job> jobs_;
  size_t expected_ = 0, finished_ = 0;
  Clock::time_point began_ = Clock::now(), last_finish_ = began_;
};

}  // namespace headbench::evaluation
