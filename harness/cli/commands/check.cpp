#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/common/errors.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::cli {
namespace {

Syntax check_syntax() {
  return {
      .usage = "check [options]",
      .purpose =
          "Tells whether any head has got worse. Exits with 1 on a regression or a new failure,\n"
          "and with 3 if nothing could be compared.",
      .flags = {
          db_flag,
          {"candidate", "LABEL", "the night to judge (default: the latest)"},
          {"baseline", "LABEL", "the night to judge it by (default: those before it)"},
          {"metrics", "A+B", "the metrics to test (default: the suite's)"},
          {"min-effect", "X", "the smallest relative change to report (default: the suite's)"},
          {"format", "NAME", "text (default), markdown or junit"}}};
}

std::string render(const gate::Check& check, const std::string& format) {
  if (format == "junit") return reports::to_junit(check);
  const std::vector tables{reports::check_table(check)};
  if (format == "markdown") return reports::to_markdown(tables);
  if (format == "text" || format == "table") return reports::to_terminal(tables);
  throw InputError("check has no format '{}'; {}", format,
                   suggest(format, {"text", "markdown", "junit"}));
}

// Those up to the candidate. One that is not there ran nothing, which must not pass.
std::vector<Night> nights_up_to(const store::Store& store,
                                const std::optional<std::string>& candidate) {
  std::vector<Night> nights = require_nights(store);
  if (!candidate) return nights;
  const auto found = std::ranges::find(nights, *candidate, &Night::label);
  if (found == nights.end())
    throw NothingToCompare("nothing to compare: " + unknown_label(store, *candidate));
  nights.erase(found + 1, nights.end());
  return nights;
}

}  // namespace

ExitStatus check_command(const Words& words) {
  const Arguments arguments(check_syntax(), words);
  const store::Store store(db_of(arguments));
  const std::vector<Night> nights = nights_up_to(store, arguments.get("candidate"));
  const std::string baseline = arguments.get("baseline").value_or("");
  if (baseline == nights.back().label) {
    throw NothingToCompare("nothing to compare: the baseline is the candidate; name another night");
  }
  if (!baseline.empty()) require_label(store, baseline);
  GateSettings settings = nights.back().gate;
  for (const char* key : {"metrics", "min-effect"}) {
    if (const auto text = arguments.get(key)) suite::set_gate_option(settings, key, *text, "--");
  }
  const gate::Check result = gate::check_night(store, nights, baseline, settings);
  fmt::print("{}", render(result, canonical_key(arguments.get("format").value_or("text"))));
  if (result.has_alarm()) return failed;
  if (result.compared_any()) return fine;
  throw NothingToCompare("nothing could be compared; the report gives the reason for each pair");
}

}  // namespace headbench::cli
