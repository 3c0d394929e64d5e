#include "harness/host/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "harness/host/serve.hpp"

namespace headbench::host {
namespace {

// Unlike the file's name, this still leads to the running program after a rebuild.
constexpr const char* self = "/proc/self/exe";

// Leaves the child a zombie, so that its id stays ours until the destructor.
siginfo_t peek(pid_t child) {
  siginfo_t info{};
  waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT);
  return info;
}

}  // namespace

std::filesystem::path executable_path() { return std::filesystem::read_symlink(self); }

ChildProcess::ChildProcess() {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "opening a socket");
  socket_ = Descriptor(ends[0]);
  const Descriptor child_socket(ends[1]);
  checked(pipe2(ends.data(), O_CLOEXEC), "opening a pipe");
  output_ = Descriptor(ends[0]);
  const Descriptor child_output(ends[1]);
  fcntl(output_.get(), F_SETFL, O_NONBLOCK);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, child_output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, child_output.get(), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&files, child_socket.get(), worker_socket);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&files, worker_socket + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string name = "headbench";
  std::string command = worker_command;
  const std::array<char*, 3> arguments{name.data(), command.data(), nullptr};
  const int error = posix_spawn(&id_, self, &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), "starting a worker");
}

ChildProcess::~ChildProcess() {
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // in case the plugin has left its group
  waitpid(id_, nullptr, 0);
}

bool ChildProcess::has_ended() const { return peek(id_).si_pid != 0; }

PluginFailure ChildProcess::cause_of_death() const {
  for (int waited = 0; waited < 400 && !has_ended(); ++waited) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  const siginfo_t end = peek(id_);
  if (end.si_pid == 0) return {status::crashed, "broke its connection to the host"};
  if (end.si_code == CLD_EXITED) {
    return {status::exited, fmt::format("called exit({})", end.si_status)};
  }
  if (end.si_status == SIGKILL) {
    return {status::crashed, "was killed (SIGKILL), as the kernel does when memory runs out"};
  }
  return {status::crashed, fmt::format("died of SIG{} ({})", sigabbrev_np(end.si_status),
                                       sigdescr_np(end.si_status))};
}

}  // namespace headbench::host
