// Changing a job redraws the page, which would send a keyboard back to its top and open what was folded.

let returnTo;
let wasOpen = new Map();

/** A phone shows the total and the jobs, and folds the rest unless the budget is short. */
function fold() {
  const isNarrow = matchMedia("(max-width: 719px)").matches;
  const isShort = document.querySelectorAll(".lines .line").length <= 8;
  for (const part of document.querySelectorAll("details[id]")) {
    const folds = isNarrow && part.hasAttribute("data-fold") && !(isShort && part.matches(".group"));
    part.open = wasOpen.get(part.id) ?? (part.open && !folds);
  }
}

fold();
document.querySelector(".page > .tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  returnTo = target.closest("[data-return]")?.dataset.return;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "contenido") return;
  wasOpen = new Map([...document.querySelectorAll("details[id]")].map((part) => [part.id, part.open]));
});

document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "contenido" && fold());

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "contenido" || document.activeElement !== document.body) return;
  const place = document.getElementById(returnTo) ?? document.getElementById("presupuesto");
  place?.focus({ preventScroll: true });
});
