#include "harness/catalog/variants.hpp"

#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"

namespace headbench::catalog {
namespace {

constexpr size_t max_variants = 10'000;

auto has_key(const std::string& key) {
  return [wanted = canonical_key(key)](const auto& entry) {
    return canonical_key(entry.first) == wanted;
  };
}

bool mentions(const Spec& spec, const std::string& key) {
  return std::ranges::any_of(spec.options, has_key(key)) ||
         std::ranges::any_of(spec.sweeps, has_key(key));
}

Words keys_of(const Spec& spec) {
  Words keys;
  for (const auto& [key, value] : spec.options) keys.push_back(key);
  for (const auto& [key, values] : spec.sweeps) keys.push_back(key);
  return keys;
}

}  // namespace

std::vector<Spec> variants_of(const Spec& spec, const std::string& plugin_name) {
  std::vector<Spec> variants{spec};
  if (spec.sweeps.empty()) return variants;
  const std::string sweep = variants[0].sweep = display_name(spec, plugin_name);
  variants[0].sweeps.clear();
  for (const auto& [key, values] : spec.sweeps) {
    if (variants.size() * values.size() > max_variants) {
      throw InputError("{}: a sweep may have up to {} variants; list fewer values", sweep,
                       max_variants);
    }
    std::vector<Spec> expanded;
    for (const Spec& variant : variants) {
      for (const std::string& value : values) {
        auto& options = expanded.emplace_back(variant).options;
        options[key] = value;
        if (const auto name = std::ranges::find_if(options, has_key("name")); name != options.end())
          name->second += fmt::format("{}{}={}", name->second == sweep ? ':' : ',', key, value);
      }
    }
    variants = std::move(expanded);
  }
  return variants;
}

bool is_all(const Spec& spec) { return canonical_key(spec.plugin) == "all"; }

void override_with(const Spec& later, Spec& spec) {
  for (const std::string& key : keys_of(later)) {
    std::erase_if(spec.options, has_key(key));
    std::erase_if(spec.sweeps, has_key(key));
  }
  spec.options.insert(later.options.begin(), later.options.end());
  spec.sweeps.insert(later.sweeps.begin(), later.sweeps.end());
}

SharedOptions::SharedOptions(Spec given, const std::vector<Spec>& specs)
    : shared_(std::move(given)) {
  Spec from_specs;
  for (const Spec& spec : specs) {
    if (!is_all(spec)) continue;
    for (const std::string& key : keys_of(spec)) {
      if (mentions(from_specs, key))
        throw InputError("'{}' is given twice for all heads; keep one, or sweep it in a suite",
                         key);
    }
    override_with(spec, from_specs);
  }
  override_with(from_specs, shared_);
}

void SharedOptions::apply(const std::vector<PluginOption>& options, Spec& spec) {
  for (const PluginOption& option : options) {
    known_.insert(option.name);
    if (mentions(spec, option.name)) continue;
    const auto set = std::ranges::find_if(shared_.options, has_key(option.name));
    const auto swept = std::ranges::find_if(shared_.sweeps, has_key(option.name));
    if (set != shared_.options.end()) spec.inherited[option.name] = set->second;
    if (swept != shared_.sweeps.end()) spec.sweeps[option.name] = swept->second;
  }
}

void SharedOptions::require_all_known(PluginKind kind) const {
  for (const std::string& key : keys_of(shared_)) {
    if (std::ranges::count(known_, canonical_key(key), canonical_key) > 0) continue;
    throw InputError("'{0}' is given for all {1}s, and no {1} has that option; {2}", key,
                     name_of(kind), suggest(key, {known_.begin(), known_.end()}));
  }
}

}  // namespace headbench::catalog
