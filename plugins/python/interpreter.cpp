#include "interpreter.hpp"

#include <fmt/format.h>

#include <sys/mman.h>

#include <csignal>
#include <filesystem>
#include <sstream>

namespace headbench::python {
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

SharedFile::SharedFile()
    : file_(checked(memfd_create("headbench", MFD_CLOEXEC), "starting Python")) {}

// Through this process, and not /proc/self, so that it also serves Python's own children.
std::string SharedFile::path() const {
  return fmt::format("/proc/{}/fd/{}", getpid(), descriptor());
}

Interpreter::Interpreter(const std::string& python, std::vector<std::string> arguments)
    : executable_(executable_of(python)) {
  checked(write(bridge_.descriptor(), bridge_zip, sizeof(bridge_zip)), "starting Python");
  auto [near_end, far_end] = connected_pair(Link::socket);
  socket_ = std::move(near_end);

  arguments.insert(arguments.begin(), {executable_, "-u", "-Xfaulthandler", bridge_.path(),
                                       std::to_string(bridge_socket)});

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

void Interpreter::fail(const auto& error) {
  failure_ = std::make_exception_ptr(error);
  throw error;
}

void Interpreter::send_bytes(std::span<const std::byte> bytes) {
  if (failure_) std::rethrow_exception(failure_);
  if (!send_all(socket_.get(), bytes)) fail(cause_of_death());
}

void Interpreter::receive_bytes(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(socket_.get(), bytes.data(), bytes.size()));
    if (count <= 0) fail(cause_of_death());
    bytes = bytes.subspan(count);
  }
}

std::string Interpreter::receive_text() {
  uint64_t length = 0;
  receive(std::span(&length, 1));
  std::string text(length, '\0');
  receive(std::span(text));
  return text;
}

std::vector<Notice> Interpreter::await(const Host& host) {
  for (std::vector<Notice> notices;;) {
    Notice notice{receive_text(), receive_text(), receive_text()};
    if (notice.kind == "answer") return notices;
    if (notice.kind == "mistake") fail(std::runtime_error(notice.name));
    if (notice.kind == "exception") {
      // Logged, since the host stops showing the prints of a plugin that prints much.
      std::istringstream traceback(notice.value);
      for (std::string line; std::getline(traceback, line);) host.log(line);
      fail(Fault(notice.name));
    }
    if (notice.kind == "progress") {
      host.progress(std::strtod(notice.value.c_str(), nullptr));
    } else if (notice.kind == "fact") {
      host.record(notice.name, notice.value);
    } else if (notice.kind == "log") {
      host.log(notice.value);
    } else {
      notices.push_back(std::move(notice));
    }
  }
}

Fault Interpreter::cause_of_death() const {
  const Process::Ending end = process_->wait();
  if (!end.by_signal)
    return Fault(
        fmt::format("{} exited with status {} before it answered", executable_, end.number));
  const char* hint = end.number == SIGKILL ? ", perhaps for lack of memory" : "";
  return Fault(fmt::format("{} died of {}{}", executable_, end.signal_name(), hint));
}

}  // namespace headbench::python
