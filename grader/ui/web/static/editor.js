// <code-editor>: CodeMirror on one of the workspace's files. See templates/editor.html.

import { byId } from "./app.js";
import { pythonIndent } from "./indenting.js";
import { FileSync } from "./saving.js";

// By the names of CodeMirror's tags. The classes are Pygments', so both share their colours.
const CLASSES = {
  keyword: "k", bool: "kc", null: "kc", string: "s", number: "m", comment: "c", typeName: "nc",
  className: "nc", meta: "nd", "function(variableName)": "nf", "function(propertyName)": "nf",
  "definition(function(variableName))": "nf", "function(definition(variableName))": "nf",
};
const highlighter = {
  style: (tags) => tags.flatMap((tag) => tag.set).map((tag) => CLASSES[tag]).find(Boolean) ?? null,
};

let cm, setErrorLine, errorLine, hasFailedAhead;

// Whoever came by a key such as ] may well press it again, and does not mean to type it.
let isPaging = false;
addEventListener("keydown", ({ key }) => (isPaging = key.length === 1), true);
addEventListener("pointerdown", () => (isPaging = false), true);

async function loadLanguage(name) {
  cm = await import("/codemirror/index.js");
  setErrorLine ??= cm.StateEffect.define();
  errorLine ??= cm.StateField.define({
    create: () => cm.Decoration.none,
    update(marks, { docChanged, effects, state }) {
      const effect = effects.find((one) => one.is(setErrorLine));
      if (!effect) return docChanged ? cm.Decoration.none : marks;
      if (!effect.value) return cm.Decoration.none;
      const mark = cm.Decoration.line({ class: "error-line" });
      return cm.Decoration.set(mark.range(state.doc.line(effect.value).from));
    },
    provide: (field) => cm.EditorView.decorations.from(field),
  });
  return cm.LanguageDescription.matchLanguageName(cm.languages, name)?.load() ?? [];
}

// Enter starts a new line even while completions are offered, unless the user has picked one.
// Otherwise a line of SQL that ends in `b` would end in `before`.
let isCompleting = false;
function enter(view) {
  const isPicked = view.dom.querySelector(".cm-tooltip-autocomplete [aria-selected]:not(:first-child)");
  return !(isCompleting || isPicked) && cm.insertNewlineAndIndent(view);
}

function leave(view) {
  if (view.dom.querySelector(".cm-tooltip-autocomplete, .cm-search")) return false;
  if (view.state.selection.ranges.length > 1) return false;
  byId("main").focus();
  return true;
}

/** Tab takes a completion, indents a selection, or else goes to the next stop. */
function tab(view) {
  if (view.dom.querySelector(".cm-tooltip-autocomplete [aria-selected]")) {
    isCompleting = true; // the build offers no other way to accept one
    cm.runScopeHandlers(view, new KeyboardEvent("keydown", { key: "Enter" }), "editor");
    isCompleting = false;
    return true;
  }
  const { empty, head } = view.state.selection.main;
  if (!empty) return cm.indentMore(view);
  const column = head - view.state.doc.lineAt(head).from;
  view.dispatch(view.state.replaceSelection(" ".repeat(4 - (column % 4))), { userEvent: "input" });
  return true;
}

