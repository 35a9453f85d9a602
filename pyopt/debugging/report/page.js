"use strict";

// Text from the input reaches the page through textContent and title alone, never as markup.

const ROW_HEIGHT = 18; // as in the style sheet
const SPARE_ROWS = 20; // drawn above and below those in view
const COLOURS = [
  "#4c6ef5", "#12b886", "#f76707", "#be4bdb", "#fab005", "#22b8cf",
  "#f06595", "#82c91e", "#a1785c", "#5f3dc4", "#c92a2a", "#adb5bd",
];
const TOKENS = new RegExp(
  [
    /(?<comment>\/\/.*)/,
    /(?<string>"(?:[^"\\]|\\.)*")/,
    /(?<value>[%^][\w.$#-]+)/,
    /(?<symbol>[@#][\w.$-]+)/,
    /(?<type>![\w.]+|\b(?:[su]?i\d+|b?f\d+\w*|index|memref|tensor|vector|complex)\b(?!\.))/,
    /(?<op>\b[a-z_]\w*(?:\.\w+)+|\b(?:module|return|call)\b)/,
  ].map((pattern) => pattern.source).join("|"),
  "g",
);
const HINT = "Click an op to see what it came from and what it became. " +
  "Click a pass to show or hide its IR. Green marks the lines that a pass changed.";

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const isPass = ({ kind }) => kind === "pass" || kind === "failure";
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const most = (numbers) => numbers.reduce((best, number) => Math.max(best, number), 0);
const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

function duration(seconds) {
  if (seconds >= 1) return `${seconds.toFixed(2)} s`;
  return `${(seconds * 1000).toFixed(seconds < 0.01 ? 1 : 0)} ms`;
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function* highlighted(text) {
  let end = 0;
  for (const match of text.matchAll(TOKENS)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    yield text.slice(end, match.index);
    yield element("span", kind, match[0]);
    end = match.index + match[0].length;
  }
  yield text.slice(end);
}

/** The IR after one pass. Only the rows in view exist, so its length does not matter. */
class Pane {
  constructor(stage, previous) {
    this.stage = stage;
    this.previous = previous; // the pane that this one's ops came from, if any
    this.traced = new Set();
    this.chosen = null;
    this.hits = element("span", "hits");
    this.rows = element("div", "rows");
    this.code = element("div", "code", this.rows);
    const close = element("button", "", "×");
    close.ariaLabel = "Hide";
    close.onclick = () => this.show(false);
    const title = element("h2", "", stage.name);
    title.title = stage.options ?? "";
    const size = element("span", "figure", stage.counts ? counted(stage.size, "op") : "");
    const heading = element("div", "heading", title, size, close);
    this.element = element("section", `pane ${stage.kind}`, heading, this.code);
    this.code.tabIndex = 0;
    this.code.onscroll = () => this.draw();
    this.rows.onclick = ({ target }) => {
      const row = target.closest(".row");
      if (row && getSelection().isCollapsed) trace(this, Number(row.dataset.line));
    };
  }

  get isShown() {
    return !this.element.hidden;
  }

  text(line) {
    return report.texts[this.stage.lines[line]];
  }

  signature(line) {
    return `${this.stage.ops[line]} ${this.text(line).trimStart()}`;
  }

  show(isShown) {
    this.element.hidden = !isShown;
    this.button.ariaPressed = isShown;
    if (isShown) {
      this.layOut();
      this.reveal(this.firstTraced);
    }
  }

  layOut() {
    const { lines, firstLine = 1 } = this.stage;
    if (this.rows.style.height) return;
    const digits = String(firstLine + lines.length).length;
    this.rows.style.setProperty("--digits", digits);
    this.rows.style.height = `${lines.length * ROW_HEIGHT}px`;
    const longest = most(lines.map((text) => report.texts[text].length));
    this.rows.style.width = `${longest + digits + 5}ch`;
    if (isPass(this.stage)) {
      const { previous } = this;
      this.unchanged = new Set(previous.stage.lines.map((_, line) => previous.signature(line)));
    }
  }

  /** Marks the lines of the ops in `traced`. Goes to them, unless the user chose one here. */
  mark(traced, chosen = null) {
    this.traced = traced;
    this.chosen = chosen;
    this.firstTraced = this.stage.ops.findIndex((op) => traced.has(op));
    this.hits.textContent = traced.size || "";
    if (chosen === null) this.reveal(this.firstTraced);
    else this.draw();
  }

  reveal(line) {
    if (line >= 0 && this.isShown) {
      this.code.scrollTop = line * ROW_HEIGHT - this.code.clientHeight / 3;
    }
    this.draw();
  }

  draw() {
    if (!this.isShown) return;
    const { scrollTop, clientHeight } = this.code;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const last = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    const ops = this.stage.ops.slice(first, last);
    this.rows.style.paddingTop = `${first * ROW_HEIGHT}px`;
    this.rows.replaceChildren(...ops.map((op, index) => this.row(first + index, op)));
  }

  row(line, op) {
    const number = element("span", "number", line + (this.stage.firstLine ?? 1));
    const row = element("div", "row", number, ...highlighted(this.text(line)));
    row.dataset.line = line;
    row.classList.toggle("traced", this.traced.has(op));
    row.classList.toggle("chosen", op === this.chosen);
    row.classList.toggle("changed", this.unchanged?.has(this.signature(line)) === false);
    return row;
  }
}

/** The ops of `target` that are in `ops` or linked to one. Links are pairs, the older op first. */
function related(ops, links, target, isForward) {
  const found = new Set(target.stage.ops.filter((op) => ops.has(op)));
  const [from, to] = isForward ? [0, 1] : [1, 0];
  for (let pair = 0; pair < links.length; pair += 2) {
    if (ops.has(links[pair + from])) found.add(links[pair + to]);
  }
  return found;
}

function trace(pane, line) {
  const op = pane.stage.ops[line];
  const traced = new Map([[pane, new Set([op])]]);
  for (let later = pane; later.previous; later = later.previous) {
    const { previous, stage } = later;
    traced.set(previous, related(traced.get(later), stage.links, previous, false));
  }
  let last = pane;
  let remover = null;
  for (const later of panes.slice(panes.indexOf(pane) + 1)) {
    if (later.previous !== last) break;
    traced.set(later, related(traced.get(last), later.stage.links, later, true));
    if (!traced.get(later).size) remover ??= later.stage;
    last = later;
  }
  for (const each of panes) each.mark(traced.get(each) ?? new Set(), each === pane ? op : null);

  const facts = [`Line ${line + (pane.stage.firstLine ?? 1)} of ${pane.stage.name}`];
  const source = [...traced.keys()].find((each) => each.stage.kind === "source");
  if (source && source !== pane && source.firstTraced >= 0) {
    facts.push(`comes from source line ${source.firstTraced + source.stage.firstLine}`);
  }
  if (remover?.kind === "input") facts.push("starts no op");
  else if (remover) facts.push(`is removed by ${remover.name}`);
  else if (last !== pane) facts.push(`ends as ${counted(last.traced.size, "op")}`);
  byId("status").textContent = facts.join(" · ");
  const shown = panes.flatMap((each, index) => (each.isShown ? [index] : []));
  history.replaceState(null, "", `#show=${shown}&op=${panes.indexOf(pane)},${line}`);
}

/** Marks the ops whose text has `wanted`; if they are marked already, goes to the next ones. */
function find(wanted) {
  const status = wanted ? `Ops that contain “${wanted}”. Enter shows more.` : HINT;
  const isRepeated = byId("status").textContent === status;
  for (const pane of panes) {
    const { ops } = pane.stage;
    const lines = [...ops.keys()].filter((line) => wanted && pane.text(line).includes(wanted));
    if (isRepeated) {
      const below = (pane.code.scrollTop + pane.code.clientHeight) / ROW_HEIGHT;
      pane.reveal(lines.find((line) => line >= below) ?? lines[0]);
    } else {
      pane.mark(new Set(lines.map((line) => ops[line])));
    }
  }
  byId("status").textContent = status;
}

function chartRow(stage, pane, colours, slowest) {
  const name = element("div", "", element("span", "name", stage.name), pane?.hits ?? "");
  const time = element("span", "figure", isPass(stage) ? duration(stage.seconds) : "");
  const button = element("button", `stage ${stage.kind}`, name, time);
  if (stage.kind === "failure") name.append(element("span", "figure", "failed"));
  else if (!pane) name.append(element("span", "figure", "no change"));
  if (stage.counts) {
    const bar = element("span", "bar dialects");
    const counts = [...colours.keys()].filter((dialect) => stage.counts.has(dialect));
    for (const dialect of counts) {
      const part = bar.appendChild(element("i", ""));
      part.style.flex = stage.counts.get(dialect);
      part.style.background = colours.get(dialect);
    }
    button.title = [stage.name, ...counts.map((d) => `${d}: ${stage.counts.get(d)}`)].join("\n");
    const timeBar = element("span", "bar time");
    timeBar.style.width = `${(100 * stage.seconds) / slowest}%`;
    const size = element("span", "figure", stage.size.toLocaleString("en"));
    button.append(element("div", "", bar, size), element("div", "", isPass(stage) ? timeBar : ""));
  }
  button.disabled = !pane;
  button.onclick = () => {
    pane.show(!pane.isShown);
    pane.element.scrollIntoView({ inline: "nearest" });
  };
  return button;
}

/** Fills in the page, and returns the panes. */
function build() {
  const { stages } = report;
  const shares = new Map(); // the greatest that each dialect has in any stage
  for (const stage of stages.filter((each) => each.counts)) {
    stage.counts = new Map(Object.entries(stage.counts));
    stage.size = sum([...stage.counts.values()]);
    for (const [dialect, count] of stage.counts) {
      shares.set(dialect, Math.max(count / stage.size, shares.get(dialect) ?? 0));
    }
  }
  const dialects = [...shares.keys()].sort((a, b) => shares.get(b) - shares.get(a));
  const colours = new Map(dialects.map((name, rank) => [name, COLOURS[rank % COLOURS.length]]));
  for (const [dialect, colour] of colours) {
    const swatch = element("i", "");
    swatch.style.background = colour;
    byId("legend").append(element("span", "", swatch, dialect));
  }

  const passes = stages.filter(isPass);
  const times = passes.map((stage) => stage.seconds);
  const slowest = most(times);
  const made = [];
  for (const stage of stages) {
    const last = made.at(-1);
    const follows = isPass(stage) || last?.stage.kind === "source";
    const pane = stage.lines && new Pane(stage, follows ? last : null);
    const button = byId("stages").appendChild(chartRow(stage, pane, colours, slowest));
    if (pane) {
      pane.button = button;
      byId("panes").append(pane.element);
      made.push(pane);
    }
  }
  document.title = `${report.title} · pyopt`;
  byId("title").textContent = report.title;
  byId("summary").textContent =
    `${counted(passes.length, "pass", "passes")} in ${duration(sum(times))}`;
  byId("status").textContent = HINT;
  return made;
}

/** Shows what the address names, as in #show=0,3&op=3,17, or else the start, middle and end. */
function restore() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const numbers = (key) => wanted.get(key)?.split(",").map(Number);
  const shown = numbers("show") ?? [0, panes.length >> 1, panes.length - 1];
  panes.forEach((pane, index) => pane.show(shown.includes(index)));
  const [index, line] = numbers("op") ?? [];
  if (panes[index]?.stage.ops[line] !== undefined) {
    trace(panes[index], line);
    panes[index].reveal(line);
  }
}

const panes = build();
restore();
onresize = () => panes.forEach((pane) => pane.draw());
byId("show-all").onclick = () => panes.forEach((pane) => pane.show(true));
byId("search").onkeydown = ({ key, target }) => key === "Enter" && find(target.value);
