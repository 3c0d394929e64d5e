#include "harness/evaluation/environment.hpp"

#include <hwy/targets.h>

#include <fstream>

namespace headbench::evaluation {
namespace {

std::string processor() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

}  // namespace

const char* version() { return HEADBENCH_VERSION; }

store::Properties environment() {
  return {{"headbench", version()},
          {"processor", processor()},
          {"instruction_set", hwy::TargetName(hwy::SupportedAndGeneratedTargets().front())}};
}

}  // namespace headbench::evaluation
