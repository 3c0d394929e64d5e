// What the parent asks of a worker. Each request names its answer's type as `Result`.
#pragma once

#include "harness/model/cell.hpp"
#include "harness/task/task.hpp"

namespace headbench::worker {

// The hidden command with which the executable starts itself as a worker, and where that finds its
// end of the socket.
inline constexpr const char* worker_command = "__worker";
inline constexpr int worker_socket = 3;

struct Inspect {
  using Result = PluginFile;
  std::string path;
};

// Makes the instance to which the requests below Check go.
struct Create {
  using Result = std::monostate;
  std::string path;
  std::vector<Setting> settings;
};

struct Check {
  struct Result {
    std::vector<std::string> inputs;
    PluginFile file;  // as it is with these settings
  };
  Create plugin;
};

struct Load {
  using Result = Dataset;
  Sizes sizes;
  size_t max_values;
  bool forecast;
};

struct FindSlices {
  using Result = std::vector<std::vector<bool>>;  // slices x contexts
  Contexts<double> contexts;
  std::vector<std::string> slices;
};

struct DrawTruth {
  using Result = Draws;
  Contexts<double> contexts;
  std::vector<Scale> scales;
  size_t draws;
  uint64_t seed;
};

struct Fit {
  using Result = Facts;
  std::shared_ptr<const Training> training;
  std::vector<bool> covariates_seen;
  uint64_t seed;
  bool spares_validation = false;         // there is then no final training on all windows
  std::optional<std::string> saved = {};  // to be restored, in place of any training
};

struct Save {
  using Result = std::string;
};

struct Sample {
  using Result = Draws;
  Contexts<float> contexts;
  size_t draws;
  uint64_t seed;
  size_t stages = 1;  // with more, a head's trace gives so many paths for each draw
};

struct LogDensity {
  using Result = std::vector<float>;
  Contexts<float> contexts;
  std::vector<float> first_values;
};

// Has no answer, and takes effect even while another request is being served.
struct SetThreads {
  size_t share, most;
};

using Request = std::variant<SetThreads, Inspect, Create, Check, Load, FindSlices, DrawTruth, Fit,
                             Save, Sample, LogDensity>;
using Result = std::variant<std::monostate, PluginFile, Check::Result, Dataset, FindSlices::Result,
                            Draws, Facts, Save::Result, LogDensity::Result>;

// Since the worker started, with all that it has started.
struct Usage {
  double processor_seconds = 0;
  int64_t peak_bytes = 0;
  bool changed_float_mode = false;
};

struct Answer {
  Result result;
  Usage usage;
};

struct FitProgress {
  double done;
};

struct LogLine {
  std::string text;
};

// Any number of the first two may come before the answer or the failure.
using Reply = std::variant<FitProgress, LogLine, Answer, Failure>;

}  // namespace headbench::worker
