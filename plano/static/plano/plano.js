// Small behaviours that any page can ask for with a data attribute.

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}, true);

document.addEventListener("change", (event) => {
  if (event.target.closest("[data-autosubmit]")) event.target.form.requestSubmit();
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  await navigator.clipboard.writeText(button.dataset.copy);
  button.textContent = "Copiado";
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-add-row]");
  if (!button) return;
  const rows = button.closest("[data-rows]");
  const total = rows.querySelector(`[name="${rows.dataset.rows}-TOTAL_FORMS"]`);
  const template = rows.querySelector("template");
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", total.value));
  template.previousElementSibling.querySelector("select, input:not([type=hidden])").focus();
  total.value = Number(total.value) + 1;
  button.hidden = Number(total.value) >= Number(rows.dataset.max);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-remove-row]");
  if (!button) return;
  const rows = button.closest("[data-rows]");
  const prefix = rows.dataset.rows;
  button.closest(".form-row").remove();
  const left = rows.querySelectorAll(".form-row");
  left.forEach((row, number) => {
    for (const { attributes } of row.querySelectorAll("*")) {
      for (const each of attributes) each.value = each.value.replace(new RegExp(`${prefix}-\\d+`, "g"), `${prefix}-${number}`);
    }
  });
  rows.querySelector(`[name="${prefix}-TOTAL_FORMS"]`).value = left.length;
  const add = rows.querySelector("[data-add-row]");
  add.hidden = false;
  add.focus();
});
