#pragma once

#include <exception>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/common/descriptor.hpp"
#include "harness/common/process.hpp"
#include "headbench/host.hpp"

namespace headbench::python {

// What Python says before it answers. See bridge/headbench_channel.py.
struct Notice {
  std::string kind, name, value;
};

// The user's code has raised an exception, or its interpreter has died.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A file in memory that Python can open by its path.
class SharedFile {
 public:
  SharedFile();

  int descriptor() const { return file_.get(); }
  std::string path() const;

 private:
  Descriptor file_;
};

// A child process that runs bridge/ in the user's Python, and the socket that leads to it. After a
// failure, every call throws it again.
class Interpreter {
 public:
  // `python` is an executable or an environment's folder. `arguments` go to bridge/__main__.py.
  Interpreter(const std::string& python, std::vector<std::string> arguments);

  template <class Value>
  void send(std::span<Value> values) {
    send_bytes(std::as_bytes(values));
  }
  void send(std::initializer_list<uint64_t> numbers) { send(std::span(numbers)); }

  // Waits for the answer, and passes progress, facts and any traceback on to the host. Returns the
  // other notices.
  std::vector<Notice> await(const Host& host);

  // What follows the answer.
  template <class Value>
  void receive(std::span<Value> values) {
    receive_bytes(std::as_writable_bytes(values));
  }
  std::string receive_text();

 private:
  void send_bytes(std::span<const std::byte> bytes);
  void receive_bytes(std::span<std::byte> bytes);
  Fault cause_of_death() const;
  [[noreturn]] void fail(const auto& error);

  std::string executable_;
  SharedFile bridge_;
  Descriptor socket_;
  std::optional<Process> process_;
  std::exception_ptr failure_;
};

}  // namespace headbench::python
