// An element with data-key="n", "Mod+Enter" or "g h" is clicked by those keys. A field is focused.

import { byId } from "./app.js";

const IS_MAC = /Mac/.test(navigator.platform);
const FIELDS = "input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]";
let previous = "";

function nameOf(event) {
  const isMod = event.ctrlKey || event.metaKey;
  // On a Mac, Alt changes the character.
  const key = (event.altKey && /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase()) || event.key;
  const isShift = event.shiftKey && key.length > 1;
  return [isMod && "Mod", event.altKey && "Alt", isShift && "Shift", key].filter(Boolean).join("+");
}

const withKeys = () => [...document.querySelectorAll("[data-key]")].filter((e) => !e.disabled);
const shown = (keys) => keys.replace("Mod", IS_MAC ? "⌘" : "Ctrl").replace("Alt", IS_MAC ? "⌥" : "Alt");

addEventListener("keydown", (event) => {
  if (!event.key || event.isComposing || document.querySelector("dialog[open]")) return;
  const name = nameOf(event);
  const isTyping = event.target.closest?.(FIELDS);
  // On a Mac, Alt and a key types a character such as # or [.
  const isCommand = name.startsWith("Mod+") || (event.altKey && !(IS_MAC && event.key.length === 1));
  if (isTyping && !isCommand) return;
  const find = (keys) => withKeys().find((element) => element.dataset.key === keys);
  const element = find(`${previous} ${name}`) ?? find(name);
  previous = element ? "" : name;
  if (!element) return;
  event.preventDefault();
  event.stopPropagation();
  if (element.matches(`${FIELDS}, code-editor`)) element.focus();
  else element.click();
}, true);

// The arrows, and j and k, move between the elements marked data-row.
addEventListener("keydown", (event) => {
  const isTyping = event.target.closest?.(FIELDS);
  const step = { ArrowDown: 1, ArrowUp: -1, ...(isTyping ? {} : { j: 1, k: -1 }) }[nameOf(event)];
  if (event.key === "Escape" && isTyping && !event.defaultPrevented) byId("main").focus();
  if (!step || event.defaultPrevented || (isTyping && isTyping.type !== "search")) return;
  const rows = [...document.querySelectorAll("[data-row]")];
  const next = rows[rows.indexOf(document.activeElement) + step];
  if (next) event.preventDefault();
  next?.focus();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#show-keys")) return;
  const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const rows = [...withKeys(), ...document.querySelectorAll("[data-key-help]")].map((element) => {
    const keys = make("dd", "");
    keys.append(...shown(element.dataset.key ?? element.dataset.keyHelp).split(" ").map((key) => make("kbd", key)));
    const row = make("div", "");
    row.append(make("dt", element.ariaLabel ?? element.textContent), keys);
    return row;
  });
  byId("keys").querySelector("dl").replaceChildren(...rows);
  byId("keys").showModal();
});

document.addEventListener("drawn", () => {
  for (const key of document.querySelectorAll("kbd")) key.textContent = shown(key.textContent);
});
