// The form that opens under a line: its suggestions, and its measurement lines.

const spanish = new Intl.NumberFormat("es-ES", { maximumFractionDigits: 3, useGrouping: false });

/** Reads a figure only to show the sums as they are typed: the server reads the figures for itself. */
const number = (text) => Number(text.replace(/(?<=[1-9]\d*)\.(?=\d{3}(\D|$))/g, "").replace(",", "."));

function addUp(table) {
  const partials = [...table.querySelectorAll(".medicion:not(.heads)")].map((row) => {
    const factors = [...row.querySelectorAll("input")].slice(1).map((cell) => cell.value.trim()).filter(Boolean);
    const partial = factors.length ? factors.map(number).reduce((a, b) => a * b) : 0;
    row.querySelector("output").value = partial ? spanish.format(partial) : "";
    return partial;
  });
  return partials.reduce((a, b) => a + b);
}

document.addEventListener("input", ({ target }) => {
  const table = target.closest(".mediciones");
  if (!table) return;
  const row = target.closest(".medicion");
  if (!row.nextElementSibling.matches(".medicion")) {
    row.after(row.cloneNode(true));
    for (const cell of row.nextElementSibling.querySelectorAll("input")) cell.value = "";
  }
  const total = addUp(table);
  if (total) target.form.elements.cantidad.value = spanish.format(total);
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && target.matches(".medicion input")) {
    target.closest(".medicion").nextElementSibling.querySelector("input")?.focus();
    return event.preventDefault();
  }
  const stops = [...document.querySelectorAll("#ficha [name=label], #ficha .found")];
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (step && stops.includes(target)) stops[stops.indexOf(target) + step]?.focus();
  else if (key === "Tab" && !event.shiftKey && target === stops[0] && stops.length > 1) target.form.elements.cantidad.focus();
  else return;
  event.preventDefault();
});

document.addEventListener("sheet:card", ({ target: card, detail }) => {
  card.querySelectorAll(".mediciones").forEach(addUp);
  const first = card.querySelector("[aria-invalid=true]") ?? card.querySelector(detail.isPicked ? "[name=cantidad]" : "input:not([type=hidden]), select");
  const isNew = card.querySelector("#sugerencias");
  if (isNew || matchMedia("(pointer: fine)").matches) first.focus({ preventScroll: true });
  if (detail.isPicked) first.select();
  card.scrollIntoView({ block: "nearest" });
});
