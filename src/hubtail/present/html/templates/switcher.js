"use strict";
(() => {
  const switcher = document.getElementById("switcher");
  const buttons = [...switcher.querySelectorAll("button")];
  const panels = [...document.querySelectorAll("[data-panel]")];

  function choose(chosen) {
    // Panels differ in height, so hold the section that is being read where it is.
    const reading = [...document.querySelectorAll("section")].findLast(
      (section) => section.getBoundingClientRect().top < innerHeight / 3,
    );
    const before = reading?.getBoundingClientRect().top;
    for (const button of buttons) button.setAttribute("aria-pressed", button === chosen);
    for (const panel of panels) panel.hidden = panel.dataset.panel !== chosen.value;
    if (reading) scrollBy(0, reading.getBoundingClientRect().top - before);
  }

  const rows = document.getElementById("sequence-table").tBodies[0].rows;
  for (const button of buttons) {
    button.onclick = () => choose(button);
    const cell = rows[button.dataset.row].cells[0];
    const link = Object.assign(document.createElement("a"), { href: "#conclusion" });
    link.onclick = button.onclick;
    link.append(cell.firstChild);
    cell.prepend(link);
  }
  switcher.hidden = false;
})();
