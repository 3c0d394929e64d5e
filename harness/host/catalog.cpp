#include "harness/host/catalog.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "harness/host/settings.hpp"
#include "harness/host/worker.hpp"

namespace headbench::host {
namespace {
namespace fs = std::filesystem;

constexpr double max_loading_seconds = 30;

// One worker opens file after file, and is replaced only when one kills it.
std::vector<PluginFile> inspect_all(const std::set<fs::path>& paths, double timeout) {
  const WorkerOptions options{.timeout = timeout};
  std::optional<Worker> worker;
  std::vector<PluginFile> files;
  for (const fs::path& path : paths) {
    if (!worker || !worker->is_alive()) worker.emplace(options);
    worker->begin_job(options);
    try {
      files.push_back({worker->call(Inspect{path}), {}});
    } catch (const PluginFailure& failure) {
      const std::string when = worker->is_alive() ? "" : "while loading, ";
      files.push_back(
          {{path, path.stem()}, PluginFailure(failure.status(), when + failure.what())});
    }
  }
  return files;
}

bool runs_without_options(const PluginFile& file) {
  if (file.failure) return file.failed_while_loading();
  return file.info.kind == Kind::head &&
         std::ranges::all_of(file.info.options,
                             [](const auto& option) { return option.default_value.has_value(); });
}

Configured configure_one(const PluginFile& file, const Spec& spec) {
  Configured plugin{display_name(spec, file.info.name), file, {}, spec.sweep};
  if (!file.failure) plugin.settings = resolve_settings(file.info, spec);
  return plugin;
}

bool is_same(const Configured& a, const Configured& b) {
  return a.file.info.path == b.file.info.path &&
         std::ranges::equal(a.settings, b.settings, {}, &Setting::text, &Setting::text);
}

}  // namespace

fs::path installation() { return executable_path().parent_path().parent_path(); }

Catalog::Catalog(std::vector<fs::path> folders, double timeout)
    : timeout_(timeout > 0 ? std::min(timeout, max_loading_seconds) : max_loading_seconds) {
  for (const fs::path& folder : folders) {
    if (!fs::is_directory(folder)) {
      throw InputError("the plugin folder '{}' does not exist; check --plugin-dir",
                       folder.string());
    }
  }
  const char* variable = std::getenv("HEADBENCH_PLUGIN_PATH");
  for (const auto part : std::views::split(std::string_view(variable ? variable : ""), ':')) {
    folders.emplace_back(std::string_view(part.begin(), part.end()));
  }
  folders.push_back(installation() / "lib/headbench");

  std::set<fs::path> paths;
  for (const fs::path& folder : folders) {
    if (!fs::is_directory(folder)) continue;
    for (const fs::path& path : fs::directory_iterator(folder)) {
      if (path.extension() == ".so") paths.insert(fs::weakly_canonical(fs::absolute(path)));
    }
  }
  files_ = inspect_all(paths, timeout_);
  std::ranges::stable_sort(files_, {}, [](const PluginFile& file) { return file.info.name; });
}

PluginFile Catalog::locate(const Spec& spec, std::optional<Kind> kind) const {
  std::vector<PluginFile> matches;
  if (spec.plugin.ends_with(".so")) {
    matches =
        inspect_all({fs::weakly_canonical(fs::absolute(spec.folder / spec.plugin))}, timeout_);
  } else {
    std::ranges::copy_if(files_, std::back_inserter(matches), [&](const PluginFile& file) {
      return canonical_key(file.info.name) == canonical_key(spec.plugin);
    });
    // A broken file claims no name: its own is only a guess from the file's.
    const auto is_broken = [](const PluginFile& file) { return file.failure.has_value(); };
    if (!std::ranges::all_of(matches, is_broken)) std::erase_if(matches, is_broken);
  }

  if (matches.empty()) {
    std::vector<std::string> names;
    for (const PluginFile& file : files_) {
      if (!file.failure && (!kind || file.info.kind == kind)) names.push_back(file.info.name);
    }
    throw InputError("there is no {} named '{}'; {}", kind ? name_of(*kind) : "plugin", spec.plugin,
                     suggest(spec.plugin, names));
  }
  if (matches.size() > 1) {
    throw InputError("both {} and {} are named '{}'; give the path of the one you mean",
                     matches[0].info.path, matches[1].info.path, spec.plugin);
  }
  return matches[0];
}

PluginFile Catalog::find(const Spec& spec, std::optional<Kind> kind) const {
  PluginFile file = locate(spec, kind);
  if (file.failure && !file.failed_while_loading()) {
    throw InputError("{} {}", file.info.path, file.failure->what());
  }
  if (!file.failure && kind && file.info.kind != kind) {
    throw InputError("'{0}' is a {1}; pass it to --{1}", spec.plugin, name_of(file.info.kind));
  }
  return file;
}

std::vector<Configured> Catalog::configure(const std::vector<Spec>& specs, Kind kind) const {
  std::vector<Configured> plugins;
  const auto add = [&](const Spec& spec) {
    Configured plugin = configure_one(find(spec, kind), spec);
    const auto namesake = std::ranges::find(plugins, plugin.name, &Configured::name);
    if (namesake == plugins.end()) {
      plugins.push_back(std::move(plugin));
    } else if (!is_same(*namesake, plugin)) {
      throw InputError("two different {}s are named '{}'; give one another name with name=",
                       name_of(kind), plugin.name);
    }
  };
  for (const Spec& spec : specs) {
    if (kind != Kind::head || spec.plugin != "all") {
      add(spec);
      continue;
    }
    if (!spec.options.empty()) throw InputError("the head 'all' takes no options; name each head");
    for (const PluginFile& file : files_) {
      if (runs_without_options(file)) add({file.info.name});
    }
  }
  return plugins;
}

}  // namespace headbench::host
