#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace headbench::host {

enum class Kind { head, dataset };

inline const char* name_of(Kind kind) { return kind == Kind::head ? "head" : "dataset"; }

// A copy of hb_option.
struct OptionInfo {
  std::string name;
  uint32_t type = 0;
  std::optional<std::string> default_value;
  std::string help;
  double minimum = 0, maximum = 0;
  std::vector<std::string> choices;

  void serialize(auto& archive) {
    archive(name, type, default_value, help, minimum, maximum, choices);
  }
};

// What a plugin declares, read in a worker so that the parent never loads it.
struct PluginInfo {
  std::string path, name, summary;
  Kind kind = Kind::head;
  std::vector<OptionInfo> options;
  uint32_t head_flags = 0, data_version = 0;
  bool has_truth = false, has_density = false, has_trace = false;
  bool takes_other_options = false;
  size_t context = 0, horizon = 0, contexts = 0;  // a dataset's default sizes, or 0

  void serialize(auto& archive) {
    archive(path, name, summary, kind, options, head_flags, data_version, has_truth, has_density);
    archive(has_trace, takes_other_options, context, horizon, contexts);
  }
};

// An option's resolved value, as in hb_settings.
struct Setting {
  std::string name, text;
  double number = 0;
  bool is_file = false;

  void serialize(auto& archive) { archive(name, text, number, is_file); }
};

}  // namespace headbench::host
