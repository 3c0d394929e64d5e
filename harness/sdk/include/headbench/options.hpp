#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <deque>
#include <initializer_list>
#include <limits>
#include <map>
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
    if (settings_ && !std::isnan(settings_->numbers[last()]))
      value = static_cast<Number>(settings_->numbers[last()]);
  }

  // `choices` names the enumerators in their order.
  template <class Enum>
  void choice(const char* name, Enum& value, std::initializer_list<const char*> choices,
              const char* help) {
    std::string joined;
    for (const char* word : choices) joined.append(joined.empty() ? "" : "|").append(word);
    add(name, HB_OPTION_CHOICE, choices.begin()[static_cast<size_t>(value)], help);
    declared_.back().choices = keep(joined);
    if (settings_) value = static_cast<Enum>(static_cast<int>(settings_->numbers[last()]));
  }

  void text(const char* name, std::string& value, const char* help) {
    add(name, HB_OPTION_TEXT, keep(value), help);
    if (settings_) value = settings_->texts[last()];
  }

  // A file that the user must name.
  void file(const char* name, std::string& path, const char* help) {
    add(name, HB_OPTION_FILE, nullptr, help);
    if (settings_) path = settings_->texts[last()];
  }

  // Refuses values that do not go together, before anything is trained. Call it after declaring
  // them.
  void require(bool holds, const std::string& problem) const {
    if (settings_ && !holds) throw std::invalid_argument(problem);
  }

  // Accepts every option that is not declared. Call it last.
  void others(std::map<std::string, std::string>& texts) {
    takes_others_ = true;
    for (size_t i = declared_.size(); settings_ && i < settings_->count; ++i) {
      texts[settings_->names[i]] = settings_->texts[i];
    }
  }

  // For declaring the first options once more, to another object.
  Options again() const { return settings_ ? Options(*settings_) : Options(); }

  const std::vector<const hb_option*>& declared() const { return pointers_; }
  bool takes_others() const { return takes_others_; }

 private:
  void add(const char* name, uint32_t type, const char* default_value, const char* help,
           Range range = {}) {
    declared_.push_back({sizeof(hb_option), name, type, default_value, help, range.minimum,
                         range.maximum, nullptr});
    pointers_.push_back(&declared_.back());
  }
  const char* keep(const std::string& value) { return texts_.emplace_back(value).c_str(); }
  size_t last() const { return declared_.size() - 1; }

  const hb_settings* settings_ = nullptr;
  bool takes_others_ = false;
  std::deque<std::string> texts_;
  std::deque<hb_option> declared_;
  std::vector<const hb_option*> pointers_;
};

}  // namespace headbench
