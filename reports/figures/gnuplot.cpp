#include "reports/figures/gnuplot.hpp"

#include <algorithm>
#include <cmath>
#include <system_error>

#include <fmt/ranges.h>

#include "harness/common/errors.hpp"
#include "harness/common/files.hpp"
#include "harness/common/process.hpp"
#include "harness/common/text.hpp"
#include "reports/figures/plot.hpp"
#include "reports/formats/utf8.hpp"

namespace headbench::reports {
namespace {
namespace fs = std::filesystem;

// Returns the files that the script writes. It runs in a folder of its own, and so holds no paths.
Words run_gnuplot(const std::string& script, const Words& files) {
  const TemporaryFolder folder;
  write_file(folder.path() / "script", "cd ARG1\nset encoding utf8\n" + script + "unset output\n",
             {});
  ProgramOutput output{};
  try {
    output = run_program(
        {"gnuplot", "--default-settings", "-c", folder.path() / "script", folder.path()},
        Errors::captured);
  } catch (const std::system_error& error) {
    throw InputError("figures need gnuplot, which cannot be started ({}); install gnuplot",
                     error.code().message());
  }
  if (const std::string& log = output.text; !output.succeeded) {
    throw InputError("gnuplot failed ({}); check that it is version 5.4 or later, with cairo",
                     log.substr(log.size() - std::min<size_t>(log.size(), 200)));
  }
  Words contents;
  for (const std::string& file : files) {
    const std::string& image = contents.emplace_back(read_file(folder.path() / file));
    // gnuplot does not notice when cairo gives up, as 1.18 can over a letter that no font has.
    if (image.rfind(file.ends_with(".pdf") ? "%%EOF" : "</svg>") != image.npos) continue;
    throw InputError(
        "gnuplot left the figure {} unfinished; check that TMPDIR has room, and that a font has "
        "every letter of the names",
        file);
  }
  return contents;
}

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
  Words files;
  for (const Figure& figure : figures) {
    for (const Panel& panel : figure.panels) {
      script += svg_terminal(figure.panel_width(), figure.panel_height(panel)) +
                fmt::format("set tmargin 0.6; set output '{}'\n{}unset output\n",
                            files.emplace_back(std::to_string(files.size())), panel.script);
    }
  }
  return run_gnuplot(script, files);
}

void write_figures(std::span<const Figure> figures, const fs::path& folder,
                   const InputFiles& inputs) {
  std::string script;
  std::vector<std::string> files;
  for (const Figure& figure : figures) {
    script += sheet(figure, pdf_terminal, files.emplace_back(figure.name + ".pdf"));
    script += sheet(figure, svg_terminal, files.emplace_back(figure.name + ".svg"));
  }
  const Words contents = run_gnuplot(script, files);
  make_folder(folder);
  for (size_t i = 0; i < files.size(); ++i) write_file(folder / files[i], contents[i], inputs);
}

}  // namespace headbench::reports
