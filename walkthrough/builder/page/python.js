// Python, in a worker that can be stopped at any time. Nothing is fetched until one is made.

class Stopped extends Error {}

// `?pyodide=ADDRESS` names another copy. It must be on this computer or on the page's own site,
// or a link could hand the reader's text to a stranger's program.
function pyodideAddress() {
  const asked = new URLSearchParams(location.search).get("pyodide");
  if (!asked) return document.getElementById("lab").dataset.pyodide;
  const address = new URL(asked.replace(/\/?$/, "/"), location.href);
  const near = ["localhost", "127.0.0.1", location.hostname].includes(address.hostname);
  if (near && /^https?:$/.test(address.protocol)) return address.href;
  throw new Error("?pyodide= must be an http address on this computer or on this site.");
}

// A page that is a file may not fetch its neighbours, but it may load one as a script.
function packageSources() {
  return globalThis.labSources ?? new Promise((resolve, reject) => {
    document.head.append(Object.assign(document.createElement("script"), {
      src: "lab/sources.js",
      onload: () => resolve(globalThis.labSources),
      onerror: () => reject(new Error("lab/sources.js is missing from beside this page.")),
    }));
  });
}

class Python {
  #waiting = []; // The worker answers in order.
  #worker;
  #stopped = false;

  constructor() {
    const script = document.getElementById("worker").textContent;
    const address = location.protocol === "file:" // where Chromium refuses a blob
      ? `data:text/javascript,${encodeURIComponent(script)}`
      : URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.#worker = new Worker(address, { type: "module" });
    this.#worker.onerror = () => this.stop(new Error("This browser could not run the worker."));
    this.#worker.onmessage = ({ data }) =>
      data.crash ? this.stop(new Error(data.crash)) : this.#waiting.shift()?.resolve(data);
  }

  async load() {
    const [address, sources] = [pyodideAddress(), await packageSources()];
    try {
      await this.ask({ address, sources });
    } catch (error) {
      if (error instanceof Stopped) throw error;
      console.warn(error);
      throw new Error(`Pyodide could not be loaded from ${address}. Is there a network?`);
    }
  }

  ask(request) {
    if (this.#stopped) return Promise.reject(new Stopped());
    this.#worker.postMessage(request);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  stop(reason = new Stopped()) {
    this.#stopped = true;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }
}
