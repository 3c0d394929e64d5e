#include <sstream>

#include <toml++/toml.h>

#include "harness/catalog/catalog.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/files.hpp"
#include "harness/common/text.hpp"
#include "harness/suite/run_options.hpp"

namespace headbench::suite {
namespace {
namespace fs = std::filesystem;

fs::path shipped_folder() { return catalog::installation() / "share/headbench/suites"; }

std::string place_of(const toml::source_region& source) {
  return fmt::format("{}, line {}: ", *source.path, source.begin.line);
}

// A value as it would be typed on the command line.
std::string text_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return fmt::format("{}", integer->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  if (const auto* date = node.as_date()) return (std::ostringstream() << *date).str();
  if (const auto* time = node.as_date_time()) return (std::ostringstream() << *time).str();
  const auto* list = node.as_array();
  if (!list)
    throw InputError("{}expected a number, a date, a list or text in quotes",
                     place_of(node.source()));
  std::string joined;
  for (const toml::node& item : *list) joined += (joined.empty() ? "" : "+") + text_of(item);
  return joined;
}

InputError misspelt_sweep(const toml::node& node) {
  return InputError("{}write a sweep as sweep.OPTION = [value, value]", place_of(node.source()));
}

void add_sweep(std::string_view key, const toml::node& values, catalog::Spec& spec) {
  if (!values.is_array() || values.as_array()->empty()) throw misspelt_sweep(values);
  Words texts;
  for (const toml::node& value : *values.as_array()) texts.push_back(text_of(value));
  const auto is_key = [&](const auto& entry) {
    return canonical_key(entry.first) == canonical_key(key);
  };
  if (std::ranges::any_of(spec.options, is_key) || std::ranges::any_of(spec.sweeps, is_key))
    throw InputError("{}'{}' is both set and swept; keep one", place_of(values.source()), key);
  spec.sweeps.emplace(key, std::move(texts));
}

void read_sweeps(const toml::node& sweep, catalog::Spec& spec) {
  if (!sweep.is_table()) throw misspelt_sweep(sweep);
  for (const auto& [key, values] : *sweep.as_table()) add_sweep(key.str(), values, spec);
}

catalog::Spec read_table(const toml::table& table) {
  catalog::Spec spec;
  const toml::node* sweep = nullptr;
  for (const auto& [key, value] : table) {
    const std::string known = canonical_key(key.str());
    if (known == "plugin") {
      spec.plugin = text_of(value);
    } else if (known == "sweep") {
      sweep = &value;
    } else {
      spec.options[known == "name" ? known : std::string(key.str())] = text_of(value);
    }
  }
  if (sweep) read_sweeps(*sweep, spec);
  return spec;
}

catalog::Spec read_entry(const toml::node& entry, const fs::path& folder) {
  catalog::Spec spec =
      entry.is_table() ? read_table(*entry.as_table()) : catalog::parse_spec(text_of(entry));
  if (spec.plugin.empty()) {
    throw InputError("{}this entry names no plugin; add plugin = \"NAME\"",
                     place_of(entry.source()));
  }
  spec.folder = folder;
  return spec;
}

void for_each_item(const toml::node& node, const auto& visit) {
  if (!node.is_array()) return visit(node);
  for (const toml::node& item : *node.as_array()) visit(item);
}

void read_check(GateSettings& gate, const toml::node& node) {
  if (!node.is_table())
    throw InputError("{}write this as a table, [check]", place_of(node.source()));
  for (const auto& [key, value] : *node.as_table()) {
    set_gate_option(gate, std::string(key.str()), text_of(value), place_of(value.source()));
  }
}

void read_key(RunOptions& options, std::string_view key, const toml::node& value,
              const fs::path& folder) {
  const std::string name = canonical_key(key);
  if (name == "check") return read_check(options.gate.emplace(), value);
  if (name == "sweep") return read_sweeps(value, options.for_all_datasets);
  if ((name == "context" || name == "horizon") && value.is_array())
    return add_sweep(name, value, options.for_all_datasets);
  if (name == "all" && value.is_table()) {
    options.for_all_heads = read_table(*value.as_table());
    return;
  }
  if (name == "dataset" || name == "head") {
    auto& specs = name == "head" ? options.heads : options.datasets;
    return for_each_item(
        value, [&](const toml::node& entry) { specs.push_back(read_entry(entry, folder)); });
  }
  const RunOption* option = find_run_option(name);
  if (!option) {
    Words known{"check", "sweep"};
    for (const RunOption& other : run_options()) known.push_back(other.name);
    throw InputError("{}a suite has no key '{}'; {}", place_of(value.source()), key,
                     suggest(key, known));
  }
  const auto set = [&](const toml::node& item) {
    option->set(options, {place_of(item.source()) + option->name, text_of(item), folder});
  };
  option->repeats ? for_each_item(value, set) : set(value);
}

}  // namespace

std::vector<std::string> shipped_suites() {
  std::vector<std::string> names;
  std::error_code no_folder;
  for (const fs::path& path : fs::directory_iterator(shipped_folder(), no_folder)) {
    names.push_back(path.stem());
  }
  std::ranges::sort(names);
  return names;
}

RunOptions read_suite(const std::string& name) {
  const fs::path path =
      fs::is_regular_file(name) ? fs::path(name) : shipped_folder() / (name + ".toml");
  if (!fs::is_regular_file(path)) {
    throw InputError("'{}' is neither a file nor a shipped suite; {}", name,
                     suggest(name, shipped_suites()));
  }
  const std::string text = read_file(path);
  toml::table suite;
  try {
    suite = toml::parse(text, path.string());
  } catch (const toml::parse_error& error) {
    throw InputError("{}, line {}: {}; a suite is a TOML file in UTF-8", path.string(),
                     error.source().begin.line, error.description());
  }
  if (suite.empty())
    throw InputError("{} is empty; add a [[head]] or a [[dataset]]", path.string());
  RunOptions options{.suite = fs::absolute(path), .suite_text = text};
  for (const auto& [key, value] : suite) read_key(options, key.str(), value, path.parent_path());
  return options;
}

}  // namespace headbench::suite
