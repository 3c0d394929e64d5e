#include "harness/run/environment.hpp"

#include <cstdlib>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <hwy/highway.h>
#include <tbb/info.h>

#include "harness/common/files.hpp"
#include "harness/common/text.hpp"

namespace headbench::run {
namespace {

std::string processor_name() {
  for (const std::string& line : split(read_file("/proc/cpuinfo"), "\n")) {
    // ARM's kernels give no name.
    if (line.starts_with("model name") || line.starts_with("CPU part"))
      return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

std::string command_line() {
  Words words = split(read_file("/proc/self/cmdline"), {"\0", 1});
  words.front() = "headbench";
  words.pop_back();
  return shell_line(words);
}

std::string commit_of(const std::filesystem::path& folder) try {
  const auto [succeeded, text] =
      run_program({"git", "-C", folder, "rev-parse", "HEAD"}, Errors::captured);
  return succeeded ? split(text, "\n").end()[-2] : "";
} catch (const std::system_error&) {
  return {};
}

// Slurm does not confine a job to its cores unless it is set up to, and TBB goes by that alone.
size_t cores_given() {
  const auto cores = static_cast<size_t>(tbb::info::default_concurrency());
  for (const char* name : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"}) {
    const char* text = std::getenv(name);
    if (const size_t given = text ? std::strtoul(text, nullptr, 10) : 0)
      return std::min(cores, given);
  }
  return cores;
}

}  // namespace

const char* version() { return HEADBENCH_VERSION; }

const char* instruction_set() {
  return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

Origin origin_of(const suite::RunOptions& options) {
  Origin origin{command_line(), {version(), processor_name(), instruction_set()}};
  if (!options.suite.empty()) {
    origin.platform.commit = commit_of(options.suite.parent_path());
    origin.files = {options.suite};
  }
  return origin;
}

worker::WorkerOptions worker_options(const suite::RunOptions& options) {
  return {options.threads > 0 ? options.threads : cores_given(), options.timeout,
          options.in_process};
}

void label_as_trial(suite::RunOptions& options) {
  using namespace std::chrono;
  const auto now = system_clock::now();
  options.is_trial = true;
  options.label = fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(system_clock::to_time_t(now)),
                              duration_cast<milliseconds>(now.time_since_epoch()).count() % 1000);
}

}  // namespace headbench::run
