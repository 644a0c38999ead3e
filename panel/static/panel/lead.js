// Each edit redraws the budget, which would send a keyboard back to the top of the page.

let returnTo;

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  returnTo = target.closest("[data-return]")?.dataset.return;
});

document.addEventListener("htmx:afterSettle", () => {
  document.querySelector("#contenido > .notice.error")?.scrollIntoView({ block: "nearest" });
  if (document.activeElement !== document.body) return;
  const place = document.getElementById(returnTo) ?? document.getElementById("presupuesto");
  place?.focus({ preventScroll: true });
});
