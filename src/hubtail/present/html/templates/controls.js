"use strict";
(() => {
  const SCALE = 600 / 128; // A page has 128 pixels to a figure's inch, and a journal wants 600.
  // A PNG's pHYs chunk for 600 dots per inch, and where it goes: after the header.
  const DENSITY = [0, 0, 0, 9, 112, 72, 89, 115, 0, 0, 92, 70, 0, 0, 92, 70, 1, 20, 148, 67, 65];
  const HEADER = 33;

  function button(label, action) {
    const made = Object.assign(document.createElement("button"), { type: "button" });
    made.textContent = label;
    made.onclick = () => action(made);
    return made;
  }

  function controls(...buttons) {
    const row = Object.assign(document.createElement("div"), { className: "controls screen-only" });
    row.append(...buttons);
    return row;
  }

  function save(figure, ending, href) {
    const subject = document.querySelector("h1").textContent.replace(/(\.\w{1,8}){1,2}$/, "");
    const sequence = figure.closest("[data-name]")?.dataset.name;
    const title = figure.querySelector("img").alt;
    const words = [subject.slice(0, 60), sequence, title].join(" ").match(/[\p{L}\p{N}]+/gu);
    const download = `${words.join("-").toLowerCase()}.${ending}`;
    Object.assign(document.createElement("a"), { href, download }).click();
  }

  async function asPng(image) {
    const [width, height] = ["width", "height"].map((side) =>
      Math.round(SCALE * image.getAttribute(side)),
    );
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").drawImage(image, 0, 0, width, height);
    const png = await new Promise((done) => canvas.toBlob(done));
    const parts = [png.slice(0, HEADER), new Uint8Array(DENSITY), png.slice(HEADER)];
    return URL.createObjectURL(new Blob(parts, { type: png.type }));
  }

  for (const image of document.querySelectorAll("figure img")) {
    const figure = image.closest("figure");
    figure.append(
      controls(
        button("Save SVG", () => save(figure, "svg", image.src)),
        button("Save PNG", async () => save(figure, "png", await asPng(image))),
      ),
    );
  }

  for (const source of document.querySelectorAll("[data-copy]")) {
    const label = `Copy ${source.dataset.copy}`;
    const copy = async (pressed) => {
      try {
        await navigator.clipboard.writeText(source.innerText || source.textContent);
        pressed.textContent = "Copied";
        setTimeout(() => (pressed.textContent = label), 2000);
      } catch {
        source.closest("details")?.setAttribute("open", "");
        getSelection().selectAllChildren(source);
        pressed.textContent = "Selected: now copy it";
      }
    };
    (source.closest("details") ?? source).after(controls(button(label, copy)));
  }
})();
