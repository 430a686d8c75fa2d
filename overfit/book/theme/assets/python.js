// One Python for the page, in a worker. Runs take turns in it.

export const STALL = 30_000; // Milliseconds that a download may go without news.

const runs = []; // The first is under way, and the others wait.
let worker = null;
let ready = false;
let watchdog;

function startPython() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => end("failed");
  worker.onmessage = ({ data }) => hear(data);
  hear({ type: "progress" });
}

function hear({ type, ...news }) {
  clearTimeout(watchdog);
  if (type === "progress") watchdog = setTimeout(() => end("stalled"), STALL);
  if (type === "fatal") return end(news.outcome);
  if (type === "result") runs.shift().resolve(news);
  if (type === "result" || type === "ready") {
    ready = true;
    if (runs.length) worker.postMessage(runs[0].begin());
  } else runs[0]?.[type]?.(news);
}

// Throw this Python away. If it had loaded, load the next while the reader thinks.
function end(outcome) {
  const hadLoaded = ready;
  clearTimeout(watchdog);
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  [worker, ready] = [null, false];
  runs.splice(0).forEach((run, place) => run.resolve({ outcome: place && hadLoaded ? "stopped" : outcome }));
  if (hadLoaded) startPython();
}

export const stop = () => end("stopped");

// When its turn comes, `listener.begin()` gives the request: { code, draw }. The listener
// may also hear of "waiting", "progress" and "output". Resolves to { outcome, pictures }.
export function run(listener) {
  return new Promise((resolve) => {
    runs.push({ ...listener, resolve });
    if (!worker) startPython();
    if (runs.length > 1) listener.waiting();
    else if (ready) worker.postMessage(listener.begin());
  });
}
