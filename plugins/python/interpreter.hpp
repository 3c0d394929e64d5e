#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/common/descriptor.hpp"
#include "harness/common/process.hpp"

namespace headbench::heads {

// A child process that runs bridge/ in the user's Python, and the socket that leads to it.
class Interpreter {
 public:
  // `python` is an executable or an environment's folder. `arguments` go to bridge/__main__.py.
  Interpreter(const std::string& python, std::vector<std::string> arguments);

  // Both throw the cause of the interpreter's death, if it has died.
  void send(std::span<const std::byte> bytes);
  void receive(std::span<std::byte> bytes);

 private:
  [[noreturn]] void throw_cause_of_death() const;

  std::string executable_;
  Descriptor bridge_, socket_;
  std::optional<Process> process_;
};

}  // namespace headbench::heads
