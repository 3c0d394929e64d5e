#pragma once

namespace headbench {

// For std::visit: a lambda for each of a variant's types.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace headbench
