// The table of networks. All rows are sorted and filtered, but only the first are drawn.
// The address holds the filters, so a count is a plain link, and Back undoes it.
const [FIRST_ROWS, MORE_ROWS, PRINTED_ROWS] = [25, 200, 5000];
const byId = (id) => document.getElementById(id);
const { columns, filters, subdomains } = JSON.parse(byId("data").textContent);
const body = byId("listing").tBodies[0];
const collator = new Intl.Collator("en", { numeric: true });

const names = columns[0].cells;
const everyRow = names.map((_, row) => row);
const searchable = names.map((name, row) => `${name} ${subdomains[row] ?? ""}`.toLowerCase());
const controls = { search: byId("search") };
let order = everyRow;
let matching = everyRow;
let drawn = 0;
let applied = null;

// Not a <button>, which would keep a printed table from repeating its headings.
function clickable(parent, text, action) {
  const span = Object.assign(add(parent, "span", text), { role: "button", tabIndex: 0 });
  span.onclick = () => action(span);
  span.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action(span);
  };
  return span;
}

function cellText(column, row) {
  const value = column.cells[row];
  if (value === null) return "–";
  return column.texts?.[row] ?? column.choices?.[value][1] ?? counts.format(value);
}

function classOf(column) {
  return ["number", "minor", "label", "answer", "exponent"].filter((name) => column[name]).join(" ");
}

function shownColumns() {
  return [...byId("listing").tHead.rows[0].cells].filter((cell) => cell.offsetParent).length;
}

async function toggle(row, line, opener) {
  const opening = opener.ariaExpanded !== "true";
  opener.ariaExpanded = String(opening);
  if (!opening) return line.nextElementSibling.remove();
  const folded = Object.assign(document.createElement("tr"), { className: "detail" });
  line.after(folded);
  const cell = Object.assign(add(folded, "td"), { colSpan: shownColumns() });
  drawDetail(cell, await detailOf(row));
}

function drawRow(row, parent) {
  const line = add(parent, "tr", "", "row");
  const opener = clickable(add(line, "td"), names[row], () => toggle(row, line, opener));
  opener.ariaExpanded = "false";
  for (const column of columns.slice(1)) {
    add(line, "td", cellText(column, row), classOf(column));
    if (column.answer) line.dataset.tone = column.choices[column.cells[row]][0];
  }
}

function drawUpTo(end) {
  const rows = new DocumentFragment();
  for (const row of matching.slice(drawn, end)) drawRow(row, rows);
  body.append(rows);
  drawn = Math.max(drawn, Math.min(end, matching.length));
  byId("more").hidden = drawn === matching.length;
  const chosen = Object.keys(filters)
    .filter((name) => controls[name].value)
    .map((name) => ` ${filters[name].title.replace(/[^?]$/, "$&:")} ${controls[name].selectedOptions[0].text}.`);
  const first = byId("more").hidden ? "" : ` The first ${counts.format(drawn)} are shown.`;
  byId("count").textContent =
    `${counts.format(matching.length)} of ${counts.format(names.length)}.${chosen.join("")}${first}`;
}

function refresh() {
  const words = controls.search.value.toLowerCase().split(/\s+/);
  const tests = Object.entries(filters).flatMap(([name, { sets, cells }]) => {
    const passes = sets.map((set) => set.includes(controls[name].value));
    return controls[name].value ? [(row) => passes[cells[row]]] : [];
  });
  tests.push((row) => words.every((word) => searchable[row].includes(word)));
  matching = order.filter((row) => tests.every((test) => test(row)));
  applied = address();
  byId("clear").hidden = applied === "#networks";
  body.replaceChildren();
  drawn = 0;
  drawUpTo(matching.length > 2 * FIRST_ROWS ? FIRST_ROWS : matching.length);
}

function address() {
  const chosen = Object.entries(controls).map(([name, control]) => [name, control.value]);
  return `#networks&${new URLSearchParams(chosen.filter(([, value]) => value))}`.replace(/&$/, "");
}

function followAddress() {
  // A link to another section leaves the filters as they are.
  const ours = /^(#networks(&|$)|$)/.test(location.hash);
  const wanted = new URLSearchParams(ours ? location.hash : (applied ?? ""));
  for (const [name, control] of Object.entries(controls)) {
    control.value = wanted.get(name) ?? "";
    if (control.selectedIndex < 0) control.value = "";
    if (control.value && filters[name]?.minor) byId("further").open = true;
  }
  if (address() !== applied) refresh();
}

function recordChange({ target }) {
  const typing = target === controls.search && applied.includes("search=");
  refresh();
  history[typing ? "replaceState" : "pushState"](null, "", applied);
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

function fitDetails(width) {
  for (const cell of body.querySelectorAll(".detail > td")) cell.colSpan = width;
}

for (const column of columns) {
  const heading = add(byId("listing").tHead.rows[0], "th", "", classOf(column));
  heading.scope = "col";
  clickable(heading, column.title, () => sortBy(column, heading));
}
for (const [name, filter] of Object.entries(filters)) {
  const place = filter.minor ? byId("further").lastChild : byId("filters");
  const menu = add(add(place, "label", filter.title), "select");
  controls[name] = Object.assign(menu, { ariaLabel: filter.title, autocomplete: "off" });
  for (const [value, label] of [["", "All"], ...filter.choices]) add(menu, "option", label).value = value;
}
byId("further").hidden = !byId("further").querySelector("select");
for (const control of Object.values(controls)) control.addEventListener("input", recordChange);
byId("more").onclick = () => drawUpTo(drawn + MORE_ROWS);
byId("clear").onclick = (event) => {
  for (const control of Object.values(controls)) control.value = "";
  recordChange(event);
};
for (const link of document.querySelectorAll("a.count")) {
  link.onclick = () => void setTimeout(() => byId("networks").scrollIntoView());
}
// A browser may restore the menus by itself, after this script has run.
for (const event of ["hashchange", "popstate", "pageshow"]) addEventListener(event, followAddress);
addEventListener("resize", () => fitDetails(shownColumns()));
addEventListener("beforeprint", () => {
  drawUpTo(PRINTED_ROWS);
  fitDetails(columns.length);
});
addEventListener("afterprint", () => fitDetails(shownColumns()));
followAddress();
