// The budget as a sheet: each cell saves by itself, and the server answers with only the pieces that changed.
// A cell's `defaultValue` is what the server last said, so one that differs from it is not saved yet.

import { isReady } from "../plano/saving.js";

const CELLS = ".line > input[name]:not([readonly])";
const byId = (id) => document.getElementById(id);
const root = () => byId("presupuesto");
const cells = () => [...document.querySelectorAll(CELLS)];
const isUnsaved = (cell) => cell.value !== cell.defaultValue;
const addressOf = (element) => element.closest(".line").querySelector("a").pathname;
const sameCell = ({ line, name }) => byId(line)?.querySelector(`[name="${name}"]`);
const placeOf = (cell) => ({ line: cell.closest(".line").id, name: cell.name });

let queue = Promise.resolve();
let waiting = 0;
let isStale = false;
let opener = null;
let held = null;

/** Sends one request at a time, so that answers come in the order of the edits. */
function enqueue(job) {
  waiting += 1;
  queue = queue.then(job).catch(() => {}).then(() => {
    waiting -= 1;
    if (!waiting && isStale && !byId("ficha")) return redraw();
  });
  return queue;
}

/** Gives the patch, or nothing if the request failed: saving.js says why. */
async function ask(verb, url, values) {
  if (!await isReady()) return null;
  // Signing in again renews the token. A cell sends it only here: one that is saved twice does no harm.
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  if (values instanceof FormData) values.set("csrfmiddlewaretoken", token);
  const target = byId("parche");
  target.replaceChildren();
  const swapping = { source: target, target, swap: "innerHTML", event: new Event("ask") };
  await htmx.ajax(verb, url, { ...swapping, values, headers: { "X-CSRFToken": token } });
  return target.querySelector("template");
}

/** A refused value goes again only if the person has seen the refusal: a second save overrules a colleague. */
function save(cell) {
  const place = placeOf(cell);
  const insists = cell.ariaInvalid;
  return enqueue(async () => {
    const now = sameCell(place);
    if (!now || !isUnsaved(now) || (now.ariaInvalid && !insists)) return;
    const sent = now.value;
    const values = { [now.name]: sent, shown: JSON.stringify({ [now.name]: now.defaultValue }) };
    now.classList.add("unsaved");
    const patch = await ask("POST", `${addressOf(now)}celda/`, values);
    if (patch) apply(patch, { cell: now, sent });
  });
}

function retry() {
  for (const cell of document.querySelectorAll(".line > .unsaved:not([aria-invalid])")) save(cell);
}

function act(line, accion) {
  const url = `${addressOf(line)}accion/`;
  return enqueue(async () => apply(await ask("POST", url, { accion })));
}

function open(url, from) {
  return enqueue(async () => {
    const patch = await ask("GET", url);
    if (patch && !from?.closest("#ficha")) opener = from;
    apply(patch, { from });
  });
}

function submit(form, submitter) {
  if (form.hasAttribute("aria-busy") && form.id !== "herramientas") return;
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const values = new FormData(form, submitter);
  form.setAttribute("aria-busy", true);
  return enqueue(async () => {
    // It tells a second Deshacer from a repeat of the first.
    values.set("revision", root().dataset.revision);
    const patch = await ask("POST", url, values).finally(() => form.removeAttribute("aria-busy"));
    if (!patch) return;
    const answersWithCard = patch.content.getElementById("ficha");
    if (form.closest("#ficha") && !answersWithCard) closeCard();
    if (form.hasAttribute("data-once")) form.remove();
    if (!answersWithCard && values.has("lineas")) tick(document, false);
    apply(patch, { from: form });
  });
}

