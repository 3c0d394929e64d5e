#include <cstdio>

#include "harness/cli/arguments.hpp"
#include "harness/cli/commands/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/validation/checks.hpp"

namespace headbench::cli {
namespace {

std::string remedy_for(const PluginFailure& failure) {
  const Failure::Kind kind = failure.kind();
  if (kind == Failure::Kind::bad_output)
    return ". Fill the whole output, and guard each exp, log and division";
  if (kind == Failure::Kind::timeout) return ". Look for an endless loop, or raise --timeout";
  if (kind == Failure::Kind::exited) return ". Throw, or call hb_host.fail and return false";
  if (kind == Failure::Kind::out_of_memory) return ". Work on fewer windows at a time";
  // Not for an exception in Python, which names its own place.
  if (kind == Failure::Kind::crashed &&
      std::string_view(failure.what()).find("died of") != std::string_view::npos)
    return ". Find the place with gdb --args headbench run --in-process";
  return {};
}

// Where a head and a dataset share the name, the first that takes the spec.
Plugin configure_either(const catalog::Spec& spec, std::optional<PluginKind> kind,
                        const catalog::Catalog& catalog) {
  const std::vector<PluginFile> files = catalog.locate(spec, kind);
  if (files[0].failure) return {files[0].name, files[0]};
  try {
    return catalog.configure({spec}, kind.value_or(files[0].kind)).at(0);
  } catch (const catalog::WrongKind&) {
    if (files.size() == 1) throw;
    return catalog.configure({spec}, files[1].kind).at(0);
  }
}

}  // namespace

ExitStatus validate_command(const Words& words) {
  const Arguments arguments(
      {.usage = "validate SPEC [--dataset SPEC] [options]",
       .purpose =
           "Checks a head or a dataset, given by path or name, and says how to mend each failure.",
       .flags = with_run_flags(
           {{"dataset", "SPEC", "the data to try a head on; alone, the dataset to check"},
            {"timeout", "N", "seconds for each of its runs (default 300)"}},
           {"plugin-dir", "context", "horizon"}),
       .most_operands = 1},
      words);
  const bool has_operand = !arguments.operands().empty();
  if (!has_operand && !arguments.has("dataset"))
    throw InputError("name a head or a dataset, as in validate ./mine.so");
  const suite::RunOptions given = apply_flags(arguments, {.timeout = 300});
  const catalog::Spec spec =
      has_operand ? catalog::parse_spec(arguments.operands()[0]) : given.datasets[0];
  if (spec.plugin.ends_with(".so") && !std::filesystem::exists(spec.plugin)) {
    throw InputError("there is no file '{}'; build it, or check the path", spec.plugin);
  }
  const worker::WorkerOptions options{.timeout = given.timeout, .log = print_log_line};
  const catalog::Catalog catalog(given.plugin_folders, {.timeout = given.timeout});
  std::optional<PluginKind> kind;
  if (arguments.has("dataset")) kind = has_operand ? PluginKind::head : PluginKind::dataset;
  const Plugin plugin = configure_either(spec, kind, catalog);
  const PluginFile& file = plugin.file;
  const std::vector<Plugin> data =
      has_operand ? catalog.configure(given.datasets, PluginKind::dataset) : std::vector<Plugin>();

  size_t failures = 0;
  const validation::Check check = [&](const std::string& name, const auto& body) {
    std::string problem;
    try {
      problem = body();
    } catch (const PluginFailure& failure) {
      problem = failure.what() + remedy_for(failure);
    } catch (const InputError& error) {
      problem = error.what();
    }
    fmt::print("{:<6}{}\n", problem.empty() ? "ok" : "FAIL", name);
    if (!problem.empty()) fmt::print("      {}\n", printable(problem));
    std::fflush(stdout);
    failures += problem.empty() ? 0 : 1;
    return problem.empty();
  };
  const bool loads = check("loads, and is built for this ABI", [&] {
    if (file.failure) throw PluginFailure(*file.failure);
    return "";
  });
  if (!loads) return failed;
  check("exports headbench_plugin alone", [&] { return validation::check_exports(file.path); });

  if (file.kind == PluginKind::head) {
    validation::check_head(plugin, spec, data.empty() ? nullptr : data.data(), given.sizes, options,
                           check);
  } else {
    validation::check_dataset(plugin, given.sizes.window, options, check);
  }
  fmt::print("{} {}\n", file.name,
             failures == 0 ? "passes" : fmt::format("fails {} check(s)", failures));
  return failures == 0 ? fine : failed;
}

}  // namespace headbench::cli
