#include "interpreter.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>

namespace headbench::heads {
namespace {

constexpr unsigned char bridge_zip[] = {
#include "bridge_zip.inc"
};

// Not standard input or output, so that the user's prints cannot mix with replies.
constexpr int bridge_socket = 3;

std::string executable_of(std::string python) {
  const char* home = std::getenv("HOME");
  if (home && python.starts_with("~/")) python.replace(0, 1, home);
  const std::string in_environment = python + "/bin/python";
  return std::filesystem::exists(in_environment) ? in_environment : python;
}

[[noreturn]] void throw_system_error() {
  throw std::system_error(errno, std::generic_category(), "starting Python");
}

}  // namespace

Interpreter::Interpreter(const std::string& python, std::vector<std::string> arguments)
    : executable_(executable_of(python)), bridge_(adopt(memfd_create("bridge", MFD_CLOEXEC), "w")) {
  std::fwrite(bridge_zip, 1, sizeof(bridge_zip), bridge_.get());
  if (std::fflush(bridge_.get()) != 0) throw_system_error();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_system_error();
  socket_ = adopt(ends[0], "r");
  const File far_end = adopt(ends[1], "r");

  // A path through this process, and not /proc/self, also serves Python's own children.
  const std::string bridge = fmt::format("/proc/{}/fd/{}", getpid(), fileno(bridge_.get()));
  arguments.insert(arguments.begin(),
                   {executable_, "-u", "-Xfaulthandler", bridge, std::to_string(bridge_socket)});
  std::vector<char*> words(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();

  // It stays in the worker's process group, and so ends with the worker.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], bridge_socket);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
  const int error = posix_spawnp(&id_, words[0], &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    throw std::runtime_error(fmt::format(
        "cannot run '{}': {}; set python= to an interpreter, or to a folder that has bin/python",
        executable_, std::strerror(error)));
  }
}

Interpreter::~Interpreter() {
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Interpreter::send(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(fileno(socket_.get()), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes = bytes.subspan(sent);
    } else if (errno != EINTR) {
      throw_cause_of_death();
    }
  }
}

void Interpreter::receive(std::span<std::byte> bytes) {
  if (std::fread(bytes.data(), 1, bytes.size(), socket_.get()) != bytes.size()) {
    throw_cause_of_death();
  }
}

Interpreter::File Interpreter::adopt(int descriptor, const char* mode) {
  File file(descriptor < 0 ? nullptr : fdopen(descriptor, mode));
  if (!file) throw_system_error();
  return file;
}

void Interpreter::throw_cause_of_death() const {
  siginfo_t end{};
  waitid(P_PID, id_, &end, WEXITED | WNOWAIT);  // the id stays ours until the destructor
  if (end.si_code == CLD_EXITED) {
    throw std::runtime_error(
        fmt::format("{} exited with status {} before it answered", executable_, end.si_status));
  }
  const char* hint = end.si_status == SIGKILL ? ", perhaps for lack of memory" : "";
  throw std::runtime_error(fmt::format("{} died of signal {} ({}){}", executable_, end.si_status,
                                       strsignal(end.si_status), hint));
}

}  // namespace headbench::heads
