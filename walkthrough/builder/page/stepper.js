// Steps through a run, a frame at a time. Python made the frames: nothing is computed here.

const PACE = 1600; // milliseconds for a frame, while playing

class Stepper {
  static active = null; // the one that the keys go to
  run = 0;
  position = 0;
  #requests = 0;
  #stale = false;
  #visible = false;
  #player = null;

  constructor(section) {
    this.section = section;
    this.recorded = JSON.parse(this.find("script").textContent);
    this.source = this.fromRecording;
    this.find(".back").onclick = () => this.go(this.position - 1);
    this.find(".next").onclick = () => this.go(this.position + 1);
    this.find(".play").onclick = () => (this.#player ? this.pause() : this.play());
    this.find(".slider").oninput = ({ target }) => this.go(target.valueAsNumber);
    this.find(".runs").onchange = ({ target }) => this.go(0, target.selectedIndex);
    new IntersectionObserver((changes) => {
      this.#visible = changes.at(-1).isIntersecting;
      if (!this.#visible) this.pause();
      else if (this.#stale) this.show();
    }).observe(this.find(".stepper"));
    this.find(".stepper").classList.add("ready");
    this.show();
  }

  find(selector) {
    return this.section.querySelector(selector);
  }

  // What lab/server.py gives for a live run, from the runs that build.py recorded.
  fromRecording({ run, position }) {
    const { runs, pieces } = this.recorded;
    const frames = Object.values(runs)[run];
    const { view, ...frame } = frames[position];
    const whole = { runs: Object.keys(runs), run, position, count: frames.length };
    return { ...frame, ...whole, view: view.map((n) => pieces[n]) };
  }

  // Take the frames from a new source, and keep the place. Only a stepper in sight asks at once.
  follow(source) {
    this.source = source;
    this.#stale = true;
    if (this.#visible) this.show();
  }

  go(position, run = this.run) {
    this.pause();
    this.#move(position, run);
  }

  #move(position, run) {
    [this.position, this.run] = [Math.max(0, Math.min(position, this.count - 1)), run];
    this.find(".stepper").classList.add("in-use");
    this.show();
  }

  // Go to the frame of this name, which only a live run has.
  async reveal(moment) {
    this.pause();
    this.#stale = false;
    Stepper.active = this;
    this.find(".stepper").classList.add("in-use");
    this.find(".stepper").scrollIntoView();
    this.find(".next").focus({ preventScroll: true });
    await this.show(moment);
  }

  play() {
    this.go(this.position < this.count - 1 ? this.position + 1 : 0);
    this.find(".play").textContent = "Pause";
    this.#player = setInterval(() => {
      this.#move(this.position + 1, this.run);
      if (this.position === this.count - 1) this.pause();
    }, PACE);
  }

  pause() {
    clearInterval(this.#player);
    this.#player = null;
    this.find(".play").textContent = "Play";
  }

  async show(moment) {
    const request = ++this.#requests;
    this.#stale = false;
    const { run, position } = this;
    const frame = await this.source({ algorithm: this.section.id, run, position, moment });
    if (request !== this.#requests) return;
    this.find(".says").classList.toggle("error", "error" in frame);
    if (frame.error) {
      this.find(".says").textContent = frame.error.message;
      morph(this.find(".view"), "");
      this.#light([]);
    } else this.#draw(frame);
  }

  #draw({ runs, run, position, count, lines, says, view }) {
    Object.assign(this, { run, position, count });
    Object.assign(this.find(".slider"), { max: count - 1, value: position });
    morph(this.find(".runs"), runs.map((name) => new Option(name).outerHTML).join(""));
    this.find(".runs").selectedIndex = run;
    this.find(".count").textContent = `${position + 1} / ${count}`;
    this.find(".back").ariaDisabled = position === 0;
    this.find(".next").ariaDisabled = position === count - 1;
    this.find(".says").textContent = says;
    morph(this.find(".view"), view.join(""));
    this.#light(lines);
  }

  // The listing scrolls to the lit lines. The page never does, so Next stays under the pointer.
  #light(numbers) {
    for (const line of this.section.querySelectorAll("[aria-current]")) line.ariaCurrent = null;
    const lines = numbers.map((n) => document.getElementById(`${this.section.id}-line${n}`));
    for (const line of lines) line.ariaCurrent = "step";
    if (!lines.length) return;
    const listing = this.find(".listing");
    const [first, last] = [lines[0], lines.at(-1)].map((line) => line.closest(".row"));
    const bottom = last.offsetTop + last.offsetHeight;
    const centred = (first.offsetTop + bottom - listing.clientHeight) / 2;
    listing.scrollTop = Math.max(centred, bottom - listing.clientHeight);
  }

  onKey(event) {
    const [back, next] = [this.position - 1, this.position + 1];
    const targets = {
      ArrowLeft: back, PageUp: back, ArrowRight: next, PageDown: next, Home: 0, End: Infinity,
    };
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!this.#visible || modified || !(event.key in targets)) return;
    event.preventDefault();
    this.go(targets[event.key]);
    this.find(".stepper").scrollIntoView({ block: "nearest" });
  }
}

const steppers = new Map(
  [...document.querySelectorAll("section:has(.stepper)")].map((s) => [s.id, new Stepper(s)]),
);

// The keys go to the stepper that was last touched, wherever in it the click was.
for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, ({ target }) => {
    Stepper.active = steppers.get(target.closest?.(".stepper")?.closest("section").id);
  });
}
addEventListener("keydown", (event) => Stepper.active?.onKey(event));
