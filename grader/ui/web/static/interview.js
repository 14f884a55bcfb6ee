// <interview-clock>: shows the server's clock. Only the server says that time is up.

import { byId, go, request } from "./app.js";

const HURRY_SECONDS = 300;
const TICK_MS = 200;
const editor = () => document.querySelector("code-editor");

customElements.define("interview-clock", class extends HTMLElement {
  connectedCallback() {
    const signal = (this.listening = new AbortController()).signal;
    this.#set(Number(this.getAttribute("left")));
    this.timer = setInterval(() => this.#tick(), TICK_MS);
    document.addEventListener("heartbeat", () => this.#ask(), { signal });
  }

  disconnectedCallback() {
    clearInterval(this.timer);
    this.listening.abort();
  }

  #set(left) {
    this.end = performance.now() + 1000 * left;
    this.#show();
  }

  #show() {
    const left = Math.max(0, Math.ceil((this.end - performance.now()) / 1000));
    const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (text !== this.textContent) this.textContent = text;
    this.classList.toggle("hurry", left < HURRY_SECONDS);
    return left;
  }

  #tick() {
    const left = this.#show();
    if (left <= 2) editor()?.save(); // without waiting for a pause in the typing
    if (!left && byId("offline").hidden) this.#ask();
  }

  async #ask() {
    if (this.isAsking) return;
    this.isAsking = true;
    const address = this.getAttribute("address");
    const response = await request(`${address}/clock`, {});
    const { left } = response?.ok ? await response.json() : {};
    if (left) this.#set(left);
    else if (left === 0 && this.isConnected) {
      document.querySelector("dialog[open]")?.close();
      await go(address);
    }
    this.isAsking = false;
  }
});

document.addEventListener("drawn", ({ detail: parts }) => {
  if (parts.some((part) => part.querySelector("#over"))) byId("over").requestSubmit();
});
