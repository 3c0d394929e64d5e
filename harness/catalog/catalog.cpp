#include "harness/catalog/catalog.hpp"

#include <cstdlib>

#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"

namespace headbench::catalog {
namespace {
namespace fs = std::filesystem;

constexpr double max_loading_seconds = 30;

// One worker serves request after request, and is replaced only when one kills it.
worker::Worker& living(std::optional<worker::Worker>& worker,
                       const worker::WorkerOptions& options) {
  if (!worker || !worker->is_alive()) worker.emplace(options);
  worker->begin_job(options);
  return *worker;
}

bool runs_without_options(const PluginFile& file) {
  if (file.failure) return file.failed_while_loading();
  return file.kind == PluginKind::head && std::ranges::all_of(file.options, [](const auto& option) {
           return option.default_value.has_value();
         });
}

Plugin configure_one(const PluginFile& file, const Spec& spec) {
  Plugin plugin{display_name(spec, file.name), file, {}, spec.sweep};
  if (!file.failure) plugin.settings = resolve_settings(file, spec);
  return plugin;
}

bool is_same(const Plugin& a, const Plugin& b) {
  return a.file.path == b.file.path &&
         std::ranges::equal(a.settings, b.settings, {}, &Setting::text, &Setting::text);
}

}  // namespace

fs::path installation() { return worker::executable_path().parent_path().parent_path(); }

Catalog::Catalog(std::vector<fs::path> folders, worker::WorkerOptions options)
    : options_(std::move(options)) {
  for (const fs::path& folder : folders) {
    if (!fs::is_directory(folder)) {
      throw InputError("the plugin folder '{}' does not exist; check --plugin-dir",
                       folder.string());
    }
  }
  const char* variable = std::getenv("HEADBENCH_PLUGIN_PATH");
  for (const std::string& part : split(variable ? variable : "", ":")) folders.emplace_back(part);
  folders.push_back(installation() / "lib/headbench");

  std::set<fs::path> paths;
  for (const fs::path& folder : folders) {
    if (!fs::is_directory(folder)) continue;
    for (const fs::path& path : fs::directory_iterator(folder)) {
      if (path.extension() == ".so") paths.insert(fs::weakly_canonical(fs::absolute(path)));
    }
  }
  files_ = inspect_all(paths);
  std::ranges::stable_sort(files_, {}, [](const PluginFile& file) { return file.name; });
}

std::vector<PluginFile> Catalog::inspect_all(const std::set<fs::path>& paths) const {
  worker::WorkerOptions brief = options_;
  if (brief.timeout == 0 || brief.timeout > max_loading_seconds)
    brief.timeout = max_loading_seconds;
  std::optional<worker::Worker> worker;
  std::vector<PluginFile> files;
  for (const fs::path& path : paths) {
    try {
      files.push_back(living(worker, brief).call(worker::Inspect{path}));
    } catch (const PluginFailure& error) {
      files.push_back({.path = path,
                       .name = path.stem(),
                       .failure = error.failure(worker->is_alive() ? "" : "while loading, ")});
    }
  }
  return files;
}

void Catalog::check_all(std::vector<Plugin>& plugins) const {
  std::optional<worker::Worker> worker;
  for (Plugin& plugin : plugins) {
    if (!plugin.file.has_check) continue;
    try {
      plugin.further_inputs =
          living(worker, options_).call(worker::Check{{plugin.file.path, plugin.settings}});
    } catch (const PluginFailure& error) {
      if (error.kind() == Failure::Kind::error)
        throw InputError("{}: {}", plugin.name, error.what());
      plugin.file.failure = error.failure();
    }
  }
}

PluginFile Catalog::locate(const Spec& spec, std::optional<PluginKind> kind) const {
  std::vector<PluginFile> matches;
  if (spec.plugin.ends_with(".so")) {
    matches = inspect_all({fs::weakly_canonical(fs::absolute(spec.folder / spec.plugin))});
  } else {
    std::ranges::copy_if(files_, std::back_inserter(matches), [&](const PluginFile& file) {
      return canonical_key(file.name) == canonical_key(spec.plugin);
    });
    // A broken file claims no name: its own is only a guess from the file's.
    const auto is_broken = [](const PluginFile& file) { return file.failure.has_value(); };
    if (!std::ranges::all_of(matches, is_broken)) std::erase_if(matches, is_broken);
  }

  if (matches.empty()) {
    std::vector<std::string> names;
    for (const PluginFile& file : files_) {
      if (!file.failure && (!kind || file.kind == kind)) names.push_back(file.name);
    }
    throw InputError("there is no {} named '{}'; {}", kind ? name_of(*kind) : "plugin", spec.plugin,
                     suggest(spec.plugin, names));
  }
  if (matches.size() > 1) {
    throw InputError("both {} and {} are named '{}'; give the path of the one you mean",
                     matches[0].path, matches[1].path, spec.plugin);
  }
  return matches[0];
}

PluginFile Catalog::find(const Spec& spec, std::optional<PluginKind> kind) const {
  PluginFile file = locate(spec, kind);
  if (file.failure && !file.failed_while_loading()) {
    throw InputError("{} {}", file.path, file.failure->message);
  }
  if (!file.failure && kind && file.kind != kind) {
    throw InputError("'{0}' is a {1}; pass it to --{1}", spec.plugin, name_of(file.kind));
  }
  return file;
}

std::vector<Plugin> Catalog::configure(const std::vector<Spec>& specs, PluginKind kind) const {
  std::vector<Plugin> plugins;
  const auto add = [&](const Spec& spec) {
    Plugin plugin = configure_one(find(spec, kind), spec);
    const auto namesake = std::ranges::find(plugins, plugin.name, &Plugin::name);
    if (namesake == plugins.end()) {
      plugins.push_back(std::move(plugin));
    } else if (!is_same(*namesake, plugin)) {
      throw InputError("two different {}s are named '{}'; give one another name with name=",
                       name_of(kind), plugin.name);
    }
  };
  for (const Spec& spec : specs) {
    if (kind != PluginKind::head || spec.plugin != "all") {
      add(spec);
      continue;
    }
    if (!spec.options.empty()) throw InputError("the head 'all' takes no options; name each head");
    for (const PluginFile& file : files_) {
      if (runs_without_options(file)) add({file.name});
    }
  }
  check_all(plugins);
  return plugins;
}

}  // namespace headbench::catalog
