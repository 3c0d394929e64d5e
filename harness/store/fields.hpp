// A cell's inputs as the named texts that the results file and an export's manifest hold.
#pragma once

#include "harness/model/cell.hpp"

namespace headbench::store {

using Fields = std::map<std::string, std::string>;

Fields fields_of(const std::optional<TaskId>& task);
Fields fields_of(const Recipe& recipe);
Fields fields_of(const Platform& platform);
Fields fields_of(const Origin& origin);
Fields fields_of(const Facts& facts);

void read_fields(const Fields& fields, std::optional<TaskId>& task);
void read_fields(const Fields& fields, Recipe& recipe);
void read_fields(const Fields& fields, Origin& origin);
void read_fields(const Fields& fields, Facts& facts);

std::string hash_of_fields(const Fields& fields);
std::string fingerprint_of(const std::optional<TaskId>& task);

// Such as "horizon 16, not 8; samples 100, not 50".
std::string differences(const Fields& these, const Fields& others);

template <class Part>
std::string differences(const Part& these, const Part& others) {
  return differences(fields_of(these), fields_of(others));
}

// Such as "horizon = 16, samples = 100".
std::string listed(const Fields& fields);

}  // namespace headbench::store
