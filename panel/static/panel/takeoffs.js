// A line has one price, so choosing one clears what was typed, and typing one clears what was chosen.
document.addEventListener("input", ({ target }) => {
  const line = target.closest(".settle");
  if (!line) return;
  if (target.type === "radio") line.querySelector("[inputmode]").value = "";
  if (target.inputMode) line.querySelectorAll("[type=radio]").forEach((radio) => (radio.checked = !radio.value));
});

// Enter goes on to the next line's price, as in a spreadsheet, and saves only from the last.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".settle [inputmode]")) return;
  const prices = [...document.querySelectorAll(".settle [inputmode]")];
  const next = prices[prices.indexOf(event.target) + 1];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
