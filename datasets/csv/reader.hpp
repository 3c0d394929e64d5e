// Series from a table in a CSV file, with their covariates, calendar and split.
#pragma once

#include "headbench/dataset.hpp"
#include "parse/numbers.hpp"
#include "series/split.hpp"

namespace headbench::csv {

struct Reading;

class Reader {
 public:
  void declare(Options& options);
  // Sets value, time, id or timezone, unless the user has.
  void suggest(std::string_view option, const std::string& text);

  // `subject` begins the message of a refusal.
  void load(const std::string& path, const std::string& subject, const Host& host,
            const hb_request& request, const Sink& sink) const;

 private:
  enum class Shape { long_form, rows, columns };

  Reading read_file(const std::string& path) const;
  void give(Reading reading, const Host& host, const hb_request& request, const Sink& sink) const;

  std::string timezone_, end_;
  Shape shape_ = Shape::long_form;
  ColumnNames names_;
  DecimalMark decimal_ = DecimalMark::automatic;
  DateOrder dates_ = DateOrder::automatic;
  SplitOptions split_;
  size_t season_ = 0, stride_ = 0, gap_ = 0;
};

}  // namespace headbench::csv
