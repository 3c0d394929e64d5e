#include "harness/cli/commands/commands.hpp"
#include "harness/cli/stored_results.hpp"
#include "harness/common/errors.hpp"

namespace headbench::cli {

ExitStatus rename_command(const Words& words) {
  const Arguments arguments({.usage = "rename --head|--dataset|--label OLD NEW [options]",
                             .purpose = "Gives a name that is not in use to a head, a sweep, a "
                                        "dataset or a label, in all of a results file.",
                             .flags = {db_flag,
                                       {"label", "OLD", "a run"},
                                       {"dataset", "OLD", "a dataset"},
                                       {"head", "OLD", "a head or a sweep"}},
                             .fewest_operands = 1,
                             .most_operands = 1},
                            words);
  const Words flags{"label", "dataset", "head"};  // as in store::NameKind
  const auto is_given = [&](const std::string& flag) { return arguments.has(flag); };
  if (std::ranges::count_if(flags, is_given) != 1)
    throw InputError("give one of --head, --dataset and --label");
  const auto flag = std::ranges::find_if(flags, is_given);
  const std::string from = *arguments.get(*flag);
  const std::string& to = arguments.operands()[0];
  if (to.find_first_not_of(' ') == std::string::npos)
    throw InputError("the new name is empty; give one");

  const auto kind = static_cast<store::NameKind>(flag - flags.begin());
  store::Store(db_of(arguments), store::Access::write).rename(kind, from, to);
  print_log_line(
      fmt::format("renamed the {} {} to {}{}", *flag, from, to,
                  kind == store::NameKind::label ? "" : "; give it that name= in later runs"));
  return fine;
}

}  // namespace headbench::cli
