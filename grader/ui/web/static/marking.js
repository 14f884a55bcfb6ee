// <mark-form>: saves a mark as it is given. Each save names the mark that it replaces, so the
// server can refuse it. What is not saved yet is kept in localStorage.

import { byId, go, send } from "./app.js";

const PAUSE_MS = 600;

customElements.define("mark-form", class extends HTMLElement {
  #queue = Promise.resolve();

  connectedCallback() {
    this.form = this.querySelector("form");
    this.fields = this.form.elements;
    this.key = `mark ${this.getAttribute("place")}`;
    this.seen = byId("mark-status").dataset.seen;
    this.saved = this.#values();
    const signal = (this.listening = new AbortController()).signal;
    this.addEventListener("input", ({ target }) => this.#changed(target));
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      event.stopPropagation();
      this.#leave(document.querySelector("[data-next]").href);
    });
    this.addEventListener("focusin", ({ target }) => target.matches("input") && target.select());
    document.addEventListener("click", (event) => this.#clicked(event), { signal, capture: true });
    document.addEventListener("heartbeat", () => this.isOffline && this.save(), { signal });
    this.#recover();
  }

  disconnectedCallback() {
    clearTimeout(this.timer);
    this.listening.abort();
  }

  get isDirty() {
    return this.#values() !== this.saved;
  }

  /** Gives whether all that is in the form is now saved. */
  save(isForced = false) {
    clearTimeout(this.timer);
    return (this.#queue = this.#queue.then(async () => {
      if (!this.isConnected || !(isForced || this.isDirty)) return !this.isDirty;
      const [values, before] = [this.#values(), byId("mark-status")];
      await send(this.form.getAttribute("action"), [...new FormData(this.form), ["seen", this.seen]]);
      if (!this.isConnected) return false;
      const status = byId("mark-status");
      const isSaved = status !== before && status.dataset.state === "saved";
      this.isOffline = !byId("offline").hidden;
      if (isSaved) Object.assign(this, { saved: values, seen: status.dataset.seen });
      this.#note(isSaved ? "saved" : "unsaved");
      return !this.isDirty;
    }));
  }

  #values() {
    const typed = [...new FormData(this.form)].filter(([name]) => !["to", "version"].includes(name));
    return JSON.stringify(typed);
  }

  #items() {
    return [...this.querySelectorAll("[name=rubric]")];
  }

  /** Points, some of the rubric's items, and none of them exclude each other. */
  #changed(target) {
    const isItem = target.name === "rubric";
    for (const item of this.#items().filter((one) => one !== target)) {
      if (target.name === "points" || (isItem && [item.value, target.value].includes("none"))) item.checked = false;
    }
    if (isItem) this.fields.points.value = "";
    this.#note("typing");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), target.matches(":focus:not([type=checkbox])") ? PAUSE_MS : 0);
  }

  #clicked(event) {
    const link = event.target.closest("a[href^='/']:not([download])");
    const { choice, full, comment, adjust } = event.target.closest("button")?.dataset ?? {};
    if (link && this.isDirty) {
      event.preventDefault();
      event.stopPropagation();
      this.#leave(link.href);
    } else if (choice === "theirs") {
      localStorage.removeItem(this.key);
      go(location.href);
    } else if (choice) {
      if (choice === "mine") this.seen = byId("mark-status").dataset.seen;
      this.save(true);
    } else if (full) {
      const items = this.#items();
      for (const item of items) item.checked = true;
      if (!items.length) this.fields.points.value = full;
      this.#changed(items[0] ?? this.fields.points);
    } else if (comment) {
      const { reason } = this.fields;
      if (reason.value.includes(comment)) return;
      reason.value = `${reason.value.trim()}\n${comment}`.trim();
      if (adjust) this.fields.adjust.value = +(Number(this.fields.adjust.value) + Number(adjust)).toFixed(6) || adjust;
      this.#changed(reason);
    }
  }

  async #leave(address) {
    if (await this.save()) go(address);
  }

  #note(state) {
    this.dataset.state = state === "saved" && this.isDirty ? "typing" : state;
    if (!this.isDirty) return localStorage.removeItem(this.key);
    const { seen, fields } = this;
    localStorage[this.key] = JSON.stringify({ values: this.#values(), seen, version: fields.version.value });
  }

  #recover() {
    const draft = JSON.parse(localStorage[this.key] ?? "null");
    if (!draft || draft.values === this.saved) return localStorage.removeItem(this.key);
    const values = new URLSearchParams(JSON.parse(draft.values));
    for (const name of ["points", "adjust", "reason"]) this.fields[name].value = values.get(name);
    for (const item of this.#items()) item.checked = values.getAll("rubric").includes(item.value);
    this.fields.version.value = draft.version;
    this.seen = draft.seen;
    this.save();
  }
});

document.addEventListener("drawn", () => {
  document.querySelector("#queue [aria-current]")?.scrollIntoView({ block: "center" });
});
