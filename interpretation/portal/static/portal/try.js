// Pointing at a chip lights its words, and pointing at words lights their chips.
function light(event) {
  const ties = event.target.closest("[data-ties]")?.dataset.ties.split(" ") ?? [];
  for (const element of document.querySelectorAll("[data-ties]")) {
    element.classList.toggle("lit", element.dataset.ties.split(" ").some((tie) => ties.includes(tie)));
  }
}
document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);

const box = document.querySelector("#say textarea");
box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    box.form.requestSubmit();
  }
});

// On a touch screen the keyboard would cover the answer, so that is shown instead.
if (matchMedia("(pointer: fine)").matches) box.focus();
else document.querySelector("#result")?.scrollIntoView();
