#include "harness/common/process.hpp"

#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <map>

#include "harness/common/descriptor.hpp"

namespace headbench {
namespace {

// Leaves the child a zombie, so that its id stays ours until the destructor.
siginfo_t peek(pid_t child, int flags) {
  siginfo_t info{};
  while (waitid(P_PID, child, &info, WEXITED | WNOWAIT | flags) != 0 && errno == EINTR) {
  }
  return info;
}

}  // namespace

std::string Process::Ending::signal_name() const {
  // glibc names signals only from 2.32 on.
  const std::map<int, std::string> names{
      {SIGSEGV, "SIGSEGV"}, {SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},  {SIGFPE, "SIGFPE"},
      {SIGILL, "SIGILL"},   {SIGKILL, "SIGKILL"}, {SIGTERM, "SIGTERM"}};
  const std::string name =
      names.contains(number) ? names.at(number) : "signal " + std::to_string(number);
  return name + " (" + strsignal(number) + ")";
}

Process::Process(Launch launch) : leads_group_(launch.leads_group) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const auto& [ours, theirs] : launch.descriptors) {
    posix_spawn_file_actions_adddup2(&files, ours, theirs);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (leads_group_) {
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  std::vector<char*> words(launch.words.size() + 1);
  std::ranges::transform(launch.words, words.begin(),
                         [](std::string& word) { return word.data(); });
  const char* executable = launch.executable.empty() ? words[0] : launch.executable.c_str();
  const int error = posix_spawnp(&id_, executable, &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "starting " + launch.words[0]);
}

Process::~Process() {
  if (leads_group_) kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // it may have left its group
  waitpid(id_, nullptr, 0);
}

bool Process::has_ended() const { return peek(id_, WNOHANG).si_pid != 0; }

Process::Ending Process::wait() const {
  const siginfo_t end = peek(id_, 0);
  return {end.si_code != CLD_EXITED, end.si_status};
}

ProgramOutput run_program(std::vector<std::string> words, Errors errors) {
  auto [ours, theirs] = connected_pair(Link::pipe);
  Process::Launch launch{std::move(words), {{theirs.get(), STDOUT_FILENO}}};
  if (errors == Errors::captured) launch.descriptors.emplace_back(theirs.get(), STDERR_FILENO);
  const Process program(std::move(launch));
  theirs = Descriptor();
  std::string text;
  std::array<char, 4096> block{};
  while (const ssize_t count =
             checked(read(ours.get(), block.data(), block.size()), "reading a pipe")) {
    text.append(block.data(), count);
  }
  const Process::Ending ending = program.wait();
  return {!ending.by_signal && ending.number == 0, text};
}

}  // namespace headbench
