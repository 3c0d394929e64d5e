#include "harness/store/fields.hpp"

#include <concepts>

#include <fmt/ranges.h>

#include "harness/common/hash.hpp"
#include "harness/common/text.hpp"

namespace headbench::store {
namespace {

const std::string option_prefix = "option ";
const std::string version_suffix = " version";

// Each calls visit(name, member) for the members that are one text or one number.
void each_field(std::derived_from<TaskId> auto& task, const auto& visit) {
  visit("dataset", task.plugin);
  visit("data_version", task.data_version);
  visit("rows", task.rows_hash);
  visit("inputs_hash", task.inputs_hash);
  visit("context", task.sizes.window.context);
  visit("horizon", task.sizes.window.horizon);
  visit("contexts", task.sizes.contexts);
  visit("samples", task.sizes.samples);
  visit("truth_samples", task.sizes.truth_samples);
  visit("data_seed", task.sizes.data_seed);
  visit("contexts_spread", task.sizes.spreads_contexts);
  visit("panel", task.is_panel);
}

void each_field(std::derived_from<Recipe> auto& recipe, const auto& visit) {
  visit("plugin", recipe.plugin);
  visit("plugin_hash", recipe.plugin_hash);
  visit("inputs_hash", recipe.inputs_hash);
  visit("draws_hash", recipe.draws_hash);
  visit("quantiles", recipe.quantiles);
}

void each_field(std::derived_from<Platform> auto& platform, const auto& visit) {
  visit("headbench", platform.version);
  visit("processor", platform.processor);
  visit("instruction_set", platform.instruction_set);
  visit("commit", platform.commit);
}

// Empty texts are left out, so that a new member changes no fingerprint until it is used.
Fields flatten(const auto& part, const OptionValues& options = {}) {
  Fields fields;
  each_field(part, [&](const char* name, const auto& value) {
    if (std::string text = fmt::to_string(value); !text.empty()) fields[name] = std::move(text);
  });
  for (const auto& [name, value] : options) fields[option_prefix + name] = value;
  return fields;
}

std::string text_at(const Fields& fields, const std::string& name, const char* absent = "") {
  const auto found = fields.find(name);
  return found == fields.end() ? absent : found->second;
}

void unflatten(const Fields& fields, auto& part) {
  each_field(part, [&]<class Value>(const char* name, Value& value) {
    if constexpr (std::same_as<Value, bool>) {
      value = fields.contains(name);
    } else if constexpr (std::integral<Value>) {
      value = static_cast<Value>(std::stoull(text_at(fields, name, "0")));
    } else {
      value = text_at(fields, name);
    }
  });
}

OptionValues options_in(const Fields& fields) {
  OptionValues options;
  for (const auto& [name, value] : fields) {
    if (name.starts_with(option_prefix)) options[name.substr(option_prefix.size())] = value;
  }
  return options;
}

}  // namespace

Fields fields_of(const std::optional<TaskId>& task) {
  if (!task) return {};
  Fields fields = flatten(*task, task->options);
  if (!task->has_truth()) fields.erase("truth_samples");
  if (!task->sizes.spreads_contexts) fields.erase("contexts_spread");
  if (!task->is_panel) fields.erase("panel");
  for (const auto& [metric, version] : task->metric_versions) {
    fields[metric + version_suffix] = std::to_string(version);
  }
  return fields;
}

void read_fields(const Fields& fields, std::optional<TaskId>& task) {
  if (fields.empty()) return task.reset();
  unflatten(fields, task.emplace(TaskId{.options = options_in(fields)}));
  for (const auto& [name, value] : fields) {
    if (!name.ends_with(version_suffix)) continue;
    task->metric_versions[name.substr(0, name.size() - version_suffix.size())] = std::stoi(value);
  }
}

Fields fields_of(const Recipe& recipe) { return flatten(recipe, recipe.options); }

void read_fields(const Fields& fields, Recipe& recipe) {
  unflatten(fields, recipe);
  recipe.options = options_in(fields);
}

Fields fields_of(const Platform& platform) { return flatten(platform); }

Fields fields_of(const Origin& origin) {
  Fields fields = fields_of(origin.platform);
  fields["command"] = origin.command;
  if (!origin.suite.empty()) fields["suite"] = origin.suite;
  for (const std::filesystem::path& file : origin.files) fields["files"] += file.string() + '\n';
  return fields;
}

void read_fields(const Fields& fields, Origin& origin) {
  const Words lines = split(text_at(fields, "files"), "\n");
  origin = {.command = text_at(fields, "command"),
            .files = {lines.begin(), lines.end() - 1},
            .suite = text_at(fields, "suite")};
  unflatten(fields, origin.platform);
}

Fields fields_of(const Facts& facts) {
  Fields fields = facts.others;
  for (const auto& [name, fact] : Facts::known) {
    if (!(facts.*fact).empty()) fields[name] = facts.*fact;
  }
  return fields;
}

void read_fields(const Fields& fields, Facts& facts) {
  for (const auto& [name, value] : fields) facts.record(name, value);
}

std::string hash_of_fields(const Fields& fields) {
  uint64_t hash = 0;
  for (const auto& [name, value] : fields) hash = hash_of(value, hash_of(name, hash));
  return hex(hash);
}

std::string fingerprint_of(const std::optional<TaskId>& task) {
  return hash_of_fields(fields_of(task));
}

std::string differences(const Fields& these, const Fields& others) {
  Fields both = these;
  both.insert(others.begin(), others.end());
  Words parts;
  for (const auto& [name, unused] : both) {
    const std::string own = text_at(these, name, "unset"), other = text_at(others, name, "unset");
    if (own == other) continue;
    parts.push_back(fmt::format("{} {}, not {}", name, own.empty() ? "empty" : own,
                                other.empty() ? "empty" : other));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

std::string listed(const Fields& fields) {
  Words parts;
  for (const auto& [name, value] : fields) parts.push_back(fmt::format("{} = {}", name, value));
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace headbench::store
