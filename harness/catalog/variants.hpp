// From the specs that a user wrote, and the options given for all of them, to one spec for each
// variant.
#pragma once

#include "harness/catalog/spec.hpp"

namespace headbench::catalog {

// One for each combination of the swept values. Throws InputError if they are too many.
std::vector<Spec> variants_of(const Spec& spec, const std::string& plugin_name);

// Options and sweeps for every plugin that has the option and does not set it itself.
class SharedOptions {
 public:
  // Those of the head `all` among `specs` override the `given` ones.
  SharedOptions(Spec given, const std::vector<Spec>& specs);

  bool empty() const { return shared_.options.empty() && shared_.sweeps.empty(); }
  void apply(const std::vector<PluginOption>& options, Spec& spec);
  // Throws InputError for one that no plugin had.
  void require_all_known(PluginKind kind) const;

 private:
  Spec shared_;
  std::set<std::string> known_;
};

// Sets or sweeps each of `later`'s options in `spec`, in place of what that had for it.
void override_with(const Spec& later, Spec& spec);

bool is_all(const Spec& spec);

}  // namespace headbench::catalog
