// Tables for \input, in or outside a table environment. They need the package booktabs.
#include <cctype>

#include <fmt/ranges.h>

#include "reports/formats/formats.hpp"
#include "reports/formats/utf8.hpp"

namespace headbench::reports {
namespace {

// Braces also keep [ and * from being read as part of the \\ before them, and break ligatures.
const Spellings latex_spellings{{"\\", R"(\textbackslash{})"},
                                {"{", R"(\{)"},
                                {"}", R"(\})"},
                                {"$", R"(\$)"},
                                {"&", R"(\&)"},
                                {"#", R"(\#)"},
                                {"%", R"(\%)"},
                                {"_", R"(\_)"},
                                {"^", R"(\textasciicircum{})"},
                                {"~", R"(\textasciitilde{})"},
                                {"<", R"(\textless{})"},
                                {">", R"(\textgreater{})"},
                                {"|", R"(\textbar{})"},
                                {"\"", R"(\texttt{\char34})"},
                                {"`", R"(\`{})"},
                                {"'", "'{}"},
                                {"-", "-{}"},
                                {"[", "{[}"},
                                {"*", "{*}"},
                                {"±", R"($\pm$)"},
                                {"†", R"($^\dagger$)"},
                                {"×", R"($\times$)"},
                                {"↑", R"($\uparrow$)"},
                                {"↓", R"($\downarrow$)"},
                                {"→", R"($\to$)"}};

std::string latex_text(const std::string& text) {
  std::string safe;
  for (const std::string& letter : letters_of(text)) {
    if (latex_spellings.contains(letter)) {
      safe += latex_spellings.at(letter);
    } else if (letter.size() > 1) {
      // pdflatex stops at a letter that no loaded package has defined.
      safe += fmt::format(
          R"(\ifnum\ifdefined\Umathchar1\else0\fi\ifcsname u8:\detokenize{{{0}}}\endcsname1\fi>0 {0}\else?\fi{{}})",
          letter);
    } else {
      safe += letter;
    }
  }
  return safe;
}

// With a minus sign in place of a hyphen before a digit.
std::string signed_text(const std::string& text) {
  const size_t at = text.starts_with("†") ? std::string_view("†").size() : 0;
  if (text.size() < at + 2 || text[at] != '-' ||
      std::isdigit(static_cast<unsigned char>(text[at + 1])) == 0)
    return latex_text(text);
  return latex_text(text.substr(0, at)) + "$-$" + latex_text(text.substr(at + 1));
}

std::string latex_field(const Rounded& rounded) {
  std::string text = signed_text(rounded.text);
  if (!rounded.field->latex.empty()) text = "{" + rounded.field->latex + "}";
  if (rounded.field->is_best) text = R"(\textbf{)" + text + "}";
  if (rounded.error.empty()) return text;
  const std::string padding =
      rounded.padding > 0 ? R"(\phantom{)" + std::string(rounded.padding, '0') + "}" : "";
  return text + R"(\,{\scriptsize$\pm$)" + rounded.error + padding + "}";
}

// A slice and a step go on a second line, to keep the column narrow.
std::string print_heading(const Heading& heading) {
  if (!heading.latex.empty()) return "{" + heading.latex + "}" + latex_text(heading.tail());
  const size_t at = heading.text.find('@');
  if (at == heading.text.npos) return signed_text(heading.text + heading.tail());
  return R"(\begin{tabular}[t]{@{}r@{}})" +
         latex_text(heading.text.substr(0, at) + heading.tail()) + R"(\\)" +
         latex_text(heading.text.substr(at)) + R"(\end{tabular})";
}

std::string print_groups(const RoundedTable& table) {
  std::vector<std::string> line;
  std::string rules;
  for (const auto [first, count] : table.spans()) {
    const Heading& group = table.columns[first].group;
    line.push_back(fmt::format(R"(\multicolumn{{{}}}{{c}}{{{}}})", count, print_heading(group)));
    if (!group.text.empty())
      rules += fmt::format(R"(\cmidrule(lr){{{}-{}}})", first + 1, first + count);
  }
  return line.empty() ? "" : fmt::format("{} \\\\\n{}\n", fmt::join(line, " & "), rules);
}

std::string print_tabular(const RoundedTable& rounded, const std::vector<size_t>& breaks) {
  std::string alignment;
  std::vector<std::string> line;
  for (const Column& column : rounded.columns) {
    alignment += column.is_text() ? 'l' : 'r';
    line.push_back(print_heading(column.heading));
  }
  std::string text = fmt::format("\\begin{{tabular}}{{{}}}\n\\toprule\n{}{} \\\\\n", alignment,
                                 print_groups(rounded), fmt::join(line, " & "));
  for (size_t row = 0; row < rounded.rows.size(); ++row) {
    if (row == 0 || std::ranges::count(breaks, row) > 0) text += "\\midrule\n";
    for (size_t i = 0; i < line.size(); ++i) {
      line[i] = latex_field(rounded.rows[row][i]);
    }
    text += fmt::format("{} \\\\\n", fmt::join(line, " & "));
  }
  return text + "\\bottomrule\n\\end{tabular}";
}

// A part that is wider than the text shrinks to fit, where graphicx is loaded.
constexpr std::string_view part_frame = R"(\sbox0{{{}}}
\ifdefined\resizebox\ifdim\wd0>\linewidth\sbox0{{\resizebox{{\linewidth}}{{!}}{{\usebox0}}}}\fi\fi
\centerline{{\usebox0}}\par\smallskip
)";

// In parts, where a whole page's width would shrink it past reading.
std::string print_parts(const Table& table) {
  constexpr size_t most_letters = 170;
  const RoundedTable whole(table);
  std::vector<size_t> widths;
  for (size_t i = 0; i < whole.columns.size(); ++i) {
    size_t width = width_of(whole.columns[i].heading.text);
    for (const auto& row : whole.rows)
      width = std::max(width, width_of(row[i].text) + width_of(row[i].error));
    widths.push_back(width + 2);
  }
  std::string text;
  for (const RoundedTable& part : whole.split(widths, most_letters))
    text += fmt::format(part_frame, print_tabular(part, table.breaks));
  return text;
}

constexpr const char* opening = "\\par\\begingroup\\small\\setlength\\tabcolsep{4pt}\n";

std::string comments(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line.empty() ? "" : "% " + respell(line, {}) + '\n';
  return text;
}

// For under a caption of the user's own.
std::string bare_table(const Table& table) {
  return comments({table.title, table.subtitle, footnotes_of(table)}) + comments(table.notes) +
         opening + print_parts(table) + "\\endgroup\n";
}

constexpr std::string_view frame = R"(\noindent\begin{{minipage}}{{\linewidth}}\centering
\textbf{{{title}}}\par
{subtitle}\par\smallskip
{parts}\footnotesize\raggedright
{footnotes}
\end{{minipage}}\endgroup\par\medskip
)";

std::string latex_table(const Table& table) {
  return comments(table.notes) + opening +
         fmt::format(frame, fmt::arg("parts", print_parts(table)),
                     fmt::arg("title", latex_text(table.title)),
                     fmt::arg("subtitle", latex_text(table.subtitle)),
                     fmt::arg("footnotes", latex_text(footnotes_of(table))));
}

}  // namespace

std::string to_tabular(std::span<const Table> tables) {
  return one_after_another(tables, bare_table);
}

std::string to_latex(std::span<const Table> tables) {
  return one_after_another(tables, latex_table);
}

}  // namespace headbench::reports