function apply(patch, { cell, sent, from } = {}) {
  if (!patch) return;
  const { revision, edited, gone, refusal, redraw, thenAdd } = patch.dataset;
  const focused = document.activeElement;
  if (revision) {
    const expected = Number(root().dataset.revision) + (edited === undefined ? 0 : 1);
    isStale ||= Number(revision) !== expected;
    root().dataset.revision = revision;
  }
  isStale ||= redraw !== undefined;
  if (cell) settle(cell, sent, refusal, patch);
  for (const id of gone?.split(" ") ?? []) byId(id)?.remove();
  for (const piece of [...patch.content.children]) {
    if (piece.id === "ficha") showCard(piece, from);
    else if (piece.matches(".line")) placeLine(piece);
    else if (byId(piece.id)) byId(piece.id).replaceWith(piece);
    else isStale ||= piece.id.startsWith("grupo-");
  }
  for (const group of document.querySelectorAll(".group:not(:has(.line))")) group.remove();
  if (document.activeElement === document.body && focused !== document.body) (focused.isConnected ? focused : byId(focused.id) ?? root()).focus({ preventScroll: true });
  if (cell && !refusal) retry();
  if (thenAdd) addAnother(thenAdd);
}

function addAnother(chapter) {
  enqueue(() => isStale && redraw());
  enqueue(() => {
    const group = [...document.querySelectorAll(".group")].find((each) => each.dataset.chapter === chapter);
    open(`${root().dataset.add}?capitulo=${encodeURIComponent(chapter)}`, group?.querySelector(".group-tools a"));
  });
}

/** What was typed stays if it was refused, or has been typed over again while it was on its way. */
function settle(cell, sent, refusal, patch) {
  const line = cell.closest(".line");
  const stored = patch.content.getElementById(line.id)?.querySelector(`[name="${cell.name}"]`);
  const typed = cell.value;
  if (stored) cell.defaultValue = stored.value;
  setValue(cell, refusal || (typed !== sent && stored) ? typed : cell.defaultValue);
  refuse(cell, refusal);
}

function refuse(cell, refusal) {
  const id = `${cell.closest(".line").id}-${cell.name}`;
  byId(id)?.remove();
  cell.classList.toggle("unsaved", Boolean(refusal));
  cell.ariaInvalid = refusal ? "true" : null;
  if (!refusal) return cell.removeAttribute("aria-describedby");
  cell.setAttribute("aria-describedby", id);
  cell.closest(".line").append(Object.assign(document.createElement("p"), { id, className: "notice error small refusal", role: "alert", textContent: refusal }));
}

function setValue(cell, value) {
  if (cell.value === value) return;
  cell.value = value;
  if (cell === document.activeElement) cell.select();
}

/** A row that is there keeps its cells, which someone may be typing in. */
function placeLine(fresh) {
  const line = byId(fresh.id) ?? fresh;
  if (line !== fresh) {
    line.className = fresh.className;
    line.querySelector(".notice.warning")?.remove();
    for (const part of [".name", ".unit", ".amount"]) line.querySelector(part)?.replaceWith(fresh.querySelector(part));
    line.append(...fresh.querySelectorAll(".notice"));
    for (const stored of fresh.querySelectorAll("input[name]")) {
      const cell = line.querySelector(`[name="${stored.name}"]`);
      Object.assign(cell, { readOnly: stored.readOnly, title: stored.title, ariaLabel: stored.ariaLabel });
      if (isUnsaved(cell)) continue;
      setValue(cell, stored.value);
      cell.defaultValue = stored.value;
    }
  }
  const lines = byId(fresh.dataset.group)?.querySelector(".lines");
  const before = fresh.dataset.after && byId(fresh.dataset.after);
  if (!lines || (fresh.dataset.after && before?.parentElement !== lines)) return void (isStale = true);
  const order = [...lines.querySelectorAll(".line")];
  if (order[before ? order.indexOf(before) + 1 : 0] !== line) before ? before.after(line) : lines.prepend(line);
  if (line === fresh) lines.closest("details").open = true;
}

function showCard(card, from) {
  const shown = byId("ficha");
  const inGroup = from?.closest(".line") ?? from?.closest(".group-tools");
  if (shown && from?.closest("#ficha")) shown.replaceWith(card);
  else if (inGroup?.isConnected) inGroup.after(card);
  else byId("al-final").append(card);
  shown?.remove();
  htmx.process(card);
  card.dispatchEvent(new CustomEvent("sheet:card", { bubbles: true, detail: { isPicked: Boolean(from?.matches("a.found")) } }));
}

