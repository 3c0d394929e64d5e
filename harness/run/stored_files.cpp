#include "harness/run/stored_files.hpp"

#include <functional>
#include <utility>

#include "harness/catalog/spec.hpp"
#include "harness/common/errors.hpp"

namespace headbench::run {
namespace {

namespace fs = std::filesystem;

// A name taken apart, with the files that it stood for.
struct Spelling {
  Spelling(const std::string& name, InputFiles read) : files(std::move(read)) {
    try {
      const catalog::Spec spec = catalog::parse_spec(name);
      plugin = spec.plugin;
      for (const auto& [key, text] : spec.options) options[canonical_key(key)] = text;
    } catch (const InputError&) {
      plugin = name;  // one that the user chose need not be a SPEC
    }
  }

  std::string plugin;
  OptionValues options;
  InputFiles files;
};

// Whether `other` is `own` but for the paths by which it reaches the plugin's files.
bool respells(const Plugin& plugin, const Spelling& own, const Spelling& other) {
  if (own.plugin != other.plugin || own.options.size() != other.options.size()) return false;
  return !own.options.empty() && std::ranges::all_of(own.options, [&](const auto& option) {
    const auto theirs = other.options.find(option.first);
    if (theirs == other.options.end()) return false;
    const Setting* setting = plugin.find(option.first);
    if (!setting || !setting->is_file) return theirs->second == option.second;
    // What a head imports is among its files too, so the file's own name must match as well.
    const fs::path file = fs::weakly_canonical(setting->text),
                   name = fs::path(theirs->second).filename();
    return (name == file.filename() || name == fs::path(option.second).filename()) &&
           other.files.contains(file);
  });
}

}  // namespace

StoredFiles::StoredFiles(const store::Store& store) {
  InputFiles words;
  for (const auto& [key, origin] : store.origins()) {
    latest_[key.dataset] = latest_[key.head] = origin.files;
    all_.insert(origin.files.begin(), origin.files.end());
    if (!origin.files.empty()) continue;
    // A cell need not have its files on record, but its command and its names tell of most.
    for (const std::string& word : split(origin.command, " ',=")) words.insert(word);
  }
  for (auto& [name, files] : latest_) {
    InputFiles named;
    for (const auto& [option, text] : Spelling(name, {}).options) named.insert(text);
    if (files.empty()) files = resolved(named);
    words.merge(named);
  }
  all_.merge(resolved(words));
}

void StoredFiles::settle_names(std::vector<Plugin>& plugins) const {
  const auto has_files = [](const Plugin& plugin) {
    return std::ranges::any_of(plugin.settings, &Setting::is_file);
  };
  std::vector<Spelling> earlier;
  std::set<std::string> taken;
  for (Plugin& plugin : std::exchange(plugins, {})) {
    if (has_files(plugin)) {
      Spelling own(plugin.name, resolved(plugin.files()));
      if (std::ranges::any_of(earlier,
                              std::bind_front(respells, std::cref(plugin), std::cref(own))))
        continue;
      earlier.push_back(std::move(own));
    }
    taken.insert(plugins.emplace_back(std::move(plugin)).name);
  }
  std::map<std::string, Spelling> stored;
  for (const auto& [name, files] : latest_) stored.try_emplace(name, name, files);
  for (Plugin& plugin : plugins) {
    if (!has_files(plugin) || stored.contains(plugin.name)) continue;
    const Spelling own(plugin.name, {});
    const auto twin = std::ranges::find_if(stored, [&](const auto& other) {
      return !taken.contains(other.first) && respells(plugin, own, other.second);
    });
    if (twin != stored.end()) taken.insert(plugin.name = twin->first);
  }
}

}  // namespace headbench::run
