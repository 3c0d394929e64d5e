// The rule of labels: under one, a head's name is one recipe, and a dataset's name one task
// at each data seed.
#pragma once

#include "harness/model/cell_inputs.hpp"

namespace headbench::store {

// Two cells that would make one head of two different things.
struct Clash {
  const CellInputs& stored;
  const CellInputs& incoming;

  // Such as "the label 'n' holds mdn on ar with option width 64, not 8".
  std::string describe() const;
};

// In both, all cells have one label, and the incoming ones agree among themselves.
std::vector<Clash> clashes(std::span<const CellInputs> stored,
                           std::span<const CellInputs> incoming);

// A stored cell of any head whose task rules out an incoming one that no stored cell has yet.
std::optional<Clash> task_conflict(std::span<const CellInputs> stored,
                                   std::span<const CellInputs> incoming);

}  // namespace headbench::store
