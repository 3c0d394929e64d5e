#include "harness/evaluation/environment.hpp"

#include <hwy/targets.h>

#include <fstream>

#include "harness/common/shell.hpp"

namespace headbench::evaluation {
namespace {

std::string processor() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

std::string command() {
  std::ifstream file("/proc/self/cmdline");
  std::vector<std::string> words;
  for (std::string word; std::getline(file, word, '\0');) {
    words.push_back(words.empty() ? "headbench" : word);
  }
  return shell_line(words);
}

}  // namespace

const char* version() { return HEADBENCH_VERSION; }

store::Properties environment() {
  return {{"headbench", version()},
          {"command", command()},
          {"processor", processor()},
          {"instruction_set", hwy::TargetName(hwy::SupportedAndGeneratedTargets().front())}};
}

}  // namespace headbench::evaluation
