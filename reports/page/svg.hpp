#pragma once

#include <string>

namespace headbench::reports::page {

// The same picture in about half the bytes, since gnuplot repeats every setting on every element.
std::string minified(const std::string& svg);

}  // namespace headbench::reports::page
