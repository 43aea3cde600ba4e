// What a row opens to. Its data stay compressed until then.
const counts = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const unpacked = new Map();
let packed;

function add(parent, tag, text = "", className = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  if (className) child.className = className;
  return child;
}

async function detailOf(row) {
  packed ??= JSON.parse(document.getElementById("details").textContent);
  const batch = Math.floor(row / packed.size);
  if (!unpacked.has(batch)) {
    const bytes = Uint8Array.from(atob(packed.batches[batch]), (letter) => letter.charCodeAt(0));
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    unpacked.set(batch, new Response(text).json());
  }
  return (await unpacked.get(batch))[row % packed.size];
}

function drawDetail(cell, detail) {
  add(cell, "p", detail.answer, "lead");
  add(cell, "p", detail.reason);
  const beside = add(cell, "div", "", "beside");
  if (detail.curves?.[0]?.values.length) drawDistribution(add(beside, "div"), detail);
  drawFacts(add(beside, "div"), "How it was read", detail.read);
  if (!detail.sequences) return;
  drawFacts(cell, "The published methods", detail.methods);
  add(cell, "p", packed.onMethods, "note");
  add(cell, "h3", "Its lists of degrees");
  const table = add(add(cell, "div", "", "scroll"), "table");
  const align = (at) => (at > 2 ? "number" : "");
  const heading = add(add(table, "thead"), "tr");
  packed.header.forEach((title, at) => add(heading, "th", title, align(at)));
  const body = add(table, "tbody");
  for (const texts of detail.sequences) {
    const line = add(body, "tr");
    texts.forEach((text, at) => add(line, "td", text, align(at)));
  }
  if (detail.more) add(cell, "p", detail.more, "note");
}

function drawFacts(parent, title, facts) {
  if (!facts.length) return;
  add(parent, "h3", title);
  const list = add(parent, "dl", "", "facts");
  for (const [label, text] of facts) {
    add(list, "dt", label);
    add(list, "dd", text);
  }
}

function shape(parent, tag, attributes, text = "") {
  const child = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  child.textContent = text;
  return child;
}

// From values to pixels, over at least a decade, with the round numbers that lie there.
function logScale(values, from, to) {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const high = Math.max(Math.log10(Math.max(...values)), low + 1);
  const margin = 0.04 * (high - low);
  const place = (value) =>
    from + ((to - from) * (Math.log10(value) - low + margin)) / (high - low + 2 * margin);
  const ticks = [];
  for (let power = low; power <= high; power += Math.ceil((high - low) / 7)) {
    for (const step of high - low < 2 ? [1, 2, 5] : [1]) ticks.push(step * 10 ** power);
  }
  return { place, ticks: ticks.filter((tick) => Math.log10(tick) <= high + margin) };
}

function drawDistribution(parent, { curves, range }) {
  const [left, right, top, bottom] = [52, 358, 6, 222];
  const x = logScale(curves.flatMap((curve) => curve.values), left, right);
  const y = logScale([1, ...curves.flatMap((curve) => curve.at_least)], bottom, top);
  add(parent, "h3", "Its distribution");
  const label = "The number of nodes with at least each value, on logarithmic axes";
  const svg = shape(parent, "svg", { viewBox: "0 0 368 264", role: "img", "aria-label": label });
  if (range) {
    const [start, end] = range.map(x.place);
    shape(svg, "rect", { class: "range", x: start, y: top, width: end - start, height: bottom - top });
  }
  let axes = `M${left} ${top}V${bottom}H${right}`;
  const write = (text, attributes) => shape(svg, "text", { "text-anchor": "middle", ...attributes }, text);
  for (const tick of x.ticks) {
    axes += `M${x.place(tick)} ${bottom}v4`;
    write(compact.format(tick), { x: x.place(tick), y: bottom + 17 });
  }
  for (const tick of y.ticks) {
    axes += `M${left} ${y.place(tick)}h-4`;
    write(compact.format(tick), { x: left - 7, y: y.place(tick) + 4, "text-anchor": "end" });
  }
  shape(svg, "path", { class: "axis", d: axes });
  write(curves[0].quantity, { class: "quantity", x: (left + right) / 2, y: 258 });
  write(`Nodes of this ${curves[0].quantity} or more`, { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` });
  curves.forEach((curve, side) => {
    const points = shape(svg, "g", { class: `side-${Math.min(side, 1)}` });
    curve.values.forEach((value, at) =>
      shape(points, "circle", { cx: x.place(value), cy: y.place(curve.at_least[at]), r: 2.4 }),
    );
  });
  const notes = curves.length > 1 ? [`Filled: ${curves[0].sequence}. Open: ${curves[1].sequence}.`] : [];
  if (curves[0].fitted) {
    const [values, fitted] = curves[0].fitted;
    const points = values.flatMap((value, at) => (fitted[at] < 1 ? [] : [x.place(value), y.place(fitted[at])]));
    shape(svg, "polyline", { class: "fitted", points: points.join(" ") });
    notes.push("The line is the fitted power law, and its range is shaded.");
  }
  add(parent, "p", ["On these axes, a power law is straight.", ...notes].join(" "), "note");
}
