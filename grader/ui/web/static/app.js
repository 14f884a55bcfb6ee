// Follows links and sends forms without loading the page again, and shows a lost connection.

const HEARTBEAT_MS = 1500;
export const byId = (id) => document.getElementById(id);
export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

const address = new URL(location);
if (address.searchParams.has("token")) {
  localStorage.token = address.searchParams.get("token");
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

/** A GET, or with fields a POST. Gives null if the server is gone or no longer knows us. */
export async function request(url, fields, keepalive = false) {
  const headers = { "X-Token": localStorage.token ?? "" };
  const post = fields && { method: "POST", body: new URLSearchParams(fields), keepalive };
  const response = await fetch(url, { headers, ...post }).catch(() => null);
  const isConnected = Boolean(response) && response.status !== 403;
  if (!isConnected || fields) byId("offline").hidden = isConnected;
  return isConnected ? response : null;
}

export function notify(text, kind = "") {
  const notice = Object.assign(document.createElement("p"), { className: kind });
  text.split("`").forEach((piece, index) => {
    const tag = index % 2 ? "code" : "span";
    notice.append(Object.assign(document.createElement(tag), { textContent: piece }));
  });
  [...byId("notices").children].find((old) => old.isEqualNode(notice))?.remove();
  notice.onclick = () => notice.remove();
  byId("notices").append(notice);
  setTimeout(() => notice.remove(), kind ? 12000 : 6000);
  return notice;
}

let refusal; // why the last request failed, which the next page makes stale

function settle(elements) {
  for (const notice of document.querySelectorAll("[data-notice]")) {
    notify(notice.textContent);
    notice.remove();
  }
  elements.map((element) => element.querySelector("[autofocus]")).find(Boolean)?.focus();
  announce("drawn", elements);
}

let shownPath = location.pathname + location.search;

function showPage(html, url, historyMethod) {
  const page = new DOMParser().parseFromString(html, "text/html");
  if (!page.getElementById("main")) return location.assign(url);
  if (historyMethod) history[url === location.href ? "replaceState" : historyMethod](null, "", url);
  shownPath = location.pathname + location.search;
  document.title = page.title;
  refusal?.remove();
  for (const id of ["top", "main"]) byId(id).replaceWith(page.getElementById(id));
  byId("main").focus();
  byId(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
  settle([byId("main")]);
}

const parsed = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

function showParts(parts) {
  const focused = document.activeElement;
  for (const part of parts) {
    if (part.id) byId(part.id)?.replaceWith(part);
    else if (part.matches("[data-notice]")) document.body.append(part);
  }
  if (!focused.isConnected) (byId(focused.id) ?? byId("main")).focus();
  settle(parts);
}

/** Draws a reply: a whole page, some parts of this one, or an error. */
async function show(response, url, historyMethod) {
  if (!response || response.status === 204) return;
  const text = await response.text();
  if (!response.headers.get("Content-Type")?.includes("html")) refusal = notify(text, "bad");
  else if (/^\s*<!doctype/.test(text)) showPage(text, response.redirected ? response.url : url, historyMethod);
  else showParts([...parsed(text).children]);
}

// As one types in a field with data-autosave, its form is posted as a draft, one post at a time.
// Until the server has the text, localStorage keeps it. The attribute names the workspace.
let autosaving = Promise.resolve();
const unsentKey = (field) => `unsent ${field.dataset.autosave}\n${field.form.action}`;

function autosave(field) {
  const key = unsentKey(field);
  field.saved ??= field.defaultValue;
  localStorage[key] = JSON.stringify({ text: field.value, saved: field.saved });
  field.isUnsent = false;
  if (field.isWaiting) return;
  field.isWaiting = true;
  autosaving = autosaving.then(async () => {
    field.isWaiting = false;
    const text = field.value;
    const response = await request(field.form.action, { [field.name]: text, draft: 1 });
    field.isUnsent = !response;
    if (!response) return;
    if (!response.ok) refusal = notify(await response.text(), "bad");
    field.saved = text;
    if (field.value === text) localStorage.removeItem(key);
  });
}

/** Puts back what a closed tab could not send. Notes that changed elsewhere meanwhile stay too. */
function recoverUnsent(field) {
  const { text, saved } = JSON.parse(localStorage[unsentKey(field)]);
  const isChanged = field.value !== saved && !text.startsWith(field.value);
  if (!isChanged) field.value = text;
  else if (field.matches("textarea")) field.value += `\n${text}`;
  autosave(field);
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-autosave]")) autosave(target);
});
document.addEventListener("heartbeat", () => {
  for (const field of document.querySelectorAll("[data-autosave]")) {
    if (field.isUnsent) autosave(field);
  }
});
document.addEventListener("drawn", ({ detail: parts }) => {
  for (const field of parts.flatMap((part) => [...part.querySelectorAll("[data-autosave]")])) {
    if (unsentKey(field) in localStorage) recoverUnsent(field);
    field.setSelectionRange(field.value.length, field.value.length); // to go on from the end
  }
});

