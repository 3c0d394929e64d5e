#include "harness/host/worker.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <array>
#include <chrono>

#include "harness/host/channel.hpp"
#include "harness/host/service.hpp"

namespace headbench::host {
namespace {

constexpr int poll_milliseconds = 20;
constexpr size_t max_line_length = 1000;
constexpr size_t max_lines_shown = 10000;

}  // namespace

Worker::Worker(WorkerOptions options) : options_(std::move(options)) {
  if (options_.in_process) {
    service_ = std::make_unique<Service>([this](const Reply& notice) { take_notice(notice); });
  } else {
    child_.emplace();
    send(child_->socket(), SetThreads{options_.threads, options_.threads});
  }
}

Worker::~Worker() = default;

void Worker::begin_job(WorkerOptions options) {
  options_ = std::move(options);
  seconds_waited_ = 0;
}

Result Worker::exchange(Request request) {
  if (death_) throw PluginFailure(*death_);
  if (child_) {
    share_threads();
    send(child_->socket(), request);
    request = {};
  }
  Reply reply = child_ ? await_answer() : service_->handle(std::move(request));
  if (const auto* failed = std::get_if<Failed>(&reply)) {
    throw PluginFailure(failed->status, failed->message);
  }
  auto& answer = std::get<Answer>(reply);
  answer.usage.changed_float_mode |= usage_.changed_float_mode;  // TBB restores it after a request
  usage_ = answer.usage;
  return std::move(answer.result);
}

Reply Worker::await_answer() {
  for (auto before = std::chrono::steady_clock::now();;) {
    std::array<pollfd, 2> sources{{{child_->socket(), POLLIN}, {child_->output(), POLLIN}}};
    const bool had_ended = child_->has_ended();
    poll(sources.data(), sources.size(), poll_milliseconds);
    forward_output();
    const auto now = std::chrono::steady_clock::now();
    seconds_waited_ += std::chrono::duration<double>(now - std::exchange(before, now)).count();

    if (sources[0].revents != 0) {
      std::optional<Reply> reply = receive_reply(child_->socket());
      if (!reply) die(child_->cause_of_death());
      if (std::holds_alternative<Answer>(*reply) || std::holds_alternative<Failed>(*reply)) {
        return std::move(*reply);
      }
      take_notice(*reply);
    } else if (had_ended) {
      die(child_->cause_of_death());  // a process that it started still holds the socket open
    }
    if (options_.timeout > 0 && seconds_waited_ > options_.timeout) {
      die({status::timeout, fmt::format("did not finish in {} s", options_.timeout)});
    }
    share_threads();
  }
}

void Worker::take_notice(const Reply& notice) const {
  if (const auto* log = std::get_if<Log>(&notice)) options_.log(log->line);
  if (const auto* progress = std::get_if<Progress>(&notice)) options_.progress(progress->done);
}

void Worker::share_threads() {
  const size_t share = options_.thread_share ? options_.thread_share() : options_.threads;
  if (share == std::exchange(share_, share)) return;
  send(child_->socket(), SetThreads{share, options_.threads});
}

// One pipeful at a time, so that a plugin that never stops printing still times out.
void Worker::forward_output() {
  std::array<char, 65536> buffer;
  const ssize_t count = read(child_->output(), buffer.data(), buffer.size());
  for (const char letter : std::string_view(buffer.data(), std::max<ssize_t>(count, 0))) {
    if (letter != '\n' && letter != '\r') {
      if (partial_line_.size() < max_line_length) partial_line_ += letter;
    } else if (!partial_line_.empty()) {
      last_line_ = std::exchange(partial_line_, {});
      if (++lines_printed_ <= max_lines_shown) options_.log(last_line_);
    }
  }
}

void Worker::die(const PluginFailure& cause) {
  forward_output();
  child_.reset();
  // An assertion's or an allocator's last words usually say more than the signal.
  const std::string& last_words = partial_line_.empty() ? last_line_ : partial_line_;
  const std::string quoted = last_words.empty() ? "" : " after printing: " + last_words;
  death_.emplace(cause.status(), cause.what() + quoted);
  throw PluginFailure(*death_);
}

}  // namespace headbench::host
