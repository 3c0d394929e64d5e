#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "harness/model/failure.hpp"

namespace headbench {

enum class PluginKind { head, dataset };

inline const char* name_of(PluginKind kind) {
  return kind == PluginKind::head ? "head" : "dataset";
}

// As a plugin declares it.
struct PluginOption {
  enum class Type { integer = 1, real, choice, text, file };  // as HB_OPTION_*

  std::string name;
  Type type = Type::text;
  std::optional<std::string> default_value;
  std::string help;
  double minimum = 0, maximum = 0;
  std::vector<std::string> choices;
  bool is_for_sampling = false;
};

// The option that every head has, and that the host applies.
inline constexpr std::string_view covariates_option = "covariates";

// What a .so says of itself. Of a broken one, only the path is known, and its stem is the name.
struct PluginFile {
  std::string path, name, summary;
  PluginKind kind = PluginKind::head;
  std::vector<PluginOption> options;
  bool takes_other_options = false, has_check = false;
  bool is_batch_invariant = false, has_density = false, has_trace = false,
       takes_missing = false;                    // of a head
  bool can_save = false, keeps_windows = false;  // likewise, as in hb_model
  bool has_truth = false;                        // this and the next two lines of a dataset
  uint32_t data_version = 0;
  size_t context = 0, horizon = 0, contexts = 0;  // its default sizes, or 0
  std::optional<Failure> failure;

  const PluginOption* find(std::string_view option) const {
    const auto found = std::ranges::find(options, option, &PluginOption::name);
    return found == options.end() ? nullptr : &*found;
  }

  // It ran code of its own and went wrong, which is a fault of a plugin and not a stray file.
  bool failed_while_loading() const {
    return failure && failure->kind != Failure::Kind::not_a_plugin;
  }
};

// An option's resolved value, as in hb_settings.
struct Setting {
  std::string name, text;
  double number = 0;
  bool is_file = false;
};

// A head or a dataset with its options checked, ready to be created.
struct Plugin {
  std::string name;
  PluginFile file;
  std::vector<Setting> settings;
  std::string sweep;                        // shared by the variants of one sweep
  std::vector<std::string> further_inputs;  // files that it reads, and that no option names
  size_t context = 0, horizon = 0;          // of a dataset, if the user set them for it alone

  const Setting* find(std::string_view option) const {
    const auto found = std::ranges::find(settings, option, &Setting::name);
    return found == settings.end() ? nullptr : &*found;
  }

  std::map<std::string, std::string> options() const {
    std::map<std::string, std::string> texts;
    for (const Setting& setting : settings) texts[setting.name] = setting.text;
    return texts;
  }

  std::map<std::string, std::string> options_without_files() const {
    auto texts = options();
    std::erase_if(texts, [&](const auto& entry) { return find(entry.first)->is_file; });
    return texts;
  }

  // Every file that it is made from.
  std::set<std::filesystem::path> files() const {
    std::set<std::filesystem::path> all(further_inputs.begin(), further_inputs.end());
    all.insert(file.path);
    for (const Setting& setting : settings) {
      if (setting.is_file) all.insert(setting.text);
    }
    return all;
  }
};

}  // namespace headbench