customElements.define("code-editor", class extends HTMLElement {
  async connectedCallback() {
    const found = (this.found = JSON.parse(this.dataset.found));
    const [exercise, path] = ["exercise", "path"].map((name) => this.getAttribute(name));
    this.closest("form").addEventListener("formdata", ({ formData }) => {
      formData.set("text", this.text);
      formData.set("selection", this.selection);
    });
    this.addEventListener("click", ({ target }) => this.#choose(target.closest("[data-choice]")));
    if (hasFailedAhead) return location.reload(); // a page never tries a failed import again
    const language = await loadLanguage(this.getAttribute("language"));
    if (!this.isConnected) return;
    this.sync = new FileSync(this, { exercise, path }, found);
    const state = this.#state(found, language);
    const scrollTo = cm.EditorView.scrollIntoView(state.selection.main.from, { yMargin: 48 });
    this.view = new cm.EditorView({ parent: this, state, scrollTo });
    this.sync.recover();
    if (document.activeElement.matches("body, main") && !isPaging) this.focus();
  }

  disconnectedCallback() {
    this.save();
    this.view?.destroy();
  }

  get text() {
    return this.view?.state.doc.toString() ?? this.found.text;
  }

  /** It can be undone. Only what differs is replaced, so the cursor and the folds stay. */
  set text(text) {
    const old = this.text;
    const most = Math.min(old.length, text.length);
    let [from, kept] = [0, 0];
    while (from < most && old[from] === text[from]) from++;
    while (kept < most - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    const changes = { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
    this.view.dispatch({ changes, annotations: cm.isolateHistory.of("full") });
  }

  get selection() {
    const { from, to } = this.view?.state.selection.main ?? {};
    return this.view?.state.sliceDoc(from, to) ?? "";
  }

  save() {
    return this.sync?.save();
  }

  focus() {
    this.view?.focus();
  }

  /** With no number, the mark is removed. */
  markLine(number, isToGoThere) {
    if (!this.view) return;
    const { doc } = this.view.state;
    const line = number ? doc.line(Math.min(number, doc.lines)) : null;
    this.view.dispatch({
      effects: [setErrorLine.of(line?.number), ...(line ? [cm.EditorView.scrollIntoView(line.from, { yMargin: 40 })] : [])],
      selection: line && isToGoThere ? { anchor: line.to } : undefined,
    });
    if (isToGoThere) this.focus();
  }

  load(found) {
    this.text = found.text;
    this.view.dispatch({ effects: this.#foldStatement(this.view.state.doc, found) });
  }

  showState(name) {
    if (this.isConnected && byId("saving")) byId("saving").dataset.state = name;
  }

  showConflict(found) {
    this.querySelector(".conflict").hidden = !found;
    const lines = found?.text.split("\n").slice(found.statement_lines) ?? [];
    this.querySelector(".conflict pre").textContent = lines.join("\n").trim();
  }

  showOverwritten(text) {
    this.overwritten = text;
    this.querySelector(".overwritten").hidden = text === null;
  }

  #changed() {
    document.querySelector("[data-marks-lines]")?.classList.add("outdated");
    this.sync.changed();
  }

  #choose(button) {
    if (!button) return;
    const { choice } = button.dataset;
    if (choice === "mine" || choice === "theirs") this.sync.choose(choice === "mine");
    if (choice === "restore") this.sync.replace(this.overwritten);
    this.showOverwritten(null);
    this.focus();
  }

  #foldStatement(doc, { statement_lines: lines }) {
    return lines ? [cm.foldEffect.of({ from: 0, to: doc.line(lines).to })] : [];
  }

  #state(found, language) {
    const keys = [
      { key: "Tab", run: tab, shift: cm.indentLess },
      { key: "Mod-s", run: () => Boolean(this.save()) },
    ];
    const placeholderDOM = (_, onclick, isStatement) => {
      const textContent = isStatement ? `… ${this.dataset.statement}` : "…";
      return Object.assign(document.createElement("span"), { className: "cm-foldPlaceholder", textContent, onclick });
    };
    const extensions = [
      cm.Prec.highest(cm.keymap.of([{ key: "Enter", run: enter }, { key: "Escape", run: leave }])),
      cm.Prec.high(cm.keymap.of([{ key: "Enter", run: () => isCompleting }])),
      cm.basicSetup,
      cm.keymap.of(keys),
      cm.codeFolding({ placeholderDOM, preparePlaceholder: (_, { from }) => from === 0 }),
      cm.EditorView.lineWrapping,
      cm.indentUnit.of("    "),
      this.getAttribute("language") === "python" ? cm.indentService.of(pythonIndent) : [],
      cm.syntaxHighlighting(highlighter),
      cm.EditorView.contentAttributes.of({ "aria-label": this.ariaLabel }),
      cm.EditorView.updateListener.of(({ docChanged }) => docChanged && this.#changed()),
      errorLine,
      language,
    ];
    const state = cm.EditorState.create({ doc: found.text, extensions });
    // What a stub leaves to write is selected, so that typing replaces it.
    const gap = /raise NotImplementedError/.exec(found.text);
    const selection = gap ? { anchor: gap.index, head: gap.index + gap[0].length } : { anchor: state.doc.length };
    return state.update({ selection, effects: this.#foldStatement(state.doc, found) }).state;
  }
});

const editor = () => document.querySelector("code-editor");
document.addEventListener("heartbeat", () => editor()?.sync?.look());
// Setting the selection closes the completions, which would hang over the result.
document.addEventListener("sending", () => editor()?.view?.dispatch({ selection: editor().view.state.selection }));
addEventListener("pagehide", () => editor()?.sync?.leave());

document.addEventListener("click", ({ target }) => {
  const { line, load } = target.closest("[data-line], [data-load]")?.dataset ?? {};
  if (line) editor()?.markLine(Number(line), true);
  if (load) editor()?.sync.replace(JSON.parse(load));
});

// In a part with data-marks-lines, the first error that is in view marks its line.
document.addEventListener("drawn", ({ detail: parts }) => {
  const outcome = parts.find((part) => part.matches("[data-marks-lines]"));
  if (!outcome) return;
  const shown = outcome.querySelector("[data-line]:not(details:not([open]) *)");
  editor()?.markLine(Number(shown?.dataset.line));
  outcome.parentElement.scrollTop = 0;
});

// Loaded and tried once while the user reads another page, so that the first exercise opens at once.
async function loadAhead() {
  for (const language of await Promise.all(["python", "sql"].map(loadLanguage))) {
    if (editor()) return;
    new cm.EditorView({ doc: "f(x, 1)\n", extensions: [cm.basicSetup, language] }).destroy();
  }
}
addEventListener("load", () => setTimeout(() => loadAhead().catch(() => (hasFailedAhead = true)), 100));
