"use strict";
(() => {
  const table = document.getElementById("sequence-table");
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const words = new Intl.Collator("en", { numeric: true });

  // "<0.0001" and "steeper than 6.5" sort by their number. A cell with none goes last.
  const numberIn = (text) => parseFloat(text.replaceAll(",", "").replace(/^[^\d-]*/, ""));

  for (const heading of table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.onclick = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of heading.parentNode.cells) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      const numeric = heading.classList.contains("number");
      const keyed = rows.map((row) => {
        const text = row.cells[heading.cellIndex].textContent;
        return { row, key: numeric ? numberIn(text) : text };
      });
      keyed.sort(({ key: a }, { key: b }) =>
        numeric ? isNaN(a) - isNaN(b) || sign * (a - b) || 0 : sign * words.compare(a, b),
      );
      body.replaceChildren();
      body.append(...keyed.map(({ row }) => row));
    };
  }

  const filter = document.getElementById("filter");
  if (!filter) return;
  const texts = rows.map((row) => [...row.cells].map((c) => c.textContent).join("\n").toLowerCase());
  filter.oninput = () => {
    const wanted = filter.value.trim().toLowerCase();
    rows.forEach((row, at) => (row.hidden = !texts[at].includes(wanted)));
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("shown").textContent = shown.toLocaleString("en");
  };
})();
