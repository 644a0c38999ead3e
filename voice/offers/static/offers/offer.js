// The total follows the client's picks, and the firm learns that a person has opened the page.

const form = document.getElementById("offer");
const offline = document.getElementById("offline");
let latest = null;

// `keepalive` lets a tick reach the server even if the client follows a link straight away.
function post(url, signal) {
  return fetch(url, { method: "POST", body: new URLSearchParams(new FormData(form)), signal, keepalive: true });
}

async function updateFigures() {
  latest?.abort();
  latest = new AbortController();
  try {
    const response = await post(form.dataset.figures, latest.signal);
    if (response.status === 409) return location.assign(form.action);
    if (!response.ok) throw new Error(response.statusText);
    const parts = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of parts.querySelectorAll("[id]")) document.getElementById(part.id).replaceWith(part);
    offline.hidden = true;
  } catch (error) {
    if (error.name !== "AbortError") offline.hidden = false;
  }
}

function reportVisit() {
  if (document.hidden || !form.dataset.seen) return;
  post(form.dataset.seen).then(() => delete form.dataset.seen, () => {});
}

form.addEventListener("change", (event) => event.target.name === "picks" && updateFigures());
document.addEventListener("visibilitychange", reportVisit);
reportVisit();
