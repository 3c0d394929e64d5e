#pragma once

#include <sys/types.h>

#include <filesystem>

#include "harness/common/descriptor.hpp"
#include "harness/host/failure.hpp"

namespace headbench::host {

std::filesystem::path executable_path();

// This executable, started again as a worker. TBB does not survive a plain fork.
class ChildProcess {
 public:
  ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ~ChildProcess();

  int socket() const { return socket_.get(); }

  // The child's standard output and error; reading never blocks.
  int output() const { return output_.get(); }

  bool has_ended() const;

  // Why the child no longer answers, given a moment to end by itself.
  PluginFailure cause_of_death() const;

 private:
  Descriptor socket_, output_;
  pid_t id_ = 0;
};

}  // namespace headbench::host
