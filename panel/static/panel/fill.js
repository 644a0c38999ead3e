// A button with `data-fill` copies its other data attributes into the fields of those names.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-fill]");
  if (!button) return;
  const { fill, ...values } = button.dataset;
  for (const [name, value] of Object.entries(values)) button.form.elements[name].value = value;
  button.form.elements[Object.keys(values)[0]].focus();
  button.closest("[aria-live]")?.replaceChildren();
});
