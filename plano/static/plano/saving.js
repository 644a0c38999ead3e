// A page is not left, nor redrawn, by a save that cannot work: it stays as it was typed, and says why.

const { session: SESSION, signIn: SIGN_IN, user: USER } = document.querySelector("script[data-session]").dataset;
const PATIENCE_MS = 15_000;
const DOUBLE_TAP_MS = 10_000;
const OFFLINE = "No hay conexión. Lo que has escrito sigue aquí: vuelve a probar cuando la tengas.";
const FAILED = "Algo ha fallado. Lo que has escrito sigue aquí: prueba otra vez dentro de un momento.";
const ANSWERED_WITH_THE_FORM = [409, 422];

const pressed = new Map();
let released = null;
let inDoubt = false;
let unsent = 0;

function warn(...parts) {
  dismiss();
  const close = Object.assign(document.createElement("button"), { type: "button", textContent: "Cerrar", onclick: dismiss });
  const notice = Object.assign(document.createElement("div"), { id: "unsaved", role: "alert" });
  notice.appendChild(document.createElement("p")).append(...parts);
  notice.append(close);
  document.body.append(notice);
  inDoubt = true;
}

function dismiss() {
  document.getElementById("unsaved")?.remove();
}

function warnSignedOut() {
  const link = Object.assign(document.createElement("a"), { href: SIGN_IN, target: "_blank", textContent: "Entra de nuevo" });
  warn("Tu sesión ha caducado. ", link, " en otra pestaña y vuelve a pulsar aquí: lo que has escrito no se pierde.");
}

/** Explains an answer that was not the page asked for. Status 0 is no answer at all. */
export function explain(status, html = "") {
  if (status === 0) return warn(OFFLINE);
  if (status === 401) return warnSignedOut();
  const reason = new DOMParser().parseFromString(html, "text/html").querySelector("[data-reason]");
  warn(reason?.textContent ?? FAILED);
}

/** Signing in again changes the CSRF token. The page's first one still tells the server which page this is. */
function renewTokens(token) {
  for (const field of document.querySelectorAll("[name=csrfmiddlewaretoken]")) {
    if (!field.form.elements.drawn_with) field.after(Object.assign(field.cloneNode(), { name: "drawn_with" }));
    field.value = token;
  }
}

async function canSave(form) {
  let now;
  try {
    const answer = await fetch(SESSION, { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(PATIENCE_MS) });
    // A refusal is left for the form's own address to give, with its reason.
    if (answer.status >= 400 && answer.status < 500) return true;
    if (!answer.ok) return explain(answer.status);
    now = await answer.json();
  } catch {
    return explain(0);
  }
  if (USER && now.user !== USER && !form?.matches("[data-signs-out], #logout-form")) return warnSignedOut();
  renewTokens(now.token);
  dismiss();
  inDoubt = false;
  return true;
}

/** Whether a save can go ahead, for a script that sends its own requests and waits for each answer. */
export async function isReady() {
  return !inDoubt || Boolean(await canSave());
}

export function release(form) {
  clearTimeout(pressed.get(form)?.timer);
  pressed.delete(form);
  form.removeAttribute("aria-busy");
}

function hold(form, submitter) {
  release(form);
  pressed.set(form, { submitter });
  form.setAttribute("aria-busy", true);
}

// The page's own listeners have had their turn before a form is released.
window.addEventListener("submit", (event) => {
  const isDoubleTap = event.target !== released && pressed.get(event.target)?.submitter === event.submitter;
  if (isDoubleTap) event.preventDefault();
  if (isDoubleTap || event.target === released) event.stopImmediatePropagation();
}, true);

window.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (event.defaultPrevented || method?.toLowerCase() !== "post") return;
  event.preventDefault();
  hold(form, submitter);
  unsent += 1;
  if (!await canSave(form).finally(() => (unsent -= 1))) return release(form);
  if (!form.dispatchEvent(new CustomEvent("plano:send", { bubbles: true, cancelable: true, detail: { submitter } }))) return;
  released = form;
  form.requestSubmit(submitter?.form ? submitter : null);
  released = null;
  // A download answers without leaving the page.
  if (pressed.has(form)) pressed.get(form).timer = setTimeout(release, DOUBLE_TAP_MS, form);
});

// A pressed form has not gone out until its check is answered, so leaving before then would drop it without a word.
window.addEventListener("beforeunload", (event) => unsent && event.preventDefault());
window.addEventListener("pageshow", () => [...pressed.keys()].forEach(release));

// htmx leaves the page in place by itself, so it asks first only after something has gone wrong.
document.addEventListener("htmx:confirm", async (event) => {
  if (!inDoubt || event.detail.verb === "get") return;
  event.preventDefault();
  if (await canSave()) event.detail.issueRequest();
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status >= 400 && !ANSWERED_WITH_THE_FORM.includes(detail.xhr.status)) detail.shouldSwap = false;
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:afterOnLoad"]) {
  document.addEventListener(failure, ({ detail: { xhr, requestConfig } }) => {
    const isPolling = !requestConfig.triggeringEvent;
    if (isPolling) return;
    if (xhr.status && (xhr.status < 400 || ANSWERED_WITH_THE_FORM.includes(xhr.status))) dismiss();
    else explain(xhr.status, xhr.responseText);
  });
}
