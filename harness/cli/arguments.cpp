#include "harness/cli/arguments.hpp"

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

std::vector<Flag> run_flags(const Words& names) {
  std::vector<Flag> flags;
  for (const suite::RunOption& option : suite::run_options()) {
    if (!names.empty() && std::ranges::count(names, option.name) == 0) continue;
    flags.push_back({option.name, option.placeholder, option.help, option.repeats});
  }
  return flags;
}

std::vector<Flag> with_run_flags(std::vector<Flag> own, const Words& names) {
  std::ranges::move(run_flags(names), std::back_inserter(own));
  return own;
}

suite::RunOptions apply_flags(const Arguments& arguments, suite::RunOptions options) {
  for (const suite::RunOption& option : suite::run_options()) {
    for (const std::string& text : arguments.all(option.name)) {
      option.set(options, {"--" + option.name, option.placeholder.empty() ? "true" : text});
    }
  }
  return options;
}

catalog::Catalog discover(const suite::RunOptions& options) {
  catalog::Catalog found(options.plugin_folders,
                         {.timeout = options.timeout, .in_process = options.in_process});
  for (const PluginFile& file : found.files()) {
    if (file.failure)
      print_log_line(fmt::format("skipped {}: {}", file.path, file.failure->message));
  }
  return found;
}

void print_log_line(const std::string& line) { fmt::print(stderr, "{}\n", printable(line)); }

std::vector<double> parse_levels(const std::string& list) {
  std::vector<double> levels;
  for (const std::string& word : split(list, "+,"))
    levels.push_back(parse_number("each of --quantiles", word, {1e-6, 1 - 1e-6}));
  return levels;
}

}  // namespace headbench::cli
