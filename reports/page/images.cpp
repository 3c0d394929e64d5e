#include <cctype>

#include <fmt/format.h>

#include "reports/formats/html.hpp"
#include "reports/page/parts.hpp"
#include "reports/page/svg.hpp"

namespace headbench::reports::page {
namespace {

// In an <img>, an SVG can run no script, and its ids cannot clash with another's.
std::string image(const std::string& svg, const std::string& description) {
  std::string address = "data:image/svg+xml,";
  bool is_in_tag = false;
  for (const unsigned char byte : minified(svg)) {
    is_in_tag = byte == '<' || (is_in_tag && byte != '>');
    if (std::isspace(byte) != 0) {
      if (address.back() != ' ') address += ' ';
    } else if (byte == '"' && is_in_tag) {
      address += '\'';
    } else if (byte > '~' ||
               std::string_view("\"#%&").find(static_cast<char>(byte)) != std::string_view::npos) {
      address += fmt::format("%{:02X}", byte);
    } else {
      address += static_cast<char>(byte);
    }
  }
  return fmt::format(R"(<img alt="{}" src="{}">)", html::escaped(description), address);
}

}  // namespace

std::string figure(const Figure& figure, const Images& images) {
  constexpr std::array shapes{"single", "small", "wide"};
  std::string text =
      fmt::format("<figure class={}><figcaption>{}{}</figcaption>\n<div class=panels>\n",
                  shapes.at(static_cast<size_t>(figure.shape)), html::element("h4", figure.title),
                  html::element("p class=aside", figure.caption));
  for (const Plot& plot : figure.panels) {
    text += fmt::format("<div>{}{}</div>\n",
                        plot.title.empty() ? "" : "<p>" + html::breakable(plot.title) + "</p>",
                        image(images.at(&plot), figure.title + " " + plot.title));
  }
  return text + "</div></figure>\n";
}

std::string gallery(std::span<const Figure> figures, const Images& images) {
  std::string singles, others;
  for (const Figure& one : figures)
    (one.shape == Figure::Shape::single ? singles : others) += figure(one, images);
  return (singles.empty() ? "" : "<div class=gallery>\n" + singles + "</div>\n") + others;
}

}  // namespace headbench::reports::page