function closeCard() {
  byId("ficha")?.remove();
  const line = opener?.closest(".line");
  const back = line ? byId(line.id)?.querySelector("[name=cantidad]") : opener?.isConnected ? opener : byId("nuevo-concepto");
  // On a phone, a focused cell would bring the keyboard up.
  if (matchMedia("(pointer: fine)").matches) back?.focus({ preventScroll: true });
  enqueue(() => {});
}

function redraw() {
  isStale = false;
  const whole = { target: "#contenido", select: "#contenido", swap: "outerHTML show:none" };
  return htmx.ajax("GET", root().dataset.page, { source: byId("parche"), ...whole }).catch(() => {});
}

function tick(within, checked) {
  for (const box of within.querySelectorAll(".line > [type=checkbox]")) box.checked = checked;
  countTicked();
}

function countTicked() {
  const ids = [...document.querySelectorAll(".line:has(> :checked)")].map((line) => line.id.split("-")[1]);
  const bar = byId("marcados");
  bar.hidden = !ids.length;
  bar.elements.lineas.value = ids.join(",");
  bar.querySelector("strong").textContent = ids.length === 1 ? "1 marcado" : `${ids.length} marcados`;
}

// A redrawn page gets back what was being typed, and the focus.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "contenido") return;
  const focused = document.activeElement.matches(CELLS) && document.activeElement;
  const describe = (cell) => ({ ...placeOf(cell), value: cell.value, shown: cell.defaultValue, refusal: byId(cell.getAttribute("aria-describedby"))?.textContent });
  held = { unsaved: cells().filter(isUnsaved).map(describe), focused: focused && placeOf(focused) };
});

document.addEventListener("htmx:afterSwap", () => {
  if (!held) return;
  for (const { value, shown, refusal, ...place } of held.unsaved) {
    const cell = sameCell(place);
    if (!cell) continue;
    Object.assign(cell, { defaultValue: shown, value });
    refuse(cell, refusal);
    cell.classList.add("unsaved");
  }
  const cell = held.focused && sameCell(held.focused);
  held = null;
  if (cell) cell.focus({ preventScroll: true });
  if (cell && isUnsaved(cell)) cell.setSelectionRange(cell.value.length, cell.value.length);
});

document.addEventListener("focusin", ({ target }) => target.matches(CELLS) && target.select());
document.addEventListener("focusout", ({ target }) => {
  if (target.matches(CELLS) && isUnsaved(target) && !target.ariaInvalid && !held) save(target);
});
document.addEventListener("input", ({ target }) => {
  if (target.matches(CELLS) && target.ariaInvalid) refuse(target, "");
  if (target.matches(".line > [type=checkbox]")) countTicked();
  target.closest("#ficha")?.setAttribute("data-typed", "");
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-patch], [data-close]");
  if (event.target.closest("[data-tick-all]")) tick(event.target.closest(".group"), true);
  if (event.target.closest("[data-untick]")) tick(document, false);
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const leavesCard = !link.closest("#ficha") && byId("ficha")?.hasAttribute("data-typed");
  if (leavesCard && !confirm("No has guardado el concepto que tienes abierto. ¿Descartar lo escrito?")) return;
  const isOpen = link.closest(".line")?.nextElementSibling?.id === "ficha";
  if (isOpen || link.hasAttribute("data-close")) closeCard();
  else open(link.href, link);
});

document.addEventListener("submit", (event) => {
  if (!event.target.hasAttribute("data-patch")) return;
  event.preventDefault();
  submit(event.target, event.submitter);
});

// A 404 is for a line that someone else's change of jobs has taken away, so the page is stale.
document.addEventListener("htmx:responseError", ({ detail }) => (isStale ||= detail.xhr.status === 404 && waiting > 0));
window.addEventListener("online", retry);
window.addEventListener("beforeunload", (event) => cells().some(isUnsaved) && event.preventDefault());

export { CELLS, act, cells, closeCard, isUnsaved, open, refuse, save, submit };
