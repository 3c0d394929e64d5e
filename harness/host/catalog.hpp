// Finds plugins. Each file is opened in a worker, so none can harm the parent.
#pragma once

#include <optional>

#include "harness/host/failure.hpp"
#include "harness/host/plugin_info.hpp"
#include "harness/host/spec.hpp"

namespace headbench::host {

struct PluginFile {
  PluginInfo info;  // of a broken file, only the path and its stem as the name
  std::optional<PluginFailure> failure;

  // It ran code of its own and went wrong, which is a fault of a plugin and not a stray file.
  bool failed_while_loading() const { return failure && failure->status() != status::not_a_plugin; }
};

// A plugin with its options checked, ready to be created.
struct Configured {
  std::string name;
  PluginFile file;
  std::vector<Setting> settings;
  std::string sweep;
};

class Catalog {
 public:
  // Looks in `folders`, in HEADBENCH_PLUGIN_PATH and beside the executable.
  explicit Catalog(std::vector<std::filesystem::path> folders, double timeout = 0);

  const std::vector<PluginFile>& files() const { return files_; }

  // By name or by path, whatever state it is in. `kind` narrows the names suggested for an unknown.
  PluginFile locate(const Spec& spec, std::optional<Kind> kind = {}) const;

  // Throws InputError unless it is a plugin of this kind, or one that failed while loading.
  PluginFile find(const Spec& spec, std::optional<Kind> kind = {}) const;

  // The head `all` stands for every head that needs no option.
  std::vector<Configured> configure(const std::vector<Spec>& specs, Kind kind) const;

 private:
  double timeout_;
  std::vector<PluginFile> files_;
};

// The folder above the executable's, which holds lib/ and share/.
std::filesystem::path installation();

}  // namespace headbench::host
