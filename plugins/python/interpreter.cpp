#include "interpreter.hpp"

#include <fmt/format.h>

#include <sys/mman.h>

#include <csignal>
#include <filesystem>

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

}  // namespace

Interpreter::Interpreter(const std::string& python, std::vector<std::string> arguments)
    : executable_(executable_of(python)),
      bridge_(checked(memfd_create("bridge", MFD_CLOEXEC), "starting Python")) {
  checked(write(bridge_.get(), bridge_zip, sizeof(bridge_zip)), "starting Python");
  auto [near_end, far_end] = connected_pair(Link::socket);
  socket_ = std::move(near_end);

  // A path through this process, and not /proc/self, also serves Python's own children.
  const std::string bridge = fmt::format("/proc/{}/fd/{}", getpid(), bridge_.get());
  arguments.insert(arguments.begin(),
                   {executable_, "-u", "-Xfaulthandler", bridge, std::to_string(bridge_socket)});

  // It stays in the worker's process group, and so ends with the worker.
  try {
    process_.emplace(Process::Launch{
        std::move(arguments), {{far_end.get(), bridge_socket}, {STDERR_FILENO, STDOUT_FILENO}}});
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format(
        "cannot run '{}': {}; set python= to an interpreter, or to a folder that has bin/python",
        executable_, error.code().message()));
  }
}

void Interpreter::send(std::span<const std::byte> bytes) {
  if (!send_all(socket_.get(), bytes)) throw_cause_of_death();
}

void Interpreter::receive(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(socket_.get(), bytes.data(), bytes.size()));
    if (count <= 0) throw_cause_of_death();
    bytes = bytes.subspan(count);
  }
}

void Interpreter::throw_cause_of_death() const {
  const Process::Ending end = process_->wait();
  if (!end.by_signal) {
    throw std::runtime_error(
        fmt::format("{} exited with status {} before it answered", executable_, end.number));
  }
  const char* hint = end.number == SIGKILL ? ", perhaps for lack of memory" : "";
  throw std::runtime_error(fmt::format("{} died of {}{}", executable_, end.signal_name(), hint));
}

}  // namespace headbench::heads
