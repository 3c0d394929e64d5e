#pragma once

#include "harness/catalog/spec.hpp"
#include "harness/worker/parent/worker.hpp"

namespace headbench::catalog {

// Finds plugins. Each file is opened in a worker, so none can harm the parent.
class Catalog {
 public:
  // Looks in `folders`, in HEADBENCH_PLUGIN_PATH and beside the executable.
  explicit Catalog(std::vector<std::filesystem::path> folders, worker::WorkerOptions options = {});

  const std::vector<PluginFile>& files() const { return files_; }

  // By name or by path, whatever state it is in. `kind` narrows the names suggested for an unknown.
  PluginFile locate(const Spec& spec, std::optional<PluginKind> kind = {}) const;
  // Throws InputError unless it is a plugin of this kind, or one that failed while loading.
  PluginFile find(const Spec& spec, std::optional<PluginKind> kind = {}) const;

  // Throws InputError for options that are wrong, or that the plugin's own check refuses. The head
  // `all` stands for every head that needs no option.
  std::vector<Plugin> configure(const std::vector<Spec>& specs, PluginKind kind) const;

 private:
  std::vector<PluginFile> inspect_all(const std::set<std::filesystem::path>& paths) const;
  void check_all(std::vector<Plugin>& plugins) const;

  worker::WorkerOptions options_;
  std::vector<PluginFile> files_;
};

// The folder above the executable's, which holds lib/ and share/.
std::filesystem::path installation();

}  // namespace headbench::catalog
