#include <fmt/ranges.h>

#include "harness/cli/arguments.hpp"
#include "harness/cli/commands/commands.hpp"

namespace headbench::cli {
namespace {

void list_all(const catalog::Catalog& catalog) {
  for (const PluginKind kind : {PluginKind::head, PluginKind::dataset}) {
    fmt::print("{}s\n", name_of(kind));
    for (const PluginFile& file : catalog.files()) {
      if (!file.failure && file.kind == kind)
        fmt::print("  {:<13} {}\n", file.name, printable(file.summary));
    }
  }
  fmt::print("suites\n  {}\n", fmt::join(suite::shipped_suites(), ", "));
}

void list_options(const PluginFile& plugin) {
  fmt::print("{} ({}): {}\n{}\n", plugin.name, name_of(plugin.kind), printable(plugin.summary),
             printable(plugin.path));
  for (const PluginOption& option : plugin.options) {
    const std::string setting =
        option.name + (option.default_value ? "=" + *option.default_value : " (required)");
    fmt::print("\n  {:<24} {}\n  {:<24} {}", printable(setting), printable(option.help), "",
               printable(catalog::allowed_values(option)) +
                   (option.is_for_sampling ? "; affects only sampling" : ""));
  }
  if (!plugin.options.empty()) fmt::print("\n");
}

}  // namespace

ExitStatus list_command(const Words& words) {
  const Arguments arguments({.usage = "list [NAME]",
                             .purpose = "Shows the plugins and suites. With a plugin's name or "
                                        "path, shows its options and defaults.",
                             .flags = run_flags({"plugin-dir"}),
                             .most_operands = 1},
                            words);
  const catalog::Catalog catalog = discover(apply_flags(arguments));
  if (arguments.operands().empty()) {
    list_all(catalog);
    return fine;
  }
  const catalog::Spec spec{arguments.operands()[0]};
  for (const PluginFile& namesake : catalog.locate(spec)) {
    const PluginFile file = catalog.find(spec, namesake.kind);
    if (file.failure) throw PluginFailure(*file.failure);
    list_options(file);
  }
  return fine;
}

}  // namespace headbench::cli
