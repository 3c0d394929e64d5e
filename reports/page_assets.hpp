// The page's style sheet, and the script that sorts its tables.
#pragma once

namespace headbench::reports {

inline constexpr const char* page_style = R"css(
:root { color-scheme: light; --aside: #5b6470; --rule: #d9dde3; --tint: #f4f6f8; }
body { margin: 0; color: #1b1f24; font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 74rem; margin: auto; padding: 1.5rem 1rem 4rem; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.7rem; }
h2 { margin: 2.5rem 0 .5rem; padding-bottom: .2rem; border-bottom: 1px solid var(--rule); }
h3, h4 { margin: 1.6rem 0 .1rem; font-size: 1.05rem; }
p, ul { max-width: 56rem; margin: .3rem 0; }
ul { padding-left: 1.2rem; }
nav { display: flex; flex-wrap: wrap; gap: 0 1.2rem; }
a { color: #0072b2; }
.aside { color: var(--aside); font-size: .875rem; }
.verdict { margin: .7rem 0; padding: .6rem 1rem; border-left: 4px solid #0072b2; background: var(--tint); }
.verdict > p { font-size: 1.1rem; font-weight: 600; }
summary { padding: .3rem 0; cursor: pointer; }
.dataset > summary { font-size: 1.2rem; font-weight: 600; }
pre { padding: .7rem 1rem; background: var(--tint); font-size: .85rem; white-space: pre-wrap; }

.scrolls { margin: .5rem 0; overflow-x: auto; }
table { border-collapse: collapse; border-block: 2px solid; font-size: .9rem;
        font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: .25rem .7rem; background: #fff; text-align: left; white-space: nowrap; }
th { border-bottom: 1px solid; }
th button { all: unset; font-weight: 600; cursor: pointer; }
th button:focus-visible { outline: 2px solid #0072b2; }
th[aria-sort=ascending] button::after { content: " ▲"; color: #0072b2; }
th[aria-sort=descending] button::after { content: " ▼"; color: #0072b2; }
tr:hover td { background: var(--tint); }
table:not(.sorted) .break td { border-top: 1px solid var(--aside); }
td small { color: var(--aside); }
.number { text-align: right; }
.key { position: sticky; left: 0; }
td.key { white-space: normal; }

figure { margin: 0; }
.panels { display: grid; gap: .6rem 1rem; margin-top: .5rem;
          grid-template-columns: repeat(auto-fit, minmax(var(--least), 1fr)); --least: 13.5rem; }
.panels.wide { --least: min(26rem, 100%); }
.panels > div { max-width: 23rem; display: grid; grid-template-rows: 1fr auto; align-items: end; }
.panels.wide > div { max-width: 34rem; display: block; }
figure:has(.wide > :only-child) { display: inline-block; width: min(34rem, 100%); vertical-align: top; }
figure:has(.wide > :only-child) .aside { min-height: 3em; padding-right: 1rem; }
.panels p { margin: 0; font-size: .85rem; font-weight: 600; line-height: 1.25; text-align: center; }
.panels img { width: 100%; }
@media (max-width: 40rem) {
  td.key { max-width: 9rem; overflow-wrap: break-word; }
  th, td { padding-inline: .45rem; }
}
)css";

inline constexpr const char* page_script = R"js(
for (const header of document.querySelectorAll("th")) {
  header.addEventListener("click", () => {
    const table = header.closest("table");
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    table.classList.add("sorted");

    const isNumber = header.classList.contains("number");
    const keyOf = (row) => {
      const cell = row.cells[header.cellIndex];
      return (isNumber ? cell.dataset.value : cell.textContent) || "";
    };
    const compare = (a, b) => {
      if (!a || !b) return !a - !b;  // failures and blanks stay last, either way
      return sign * (isNumber ? a - b : a.localeCompare(b, "en", { numeric: true }));
    };
    const body = table.tBodies[0];
    body.append(...[...body.rows].sort((a, b) => compare(keyOf(a), keyOf(b))));
  });
}
)js";

}  // namespace headbench::reports
