// Load Pyodide, then pass each request to `overfit/book/run/in_browser.py`.

const OUTPUT_LIMIT = 20_000; // Characters.

const tell = (type, news) => postMessage({ type, ...news });
const address = (name) => new URL(`python/${name}`, location).href;

// Pyodide reports no progress, and waits for ever on a download that failed. So we
// fetch its files ourselves, and answer its own requests from memory.
async function download({ files, bytes }) {
  let loaded = 0;
  const write = (chunk) => tell("progress", { fraction: (loaded += chunk.length) / bytes });
  const responses = new Map();
  await Promise.all(files.map(address).map(async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    await response.clone().body.pipeTo(new WritableStream({ write }));
    responses.set(url, response);
  }));
  self.fetch = async (url) => responses.get(String(url));
}

async function load() {
  const manifest = await (await fetch(address("manifest.json"), { cache: "no-cache" })).json();
  const scripts = manifest.scripts.map((name) => import(address(name)));
  const [, { loadPyodide }] = await Promise.all([download(manifest), ...scripts]);
  tell("downloaded"); // From here on, silence means a slow machine, not a stalled download.
  const python = await loadPyodide();
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of manifest.packages) {
    python.unpackArchive(await (await fetch(address(name))).arrayBuffer(), "zip", { extractDir });
  }
  python.setStdin({ stdin: () => null });
  return python;
}

function forwardOutput(python) {
  let room = OUTPUT_LIMIT;
  const decoder = new TextDecoder();
  const write = (bytes) => {
    if (room < 0) return bytes.length;
    const text = decoder.decode(bytes, { stream: true });
    tell("output", { text: text.slice(0, room) });
    if ((room -= text.length) < 0) tell("fatal", { outcome: "cut" });
    return bytes.length;
  };
  python.setStdout({ write });
  python.setStderr({ write });
}

load().then((python) => {
  const { run } = python.pyimport("overfit.book.run.in_browser");
  onmessage = ({ data: { code, draw } }) => {
    try {
      forwardOutput(python);
      tell("result", JSON.parse(run(code, draw)));
    } catch (error) {
      tell("output", { text: `${error}\n` });
      tell("fatal", { outcome: "crashed" });
    }
  };
  tell("ready");
}).catch(() => tell("fatal", { outcome: "failed" }));
