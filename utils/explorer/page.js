// Three panes, each showing one form of the program. Every row has a span of the source; choosing
// a row selects its span, and each pane lights the rows that lie in it.

const data = JSON.parse(document.getElementById("data").textContent);
const ROW_HEIGHT = 20;

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// Spans.

function spanAt(spans, index) {
  const [line, column, endLine, endColumn] = spans.slice(4 * index, 4 * index + 4);
  return line ? { line, column, endLine, endColumn } : null;
}

const isBefore = (line, column, otherLine, otherColumn) =>
  line < otherLine || (line === otherLine && column <= otherColumn);

let selection = null;

/** "lit" for a span inside the selection, "near" for one that only starts on its lines. */
function lightOf(span) {
  if (!selection || !span || span.line < selection.line || span.line > selection.endLine) return "";
  if (!selection.column) return span.endLine <= selection.endLine ? "lit" : "near";
  const isInside =
    span.column &&
    isBefore(selection.line, selection.column, span.line, span.column) &&
    isBefore(span.endLine, span.endColumn, selection.endLine, selection.endColumn);
  return isInside ? "lit" : "near";
}

// The compiler counts columns in bytes of UTF-8.
const encoder = new TextEncoder();
const columnOf = (text, index) => encoder.encode(text.slice(0, index)).length + 1;
const indexOf = (text, column) =>
  new TextDecoder("utf-8", { ignoreBOM: true }).decode(encoder.encode(text).slice(0, column - 1)).length;

// Colouring: each group of a pattern is a class of the style sheet.

const pattern = (groups) =>
  new RegExp(Object.entries(groups).map(([name, part]) => `(?<${name}>${part.source})`).join("|"), "g");
const words = (list) => new RegExp(`\\b(?:${list.split(" ").join("|")})\\b`);
const string = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/;
const number = /\b\d[\w.]*/;
const C_KEYWORDS =
  "break case char const continue default do double else enum extern float for goto if inline int " +
  "long return short signed sizeof static struct switch typedef union unsigned void volatile while";
