#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <deque>
#include <initializer_list>
#include <limits>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "headbench/abi/options.h"

namespace headbench {

struct Range {
  double minimum, maximum;
};

// As a number's default it is shown as "auto", and the plugin settles it from the data.
template <class Number>
inline constexpr Number automatic = std::numeric_limits<Number>::max();

// A plugin's `declare(Options&)` ties each option to a member, whose initial value is the default.
// The same function both describes the options to the host and takes the user's values.
class Options {
 public:
  Options() = default;
  explicit Options(const hb_settings& settings) : settings_(&settings) {}
  Options(const Options&) = delete;

  template <class Number>
    requires std::integral<Number> || std::floating_point<Number>
  void number(const char* name, Number& value, Range range, const char* help) {
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), &digits.back(), value);
    const auto type = std::integral<Number> ? HB_OPTION_INTEGER : HB_OPTION_REAL;
    add(name, type, value == automatic<Number> ? HB_AUTO : keep(digits.data()), help, range);
    if (const auto at = position(name); at && !std::isnan(settings_->numbers[*at]))
      value = static_cast<Number>(settings_->numbers[*at]);
  }

  // `choices` names the enumerators in their order.
  template <class Enum>
  void choice(const char* name, Enum& value, std::initializer_list<const char*> choices,
              const char* help) {
    std::string joined;
    for (const char* word : choices) joined.append(joined.empty() ? "" : "|").append(word);
    add(name, HB_OPTION_CHOICE, choices.begin()[static_cast<size_t>(value)], help);
    declared_.back().choices = keep(joined);
    if (const auto at = position(name))
      value = static_cast<Enum>(static_cast<int>(settings_->numbers[*at]));
  }

  void text(const char* name, std::string& value, const char* help) {
    add(name, HB_OPTION_TEXT, keep(value), help);
    if (const auto at = position(name)) value = settings_->texts[*at];
  }

  // A file that the user must name.
  void file(const char* name, std::string& path, const char* help) {
    add(name, HB_OPTION_FILE, nullptr, help);
    if (const auto at = position(name)) path = settings_->texts[*at];
  }

  // Says that the option declared last has no effect on training.
  void for_sampling() { declared_.back().flags |= HB_OPTION_FOR_SAMPLING; }

  // Refuses values that do not go together, before anything is trained. Call it after declaring
  // them.
  void require(bool holds, const std::string& problem) const {
    if (settings_ && !holds) throw std::invalid_argument(problem);
  }

  // Accepts every option that is not declared. Call it last.
  void others(std::map<std::string, std::string>& texts) {
    takes_others_ = true;
    texts.clear();
    for (size_t i = 0; settings_ && i < settings_->count; ++i)
      texts[settings_->names[i]] = settings_->texts[i];
    for (const hb_option& option : declared_) texts.erase(option.name);
  }

  // For declaring options once more, to another object. Valid while the plugin is being created.
  Options again() const { return settings_ ? Options(*settings_) : Options(); }

  const std::vector<const hb_option*>& declared() const { return pointers_; }
  bool takes_others() const { return takes_others_; }

 private:
  void add(const char* name, uint32_t type, const char* default_value, const char* help,
           Range range = {}) {
    declared_.push_back({sizeof(hb_option), name, type, default_value, help, range.minimum,
                         range.maximum, nullptr, 0});
    pointers_.push_back(&declared_.back());
  }
  const char* keep(const std::string& value) { return texts_.emplace_back(value).c_str(); }
  std::optional<size_t> position(std::string_view name) const {
    for (size_t i = 0; settings_ && i < settings_->count; ++i) {
      if (name == settings_->names[i]) return i;
    }
    return {};
  }

  const hb_settings* settings_ = nullptr;
  bool takes_others_ = false;
  std::deque<std::string> texts_;
  std::deque<hb_option> declared_;
  std::vector<const hb_option*> pointers_;
};

}  // namespace headbench
