// The parts of a page that needs no other file.
#pragma once

#include "reports/formats/table.hpp"

namespace headbench::reports::html {

// For content and for attributes in double quotes.
std::string escaped(const std::string& text);

// Escaped content that may wrap between a head's options, and so not within a number.
std::string breakable(const std::string& name);

// The text within a tag, which may have attributes.
std::string element(const std::string& tag, const std::string& text);

std::string list(const std::vector<std::string>& items);

// Sortable, and in several parts if it is wider than a sheet of paper.
std::string grid(const Table& table);

// That under its title and above its footnotes; without its notes.
std::string table(const Table& table);

// `style` follows the style sheet that every document has.
std::string document(const std::string& title, const std::string& body,
                     std::string_view style = {});

}  // namespace headbench::reports::html
