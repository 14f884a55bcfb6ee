// <split-panes>: two children with a handle between them. Also tabs.

import { byId } from "./app.js";

customElements.define("split-panes", class extends HTMLElement {
  connectedCallback() {
    if (this.handle) return;
    const isStacked = this.hasAttribute("stacked");
    const stored = `split ${this.getAttribute("name")}`;
    const handle = (this.handle = document.createElement("div"));
    Object.assign(handle, { className: "handle", role: "separator", tabIndex: 0 });
    handle.ariaOrientation = isStacked ? "horizontal" : "vertical";
    handle.ariaLabel = this.getAttribute("label");
    this.firstElementChild.after(handle);
    const resize = (percent) => {
      handle.ariaValueNow = Math.min(85, Math.max(15, percent));
      this.style.setProperty("--first", `${handle.ariaValueNow}%`);
    };
    const choose = (percent) => {
      resize(percent);
      localStorage[stored] = handle.ariaValueNow;
    };
    resize(localStorage[stored] ?? this.getAttribute("first") ?? 50);
    handle.onpointerdown = (event) => {
      event.preventDefault();
      handle.setPointerCapture(event.pointerId);
    };
    handle.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (!handle.hasPointerCapture(pointerId)) return;
      const { left, top, width, height } = this.getBoundingClientRect();
      choose(100 * (isStacked ? (clientY - top) / height : (clientX - left) / width));
    };
    handle.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -4, ArrowUp: -4, ArrowRight: 4, ArrowDown: 4 }[key];
      if (step) choose(Number(handle.ariaValueNow) + step);
    };
  }
});

const tabsBeside = (tab) => [...tab.closest("[role=tablist]").querySelectorAll("[role=tab]")];

export function selectTab(chosen) {
  for (const tab of tabsBeside(chosen)) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

document.addEventListener("click", ({ target }) => {
  const tab = target.closest("[role=tab]");
  if (tab) selectTab(tab);
});

document.addEventListener("keydown", ({ target, key }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (!step || !target.matches?.("[role=tab]")) return;
  const tabs = tabsBeside(target);
  const next = tabs.at((tabs.indexOf(target) + step) % tabs.length);
  next.focus();
  next.click();
});

// A part that arrives with data-reveal brings its tab to the front. data-scroll shows its end.
document.addEventListener("drawn", ({ detail: parts }) => {
  for (const part of parts.filter((one) => one.matches("[data-reveal]"))) {
    const panel = part.closest("[role=tabpanel]");
    if (panel) selectTab(document.querySelector(`[aria-controls="${panel.id}"]`));
    if (part.matches("[data-scroll]")) part.scrollIntoView({ block: "end" });
  }
});
