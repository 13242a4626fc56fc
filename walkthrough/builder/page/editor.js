// Edits one definition in place. The text box is transparent: what shows is a copy beneath it,
// with the colours, the line numbers and any error.

const PYTHON_TOKEN = new RegExp(
  `("""[^]*?"""|#.*)|"[^"\\n]*"|\\b(${document.getElementById("lab").dataset.keywords})\\b`, "g",
);

function escaped(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

// The HTML of each line.
function highlighted(source) {
  const html = escaped(source).replace(PYTHON_TOKEN, (token, note, keyword) => {
    if (note) return `<i>${note.replaceAll("\n", "</i>\n<i>")}</i>`;
    return keyword ? `<b>${keyword}</b>` : token;
  });
  return html.split("\n");
}

class Editor {
  error = null; // {line, message}
  box = null;

  // `submit` is given the text to run, or nothing to go back to the reference's own.
  constructor(element, submit) {
    Object.assign(this, { element, submit, reference: element.dataset.reference });
    this.original = this.find("pre").textContent;
    this.find(".edit").hidden = false;
    this.find(".edit").onclick = () => {
      this.open(this.original);
      this.box.focus({ preventScroll: true });
    };
  }

  find(selector) {
    return this.element.querySelector(selector);
  }

  open(text) {
    if (!this.box) this.#build();
    this.box.value = text;
    this.#draw();
  }

  #build() {
    this.element.append(document.getElementById("editor").content.cloneNode(true));
    this.box = this.find("textarea");
    this.box.ariaLabel = `The code of ${this.reference}`;
    this.box.oninput = () => this.showError(null);
    this.box.onkeydown = (event) => this.#onKey(event);
    this.find(".run").onclick = () => this.#run();
    this.find(".restore").onclick = () => {
      this.close();
      this.submit();
      this.find(".edit").focus();
    };
  }

  #run() {
    this.showVerdict("<p>Running…</p>"); // What was there is about other code.
    this.submit(this.box.value);
  }

  close() {
    this.find(".editor")?.remove();
    this.box = this.error = null;
  }

  showError(error) {
    this.error = error;
    if (this.box) this.#draw();
  }

  showVerdict(html) {
    if (this.box) morph(this.find(".verdict"), html);
  }

  #draw() {
    const [lines, unchanged] = [this.box.value.split("\n"), new Set(this.original.split("\n"))];
    const faulty = this.error && Math.min(this.error.line, lines.length) - 1;
    this.find(".lines").innerHTML = highlighted(this.box.value).map((html, i) => {
      const kind = i === faulty ? "faulty" : unchanged.has(lines[i]) ? "" : "edited";
      return `<div class="${kind}">${html}</div>`;
    }).join("");
  }

  // Ctrl+Enter runs, Enter keeps the indentation, Tab indents, and Escape leaves the box.
  #onKey(event) {
    const before = this.box.value.slice(0, this.box.selectionStart).split("\n").at(-1);
    const indent = before.match(/^ */)[0] + (before.trimEnd().endsWith(":") ? "    " : "");
    const type = (text) => document.execCommand("insertText", false, text); // It can be undone.
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#run();
    else if (event.key === "Enter" && !event.isComposing) type(`\n${indent}`);
    else if (event.key === "Tab" && !event.shiftKey && this.#nothingSelected()) type("    ");
    else if (event.key === "Escape") this.find(".run").focus();
    else return;
    event.preventDefault();
  }

  #nothingSelected() {
    return this.box.selectionStart === this.box.selectionEnd;
  }
}
