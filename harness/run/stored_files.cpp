#include "harness/run/stored_files.hpp"

#include <utility>

#include "harness/catalog/spec.hpp"
#include "harness/common/errors.hpp"

namespace headbench::run {
namespace {

namespace fs = std::filesystem;

// A name's plugin and options, with each file among them as its one true path.
struct Meaning {
  std::string plugin;
  OptionValues texts;
  std::map<std::string, fs::path> files;

  auto operator<=>(const Meaning&) const = default;
};

// A relative path is sought among the files that were read, and then in the current folder.
Meaning meaning_of(const std::string& name, const InputFiles& read) try {
  const catalog::Spec spec = catalog::parse_spec(name);
  Meaning meaning{spec.plugin};
  for (const auto& [key, text] : spec.options) {
    const auto found = std::ranges::find(read, fs::path(text).filename(), &fs::path::filename);
    std::error_code absent;
    const fs::path file = fs::canonical(found == read.end() ? fs::path(text) : *found, absent);
    if (fs::is_regular_file(file, absent)) {
      meaning.files[canonical_key(key)] = file;
    } else {
      meaning.texts[canonical_key(key)] = text;
    }
  }
  return meaning;
} catch (const InputError&) {
  return {};  // a name that the user chose need not be a SPEC
}

}  // namespace

StoredFiles::StoredFiles(const store::Store& store) : by_name_(store.files_by_name()) {}

InputFiles StoredFiles::all() const {
  InputFiles files;
  for (const auto& [name, read] : by_name_) {
    files.insert(read.begin(), read.end());
    for (const auto& [key, file] : meaning_of(name, read).files) files.insert(file);
  }
  return files;
}

void StoredFiles::settle_names(std::vector<Plugin>& plugins) const {
  std::map<Meaning, std::string> names;
  for (const auto& [name, read] : by_name_) names.emplace(meaning_of(name, read), name);
  std::set<std::string> taken;
  for (Plugin& plugin : std::exchange(plugins, {})) {
    InputFiles own;
    for (const Setting& setting : plugin.settings) {
      if (setting.is_file) own.insert(setting.text);
    }
    const Meaning meaning = meaning_of(plugin.name, own);
    if (!own.empty() && !meaning.files.empty() && !by_name_.contains(plugin.name)) {
      plugin.name = names.emplace(meaning, plugin.name).first->second;
    }
    if (taken.insert(plugin.name).second) plugins.push_back(std::move(plugin));
  }
}

}  // namespace headbench::run
