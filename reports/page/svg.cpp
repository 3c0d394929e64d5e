#include "reports/page/svg.hpp"

#include <cctype>
#include <map>
#include <sstream>

#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>

namespace headbench::reports::page {
namespace {
using boost::property_tree::ptree;
using Style = std::map<std::string, std::string>;

// Inherited attributes, with the values that most elements have.
const Style usual_style{{"fill", "none"},
                        {"color", "black"},
                        {"stroke", "currentColor"},
                        {"stroke-width", "1.00"},
                        {"stroke-linecap", "butt"},
                        {"stroke-linejoin", "miter"},
                        {"font-family", "Helvetica,Arial,sans-serif"},
                        {"font-size", "12.00"},
                        {"text-anchor", "middle"}};

// Cuts each number to a tenth of a pixel.
std::string coarser(const std::string& coordinates) {
  std::string text;
  for (const char letter : coordinates) {
    const bool is_hundredth = std::isdigit(letter) != 0 && text.size() > 1 && text.end()[-2] == '.';
    if (letter == 'L' && text.ends_with(' ')) text.pop_back();
    if (!is_hundredth) text += letter;
  }
  return text;
}

void prune_attributes(ptree& attributes, Style& inherited) {
  for (auto attribute = attributes.begin(); attribute != attributes.end();) {
    const std::string& name = attribute->first;
    std::string& value = attribute->second.data();
    if (name == "d" || name == "points" || name == "transform") value = coarser(value);
    const auto own = inherited.find(name);
    const bool is_idle = name == "id" || name == "shape-rendering" ||
                         (own != inherited.end() && own->second == value);
    if (own != inherited.end()) own->second = value;
    attribute = is_idle ? attributes.erase(attribute) : std::next(attribute);
  }
}

// Groups that draw nothing go, and those that set nothing give way to their children.
void prune_children(ptree& parent, const Style& style, bool keeps_definitions) {
  for (auto child = parent.begin(); child != parent.end();) {
    auto& [tag, element] = *child;
    if (tag == "<xmlattr>" || (tag == "defs" && keeps_definitions)) {
      ++child;
      continue;
    }
    Style own = style;
    const auto attributes = element.get_child_optional("<xmlattr>");
    if (attributes) prune_attributes(*attributes, own);
    if (attributes && attributes->empty()) element.erase("<xmlattr>");
    prune_children(element, own, keeps_definitions);
    const size_t settings = element.count("<xmlattr>");
    const bool is_idle_group = tag == "g" && (settings == 0 || element.size() == settings);
    if (is_idle_group && settings == 0) parent.insert(child, element.begin(), element.end());
    // The one rectangle is the white ground, where the page has its own.
    const bool is_unseen = tag == "title" || tag == "desc" || tag == "defs" || tag == "rect" ||
                           (tag != "g" && element.empty() && element.data().empty());
    child = is_idle_group || is_unseen ? parent.erase(child) : std::next(child);
  }
}

}  // namespace

std::string minified(const std::string& svg) {
  std::istringstream input(svg);
  ptree document;
  read_xml(input, document, boost::property_tree::xml_parser::trim_whitespace);
  ptree& root = document.get_child("svg");
  for (const auto& [name, value] : usual_style) root.put("<xmlattr>." + name, value);
  prune_children(root, usual_style, svg.find("<use", svg.find("</defs>")) != svg.npos);
  std::ostringstream output;
  write_xml(output, document);
  return output.str();
}

}  // namespace headbench::reports::page
