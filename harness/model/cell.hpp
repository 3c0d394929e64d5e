#pragma once

#include <filesystem>
#include <set>
#include <variant>

#include "harness/model/cell_inputs.hpp"
#include "harness/model/failure.hpp"
#include "harness/model/scores.hpp"

namespace headbench {

// Results repeat to the bit on one of these.
struct Platform {
  std::string version, processor, instruction_set;
  std::string commit;  // of the suite's folder, if git knows it

  auto operator<=>(const Platform&) const = default;
};

// How a cell came to be run.
struct Origin {
  std::string command;
  Platform platform;
  std::set<std::filesystem::path> files;  // that were read, and that no output may replace
  std::string suite = {};                 // the hash under which the results file keeps its text
};

// What a head said of itself.
struct Facts {
  std::string parameters, updates, encoder;
  std::map<std::string, std::string> others;

  static constexpr std::array known{std::pair("parameters", &Facts::parameters),
                                    std::pair("updates", &Facts::updates),
                                    std::pair("encoder", &Facts::encoder)};

  void record(const std::string& name, const std::string& value) {
    const auto* fact = std::ranges::find(known, name, [](const auto& pair) { return pair.first; });
    (fact == known.end() ? others[name] : this->*fact->second) = value;
  }
};

// In processor time, and without scoring.
struct Cost {
  double fit_seconds = 0, sample_seconds = 0;
  int64_t peak_bytes = 0;

  double seconds() const { return fit_seconds + sample_seconds; }
};

struct Cell : CellInputs {
  std::variant<Scores, Failure> outcome;
  Origin origin;
  Cost cost;
  Facts facts;
  std::string finished;  // the time in UTC, once it is stored

  const Failure* failure() const { return std::get_if<Failure>(&outcome); }

  // Empty if it failed.
  const Scores& scores() const {
    static const Scores none;
    return failure() ? none : std::get<Scores>(outcome);
  }
};

}  // namespace headbench
