#include "harness/run/stored_files.hpp"

#include <functional>
#include <utility>

#include <fmt/ranges.h>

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

// What a dataset is read from, and how.
struct Source {
  std::string plugin;
  OptionValues options;
  InputFiles files;
};

// Null unless its name is the default of a dataset with a file, which spells that out.
const Setting* file_in_name(const Plugin& dataset) {
  const auto file = std::ranges::find_if(dataset.settings, &Setting::is_file);
  const bool is_spelt = file != dataset.settings.end() &&
                        Spelling(dataset.name, {}).options.contains(canonical_key(file->name));
  return is_spelt ? &*file : nullptr;
}

std::string stem_of(fs::path file) {
  if (file.extension() == ".gz") file.replace_extension();
  return file.stem();
}

// What a name always spells out: the dataset's own sizes, and the stem of any further file.
std::set<std::string> fixed_parts(const Plugin& dataset, const Setting& first_file) {
  std::set<std::string> parts;
  if (dataset.context > 0) parts.insert(fmt::format("context={}", dataset.context));
  if (dataset.horizon > 0) parts.insert(fmt::format("horizon={}", dataset.horizon));
  for (const Setting& setting : dataset.settings) {
    if (setting.is_file && &setting != &first_file)
      parts.insert(setting.name + '=' + stem_of(setting.text));
  }
  return parts;
}

// The same of a stored name.
std::set<std::string> fixed_parts(const Plugin& dataset, const Setting& first_file,
                                  const std::string& name) {
  std::set<std::string> parts;
  for (const auto& [key, text] : Spelling(name, {}).options) {
    const Setting* setting = dataset.find(key);
    if (setting ? setting->is_file && setting != &first_file : key == "context" || key == "horizon")
      parts.insert(fmt::format("{}={}", key, text));
  }
  return parts;
}

Source source_of(const Plugin& dataset) {
  return {dataset.file.name, dataset.options(), resolved(dataset.files())};
}

// Adds each of the dataset's options in which the other differs, as "key=value".
void add_differences(const Plugin& dataset, const Source& other, std::set<std::string>& parts) {
  for (const Setting& setting : dataset.settings) {
    if (&setting == file_in_name(dataset)) {
      // A file that has moved, or a link that leads elsewhere by now, leaves no namesake behind.
      const bool has_namesake = std::ranges::count(other.files, stem_of(setting.text), stem_of) > 0;
      if (other.plugin != dataset.file.name ||
          (has_namesake && !other.files.contains(fs::weakly_canonical(setting.text))))
        parts.insert(setting.name + '=' +
                     Spelling(dataset.name, {}).options[canonical_key(setting.name)]);
    } else if (const auto theirs = other.options.find(setting.name);
               !setting.is_file && theirs != other.options.end() &&
               theirs->second != setting.text) {
      parts.insert(setting.name + '=' + setting.text);
    }
  }
}

}  // namespace

StoredFiles::StoredFiles(const store::Store& store) : tasks_(store.latest_tasks()) {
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

void StoredFiles::name_datasets(std::vector<Plugin>& datasets) const {
  settle_names(datasets);
  const std::vector<Plugin> given = datasets;
  for (Plugin& dataset : datasets) {
    const Setting* file = file_in_name(dataset);
    if (!file || latest_.contains(dataset.name)) continue;
    const std::string stem = stem_of(file->text);
    const std::set<std::string> fixed = fixed_parts(dataset, *file);
    std::set<std::string> parts = fixed;
    std::string name;
    for (const auto& [stored, task] : tasks_) {
      const std::string its_stem = stored.substr(0, stored.find(':'));
      const fs::path target = fs::weakly_canonical(file->text);
      const bool is_linked = its_stem == stem_of(target) && latest_.at(stored).contains(target);
      if ((its_stem != stem && !is_linked) || fixed_parts(dataset, *file, stored) != fixed)
        continue;
      std::set<std::string> own;
      add_differences(dataset, {task.plugin, task.options, latest_.at(stored)}, own);
      if (own.empty()) name = stored;
      if (its_stem == stem) parts.merge(own);
    }
    if (name.empty()) {
      for (const Plugin& other : given) {
        const Setting* its_file = file_in_name(other);
        if ((its_file ? stem_of(its_file->text) : other.name) == stem)
          add_differences(dataset, source_of(other), parts);
      }
      name = parts.empty() ? stem : fmt::format("{}:{}", stem, fmt::join(parts, ","));
      if (tasks_.contains(name)) continue;
    }
    if (std::ranges::count(datasets, name, &Plugin::name) == 0) dataset.name = name;
  }
}

}  // namespace headbench::run
