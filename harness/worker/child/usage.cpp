#include <unistd.h>

#include <cfenv>
#include <fstream>
#include <limits>
#include <sstream>

#include "harness/worker/child/service.hpp"

namespace headbench::worker {
namespace {
namespace fs = std::filesystem;

double own_seconds(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// cutime and cstime, fields 16 and 17 in proc(5). Field 2, the name, may hold spaces.
double ended_children_seconds(const fs::path& folder) {
  std::string stat;
  std::getline(std::ifstream(folder / "stat"), stat, '\0');
  std::istringstream fields(stat.substr(stat.rfind(')') + 1));
  std::string skipped;
  for (int field = 3; field < 16; ++field) fields >> skipped;
  double user_ticks = 0;
  double system_ticks = 0;
  fields >> user_ticks >> system_ticks;
  return (user_ticks + system_ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

// VmHWM in proc(5).
int64_t peak_bytes(const fs::path& folder) {
  std::ifstream status(folder / "status");
  int64_t kilobytes = 0;
  for (std::string word; status >> word && word != "VmHWM:";) continue;
  status >> kilobytes;
  return kilobytes * 1024;
}

void add_usage(pid_t process, Usage& usage) {
  const fs::path folder = fs::path("/proc") / std::to_string(process);
  usage.processor_seconds += own_seconds(process) + ended_children_seconds(folder);
  usage.peak_bytes += peak_bytes(folder);
  std::error_code ended;  // a process may go at any moment
  for (fs::directory_iterator thread(folder / "task", ended); thread != fs::directory_iterator();
       thread.increment(ended)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;) add_usage(child, usage);
  }
}

bool float_mode_is_default() {
  volatile float tiny = std::numeric_limits<float>::denorm_min();
  return std::fegetround() == FE_TONEAREST && tiny + tiny != 0;
}

}  // namespace

Usage own_usage() {
  Usage usage{.changed_float_mode = !float_mode_is_default()};
  add_usage(getpid(), usage);
  return usage;
}

}  // namespace headbench::worker
