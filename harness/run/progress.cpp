#include "harness/run/progress.hpp"

#include <sys/ioctl.h>

#include <cstdio>

#include <fmt/format.h>

#include "harness/common/text.hpp"

namespace headbench::run {
namespace {

constexpr const char* clear_line = "\r\033[K";

double seconds(std::chrono::steady_clock::duration duration) {
  return std::chrono::duration<double>(duration).count();
}

std::string rounded(double time) {
  if (time < 100) return fmt::format("{:.0f} s", time);
  return time < 6000 ? fmt::format("{:.0f} min", time / 60) : fmt::format("{:.1f} h", time / 3600);
}

size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (is_terminal_) std::fputs(clear_line, stderr);
}

void Progress::expect(size_t cells) {
  const std::scoped_lock lock(mutex_);
  expected_ = cells;
}

void Progress::say(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  draw(line);
}

void Progress::update(const std::string& job, const std::string& stage, double done) {
  const std::scoped_lock lock(mutex_);
  Stage& known = jobs_[job];
  if (known.stage != stage) known = {stage, 0, Clock::now()};
  known.done = done;
  draw();
}

void Progress::end(const std::string& job) {
  const std::scoped_lock lock(mutex_);
  jobs_.erase(job);
  draw();
}

void Progress::end_cell(const std::string& job, const std::string& outcome) {
  const std::scoped_lock lock(mutex_);
  jobs_.erase(job);
  last_finish_ = Clock::now();
  draw(fmt::format("[{}/{}] {}", ++finished_, expected_, outcome));
}

// The running stages at their own pace, and the waiting cells at the pace of those that are done.
std::string Progress::status() const {
  std::string jobs;
  double left = 0;
  for (const auto& [name, job] : jobs_) {
    jobs += fmt::format(" | {} {} {:.0f}%", name, job.stage, 100 * job.done);
    if (job.done > 0.01) {
      left = std::max(left, seconds(Clock::now() - job.stage_began) * (1 / job.done - 1));
    }
  }
  if (finished_ > 0 && expected_ > finished_ + jobs_.size()) {
    const auto waiting = static_cast<double>(expected_ - finished_ - jobs_.size());
    left += waiting * seconds(last_finish_ - began_) / static_cast<double>(finished_);
  }
  return fmt::format("{}/{} cells{}{}", finished_, expected_,
                     left > 0 ? ", at least " + rounded(left) + " left" : "", jobs);
}

void Progress::draw(const std::string& line_above) {
  std::string text = is_terminal_ ? clear_line : "";
  if (!line_above.empty()) text += printable(line_above) + '\n';
  if (is_terminal_ && !jobs_.empty()) {
    text += fmt::format("{:.{}}", printable(status()), terminal_width() - 1);
  }
  std::fputs(text.c_str(), stderr);
}

worker::WorkerOptions Job::in_stage(const std::string& stage) const {
  worker::WorkerOptions options = options_;
  options.log = [&progress = progress_, name = name_](const std::string& line) {
    progress.say(name + ": " + line);
  };
  options.progress = std::bind_front(&Progress::update, &progress_, name_, stage);
  options.progress(0);
  return options;
}

Sampler Job::watch(const std::string& stage, Sampler sampler) const {
  return
      [this, stage, sampler = std::move(sampler)](const Chunk& chunk, size_t draws, uint64_t seed) {
        progress_.update(name_, stage, chunk.share_before());
        return sampler(chunk, draws, seed);
      };
}

}  // namespace headbench::run
