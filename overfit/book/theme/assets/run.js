// Make samples editable and run them. The editor and Python load only after a click.

import { element } from "./dom.js";
import { run, STALL, stop } from "./python.js";
import { Results } from "./results.js";
import { workOn } from "./work.js";

const OUTCOMES = {
  done: "Finished.",
  refuted: "A claim did not hold.",
  raised: "Ended with an error.",
  cut: "The output was too long, so it was cut and the run was stopped.",
  stopped: "Stopped.",
  crashed: "Python crashed. The next run gets a new one.",
  failed: "Python failed to load. Check your connection, then try again.",
  stalled: "The download has stalled. Check your connection, then try again.",
};
const NOT_SAVED = "This browser will not store your code. Copy it before you leave.";
const NO_EDITOR = "The editor failed to load. Press Edit to try again.";
const button = (label, onclick) => Object.assign(element("button", {}, label), { onclick });

// A browser remembers an import that failed, so the next try gets an address of its own.
let retry = "";
function loadEditor() {
  const stalled = new Promise((_, reject) => setTimeout(reject, STALL));
  const failed = () => void (retry = `?${Date.now()}`);
  return Promise.race([import(`./editor.js${retry}`), stalled]).catch(failed);
}

class Sample {
  draws = 0;
  progress = element("progress", { "aria-label": "Loading Python", hidden: "" });
  status = element("span", { role: "status" });
  warning = element("strong", { role: "alert" });
  earlier = element("span", {}, "Solved earlier, with other code.");

  constructor(block) {
    this.exercise = block.dataset.exercise;
    this.seeded = "seeded" in block.dataset;
    this.listing = block.querySelector("pre > code");
    this.highlighted = [...this.listing.childNodes];
    this.original = this.listing.textContent.trimEnd();
    this.work = workOn(this.exercise, this.original, () => this.show());
    this.results = new Results(block, this.original);
    this.bar = element("div", { class: "run-bar" }, ...this.buttons());
    this.bar.append(this.progress, this.status, this.earlier, this.warning);
    block.append(this.bar);
    const fold = block.closest("details");
    if (fold && this.work.code !== null) fold.open = true;
  }

  get code() {
    return this.work.code ?? this.original;
  }

  // A button that comes later comes at the end, so none ever takes another's place.
  buttons() {
    const runButton = button(this.exercise ? "Check" : "Run", ({ detail: clicks }) => {
      // After a tap, a phone's keyboard would hide the result.
      this.edit(!clicks || !matchMedia("(pointer: coarse)").matches);
      this.start(0);
    });
    const newData = this.seeded ? [button("New data", () => this.start(++this.draws))] : [];
    this.stopButton = button("Stop", () => this.job && stop());
    this.resetButton = button("Reset", () => this.keepBarInPlace(() => this.reset()));
    this.undoButton = button("Undo reset", () => {
      this.keepBarInPlace(() => this.change(this.work.undo));
      this.resetButton.focus({ preventScroll: true });
    });
    const editButton = button("Edit", () => this.edit(true));
    return [runButton, ...newData, editButton, this.stopButton, this.resetButton, this.undoButton];
  }

  keepBarInPlace(change) {
    const { top } = this.bar.getBoundingClientRect();
    change();
    scrollBy(0, this.bar.getBoundingClientRect().top - top);
  }

  // Bring the page into line with the work. Every change ends here.
  show() {
    const { code, work } = this;
    this.editor?.show(code);
    // The copy button and the printer read the listing, even while the editor hides it.
    this.listing.replaceChildren(...(code === this.original ? this.highlighted : [code]));
    if (code === work.solved && !this.job) this.results.recall(code, "correct\n");
    this.results.compareWith(code);
    if (code !== this.reportedOn && !this.job) this.status.textContent = "";
    this.used ||= Boolean(this.editor || this.job) || (work.code ?? work.undo) !== null;
    this.stopButton.hidden = this.resetButton.hidden = !this.used;
    this.stopButton.ariaDisabled = !this.job;
    this.undoButton.hidden = work.undo === null;
    this.earlier.hidden = [null, code].includes(work.solved);
    const warning = work.unsaved ? NOT_SAVED : this.editorFailed ? NO_EDITOR : "";
    if (this.warning.textContent !== warning) this.warning.textContent = warning;
    if (this.exercise) countSolved();
  }

  change(code) {
    this.work.save({ code: code === this.original ? null : code, undo: null });
    this.show();
  }

  reset() {
    if (this.job) stop();
    this.job = this.reportedOn = null;
    this.progress.hidden = true;
    if (this.work.code !== null) this.work.save({ undo: this.work.code, code: null });
    this.results.restore();
    this.show();
  }

  async edit(takeFocus) {
    const focused = document.activeElement;
    const codeMirror = await loadEditor();
    this.editorFailed = !codeMirror;
    this.editor ??= codeMirror?.createEditor({
      text: this.code,
      label: `${this.exercise ? "Your answer" : "The sample's code"}. Control and Enter runs it.`,
      onChange: (code) => code !== this.code && this.change(code),
      onRun: () => this.start(0),
    });
    if (this.editor?.dom.isConnected === false) {
      this.keepBarInPlace(() => this.listing.parentNode.after(this.editor.dom));
    }
    if (takeFocus && document.activeElement === focused) this.editor?.focus();
    this.show();
  }

  async start(draw) {
    // A second click must not throw away a Python that is loading, or doing as asked.
    if (this.job && [undefined, this.code].includes(this.job.code)) return (this.job.draw = draw);
    if (this.job) stop();
    const job = (this.job = { draw });
    this.say("Loading Python…", true);
    const { outcome, pictures } = await run({
      waiting: () => this.say("Waiting for another sample…"),
      progress: ({ fraction }) => (this.progress.value = fraction ?? 0),
      begin: () => {
        this.results.begin((job.code = this.code));
        this.say("Running…");
        return { code: job.code, draw: (job.drawn = job.draw) };
      },
      output: ({ text }) => this.results.print(text),
    });
    if (job !== this.job) return; // A newer run, or Reset, has taken over.
    this.job = null;
    if (job.code !== undefined) this.results.end(pictures);
    if (this.exercise && outcome === "done") this.judge(job.code);
    this.reportedOn = job.code ?? this.code;
    this.say((job.drawn ? `New draw ${job.drawn}. ` : "") + OUTCOMES[outcome]);
  }

  say(status, loading = false) {
    this.status.textContent = status;
    this.progress.hidden = !loading;
    this.show();
  }

  // Another exercise's solution prints "correct" too, so the code must name this one.
  judge(code) {
    const named = new RegExp(`check\\(\\s*["']${this.exercise}["']`).test(code);
    if (named && this.results.verdict === "correct") this.work.save({ solved: code });
    else if (code === this.work.solved) this.work.save({ solved: null });
  }
}

function countSolved() {
  const solved = exercises.filter(({ work }) => work.solved !== null);
  tally.textContent = `You have solved ${solved.length} of ${exercises.length}.`;
}

const samples = [...document.querySelectorAll(".runnable")].map((block) => new Sample(block));
const exercises = samples.filter((sample) => sample.exercise);
const tally = element("p", { class: "tally" });
if (exercises.length) document.querySelector("article :is(h2, .runnable)").before(tally);
for (const sample of samples) sample.show();
