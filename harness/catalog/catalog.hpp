#pragma once

#include "harness/catalog/spec.hpp"
#include "harness/common/errors.hpp"
#include "harness/worker/parent/worker.hpp"

namespace headbench::catalog {

// A head where a dataset is wanted, or the reverse.
class WrongKind : public InputError {
 public:
  WrongKind(const std::string& name, PluginKind kind)
      : InputError("'{0}' is a {1}; pass it to --{1}", name, name_of(kind)) {}
};

// Finds plugins. Each file is opened in a worker, so none can harm the parent.
class Catalog {
 public:
  // Looks in `folders`, in HEADBENCH_PLUGIN_PATH and beside the executable.
  explicit Catalog(std::vector<std::filesystem::path> folders, worker::WorkerOptions options = {});

  const std::vector<PluginFile>& files() const { return files_; }

  // By name or by path, whatever state they are in: one plugin, or a head and a dataset that share
  // the name. `kind` chooses between those, and narrows the names suggested for an unknown.
  std::vector<PluginFile> locate(const Spec& spec, std::optional<PluginKind> kind = {}) const;
  // Throws InputError unless it is a plugin of this kind, or one that failed while loading.
  PluginFile find(const Spec& spec, std::optional<PluginKind> kind = {}) const;

  // Throws InputError for options that are wrong, or that the plugin's own check refuses. The head
  // `all` stands for every head that needs no option, and its options join the `shared` ones.
  std::vector<Plugin> configure(const std::vector<Spec>& specs, PluginKind kind,
                                const Spec& shared = {}) const;

 private:
  std::vector<PluginFile> inspect_all(const std::set<std::filesystem::path>& paths) const;
  std::vector<Spec> spell_out(const std::vector<Spec>& specs, PluginKind kind) const;

  worker::WorkerOptions options_;
  std::vector<PluginFile> files_;
};

// The folder above the executable's, which holds lib/ and share/.
std::filesystem::path installation();

}  // namespace headbench::catalog
