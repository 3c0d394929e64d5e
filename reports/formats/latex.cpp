// Tables for \input, in or outside a table environment. They need the package booktabs.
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

std::string latex_field(const Rounded& rounded, const Column& column) {
  const bool is_negative = !column.is_text() && rounded.text.starts_with('-');
  std::string text =
      is_negative ? "$-$" + latex_text(rounded.text.substr(1)) : latex_text(rounded.text);
  if (rounded.field->is_best) text = R"(\textbf{)" + text + "}";
  return rounded.error.empty() ? text : text + R"(\,{\scriptsize$\pm$)" + rounded.error + "}";
}

// A slice and a step go on a second line, to keep the column narrow.
std::string print_heading(const Column& column) {
  const size_t at = column.name.find('@');
  if (at == column.name.npos) return latex_text(column.heading());
  Column metric = column;
  metric.name.resize(at);
  return R"(\begin{tabular}[t]{@{}r@{}})" + latex_text(metric.heading()) + R"(\\)" +
         latex_text(column.name.substr(at)) + R"(\end{tabular})";
}

std::string print_tabular(const Table& table) {
  const RoundedTable rounded(table);
  std::string alignment;
  std::vector<std::string> line;
  for (const Column& column : rounded.columns) {
    alignment += column.is_text() ? 'l' : 'r';
    line.push_back(print_heading(column));
  }
  std::string text = fmt::format("\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n", alignment,
                                 fmt::join(line, " & "));
  for (size_t row = 0; row < rounded.rows.size(); ++row) {
    if (row == 0 || std::ranges::count(table.breaks, row) > 0) text += "\\midrule\n";
    for (size_t i = 0; i < line.size(); ++i) {
      line[i] = latex_field(rounded.rows[row][i], rounded.columns[i]);
    }
    text += fmt::format("{} \\\\\n", fmt::join(line, " & "));
  }
  return text + "\\bottomrule\n\\end{tabular}";
}

// A table wider than the text shrinks to fit, where graphicx is loaded.
constexpr std::string_view frame = R"(\par\begingroup\small
\sbox0{{{tabular}}}
\ifdefined\resizebox\ifdim\wd0>\linewidth\sbox0{{\resizebox{{\linewidth}}{{!}}{{\usebox0}}}}\fi\fi
\noindent\begin{{minipage}}{{\linewidth}}\centering
\textbf{{{title}}}\par
{subtitle}\par\smallskip
\usebox0\par\smallskip
\footnotesize\raggedright
{footnotes}
\end{{minipage}}\endgroup\par\medskip
)";

std::string latex_table(const Table& table) {
  std::string text;
  for (const std::string& note : table.notes) text += "% " + respell(note, {}) + '\n';
  return text + fmt::format(frame, fmt::arg("tabular", print_tabular(table)),
                            fmt::arg("title", latex_text(table.title)),
                            fmt::arg("subtitle", latex_text(table.subtitle)),
                            fmt::arg("footnotes", latex_text(footnotes_of(table))));
}

}  // namespace

std::string to_latex(std::span<const Table> tables) {
  return one_after_another(tables, latex_table);
}

}  // namespace headbench::reports
