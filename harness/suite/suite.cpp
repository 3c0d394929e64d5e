#include <sstream>

#include <toml++/toml.h>

#include "harness/catalog/catalog.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "harness/suite/run_options.hpp"

namespace headbench::suite {
namespace {
namespace fs = std::filesystem;

constexpr size_t max_variants = 10'000;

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

// A variant for each combination of the swept values.
std::vector<catalog::Spec> expand(catalog::Spec base, const toml::node& sweep) {
  const auto misuse = [](const toml::node& node) {
    return InputError("{}write a sweep as sweep.OPTION = [value, value]", place_of(node.source()));
  };
  if (!sweep.is_table()) throw misuse(sweep);
  base.sweep = catalog::display_name(base, base.plugin);
  std::vector<catalog::Spec> variants{base};
  for (const auto& [key, values] : *sweep.as_table()) {
    if (!values.is_array() || values.as_array()->empty()) throw misuse(values);
    if (variants.size() * values.as_array()->size() > max_variants) {
      throw InputError("{}a sweep may have up to {} variants; list fewer values",
                       place_of(values.source()), max_variants);
    }
    std::vector<catalog::Spec> expanded;
    for (const catalog::Spec& variant : variants) {
      for (const toml::node& value : *values.as_array()) {
        auto& options = expanded.emplace_back(variant).options;
        if (!options.emplace(key.str(), text_of(value)).second) {
          throw InputError("{}'{}' is both set and swept; keep one", place_of(value.source()),
                           key.str());
        }
        if (!options.contains("name")) continue;
        std::string& name = options["name"];
        name += fmt::format("{}{}={}", name == base.sweep ? ':' : ',', key.str(), text_of(value));
      }
    }
    variants = std::move(expanded);
  }
  return variants;
}

std::vector<catalog::Spec> read_entry(const toml::node& entry, const fs::path& folder) {
  catalog::Spec spec;
  const toml::node* sweep = nullptr;
  if (!entry.is_table()) {
    spec = catalog::parse_spec(text_of(entry));
  } else {
    for (const auto& [key, value] : *entry.as_table()) {
      const std::string known = canonical_key(key.str());
      if (known == "plugin") {
        spec.plugin = text_of(value);
      } else if (known == "sweep") {
        sweep = &value;
      } else {
        spec.options[known == "name" ? known : std::string(key.str())] = text_of(value);
      }
    }
  }
  if (spec.plugin.empty()) {
    throw InputError("{}this entry names no plugin; add plugin = \"NAME\"",
                     place_of(entry.source()));
  }
  spec.folder = folder;
  return sweep ? expand(spec, *sweep) : std::vector{spec};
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
  if (name == "dataset" || name == "head") {
    auto& specs = name == "head" ? options.heads : options.datasets;
    return for_each_item(value, [&](const toml::node& entry) {
      std::ranges::move(read_entry(entry, folder), std::back_inserter(specs));
    });
  }
  const RunOption* option = find_run_option(name);
  if (!option) {
    Words known{"check"};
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
  toml::table suite;
  try {
    suite = toml::parse_file(path.string());
  } catch (const toml::parse_error& error) {
    throw InputError("{}, line {}: {}; a suite is a TOML file in UTF-8", path.string(),
                     error.source().begin.line, error.description());
  }
  if (suite.empty())
    throw InputError("{} is empty; add a [[head]] or a [[dataset]]", path.string());
  RunOptions options{.suite = fs::absolute(path)};
  for (const auto& [key, value] : suite) read_key(options, key.str(), value, path.parent_path());
  return options;
}

}  // namespace headbench::suite
