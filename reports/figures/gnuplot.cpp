#include "reports/figures/gnuplot.hpp"

#include <algorithm>
#include <cmath>
#include <system_error>

#include <fmt/ranges.h>
#include <boost/locale/encoding_utf.hpp>

#include "harness/common/errors.hpp"
#include "harness/common/files.hpp"
#include "harness/common/process.hpp"
#include "harness/common/text.hpp"
#include "reports/figures/script.hpp"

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
    // gnuplot does not notice when it cannot write.
    if (image.rfind(file.ends_with(".pdf") ? "%%EOF" : "</svg>") != image.npos) continue;
    throw InputError("gnuplot left the figure {} unfinished; check that TMPDIR has room", file);
  }
  return contents;
}

std::string svg_terminal(Size size) {
  return fmt::format(
      "set terminal svg size {:.0f}, {:.0f} noenhanced font 'Helvetica,Arial,sans-serif,{}' "
      "background 'white'\n",
      size.width, size.height, font_size);
}

// A column of a two-column paper is 3.25 inches wide, and letters then have 8 points.
constexpr double column_width = 360, pixels_per_inch = column_width / 3.25;
constexpr double page_height = 8.5 * pixels_per_inch;

std::string pdf_terminal(Size size) {
  return fmt::format(
      "set terminal pdfcairo size {}in, {}in noenhanced font 'Helvetica,{}' fontscale 0.47 "
      "linewidth 0.7 pointscale 0.9\n",
      size.width / pixels_per_inch, size.height / pixels_per_inch, font_size);
}

// For a letter that no font has, cairo draws a box many times the size of the figure.
std::string with_known_letters(const std::string& script) {
  static std::map<char32_t, bool> is_known{{U'\u2060', true}, {U'…', true}};
  constexpr char32_t last_latin = 0xff;
  std::u32string letters = boost::locale::conv::utf_to_utf<char32_t>(script);
  for (char32_t& letter : letters) {
    if (letter <= last_latin) continue;
    if (!is_known.contains(letter))
      is_known[letter] =
          run_program({"fc-list", "--quiet", fmt::format(":charset={:x}", uint32_t{letter})},
                      Errors::captured)
              .succeeded;
    if (!is_known[letter]) letter = '?';
  }
  return boost::locale::conv::utf_to_utf<char>(letters);
}

// By the figure's shape.
constexpr std::array<Size, 3> paper_sizes{
    {{column_width, 220}, {column_width / 2, 125}, {column_width, 135}}};
constexpr std::array<Size, 3> screen_sizes{{{380, 260}, {210, 150}, {500, 180}}};

// All panels on one sheet. That is one column wide, or two where it would be taller than a page.
std::string sheet(const Figure& figure, std::string (*terminal)(Size), const std::string& file) {
  const size_t count = figure.panels.size();
  Size size = paper_sizes.at(static_cast<size_t>(figure.shape));

  size_t lines = 0;
  for (const Plot& plot : figure.panels)
    lines = std::max(lines, title_lines(plot, size.width).size());
  size.height = height_of(figure.panels[0], size, lines);
  auto columns = static_cast<size_t>(column_width / size.width);
  const auto height = [&] {
    return size.height * std::ceil(static_cast<double>(count) / static_cast<double>(columns));
  };
  if (count > 1 && height() > page_height) columns *= 2;
  const Size whole{size.width * static_cast<double>(std::min(columns, count)), height()};

  std::string script = terminal(whole) + fmt::format("set output '{}'\nset multiplot\n", file);
  for (size_t i = 0; i < count; ++i) {
    const size_t row = i / columns;
    script +=
        script_of(figure.panels[i], {whole, size, size.width * static_cast<double>(i % columns),
                                     size.height * static_cast<double>(row), lines});
  }
  return script + "unset multiplot\nunset output\n";
}

}  // namespace

std::map<const Plot*, std::string> draw_panels(std::span<const Figure* const> figures) {
  std::string script;
  Words files;
  for (const Figure* figure : figures) {
    for (const Plot& plot : figure->panels) {
      Size size = screen_sizes.at(static_cast<size_t>(figure->shape));
      size.height = height_of(plot, size);
      script += svg_terminal(size) + fmt::format("set output '{}'\n{}unset output\n",
                                                 files.emplace_back(std::to_string(files.size())),
                                                 script_of(plot, {size, size}));
    }
  }
  Words contents = run_gnuplot(script, files);
  std::map<const Plot*, std::string> images;
  for (const Figure* figure : figures) {
    for (const Plot& plot : figure->panels)
      images.emplace(&plot, std::move(contents[images.size()]));
  }
  return images;
}

void write_figures(std::span<const Figure* const> figures, const fs::path& folder,
                   const InputFiles& inputs) {
  std::string script;
  Words files;
  for (const Figure* figure : figures) {
    script +=
        with_known_letters(sheet(*figure, pdf_terminal, files.emplace_back(figure->name + ".pdf")));
    script += sheet(*figure, svg_terminal, files.emplace_back(figure->name + ".svg"));
  }
  Words contents = run_gnuplot(script, files);
  for (const Figure* figure : figures) {
    files.insert(files.end(), {figure->name + ".csv", figure->name + ".txt"});
    contents.insert(contents.end(), {numbers_of(*figure),
                                     printable(figure->title + ". " + figure->caption) + '\n'});
  }
  make_folder(folder);
  for (const std::string& file : files) check_output(folder / file, inputs);
  for (size_t i = 0; i < files.size(); ++i) write_file(folder / files[i], contents[i], inputs);
}

}  // namespace headbench::reports