const SYNTAX = {
  c: pattern({ comment: /\/\/.*|\/\*.*?(?:\*\/|$)/, string, name: /^\s*#\s*\w+/, keyword: words(C_KEYWORDS), number }),
  tokens: pattern({ comment: /^\S+/, keyword: /(?<=^\S+ +)\w+/ }),
  tree: pattern({ keyword: /(?<=^ *)[A-Z]\w+/, string, comment: / : .*/, number }),
  symbols: pattern({ keyword: /^[a-z].*/, comment: /\S+:\d+:\d+$/ }),
  tac: pattern({ string, name: /\bL\d+\b/, number, keyword: words("function declare extern end if ifFalse goto param call return") }),
  ir: pattern({ string, comment: /;.*/, name: /[%@][\w.]+|^[ +-]?[\w.]+:/, number, keyword: /(?<== |^[ +-]? {2}|^[ +-]?)[a-z]+\b/ }),
  assembly: pattern({ string, comment: /(?:# |\/\/).*/, name: /^[\w.$]+:|\.L\w+/, keyword: /(?<=^\t)[a-z][\w.]*/, number }),
};

/** Fills `row` with coloured `text`, marking the characters from `from` up to `to`. */
function paint(row, text, syntax, [from, to] = [0, 0]) {
  const add = (start, end, className) => {
    const cuts = [start, ...[from, to].filter((cut) => cut > start && cut < end), end];
    for (let piece = 0; piece + 1 < cuts.length && start < end; piece++) {
      const isMarked = cuts[piece] >= from && cuts[piece] < to;
      const part = element(isMarked ? "mark" : "span");
      part.append(element("span", className, text.slice(cuts[piece], cuts[piece + 1])));
      row.append(part);
    }
  };
  let done = 0;
  for (const match of text.slice(0, 2000).matchAll(syntax)) {
    add(done, match.index, "");
    done = match.index + match[0].length;
    add(match.index, done, Object.keys(match.groups).find((name) => match.groups[name] !== undefined));
  }
  add(done, text.length, "");
}

// Views. Each has `count` items with spans, and a cursor on one of them.

class View {
  cursor = -1;

  constructor(title) {
    this.title = title;
    this.box = element("div", "view");
    this.box.tabIndex = 0;
    this.box.setAttribute("aria-label", title);
    this.box.addEventListener("keydown", (event) => this.press(event));
    this.parts = [this.box];
  }

  /** The next item from `start` that the selection lights, preferring those inside it. */
  match(start, step) {
    for (const wanted of ["lit", "near"])
      for (let seen = 0; seen < this.count; seen++) {
        const index = (((start + seen * step) % this.count) + this.count) % this.count;
        if (lightOf(this.span(index)) === wanted) return index;
      }
    return -1;
  }

  follow() {
    const first = this.match(0, 1);
    if (first >= 0) this.moveTo(first, true);
    this.draw();
  }

  choose(index, span = this.span(index)) {
    this.moveTo(index, false);
    select(span, this);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.count) return;
    const page = Math.floor(this.box.clientHeight / ROW_HEIGHT);
    const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    if (event.key in moves) {
      this.choose(Math.max(0, Math.min(this.count - 1, this.cursor + moves[event.key])));
    } else if (event.key === "n" || event.key === "p") {
      const step = event.key === "n" ? 1 : -1;
      const next = this.match(this.cursor + step, step);
      if (next >= 0) this.moveTo(next, true);
      this.draw();
    } else if (event.key === "Escape") {
      select(null, this);
    } else {
      return;
    }
    event.preventDefault();
  }
}

/** Only the rows in sight are in the document, so that a long form costs no more than a short one. */
class RowsView extends View {
  constructor(title, name, syntax, whenEmpty = "This program has none.") {
    super(title);
    Object.assign(this, data[name], { name, syntax, count: data[name].texts.length });
    this.box.dataset.form = name;
    this.box.setAttribute("role", "listbox");
    this.window = element("div", "window");
    const filler = this.count ? element("div") : element("p", "notice", whenEmpty);
    filler.style.minHeight = `${this.count * ROW_HEIGHT}px`;
    this.box.append(filler, this.window);
    this.box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.box);
    this.window.addEventListener("click", (event) => {
      const row = event.target.closest(".row");
      // A drag is someone copying text.
      if (row && getSelection().isCollapsed) this.click(Number(row.dataset.index), row, event);
    });
  }

  span(index) {
    return spanAt(this.spans, index);
  }

  click(index) {
    this.choose(index);
  }

  moveTo(index, withContext) {
    this.cursor = index;
    const top = index * ROW_HEIGHT, { scrollTop, clientHeight } = this.box;
    if (top >= scrollTop && top + ROW_HEIGHT <= scrollTop + clientHeight) return;
    if (withContext) this.box.scrollTop = top - clientHeight / 4;
    else this.box.scrollTop = top < scrollTop ? top : top + ROW_HEIGHT - clientHeight;
  }

  fill(row, index) {
    row.classList.add(lightOf(this.span(index)) || "unlit");
    paint(row, this.texts[index], this.syntax);
  }

  draw() {
    const first = Math.floor(this.box.scrollTop / ROW_HEIGHT);
    const end = Math.min(this.count, first + Math.ceil(this.box.clientHeight / ROW_HEIGHT) + 1);
    const rows = [];
    for (let index = first; index < end; index++) {
      const row = element("div", this.span(index) ? "row linked" : "row");
      Object.assign(row, { id: `${this.name}-${index}`, role: "option", ariaSelected: index === this.cursor });
      row.dataset.index = index;
      this.fill(row, index);
      rows.push(row);
    }
    this.window.style.top = `${first * ROW_HEIGHT}px`;
    this.window.replaceChildren(...rows);
    this.box.setAttribute("aria-activedescendant", `${this.name}-${this.cursor}`);
  }
}

class SourceView extends RowsView {
  /** A click on a token selects it; anywhere else, the line. */
  click(index, row, event) {
    const { focusNode, focusOffset } = getSelection();
    let token = null;
    if (event.target !== row && row.contains(focusNode)) {
      const before = new Range();
      before.setStart(row, 0);
      before.setEnd(focusNode, focusOffset);
      const column = columnOf(this.texts[index], before.toString().length);
      for (let at = 0; at < data.tokens.texts.length; at++) {
        const span = spanAt(data.tokens.spans, at);
        if (span.line === index + 1 && span.column <= column && column <= span.endColumn) token = span;
      }
    }
    this.choose(index, token ?? this.span(index));
  }

  fill(row, index) {
    const line = index + 1, text = this.texts[index], light = lightOf(this.span(index));
    row.dataset.number = line;
    row.classList.add(light || "unlit");
    const marked = light === "near" && [
      line === selection.line ? indexOf(text, selection.column) : 0,
      line === selection.endLine ? indexOf(text, selection.endColumn) : text.length,
    ];
    paint(row, text, this.syntax, marked || undefined);
  }
}

class PassesView extends RowsView {
  constructor(...options) {
    super(...options);
    const steps = (this.steps = element("select"));
    steps.ariaLabel = "Go to a pass";
    this.texts.forEach((text, index) => {
      if (text[0] === "@") steps.append(new Option(`${steps.length + 1}. ${text.slice(1)}`, index));
    });
    steps.addEventListener("change", () => {
      this.cursor = Number(steps.value);
      this.box.scrollTop = this.cursor * ROW_HEIGHT;
    });
    if (steps.length) this.parts.unshift(steps);
  }

  /** The list of passes names the one at the top of the view. */
  draw() {
    super.draw();
    const top = this.box.scrollTop / ROW_HEIGHT;
    this.steps.selectedIndex = [...this.steps].findLastIndex((step) => step.value <= top + 1);
  }

  fill(row, index) {
    const text = this.texts[index];
    const kind = { "@": "heading", ">": "remark", "+": "added", "-": "removed", "~": "comment" }[text[0]];
    row.classList.add(kind ?? "context", lightOf(this.span(index)) || "unlit");
    if ("@>~".includes(text[0])) row.textContent = text === "~" ? "  ⋮" : text.slice(1);
    else paint(row, text, this.syntax);
  }
}

/** Its items are the instructions of every function; it shows the function of the current one. */
class GraphView extends View {
  items = data.graphs.flatMap((graph, graphIndex) =>
    graph.blocks.flatMap((spans, block) =>
      Array.from({ length: spans.length / 4 }, (_, place) => ({
        graphIndex,
        block,
        fromEnd: place - spans.length / 4,
        span: spanAt(spans, place),
      })),
    ),
  );
  count = this.items.length;
  shown = -1;
  /** The drawing's node and text for each item of the function shown. */
  drawn = new Map();

  constructor(title) {
    super(title);
    this.box.dataset.form = "cfg";
    this.functions = element("select");
    this.functions.ariaLabel = "Function";
    this.functions.append(...data.graphs.map((graph, index) => new Option(graph.name, index)));
    this.functions.addEventListener("change", () => {
      this.show(Number(this.functions.value));
      this.draw();
    });
    this.parts.unshift(this.functions);
  }

  span(index) {
    return this.items[index].span;
  }

  show(graphIndex) {
    if (graphIndex === this.shown) return;
    this.functions.value = this.shown = graphIndex;
    this.drawn.clear();
    const graph = data.graphs[graphIndex];
    if (!graph?.svg) {
      this.box.replaceChildren(element("p", "notice", graph?.problem ?? "This program has no functions."));
      return;
    }
    const svg = new DOMParser().parseFromString(graph.svg, "image/svg+xml").documentElement;
    const nodes = new Map([...svg.querySelectorAll(".node")].map((node) => [node.querySelector("title").textContent, node]));
    // Graphviz measures in points; as pixels, its text is the size of the other panes'.
    for (const side of ["width", "height"]) svg.setAttribute(side, 1.05 * parseFloat(svg.getAttribute(side)));
    for (const title of svg.querySelectorAll("title")) title.remove();
    this.items.forEach((item, index) => {
      const node = item.graphIndex === graphIndex && nodes.get(`f0b${item.block + 1}`);
      const text = node && [...node.querySelectorAll("text")].at(item.fromEnd);
      if (!text) return;
      text.classList.add("linked");
      text.addEventListener("click", () => this.choose(index));
      this.drawn.set(index, { node, text });
    });
    this.box.replaceChildren(svg);
  }

  moveTo(index, withContext) {
    this.cursor = index;
    this.show(this.items[index].graphIndex);
    const where = withContext ? "center" : "nearest";
    this.drawn.get(index)?.text.scrollIntoView({ block: where, inline: where });
  }

  draw() {
    if (this.shown < 0) this.show(0);
    for (const { node } of this.drawn.values()) node.classList.remove("near", "current");
    for (const [index, { node, text }] of this.drawn) {
      const light = lightOf(this.span(index));
      text.classList.toggle("lit", light === "lit");
      if (light) node.classList.add("near");
      if (index === this.cursor) node.classList.add("current");
    }
  }
}

// Panes.

class Pane {
  constructor(views, first = 0) {
    this.views = views;
    const list = Object.assign(element("div", "tabs"), { role: "tablist" });
    this.tabs = views.map((view, index) => {
      const tab = Object.assign(element("button", "", view.title), { role: "tab", tabIndex: -1 });
      tab.addEventListener("click", () => this.open(index, true));
      return tab;
    });
    list.append(...this.tabs);
    const section = element("section", "pane");
    section.append(list, ...views.flatMap((view) => view.parts));
    section.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      // With Shift the arrows scroll sideways.
      if (!step || event.shiftKey || event.altKey || event.target.matches("select")) return;
      event.preventDefault();
      this.open((views.indexOf(this.view) + step + views.length) % views.length, true);
    });
    document.querySelector("main").append(section);
    this.open(first, false);
  }

  open(index, takeFocus) {
    this.view = this.views[index];
    this.views.forEach((view, at) => {
      this.tabs[at].ariaSelected = at === index;
      for (const part of view.parts) part.hidden = at !== index;
    });
    this.view.follow();
    if (takeFocus) this.view.box.focus();
  }
}

const panes = [
  new Pane([new SourceView("Source", "source", SYNTAX.c)]),
  new Pane(
    [
      new RowsView("Preprocessed", "preprocessed", SYNTAX.c),
      new RowsView("Tokens", "tokens", SYNTAX.tokens),
      new RowsView("Tree", "tree", SYNTAX.tree),
      new RowsView("Symbols", "symbols", SYNTAX.symbols),
      new RowsView("Three-address", "tac", SYNTAX.tac),
    ],
    2,
  ),
  new Pane(
    [
      new GraphView("Flow graph"),
      new RowsView("IR", "ir", SYNTAX.ir),
      new PassesView("Passes", "passes", SYNTAX.ir, `No pass changed this program at ${data.level}.`),
      new RowsView("Optimised", "optimised", SYNTAX.ir),
      new RowsView("Assembly", "assembly", SYNTAX.assembly),
    ],
    1,
  ),
];

/** `origin` is the view where the choice was made, which stays where it is. */
function select(span, origin) {
  selection = span;
  const lines = span && (span.endLine > span.line ? `Lines ${span.line}–${span.endLine}` : `Line ${span.line}`);
  document.getElementById("selection").textContent = !span
    ? "Nothing in the source is selected"
    : lines + (span.column && span.endLine === span.line ? `, column ${span.column}` : "");
  for (const { view } of panes) {
    if (view === origin) view.draw();
    else view.follow();
  }
}

document.title = `${data.title} · sysu`;
document.getElementById("title").textContent = data.title;
document.getElementById("level").textContent = data.level;
panes[0].view.box.focus();
