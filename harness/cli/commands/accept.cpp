#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/common/errors.hpp"

namespace headbench::cli {

ExitStatus accept_command(const Words& words) {
  const Arguments arguments(
      {.usage = "accept [HEAD]... [options]",
       .purpose = "Pins a night as the baseline of these heads, or of all. Its changes raise no "
                  "more alarms,\n"
                  "and check measures slow drift from it.",
       .flags = {db_flag, {"label", "TEXT", "the night (default: the latest)"}},
       .most_operands = SIZE_MAX},
      words);
  store::Store store(db_of(arguments), store::Access::write);
  const std::vector<Night> nights = require_nights(store);
  const std::string label = arguments.get("label").value_or(nights.back().label);
  require_label(store, label);
  std::set<std::string> known;
  for (const CellKey& key : store.keys_under(label)) known.insert(key.head);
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
