// Figures, and the program gnuplot that draws them. Both functions throw InputError without it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/common/output_file.hpp"

namespace headbench::reports {

// One set of axes. Sizes are in pixels, with letters 11 high.
struct Panel {
  std::string title;
  std::string script;  // for gnuplot
  size_t key_lines = 0;
};

// Panels stand side by side, so that 30 heads are as readable as 3.
struct Figure {
  std::string name;  // of its files
  std::string title;
  std::string key;      // what the marks are, in one line
  std::string caption;  // how to read it
  std::vector<Panel> panels = {};
  size_t columns = 0;       // in its files; 0 for whatever suits a page
  bool is_history = false;  // which has its own part of the page

  bool is_wide() const { return panels[0].key_lines > 0; }
  size_t panel_width() const { return is_wide() ? 420 : 270; }
  size_t panel_height(const Panel& panel) const {
    return is_wide() ? 260 + 17 * panel.key_lines : 190;
  }
};

// An SVG image of each panel of each figure, without its title.
std::vector<std::string> draw_panels(std::span<const Figure> figures);

// NAME.pdf and NAME.svg for each whole figure.
void write_figures(std::span<const Figure> figures, const std::filesystem::path& folder,
                   const InputFiles& inputs);

}  // namespace headbench::reports
