// What the parent asks of a worker. Each request names its answer's type as `Result`.
#pragma once

#include <map>
#include <variant>

#include "harness/host/data.hpp"
#include "harness/host/plugin_info.hpp"

namespace headbench::host {

using Nothing = std::monostate;
using Facts = std::map<std::string, std::string>;

// Contexts x draws x horizon, scaled.
using Draws = std::vector<float>;

struct Inspect {
  using Result = PluginInfo;
  std::string path;

  void serialize(auto& archive) { archive(path); }
};

// Makes the instance to which the requests below go.
struct Create {
  using Result = Nothing;
  std::string path;
  std::vector<Setting> settings;

  void serialize(auto& archive) { archive(path, settings); }
};

struct Load {
  using Result = Dataset;
  WindowSize size;
  size_t contexts;
  uint64_t seed;
  size_t max_values;
  bool forecast = false;

  void serialize(auto& archive) { archive(size, contexts, seed, max_values, forecast); }
};

struct FindSlices {
  using Result = std::vector<std::vector<bool>>;  // slices x contexts
  Contexts<double> contexts;
  size_t slices;

  void serialize(auto& archive) { archive(contexts, slices); }
};

struct DrawTruth {
  using Result = Draws;
  Contexts<double> contexts;
  std::vector<Scale> scales;
  size_t draws;
  uint64_t seed;

  void serialize(auto& archive) { archive(contexts, scales, draws, seed); }
};

struct Fit {
  using Result = Facts;
  Table<float> table;
  WindowSize size;
  std::vector<uint64_t> train, validation;  // each window's first row
  size_t season;
  uint64_t seed;
  size_t week = 0;
  std::vector<std::string> covariates = {};  // in the table's order
  std::vector<uint64_t> all = {};            // as in hb_training

  void serialize(auto& archive) {
    archive(table, size, train, validation, season, seed, week, covariates, all);
  }
};

struct Sample {
  using Result = Draws;
  Contexts<float> contexts;
  size_t draws;
  uint64_t seed;
  size_t stages = 1;  // with more, a head's trace gives so many paths for each draw

  void serialize(auto& archive) { archive(contexts, draws, seed, stages); }
};

struct LogDensity {
  using Result = std::vector<float>;
  Contexts<float> contexts;
  std::vector<float> first_values;

  void serialize(auto& archive) { archive(contexts, first_values); }
};

// Has no answer, and takes effect even while another request is being served.
struct SetThreads {
  size_t share, most;

  void serialize(auto& archive) { archive(share, most); }
};

using Request =
    std::variant<SetThreads, Inspect, Create, Load, FindSlices, DrawTruth, Fit, Sample, LogDensity>;

using Result = std::variant<Nothing, PluginInfo, Dataset, FindSlices::Result, Draws, Facts>;

// Since the worker started.
struct Usage {
  double processor_seconds = 0;
  uint64_t peak_bytes = 0;
  bool changed_float_mode = false;

  void serialize(auto& archive) { archive(processor_seconds, peak_bytes, changed_float_mode); }
};

struct Answer {
  Result result;
  Usage usage;

  void serialize(auto& archive) { archive(result, usage); }
};

struct Failed {
  std::string status, message;

  void serialize(auto& archive) { archive(status, message); }
};

struct Progress {
  double done;

  void serialize(auto& archive) { archive(done); }
};

struct Log {
  std::string line;

  void serialize(auto& archive) { archive(line); }
};

// Any number of the first two may come before the answer or the failure.
using Reply = std::variant<Progress, Log, Answer, Failed>;

}  // namespace headbench::host
