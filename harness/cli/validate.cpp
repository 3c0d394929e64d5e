#include <fmt/core.h>

#include "harness/cli/commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "harness/evaluation/run_options.hpp"
#include "harness/host/settings.hpp"
#include "harness/validation/checks.hpp"

namespace headbench::cli {
namespace {

std::string remedy_for(const host::PluginFailure& failure) {
  const std::string& status = failure.status();
  if (status == host::status::bad_output)
    return ". Fill the whole output, and guard each exp, log and division";
  if (status == host::status::timeout) return ". Look for an endless loop, or raise --timeout";
  if (status == host::status::exited) return ". Throw, or call hb_host.fail and return false";
  if (status == host::status::out_of_memory) return ". Work on fewer windows at a time";
  if (status == host::status::crashed)
    return ". Find the place with gdb --args headbench run --in-process";
  return {};
}

}  // namespace

int validate(const Words& words) {
  const Arguments arguments(
      {.usage = "validate PLUGIN.so[:key=value,...]",
       .purpose =
           "Checks a head or a dataset, given by path or name, and says how to mend each failure.",
       .flags = {plugin_dir_flag, {"timeout", "N", "seconds for each of its runs (default 300)"}},
       .fewest_operands = 1,
       .most_operands = 1},
      words);
  evaluation::RunOptions given{.timeout = 300};
  take_numbers(arguments, given);
  const host::Spec spec = host::parse_spec(arguments.operands()[0]);
  if (spec.plugin.ends_with(".so") && !std::filesystem::exists(spec.plugin)) {
    throw InputError("there is no file '{}'; build it, or check the path", spec.plugin);
  }
  const Words folders = arguments.all("plugin-dir");
  const host::PluginFile file =
      host::Catalog({folders.begin(), folders.end()}, given.timeout).locate(spec);
  host::Configured plugin{file.info.name, file};
  if (!file.failure) plugin.settings = host::resolve_settings(file.info, spec);

  size_t failures = 0;
  const validation::Check check = [&](const std::string& name, const auto& body) {
    std::string problem;
    try {
      problem = body();
    } catch (const host::PluginFailure& failure) {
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
    if (file.failure) throw host::PluginFailure(*file.failure);
    return "";
  });
  if (!loads) return failed;
  check("exports headbench_plugin alone",
        [&] { return validation::check_exports(file.info.path); });
  const host::WorkerOptions options{.timeout = given.timeout, .log = [](const std::string& line) {
                                      fmt::print(stderr, "{}\n", printable(line));
                                    }};
  if (file.info.kind == host::Kind::head) {
    validation::check_head(plugin, spec, options, check);
  } else {
    validation::check_dataset(plugin, options, check);
  }
  fmt::print("{} {}\n", plugin.name,
             failures == 0 ? "passes" : fmt::format("fails {} check(s)", failures));
  return failures == 0 ? fine : failed;
}

}  // namespace headbench::cli
