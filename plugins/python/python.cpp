// The host's side of the protocol that bridge/headbench/serving.py describes.
#include <algorithm>
#include <optional>
#include <sstream>

#include "headbench/head.hpp"
#include "headbench/simd/random.hpp"
#include "interpreter.hpp"

namespace headbench::heads {

class Python {
 public:
  static constexpr const char* name = "python";
  static constexpr const char* summary =
      "a Python class with fit and sample; other options go to it";

  void declare(Options& options) {
    options.file("file", file_, "the Python file that holds the class");
    options.text("class", class_, "the class, if the file has several");
    options.text("python", python_, "the interpreter, or an environment's folder");
    options.others(class_options_);
  }

  // The user's own modules. Whatever keeps Python from naming them is for the cell to report.
  std::vector<std::string> further_inputs(const Host& /*host*/) {
    std::vector<std::string> paths;
    try {
      interpreter_.emplace(python_, std::vector<std::string>{"imports", file_});
      for (std::string path; !(path = receive_text()).empty();) paths.push_back(path);
    } catch (const std::runtime_error&) {
      return paths;
    }
    return paths;
  }

  void start(const Host& host) {
    std::vector<std::string> arguments{"serve", file_, class_};
    for (const auto& [key, text] : class_options_) arguments.insert(arguments.end(), {key, text});
    interpreter_.emplace(python_, std::move(arguments));
    await_success(host);
  }

  void fit(const Host& host, const hb_training& training) {
    send_numbers({(Key(training.seed) / "fit").bits(), training.season});
    send_windows(*training.train);
    send_windows(*training.validation);
    await_success(host);
  }

  void sample(const Host& host, const hb_sampling& sampling) {
    const hb_windows& contexts = *sampling.contexts;
    send_numbers({(Key(sampling.seed) / "sample" / sampling.first_index).bits(), sampling.draws});
    send_windows(contexts);
    await_success(host);
    const std::span out(sampling.out, contexts.count * sampling.draws * contexts.horizon);
    interpreter_->receive(std::as_writable_bytes(out));
  }

 private:
  void send_numbers(std::initializer_list<uint64_t> numbers) {
    interpreter_->send(std::as_bytes(std::span(numbers)));
  }

  // The rows that the windows span go once, however much the windows overlap.
  void send_windows(const hb_windows& windows) {
    const std::span starts(windows.starts, windows.count);
    const size_t first = starts.empty() ? 0 : std::ranges::min(starts);
    const size_t last = starts.empty() ? 0 : std::ranges::max(starts);
    const size_t rows = starts.empty() ? 0 : last - first + windows.context + windows.horizon;
    send_numbers({windows.count, windows.context, windows.horizon, windows.past_count,
                  windows.known_count, first, rows});
    interpreter_->send(std::as_bytes(starts));
    const auto send_columns = [&](const float* const* columns, size_t count) {
      for (const float* column : std::span(columns, count)) {
        interpreter_->send(std::as_bytes(std::span(column + first, rows)));
      }
    };
    send_columns(&windows.values, 1);
    send_columns(windows.past, windows.past_count);
    send_columns(windows.known, windows.known_count);
  }

  std::string receive_text() {
    uint64_t length = 0;
    interpreter_->receive(std::as_writable_bytes(std::span(&length, 1)));
    std::string text(length, '\0');
    interpreter_->receive(std::as_writable_bytes(std::span(text)));
    return text;
  }

  // The traceback is logged, since the host stops showing the prints of a head that prints much.
  void await_success(const Host& host) {
    const std::string failure = receive_text();
    std::istringstream traceback(receive_text());
    for (std::string line; std::getline(traceback, line);) host.log(line);
    if (!failure.empty()) throw std::runtime_error(failure);
  }

  std::string file_, class_, python_ = "python3";
  std::map<std::string, std::string> class_options_;
  std::optional<Interpreter> interpreter_;
};

}  // namespace headbench::heads

HEADBENCH_HEAD(headbench::heads::Python)
