#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/common/errors.hpp"

namespace headbench::cli {

ExitStatus accept_command(const Words& words) {
  const Arguments arguments(
      {.usage = "accept [HEAD]... [options]",
       .purpose = "Pins a night as the baseline of these heads, or of all. Its changes, failures "
                  "and missing\n"
                  "heads raise no more alarms, and check measures slow drift from it.",
       .flags = {db_flag, {"label", "TEXT", "the night (default: the latest)"}},
       .most_operands = SIZE_MAX},
      words);
  store::Store store(db_of(arguments), store::Access::write);
  const std::vector<Night> nights = require_nights(store);
  const std::string label =
      arguments.has("label") ? *arguments.get("label") : latest_night(nights).label;
  const auto night = std::ranges::find(nights, label, &Night::label);
  if (night == nights.end()) throw InputError("{}", unknown_label(store, label));
  if (night->is_trial)
    throw InputError("'{}' had no --label, and a trial cannot be a baseline; accept a night",
                     label);

  std::set<std::string> known;
  for (const auto& [pair, absence] : gate::expected_pairs(store, label, ""))
    known.insert(pair.second);
  const Words all(known.begin(), known.end());
  const Words& heads = arguments.operands().empty() ? all : arguments.operands();
  for (const std::string& head : heads) {
    if (!known.contains(head))
      throw InputError("'{}' has no head '{}'; {}", label, head, suggest(head, all));
  }
  for (const std::string& head : heads) store.accept(label, head);
  fmt::print(stderr, "accepted {} as the baseline of {} head(s)\n", printable(label), heads.size());
  return fine;
}

}  // namespace headbench::cli
