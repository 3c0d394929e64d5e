#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace headbench::heads {

// A child process that runs bridge/ in the user's Python, and the socket that leads to it.
class Interpreter {
 public:
  // `python` is an executable or an environment's folder. `arguments` go to bridge/__main__.py.
  Interpreter(const std::string& python, std::vector<std::string> arguments);
  Interpreter(const Interpreter&) = delete;
  ~Interpreter();

  // Both throw the cause of the interpreter's death, if it has died.
  void send(std::span<const std::byte> bytes);
  void receive(std::span<std::byte> bytes);

 private:
  struct Close {
    void operator()(FILE* file) const { std::fclose(file); }
  };
  using File = std::unique_ptr<FILE, Close>;

  static File adopt(int descriptor, const char* mode);
  [[noreturn]] void throw_cause_of_death() const;

  std::string executable_;
  File bridge_, socket_;
  pid_t id_ = 0;
};

}  // namespace headbench::heads
