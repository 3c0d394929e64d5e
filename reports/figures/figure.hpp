#pragma once

#include <string>
#include <vector>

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

}  // namespace headbench::reports
