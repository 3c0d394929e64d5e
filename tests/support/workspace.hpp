#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>
#include <vector>

namespace headbench::testing {

struct Outcome {
  int status;
  std::string out, err;
};

using Rows = std::vector<std::vector<std::string>>;

// A temporary folder in which to drive the real executable.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  ~Workspace();

  std::filesystem::path path(const std::string& name = "") const { return folder_ / name; }
  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;

  // Runs a shell command in the folder, with the built headbench first on the PATH and the test
  // plugins' folder in $PLUGINS.
  Outcome shell(const std::string& command) const;
  Outcome headbench(const std::string& arguments) const { return shell("headbench " + arguments); }

  // Ends headbench with SIGKILL, unless it has finished by then.
  Outcome kill_after(double seconds, const std::string& arguments) const;

  // Reals come with all their digits.
  Rows query(const std::string& sql, const std::string& file = "results.db") const;
  double number(const std::string& sql) const { return std::stod(query(sql).at(0).at(0)); }

  // Over all contexts and the whole horizon.
  double score(const std::string& head, const std::string& metric) const;

 private:
  std::filesystem::path folder_;
};

// Starts a command that has to respect permissions, even as root.
inline const std::string as_a_user =
    geteuid() == 0 ? "setpriv --bounding-set -dac_override --inh-caps -dac_override " : "";

// Options for a run on a simulator that takes a fraction of a second.
inline const std::string small_sizes =
    " --contexts 101 --context 8 --horizon 4 --samples 20 --truth-samples 50 ";
inline const std::string small_well = " --dataset double-well:series=500,name=well" + small_sizes;

}  // namespace headbench::testing
