// The worker: it loads Pyodide and the package, and passes the page's requests to lab/server.py.

let answer;

async function start({ address, sources }) {
  const { loadPyodide } = await import(`${address}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: address });
  for (const [name, lines] of Object.entries(sources)) {
    const path = `${pyodide.FS.cwd()}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, lines.join("\n"));
  }
  answer = pyodide.runPython("from walkthrough.lab.server import Server; Server().answer");
  // A recursion through a cache uses the browser's stack, which ends before Python's usual limit.
  pyodide.runPython("import sys; sys.setrecursionlimit(200)");
}

onmessage = async ({ data }) => {
  try {
    postMessage(answer ? JSON.parse(answer(JSON.stringify(data))) : ((await start(data)) ?? {}));
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
