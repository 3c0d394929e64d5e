#include "reports/figures/gnuplot.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <sstream>

#include "harness/common/descriptor.hpp"
#include "harness/common/errors.hpp"
#include "reports/figures/plot.hpp"
#include "reports/letters.hpp"
#include "reports/output.hpp"

namespace headbench::reports {
namespace {
namespace fs = std::filesystem;

// A temporary folder in which gnuplot runs, so that its script holds no one's paths.
class Studio {
 public:
  Studio() {
    std::string pattern = fs::temp_directory_path() / "headbench-XXXXXX";
    checked(mkdtemp(pattern.data()) ? 0 : -1, "making a temporary folder");
    folder_ = fs::absolute(pattern);
  }
  Studio(const Studio&) = delete;
  ~Studio() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  std::string read(const std::string& file) const {
    return (std::ostringstream() << std::ifstream(folder_ / file).rdbuf()).str();
  }

  void run(const std::string& script) const {
    std::ofstream(folder_ / "script") << "set encoding utf8\n" << script << "unset output\n";
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder_.c_str());
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "log", O_WRONLY | O_CREAT, 0600);
    std::array<std::string, 3> words{"gnuplot", "--default-settings", "script"};
    const std::array<char*, 4> pointers{words[0].data(), words[1].data(), words[2].data()};
    pid_t child = 0;
    const int error = posix_spawnp(&child, "gnuplot", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
      throw InputError("figures need gnuplot, which cannot be started ({}); install gnuplot-nox",
                       std::generic_category().message(error));
    }
    int status = 0;
    checked(waitpid(child, &status, 0), "waiting for gnuplot");
    if (status == 0) return;
    const std::string log = read("log");
    throw InputError("gnuplot failed ({}); check that it is version 5.4 or later, with cairo",
                     log.substr(log.size() - std::min<size_t>(log.size(), 200)));
  }

 private:
  fs::path folder_;
};

std::string svg_terminal(size_t width, size_t height) {
  return fmt::format(
      "set terminal svg size {}, {} noenhanced font 'Helvetica,Arial,sans-serif,11' background "
      "'white'\n",
      width, height);
}

// A pixel becomes 0.6 points, so that three panels fill the width of a page.
std::string pdf_terminal(size_t width, size_t height) {
  return fmt::format(
      "set terminal pdfcairo size {}in, {}in noenhanced font 'Helvetica,11' fontscale 0.4 "
      "linewidth 0.6 pointscale 0.9\n",
      static_cast<double>(width) / 120, static_cast<double>(height) / 120);
}

std::string lines_of(const std::vector<std::string>& lines) {
  std::vector<std::string> quoted(lines.size());
  std::ranges::transform(lines, quoted.begin(), gnuplot_text);
  return fmt::to_string(fmt::join(quoted, R"(."\n".)"));
}

// So that the sheet is no taller than a page.
size_t columns_of(const Figure& figure) {
  const size_t count = figure.panels.size();
  if (figure.columns > 0) return figure.columns;
  if (figure.is_wide() || count == 4) return std::min<size_t>(count, 2);
  return std::clamp<size_t>(std::lround(std::sqrt(count)), std::min<size_t>(count, 3), count);
}

// All panels on one sheet, under the figure's key.
std::string sheet(const Figure& figure, std::string (*terminal)(size_t, size_t),
                  const std::string& file) {
  constexpr size_t letter_width = 7;
  constexpr size_t line_height = 16;
  const size_t count = figure.panels.size();
  const size_t columns = columns_of(figure);
  const size_t rows = (count + columns - 1) / columns;
  const auto title_of = [&](const Panel& panel) {
    return wrap(panel.title, (figure.panel_width() - 40) / letter_width);
  };
  size_t title_lines = 0;
  size_t height = 0;
  for (const Panel& panel : figure.panels) {
    title_lines = std::max(title_lines, title_of(panel).size());
    height = std::max(height, figure.panel_height(panel));
  }
  const size_t width = columns * figure.panel_width();
  const std::vector<std::string> key = wrap(figure.key, width / (letter_width - 1));
  std::string script = terminal(width, rows * (height + title_lines * line_height) +
                                           (key.size() + 1) * line_height) +
                       fmt::format("set output '{}'\nset multiplot layout {}, {} title {}\n", file,
                                   rows, columns, lines_of(key));
  for (const Panel& panel : figure.panels) {
    std::vector<std::string> title = title_of(panel);
    title.insert(title.begin(), title_lines - title.size(), " ");
    script += fmt::format("set title {} offset 0, -0.7\n{}", lines_of(title), panel.script);
  }
  return script + "unset multiplot\nunset output\n";
}

}  // namespace

std::vector<std::string> draw_panels(std::span<const Figure> figures) {
  std::string script;
  size_t count = 0;
  for (const Figure& figure : figures) {
    for (const Panel& panel : figure.panels) {
      script +=
          svg_terminal(figure.panel_width(), figure.panel_height(panel)) +
          fmt::format("set tmargin 0.6; set output '{}'\n{}unset output\n", count++, panel.script);
    }
  }
  const Studio studio;
  studio.run(script);
  std::vector<std::string> images(count);
  for (size_t i = 0; i < count; ++i) images[i] = studio.read(std::to_string(i));
  return images;
}

void write_figures(std::span<const Figure> figures, const fs::path& folder) {
  std::string script;
  std::vector<std::string> files;
  for (const Figure& figure : figures) {
    script += sheet(figure, pdf_terminal, files.emplace_back(figure.name + ".pdf"));
    script += sheet(figure, svg_terminal, files.emplace_back(figure.name + ".svg"));
  }
  const Studio studio;
  studio.run(script);
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  for (const std::string& file : files) write_output(folder / file, studio.read(file), "--figures");
}

}  // namespace headbench::reports
