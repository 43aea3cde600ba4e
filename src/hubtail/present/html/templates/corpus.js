"use strict";
// The table of networks. All rows are sorted and filtered, but only the first pages are drawn.
const PAGE = 200;
const { columns, details } = JSON.parse(document.getElementById("data").textContent);
const table = document.getElementById("listing");
const search = document.getElementById("search");
const more = document.getElementById("more");
const collator = new Intl.Collator("en", { numeric: true });
const counts = new Intl.NumberFormat("en");

const names = columns[0].cells;
const everyRow = names.map((_, row) => row);
const searchable = names.map((name, row) => `${name} ${details.subdomain[row] ?? ""}`.toLowerCase());
let order = everyRow;
let matching = everyRow;

function add(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

function cellText(column, value) {
  if (value === null) return "–";
  if (column.choices) return column.choices[value];
  if (value >= column.bound) return `over ${column.bound}`;
  return column.digits ? value.toFixed(column.digits) : counts.format(value);
}

function drawRow(row) {
  const line = add(table.tBodies[0], "tr");
  const name = add(line, "td");
  name.className = "name";
  const folded = add(name, "details");
  add(folded, "summary", names[row]);
  add(folded, "p", details.why[row]);
  if (details.about[row]) add(folded, "p", `The conclusion rests on ${details.about[row]}.`);
  for (const column of columns.slice(1)) {
    const cell = add(line, "td", cellText(column, column.cells[row]));
    if (column.number) cell.className = "number";
  }
}

function drawPage() {
  const drawn = table.tBodies[0].rows.length;
  matching.slice(drawn, drawn + PAGE).forEach(drawRow);
  more.hidden = drawn + PAGE >= matching.length;
  const first = more.hidden ? "" : ` The first ${counts.format(drawn + PAGE)} are shown.`;
  document.getElementById("count").textContent =
    `${counts.format(matching.length)} of ${counts.format(names.length)}.${first}`;
}

function refresh() {
  const words = search.value.toLowerCase().split(/\s+/);
  const chosen = columns.filter((column) => column.menu?.value);
  const ranks = chosen.map((column) => Number(column.menu.value));
  matching = order.filter(
    (row) =>
      chosen.every((column, at) => column.cells[row] === ranks[at]) &&
      words.every((word) => searchable[row].includes(word)),
  );
  table.tBodies[0].replaceChildren();
  drawPage();
}

function sortBy(column, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.children) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const { cells } = column;
  const compare = cells === names ? collator.compare : (a, b) => a - b;
  const filled = everyRow.filter((row) => cells[row] !== null);
  filled.sort((a, b) => sign * compare(cells[a], cells[b]));
  order = filled.concat(everyRow.filter((row) => cells[row] === null));
  refresh();
}

for (const column of columns) {
  const heading = add(table.tHead.rows[0], "th");
  heading.scope = "col";
  if (column.number) heading.className = "number";
  add(heading, "button", column.title);
  heading.addEventListener("click", () => sortBy(column, heading));
  if (column.choices?.length > 1) {
    column.menu = add(add(document.getElementById("filters"), "label", column.title), "select");
    column.menu.ariaLabel = column.title;
    add(column.menu, "option", "All").value = "";
    column.choices.forEach((choice, rank) => (add(column.menu, "option", choice).value = rank));
    column.menu.addEventListener("change", refresh);
  }
}
search.addEventListener("input", refresh);
more.addEventListener("click", drawPage);
refresh();
