#include <fmt/core.h>

#include <set>

#include "harness/cli/night_commands.hpp"
#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"

namespace headbench::cli {

int accept(const Words& words) {
  const Arguments arguments(
      {.usage = "accept [HEAD]... [options]",
       .purpose = "Pins a night as the baseline of these heads, or of all. Its changes raise no "
                  "more alarms,\n"
                  "and check measures slow drift from it.",
       .flags = {db_flag, {"label", "TEXT", "the night (default: the latest)"}},
       .most_operands = SIZE_MAX},
      words);
  store::Store store = store::Store::open(db_of(arguments));
  const std::vector<store::Night> nights = store.nights();
  if (nights.empty()) throw NothingToCompare("there are no results; use headbench run");
  const std::string label = arguments.get("label").value_or(nights.back().label);
  if (const std::string fault = unknown_label(store, label); !fault.empty())
    throw InputError("{}", fault);
  std::set<std::string> known;
  for (const store::Cell& cell : store.cells_under(label)) known.insert(cell.head);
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
