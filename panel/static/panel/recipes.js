// Adds rows to a recipe's steps, and keeps each row's summary true to its fields.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-add-step]");
  if (!button) return;
  const steps = button.closest("[data-steps]");
  const total = steps.querySelector(`[name="${steps.dataset.steps}-TOTAL_FORMS"]`);
  const list = steps.querySelector("ol");
  const search = steps.querySelector("[data-finder] [type=search]");
  const template = steps.querySelector(`template[data-for="${button.dataset.addStep}"]`);
  list.insertAdjacentHTML("beforeend", template.innerHTML.replaceAll("__prefix__", total.value));
  total.value = Number(total.value) + 1;
  const row = list.lastElementChild;
  if (button.value) {
    row.querySelector("[name$=-target]").value = button.value;
    for (const part of ["[data-name]", "[data-price]"]) {
      row.querySelector(part).textContent = button.querySelector(part).textContent;
    }
  } else {
    row.querySelector("[name$=-label]").value = search.value;
  }
  search.value = "";
  search.dispatchEvent(new Event("input", { bubbles: true }));
  summarise(row);
  row.querySelector("select, input:not([type=hidden])").focus();
});

document.addEventListener("input", ({ target }) => {
  const row = target.closest(".recipe-step");
  if (row) summarise(row);
});

function summarise(row) {
  const field = (name) => row.querySelector(`[name$=-${name}]:not([type=hidden])`);
  const factor = field("factor").value.trim();
  const rooms = [...row.querySelectorAll("[name$=-rooms]:checked")].map((box) => box.labels[0].textContent.trim());
  const terms = [
    field("medida").selectedOptions[0].text + (factor === "1" ? "" : ` × ${factor}`),
    rooms.length > 0 && `solo en ${rooms.join(", ")}`.toLowerCase(),
    field("when").selectedIndex > 0 && field("when").selectedOptions[0].text.toLowerCase(),
  ];
  row.querySelector("[data-terms]").textContent = terms.filter(Boolean).join("; ");
  if (field("label")?.value) row.querySelector("[data-name]").textContent = field("label").value;
}

document.querySelectorAll(".recipe-step").forEach(summarise);
