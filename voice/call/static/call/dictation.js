// Dictation into a text box. The words are appended for the person to check; nothing is submitted.

import { Listening, LONG_ANSWER } from "./listening.js";
import { Microphone, whyNoMicrophone } from "./microphone.js";
import { transcriber } from "./requests.js";

const TIME_TO_THINK = { ...LONG_ANSWER, endMs: 3000 };
let listening = null;

function append(box, words) {
  box.value = [box.value.trimEnd(), words].filter(Boolean).join(" ");
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
}

async function dictate(button, status) {
  let microphone;
  button.disabled = true;
  try {
    microphone = await Microphone.open();
  } catch (error) {
    status.textContent = `${whyNoMicrophone(error)} Puedes escribirlo.`;
    return;
  }
  listening = new Listening(microphone, TIME_TO_THINK, transcriber(button.dataset.url), (state) => {
    if (state !== "transcribing") return;
    microphone.close();
    button.disabled = true;
    status.textContent = "Un momento…";
  });
  button.disabled = false;
  button.setAttribute("aria-pressed", true);
  status.textContent = "Te escucho. Pulsa otra vez cuando termines.";
  try {
    const words = await listening.words;
    if (words) append(document.getElementById(button.getAttribute("aria-controls")), words);
    status.textContent = words ? "Revisa el texto antes de enviarlo." : "No te he oído.";
  } catch (error) {
    status.textContent = error.message;
  }
}

// On the document, so that a form which arrives later by htmx works too.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-dictation]");
  if (!button) return;
  if (listening) return listening.finish();
  await dictate(button, button.nextElementSibling);
  listening = null;
  button.disabled = false;
  button.setAttribute("aria-pressed", false);
});
