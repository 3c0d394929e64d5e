#include <fmt/format.h>

#include "harness/cli/commands.hpp"
#include "harness/common/text.hpp"
#include "harness/evaluation/suite.hpp"
#include "harness/host/settings.hpp"

namespace headbench::cli {
namespace {

void list_all(const host::Catalog& catalog) {
  for (const host::Kind kind : {host::Kind::head, host::Kind::dataset}) {
    fmt::print("{}s\n", name_of(kind));
    for (const auto& [info, failure] : catalog.files()) {
      if (!failure && info.kind == kind)
        fmt::print("  {:<13} {}\n", info.name, printable(info.summary));
    }
  }
  fmt::print("suites\n  {}\n", fmt::join(evaluation::shipped_suites(), ", "));
}

void list_options(const host::PluginInfo& plugin) {
  fmt::print("{} ({}): {}\n{}\n", plugin.name, name_of(plugin.kind), printable(plugin.summary),
             printable(plugin.path));
  for (const host::OptionInfo& option : plugin.options) {
    const std::string setting =
        option.name + (option.default_value ? "=" + *option.default_value : " (required)");
    fmt::print("\n  {:<24} {}\n  {:<24} {}", printable(setting), printable(option.help), "",
               printable(host::allowed_values(option)));
  }
  if (!plugin.options.empty()) fmt::print("\n");
}

}  // namespace

host::Catalog discover(const std::vector<std::filesystem::path>& folders, double timeout) {
  host::Catalog catalog(folders, timeout);
  for (const auto& [info, failure] : catalog.files()) {
    if (!failure) continue;
    fmt::print(stderr, "skipped {}: {}\n", printable(info.path), printable(failure->what()));
  }
  return catalog;
}

int list(const Words& words) {
  const Arguments arguments({.usage = "list [NAME]",
                             .purpose = "Shows the plugins and suites. With a plugin's name or "
                                        "path, shows its options and defaults.",
                             .flags = {plugin_dir_flag},
                             .most_operands = 1},
                            words);
  const Words folders = arguments.all("plugin-dir");
  const host::Catalog catalog = discover({folders.begin(), folders.end()});
  if (arguments.operands().empty()) {
    list_all(catalog);
    return fine;
  }
  const host::PluginFile file = catalog.find({arguments.operands()[0]});
  if (file.failure) throw host::PluginFailure(*file.failure);
  list_options(file.info);
  return fine;
}

}  // namespace headbench::cli
