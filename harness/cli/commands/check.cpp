#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/common/errors.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::cli {
namespace {

Syntax check_syntax() {
  return {.usage = "check [options]",
          .purpose =
              "Tells whether any head has got worse. Exits with 1 if one has, or if it diverges, "
              "fails or\n"
              "is missing, and with 3 if something could not be compared. A run without a label is "
              "no night.",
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

// One that is not there ran nothing, which must not pass.
Night candidate_among(const std::vector<Night>& nights, const store::Store& store,
                      const std::optional<std::string>& label) {
  if (!label) return latest_night(nights);
  const auto found = std::ranges::find(nights, *label, &Night::label);
  if (found == nights.end())
    throw NothingToCompare("nothing to compare: " + unknown_label(store, *label));
  return *found;
}

}  // namespace

ExitStatus check_command(const Words& words) {
  const Arguments arguments(check_syntax(), words);
  const store::Store store(db_of(arguments));
  const std::vector<Night> nights = require_nights(store);
  const Night candidate = candidate_among(nights, store, arguments.get("candidate"));
  const std::string baseline = arguments.get("baseline").value_or("");
  if (baseline == candidate.label) {
    throw NothingToCompare("nothing to compare: the baseline is the candidate; name another night");
  }
  if (!baseline.empty()) require_label(store, baseline);
  GateSettings settings = candidate.gate;
  for (const char* key : {"metrics", "min-effect"}) {
    if (const auto text = arguments.get(key)) suite::set_gate_option(settings, key, *text, "--");
  }
  gate::Check result = gate::check_night(store, candidate.label, baseline, settings);
  if (!arguments.has("candidate") && nights.back().is_trial)
    result.later_trial = nights.back().label;
  fmt::print("{}", render(result, canonical_key(arguments.get("format").value_or("text"))));
  if (result.has_alarm()) return failed;
  if (result.passes()) return fine;
  throw NothingToCompare(
      fmt::format("{} could be compared; the report gives the reason for each pair",
                  result.settled_any() ? "not all" : "nothing"));
}

}  // namespace headbench::cli