let latestVisit = 0;

export async function go(url, historyMethod = "pushState") {
  const visit = ++latestVisit;
  await autosaving;
  const response = await request(url);
  if (visit === latestVisit) await show(response, new URL(url, location).href, historyMethod);
}

/** Posts the fields, and draws the reply unless the user has gone to another page meanwhile. */
export async function send(url, fields = {}, isWanted = () => true) {
  const main = byId("main");
  await autosaving;
  const response = await request(url, fields);
  if (main.isConnected && isWanted()) await show(response, location.href, "pushState");
}

export function confirmed(question, action) {
  const dialog = byId("confirm");
  byId("question").textContent = question;
  dialog.querySelector(".primary").textContent = action;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/'], a[href^='?']");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (link && isPlain && !link.target && !link.hasAttribute("download")) {
    event.preventDefault();
    go(link.href);
  }
});

// More parts are fetched on a click on data-fetch="url", and after a part with data-then="url".
async function fetchParts(source, name) {
  const response = source?.dataset[name] && (await request(source.dataset[name]));
  if (response && source.isConnected) await show(response, location.href, null);
}
document.addEventListener("click", ({ target }) => fetchParts(target.closest("[data-fetch]"), "fetch"));
document.addEventListener("drawn", ({ detail }) => detail.forEach((part) => fetchParts(part, "then")));

document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  const setting = (name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  if (setting("method") === "dialog") return;
  event.preventDefault();
  const question = button?.dataset.confirm;
  if (question && !(await confirmed(question, button.dataset.yes ?? button.textContent))) return;
  const url = setting("action") ?? location.pathname;
  if (setting("method") !== "post") {
    return go(`${url}?${new URLSearchParams(new FormData(form, button))}`);
  }
  const mine = (form.latest = {});
  form.ariaBusy = "true";
  announce("sending", { form, button });
  // The file is saved first, unless the button has data-at-once because the posted text will do.
  const editor = document.querySelector("code-editor");
  if (!button?.matches("[data-at-once]")) await editor?.save();
  const fields = new FormData(form, button?.isConnected ? button : null);
  await Promise.all([send(url, fields, () => form.latest === mine), editor?.save()]);
  if (form.latest === mine) form.ariaBusy = null;
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit]")) target.form.requestSubmit(byId(target.dataset.submit));
});

// As one types in <form data-live="rows">, the elements with those ids are drawn again.
document.addEventListener("input", ({ target: { form } }) => {
  if (form?.dataset.live) form.drawing = drawAgain(form);
});

async function drawAgain(form) {
  const fields = [...new FormData(form)].filter(([, value]) => value);
  const url = location.pathname + (fields.length ? `?${new URLSearchParams(fields)}` : "");
  const mine = (form.latest = {});
  const html = await (await request(url))?.text();
  if (!html || form.latest !== mine || !form.isConnected) return;
  history.replaceState(null, "", (shownPath = url));
  const page = parsed(html);
  showParts(form.dataset.live.split(" ").map((id) => page.getElementById(id)).filter(Boolean));
}

// Enter in a search field opens the first row.
document.addEventListener("keydown", async (event) => {
  const { form } = event.target;
  if (event.key !== "Enter" || !form?.dataset.live || event.target.type !== "search") return;
  event.preventDefault();
  await form.drawing;
  form.querySelector("[data-row]")?.click();
});

addEventListener("popstate", () => {
  if (location.pathname + location.search !== shownPath) go(location.href, null);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-stop]")) request("/stop", {});
  if (!target.closest("#switch-theme")) return;
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  if (localStorage.theme && localStorage.theme !== usual) delete localStorage.theme;
  else localStorage.theme = usual === "dark" ? "light" : "dark";
  document.documentElement.style.colorScheme = localStorage.theme ?? "";
});

async function beat() {
  if (!document.hidden && (await request("/alive", {}))) announce("heartbeat");
}
setInterval(beat, HEARTBEAT_MS);
addEventListener("focus", beat);
addEventListener("DOMContentLoaded", () => settle([byId("main")]));
