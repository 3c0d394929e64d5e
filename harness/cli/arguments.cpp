#include "harness/cli/arguments.hpp"

#include <algorithm>
#include <iostream>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "harness/common/errors.hpp"

namespace headbench::cli {
namespace po = boost::program_options;

Arguments::Arguments(const Syntax& syntax, const Words& words) : usage_(syntax.usage) {
  po::options_description description("Options", 100);
  Words names;
  for (const Flag& flag : syntax.flags) {
    names.push_back("--" + flag.name);
    const std::string help = flag.help + (flag.repeats ? "; may be repeated" : "");
    if (flag.value.empty()) {
      description.add_options()(flag.name.c_str(), help.c_str());
    } else {
      description.add_options()(flag.name.c_str(), po::value<std::string>()->value_name(flag.value),
                                help.c_str());
    }
  }
  description.add_options()("help,h", "show this");

  std::vector<po::option> parsed;
  try {
    // With guessing, a new option could change what an old script's abbreviation means.
    const int style =
        po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    parsed = po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string name = error.get_option_name().substr(0, error.get_option_name().find('='));
    throw InputError("there is no option {}; {}", name, suggest(name, names));
  } catch (const po::error& error) {
    throw InputError("{}; usage: headbench {}", error.what(), syntax.usage);
  }
  for (const po::option& option : parsed) {
    Words& values = option.string_key.empty() ? operands_ : values_[option.string_key];
    values.push_back(option.value.empty() ? "" : option.value[0]);
  }

  if (has("help")) {
    std::cout << "usage: headbench " << syntax.usage << "\n\n"
              << syntax.purpose << "\n\n"
              << description;
    throw HelpShown{};
  }
  for (const Flag& flag : syntax.flags) {
    const Words values = all(flag.name);
    if (!flag.repeats && values.size() > 1)
      throw InputError("--{} is given twice; keep one", flag.name);
    // As when a script's variable is unset.
    if (!flag.value.empty() && std::ranges::count(values, "") > 0) {
      throw InputError("--{} is empty; give it a {}", flag.name, flag.value);
    }
  }
  if (operands_.size() > syntax.most_operands) {
    throw InputError("did not expect '{}'; usage: headbench {}", operands_[syntax.most_operands],
                     syntax.usage);
  }
  if (operands_.size() < syntax.fewest_operands) {
    throw InputError("something is missing; usage: headbench {}", syntax.usage);
  }
}

std::string Arguments::required(const std::string& flag) const {
  if (!has(flag)) throw InputError("--{} is missing; usage: headbench {}", flag, usage_);
  return *get(flag);
}

}  // namespace headbench::cli
