// The one way to start a program.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace headbench {

// A child process, killed with its owner.
class Process {
 public:
  struct Launch {
    std::vector<std::string> words;
    std::vector<std::pair<int, int>> descriptors = {};  // ours, and its number in the child
    std::string executable = {};                        // else the first word, on the PATH
    bool leads_group = false;  // then it has no input, and all that it starts is killed with it
  };

  struct Ending {
    bool by_signal;
    int number;  // of the signal, or the exit status

    // Such as "SIGSEGV (Segmentation fault)".
    std::string signal_name() const;
  };

  // Throws std::system_error.
  explicit Process(Launch launch);
  Process(const Process&) = delete;
  ~Process();

  bool has_ended() const;
  Ending wait() const;

 private:
  pid_t id_ = 0;
  bool leads_group_;
};

struct ProgramOutput {
  bool succeeded;
  std::string text;
};

enum class Errors { shown, captured };

// Waits for its end. Throws std::system_error if it cannot be started.
ProgramOutput run_program(std::vector<std::string> words, Errors errors);

}  // namespace headbench
