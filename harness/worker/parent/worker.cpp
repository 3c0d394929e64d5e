#include "harness/worker/parent/worker.hpp"

#include <poll.h>

#include <csignal>
#include <thread>

#include <fmt/format.h>

namespace headbench::worker {
namespace {

// Unlike the file's name, this still leads to the running program after a rebuild.
constexpr const char* own_executable = "/proc/self/exe";
constexpr int poll_milliseconds = 20;
constexpr size_t max_line_length = 1000;
constexpr size_t max_lines_shown = 10000;

}  // namespace

std::filesystem::path executable_path() { return std::filesystem::read_symlink(own_executable); }

Worker::Worker(WorkerOptions options) : options_(std::move(options)) {
  if (options_.in_process) {
    service_.emplace([this](const Reply& notice) { take_notice(notice); });
    return;
  }
  auto [socket, childs_socket] = connected_pair(Link::socket);
  auto [output, childs_output] = connected_pair(Link::pipe);
  child_.emplace(Process::Launch{.words = {"headbench", worker_command},
                                 .descriptors = {{childs_output.get(), STDOUT_FILENO},
                                                 {childs_output.get(), STDERR_FILENO},
                                                 {childs_socket.get(), worker_socket}},
                                 .executable = own_executable,
                                 .leads_group = true});
  output_ = std::move(output);
  fcntl(output_.get(), F_SETFL, O_NONBLOCK);
  channel_.emplace(std::move(socket)).send<Request>(SetThreads{options_.threads, options_.threads});
}

void Worker::begin_job(WorkerOptions options) {
  options_ = std::move(options);
  seconds_waited_ = 0;
}

Result& Worker::exchange(Request request) {
  if (death_) throw PluginFailure(*death_);
  if (child_) {
    share_threads();
    channel_->send(request);
    request = {};
  }
  Reply reply = child_ ? await_answer() : service_->handle(request);
  if (const auto* failure = std::get_if<Failure>(&reply)) throw PluginFailure(*failure);
  auto& answer = std::get<Answer>(reply);
  answer.usage.changed_float_mode |= usage().changed_float_mode;  // TBB restores it after a request
  last_answer_ = std::move(answer);
  return last_answer_.result;
}

Reply Worker::await_answer() {
  for (auto before = std::chrono::steady_clock::now();;) {
    std::array<pollfd, 2> sources{{{channel_->socket(), POLLIN}, {output_.get(), POLLIN}}};
    const bool had_ended = child_->has_ended();
    poll(sources.data(), sources.size(), channel_->has_unread() ? 0 : poll_milliseconds);
    forward_output();
    const auto now = std::chrono::steady_clock::now();
    seconds_waited_ += std::chrono::duration<double>(now - std::exchange(before, now)).count();

    if (sources[0].revents != 0 || channel_->has_unread()) {
      std::optional<Reply> reply = channel_->receive<Reply>();
      if (!reply) die(cause_of_death());
      if (std::holds_alternative<Answer>(*reply) || std::holds_alternative<Failure>(*reply)) {
        return std::move(*reply);
      }
      take_notice(*reply);
    } else if (had_ended) {
      die(cause_of_death());  // a process that it started still holds the socket open
    }
    if (options_.timeout > 0 && seconds_waited_ > options_.timeout) {
      die({Failure::Kind::timeout, fmt::format("did not finish in {} s", options_.timeout)});
    }
    share_threads();
  }
}

void Worker::take_notice(const Reply& notice) const {
  if (const auto* log = std::get_if<LogLine>(&notice)) options_.log(log->text);
  if (const auto* progress = std::get_if<FitProgress>(&notice)) options_.progress(progress->done);
}

void Worker::share_threads() {
  const size_t share = options_.thread_share ? options_.thread_share() : options_.threads;
  if (share == std::exchange(share_, share)) return;
  channel_->send<Request>(SetThreads{share, options_.threads});
}

// One pipeful at a time, so that a plugin that never stops printing still times out.
void Worker::forward_output() {
  std::array<char, 65536> buffer;
  const ssize_t count = read(output_.get(), buffer.data(), buffer.size());
  for (const char letter : std::string_view(buffer.data(), std::max<ssize_t>(count, 0))) {
    if (letter != '\n' && letter != '\r') {
      if (partial_line_.size() < max_line_length) partial_line_ += letter;
    } else if (!partial_line_.empty()) {
      last_line_ = std::exchange(partial_line_, {});
      if (++lines_printed_ <= max_lines_shown) options_.log(last_line_);
    }
  }
}

// Given a moment to end by itself.
Failure Worker::cause_of_death() const {
  for (int waited = 0; waited < 400 && !child_->has_ended(); ++waited) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  if (!child_->has_ended()) return {Failure::Kind::crashed, "broke its connection to the host"};
  const Process::Ending ending = child_->wait();
  if (!ending.by_signal)
    return {Failure::Kind::exited, fmt::format("called exit({})", ending.number)};
  return {Failure::Kind::crashed,
          ending.number == SIGKILL ? "was killed (SIGKILL), as the kernel does when memory runs out"
                                   : "died of " + ending.signal_name()};
}

void Worker::die(Failure cause) {
  forward_output();
  child_.reset();
  // An assertion's or an allocator's last words usually say more than the signal.
  const std::string& last_words = partial_line_.empty() ? last_line_ : partial_line_;
  if (!last_words.empty()) cause.message += " after printing: " + last_words;
  death_ = std::move(cause);
  throw PluginFailure(*death_);
}

}  // namespace headbench::worker
