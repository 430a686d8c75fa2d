// What stands under a sample: its output and its pictures. The build's stay until a run
// replaces them. Each remembers the code that made it, and is marked when that differs.

import { element } from "./dom.js";
import { paint } from "./picture.js";

const DESCRIPTION = "The picture that the code above has just drawn.";
const toggle = (nodes, name, on) => nodes.forEach((node) => node.classList.toggle(name, on));

export class Results {
  printed = element("pre", { class: "printed", role: "log", tabindex: 0 });
  redrawn = element("span", { class: "redrawn" });

  constructor(block, original) {
    const blocks = [...document.querySelectorAll(".highlight")];
    const next = blocks[blocks.indexOf(block) + 1];
    const figures = `.drawing[data-sample="${block.dataset.sample}"]`;
    this.builtOutput = next?.matches(".output") ? [next] : [];
    this.builtFigures = [...document.querySelectorAll(figures)];
    this.original = original;
    toggle(this.builtOutput, "verdict", "exercise" in block.dataset);
    (this.builtOutput[0] ?? block).after(this.printed);
    // A figure's code is often folded away. The new picture goes where the old one stood.
    (this.builtFigures.at(-1) ?? this.printed).after(this.redrawn);
    this.restore();
  }

  get verdict() {
    return this.printed.textContent.match(/^(correct$|not yet)/gm)?.at(-1);
  }

  restore() {
    toggle([...this.builtOutput, ...this.builtFigures], "replaced", false);
    for (const node of [this.printed, this.redrawn]) node.replaceChildren();
    this.printed.removeAttribute("style");
    this.printedBy = this.drawnBy = this.original;
  }

  begin(code) {
    // Hold the room, or what is below would jump up and back at each run.
    const room = this.printed.offsetHeight || this.builtOutput[0]?.offsetHeight;
    if (room) this.printed.style.minHeight = `${room}px`;
    toggle(this.builtOutput, "replaced", true);
    // One node for all output: a node for each line would freeze the page in a loop.
    this.printed.replaceChildren(new Text());
    this.printedBy = code;
  }

  print(text) {
    this.printed.firstChild.appendData(text);
  }

  // After a slip the last picture stays, marked as old, so that the page does not jump.
  end(scenes = []) {
    this.printed.removeAttribute("style");
    this.drawnBy = scenes.length ? this.printedBy : null;
    if (!scenes.length) return;
    this.redrawn.replaceChildren(...scenes.map((scene) => paint(scene, DESCRIPTION)));
    toggle(this.builtFigures, "replaced", true);
  }

  // Show what `code` printed on an earlier visit, unless it has run since.
  recall(code, text) {
    if (code === this.printedBy) return;
    this.begin(code);
    this.print(text);
    this.end();
  }

  compareWith(code) {
    toggle([this.printed], "verdict", Boolean(this.verdict));
    toggle([...this.builtOutput, this.printed], "old", code !== this.printedBy);
    toggle([...this.builtFigures, this.redrawn], "old", code !== this.drawnBy);
  }
}
