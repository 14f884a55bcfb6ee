// Keeps an editor's text and its file in step. Text that the server has not confirmed is kept in
// localStorage, where the next editor of that file finds it.

import { notify, request } from "./app.js";

const SAVE_EVERY_MS = 400;

export class FileSync {
  #queue = Promise.resolve();
  #inherited = []; // texts of closed tabs, whose last save may arrive after this page was drawn

  /** `editor` has text, load(found), showConflict(found), showOverwritten(text), showState(name). */
  constructor(editor, fields, found) {
    Object.assign(this, { editor, fields, saved: found.text, version: found.version });
    this.prefix = `draft ${fields.path}\n`;
    this.key = this.prefix + Date.now() + Math.random();
  }

  get isDirty() {
    return this.editor.text !== this.saved;
  }

  /** Takes over what a closed tab left unsaved. Of several, the older ones become backups. */
  recover() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix)).sort();
    const latest = keys.pop();
    for (const key of keys) {
      const { text } = JSON.parse(localStorage[key]);
      this.#inTurn(async () => (await this.#keep(text)) && localStorage.removeItem(key));
    }
    const draft = latest && JSON.parse(localStorage[latest]);
    if (latest) localStorage.removeItem(latest);
    if (draft && draft.text !== this.saved) {
      this.version = draft.version;
      this.#inherited = [...(draft.inherited ?? []).slice(-2), draft.text];
      this.editor.text = draft.text;
    }
    requestAnimationFrame(() => setTimeout(() => this.look({ warm: 1 }))); // once the page is drawn
  }

  changed() {
    this.timer ??= setTimeout(() => {
      this.timer = null;
      this.save();
    }, SAVE_EVERY_MS);
    this.#note();
  }

  save() {
    return this.#inTurn(async () => {
      if (!this.isDirty || this.conflict) return;
      const response = await this.#ask("save", { text: this.editor.text });
      const found = await response?.json();
      this.hasFailed = !response;
      if (response?.ok) this.#agree(found);
      else if (found) this.#meet(found);
      this.#note();
    });
  }

  /** Notices a change that was made elsewhere, and retries a save that failed. */
  look(more = {}) {
    this.save();
    return this.#inTurn(async () => {
      const response = await this.#ask("look", more);
      if (response?.status !== 200) return;
      const found = await response.json();
      if (found.overwritten !== null) this.editor.showOverwritten(found.overwritten);
      if (found.version === this.version) return;
      if (this.isDirty && found.text !== this.editor.text) this.#meet(found);
      else this.#take(found);
      this.#note();
    });
  }

  choose(isMine) {
    this.#inTurn(async () => {
      const { conflict: found, editor: { text } } = this;
      if (!found || !(await this.#keep(isMine ? found.text : text))) return;
      if (isMine) this.#agree(found);
      else this.#take(found);
      this.#note();
    });
    return this.save();
  }

  /** Puts another text in the editor, once the one that is there has a backup. */
  replace(text) {
    return this.#inTurn(async () => {
      if (text !== this.editor.text && (await this.#keep(this.editor.text))) this.editor.text = text;
    });
  }

  /** When the tab closes there is no time to wait for a turn, or for the reply. */
  leave() {
    this.#note();
    if (this.isDirty && !this.conflict) this.#ask("save", { text: this.editor.text }, true);
  }

  /** The file has changed under unsaved text. That is no conflict if the text grew out of it. */
  #meet(found) {
    if (this.#inherited.includes(found.text)) this.#agree(found);
    else this.#setConflict(found);
  }

  #agree(found) {
    this.#inherited = [];
    Object.assign(this, { saved: found.text, version: found.version, hasFailed: false });
    this.#setConflict(null);
  }

  #take(found) {
    this.#agree(found);
    this.editor.load(found);
  }

  #setConflict(found) {
    this.conflict = found;
    this.editor.showConflict(found);
  }

  async #keep(text) {
    const response = await this.#ask("keep", { text });
    if (response) notify((await response.json()).notice);
    return Boolean(response);
  }

  #note() {
    const { isDirty, version, editor } = this;
    editor.showState(!isDirty ? "saved" : this.conflict || this.hasFailed ? "unsaved" : "typing");
    if (isDirty) localStorage[this.key] = JSON.stringify({ text: editor.text, version, inherited: this.#inherited });
    else localStorage.removeItem(this.key);
  }

  async #ask(action, more, keepalive) {
    const fields = { ...this.fields, version: this.version, ...more };
    const response = await request(`/editor/${action}`, fields, keepalive);
    if (!response || response.ok || response.status === 409) return response;
    const error = await response.text();
    if (error !== this.lastError) notify((this.lastError = error), "bad");
    return null;
  }

  #inTurn(step) {
    return (this.#queue = this.#queue.then(step).catch(console.error));
  }
}
