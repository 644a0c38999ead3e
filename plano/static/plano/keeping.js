// A browser cannot refill a file field, and forgets added rows on Back. Forms ask to keep them with an attribute:
// data-keep stays on its page until it is accepted, and with data-remember too, Back shows it as it was sent.

import { explain, release } from "./saving.js";

const OF_THE_PAGE = /^(csrfmiddlewaretoken|drawn_with)$|_FORMS$/;

document.addEventListener("plano:send", async (event) => {
  const form = event.target;
  if (!form.matches("[data-keep]")) return;
  event.preventDefault();
  try {
    const body = new FormData(form, event.detail.submitter);
    const answer = await fetch(form.action, { method: "POST", body, headers: { "Plano-Stay": "1" } });
    if (answer.status === 204) {
      if (form.matches("[data-remember]")) remember(form);
      return location.assign(answer.headers.get("Location"));
    }
    const html = await answer.text();
    const redrawn = answer.ok && new DOMParser().parseFromString(html, "text/html").querySelector("form[data-keep]");
    if (redrawn) redraw(form, redrawn);
    else explain(answer.status, html);
  } catch {
    explain(0);
  }
  release(form);
});

function redraw(form, redrawn) {
  const chosen = [...form.querySelectorAll("[type=file]")].map(({ name, files }) => [name, files]);
  form.replaceChildren(...redrawn.childNodes);
  for (const [name, files] of chosen) form.elements[name].files = files;
  const errors = form.querySelector(".notice.error");
  if (!errors) return;
  errors.tabIndex = -1;
  errors.focus();
}

/** Stores the answers in this entry of the tab's history, where the browser keeps the rest. Files cannot go there. */
function remember(form) {
  const answers = [...new FormData(form)].filter(([name, value]) => !OF_THE_PAGE.test(name) && typeof value === "string");
  history.replaceState({ answers, rows: form.querySelectorAll(".form-row").length }, "");
}

function recall(form, { answers, rows }) {
  for (let drawn = form.querySelectorAll(".form-row").length; drawn < rows; drawn++) form.querySelector("[data-add-row]").click();
  document.activeElement.blur();
  for (const note of form.querySelectorAll("[data-on-return]")) note.hidden = false;
  for (const field of form.elements) {
    if (!field.name || field.type === "file" || OF_THE_PAGE.test(field.name)) continue;
    const values = answers.filter(([name]) => name === field.name).map(([, value]) => value);
    if (field.type === "checkbox" || field.type === "radio") {
      field.checked = values.includes(field.value);
    } else {
      field.value = values[0] ?? "";
    }
  }
}

window.addEventListener("pageshow", ({ persisted }) => {
  const form = document.querySelector("form[data-remember]");
  const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  // The browser restores what it kept just after this event.
  if (form && cameBack && history.state?.answers) setTimeout(recall, 0, form, history.state);
});
