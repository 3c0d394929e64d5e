#include "harness/catalog/catalog.hpp"

#include <cstdlib>

#include "harness/catalog/variants.hpp"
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

// Every dataset has these two, which the host applies, unless it declares them itself.
std::vector<PluginOption> size_options(const PluginFile& file) {
  std::vector<PluginOption> options;
  for (const auto& [name, most] : {std::pair("context", max_context), {"horizon", max_horizon}}) {
    if (file.kind == PluginKind::dataset && !file.find(name))
      options.push_back({name, PluginOption::Type::integer, {}, "", 1, static_cast<double>(most)});
  }
  return options;
}

Plugin configure_one(const PluginFile& file, Spec spec) {
  Plugin plugin{display_name(spec, file.name), file, {}, spec.sweep};
  if (file.failure) return plugin;
  for (const PluginOption& option : size_options(file)) {
    const auto given = std::ranges::find(
        spec.options, option.name, [](const auto& entry) { return canonical_key(entry.first); });
    if (given == spec.options.end()) continue;
    (option.name == "context" ? plugin.context : plugin.horizon) =
        static_cast<size_t>(parse_setting(option, given->second, file.name + ": ").number);
    spec.options.erase(given);
  }
  plugin.settings = resolve_settings(file, spec);
  return plugin;
}

// Asks plugins what they are with their settings.
class Checker {
 public:
  explicit Checker(worker::WorkerOptions options) : options_(std::move(options)) {}

  worker::Check::Result check(const PluginFile& file, const Spec& spec) {
    const Plugin plugin = configure_one(file, spec);
    if (!file.has_check) return {{}, file};
    try {
      auto checked = living(worker_, options_).call(worker::Check{{file.path, plugin.settings}});
      if (checked.file.kind != file.kind)
        throw WrongKind(display_name(spec, file.name), checked.file.kind);
      return checked;
    } catch (const PluginFailure& error) {
      if (error.kind() == Failure::Kind::error)
        throw InputError("{}: {}", plugin.name, error.what());
      worker::Check::Result failed{{}, file};
      failed.file.failure = error.failure();
      return failed;
    }
  }

  Plugin configure(const PluginFile& file, const Spec& spec) {
    auto [inputs, checked] = check(file, spec);
    Plugin plugin = configure_one(checked.failure ? file : checked, spec);
    plugin.file = std::move(checked);
    plugin.further_inputs = std::move(inputs);
    return plugin;
  }

 private:
  worker::WorkerOptions options_;
  std::optional<worker::Worker> worker_;
};

bool is_same(const Plugin& a, const Plugin& b) {
  return a.file.path == b.file.path && a.context == b.context && a.horizon == b.horizon &&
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

std::vector<PluginFile> Catalog::locate(const Spec& spec, std::optional<PluginKind> kind) const {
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
  const auto is_wanted = [&](const PluginFile& file) { return file.kind == kind; };
  if (std::ranges::any_of(matches, is_wanted)) std::erase_if(matches, std::not_fn(is_wanted));
  std::ranges::stable_sort(matches, {}, &PluginFile::kind);
  if (const auto twin = std::ranges::adjacent_find(matches, {}, &PluginFile::kind);
      twin != matches.end()) {
    throw InputError("both {} and {} are named '{}'; give the path of the one you mean",
                     twin[0].path, twin[1].path, spec.plugin);
  }
  return matches;
}

PluginFile Catalog::find(const Spec& spec, std::optional<PluginKind> kind) const {
  PluginFile file = locate(spec, kind).front();
  if (file.failure && !file.failed_while_loading()) {
    throw InputError("{} {}", file.path, file.failure->message);
  }
  if (!file.failure && kind && file.kind != kind) throw WrongKind(spec.plugin, file.kind);
  return file;
}

std::vector<Spec> Catalog::spell_out(const std::vector<Spec>& specs, PluginKind kind) const {
  std::vector<Spec> spelt;
  for (const Spec& spec : specs) {
    if (kind != PluginKind::head || !is_all(spec)) {
      spelt.push_back(spec);
      continue;
    }
    for (const PluginFile& file : files_) {
      if (runs_without_options(file)) spelt.push_back({file.name});
    }
  }
  return spelt;
}

std::vector<Plugin> Catalog::configure(const std::vector<Spec>& specs, PluginKind kind,
                                       const Spec& shared) const {
  SharedOptions for_all(shared, specs);
  Checker checker(options_);
  std::vector<Plugin> plugins;
  for (Spec& spec : spell_out(specs, kind)) {
    const PluginFile file = find(spec, kind);
    if (!for_all.empty()) {
      // Such a plugin tells its further options only when it is checked.
      const PluginFile full = file.takes_other_options
                                  ? checker.check(file, variants_of(spec, file.name)[0]).file
                                  : file;
      for_all.apply(full.options, spec);
      for_all.apply(size_options(full), spec);
    }
    for (const Spec& variant : variants_of(spec, file.name)) {
      Plugin plugin = checker.configure(file, variant);
      const auto namesake = std::ranges::find(plugins, plugin.name, &Plugin::name);
      if (namesake == plugins.end()) {
        plugins.push_back(std::move(plugin));
      } else if (!is_same(*namesake, plugin)) {
        throw InputError("two different {}s are named '{}'; give one another name with name=",
                         name_of(kind), plugin.name);
      }
    }
  }
  // One that has failed may have had the option.
  if (std::ranges::none_of(plugins, [](const Plugin& one) { return one.file.failure.has_value(); }))
    for_all.require_all_known(kind);
  return plugins;
}

}  // namespace headbench::catalog
