// The rule of labels: under one, a head's name is one recipe, and a dataset's name one task.
#pragma once

#include "harness/model/cell_inputs.hpp"

namespace headbench::store {

// Whether two cells under one label would make one head of two different things.
bool clash(const CellInputs& one, const CellInputs& other);

// The first way in which `incoming` breaks the rule beside `stored`, as in "the label 'n' holds mdn
// on ar with option width 64, not 8"; or nothing.
std::string find_conflict(std::span<const CellInputs> stored, std::span<const CellInputs> incoming);

}  // namespace headbench::store
