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

// Paper has no folds.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details:not([open])")];
  for (const part of folded) part.open = true;
  addEventListener("afterprint", () => folded.forEach((part) => (part.open = false)), { once: true });
});
