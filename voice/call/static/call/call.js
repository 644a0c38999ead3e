// The call's page. The server holds the dialogue; this says its lines, listens, and shows where it stands.

import { Listening, LONG_ANSWER, SHORT_ANSWER } from "./listening.js";
import { Microphone, whyNoMicrophone } from "./microphone.js";
import { send, transcriber } from "./requests.js";
import { hush, say } from "./speaker.js";

// The loudspeaker's last word is still in the room, and the preamble's last words are a yes.
const ECHO_MS = 300;
const STATUS = {
  talking: "Hablando…",
  listening: "Te escucho",
  speaking: "Te escucho…",
  transcribing: "Un momento…",
  typing: "Responde por escrito o con los botones",
  ended: "La conversación ha terminado",
};

const page = document.getElementById("llamada");
const part = (name) => page.querySelector(`[data-part="${name}"]`);
const urls = page.dataset;
const typed = part("form").elements.texto;

let call = JSON.parse(document.getElementById("estado-llamada").textContent);
let microphone = null;
let listening = null;
let deadline = null;
// Each change of step takes a new number, which tells whatever was awaited for the last step that it is stale.
let step = 0;

const isActive = () => call.estado === "active";
const awaitsAnswer = () => ["typing", "listening", "speaking"].includes(page.dataset.state);

function setState(state) {
  page.dataset.state = state;
  part("status").textContent = STATUS[state];
}

function warn(message) {
  Object.assign(part("warning"), { textContent: message, hidden: !message });
}

function interrupt() {
  hush();
  listening?.cancel();
  listening = null;
  return ++step;
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function render() {
  const earlier = call.transcripcion.slice(0, -1);
  part("captions").replaceChildren(
    ...earlier.map(({ hablante, texto }) => {
      const caption = element("li", { className: `call-${hablante}` });
      const speaker = hablante === "agente" ? "Asistente: " : "Tú: ";
      caption.append(element("span", { className: "sr-only", textContent: speaker }), texto);
      return caption;
    }),
  );
  part("history").hidden = !earlier.length;
  part("history").scrollTop = part("history").scrollHeight;
  part("line").textContent = call.dice;

  const hadFocus = page.contains(document.activeElement) && document.activeElement !== typed;
  const button = (textContent) => element("button", { type: "button", textContent });
  part("options").replaceChildren(...call.opciones.map(button));
  part("controls").hidden = !isActive();
  part("after").hidden = isActive();
  part("withdraw").hidden = !earlier.length && !("earlier" in part("withdraw").dataset);
  if (hadFocus || !isActive()) part("line").focus();
}

async function show(next) {
  call = next;
  render();
  clearTimeout(deadline);
  if (isActive()) deadline = setTimeout(outOfTime, call.segundosRestantes * 1000);
  else closeMicrophone();
  await speak(call.dice);
}

async function speak(text) {
  const mine = interrupt();
  setState(isActive() ? "talking" : "ended");
  part("sound").hidden = await say(text);
  await new Promise((resolve) => setTimeout(resolve, ECHO_MS));
  if (mine === step && isActive()) listen();
}

async function listen() {
  const mine = interrupt();
  if (!microphone || typed.value) return setState("typing");
  setState("listening");
  listening = new Listening(microphone, call.abierta ? LONG_ANSWER : SHORT_ANSWER, transcriber(urls.audio), setState);
  try {
    const words = await listening.words;
    if (mine === step) answer(words);
  } catch (error) {
    if (mine !== step) return;
    warn(error.message);
    speak(error.message);
  }
}

async function request(method, url, body) {
  const mine = interrupt();
  setState("transcribing");
  try {
    const next = await send(method, url, body);
    if (mine === step) show(next);
    return true;
  } catch (error) {
    warn(error.message);
    if (mine === step && isActive()) listen();
    return false;
  }
}

function answer(texto) {
  if (microphone) warn("");
  return request("POST", urls.turns, { turno: call.turno, texto });
}

function outOfTime() {
  if (listening?.speaking) listening.finish();
  else if (page.dataset.state !== "transcribing") answer(typed.value);
}

function closeMicrophone() {
  microphone?.close();
  microphone = null;
  part("microphone")?.setAttribute("aria-pressed", false);
}

async function toggleMicrophone() {
  const toggle = part("microphone");
  if (microphone) closeMicrophone();
  else {
    toggle.disabled = true;
    try {
      microphone = await Microphone.open();
      toggle.setAttribute("aria-pressed", true);
      warn("");
    } catch (error) {
      warn(`${whyNoMicrophone(error)} Puedes seguir por escrito o con los botones.`);
    }
    toggle.disabled = false;
  }
  if (!isActive()) closeMicrophone();
  else if (awaitsAnswer()) listen();
}

part("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = typed.value;
  if (text.trim() && (await answer(text)) && typed.value === text) typed.value = "";
});
typed.addEventListener("input", () => awaitsAnswer() && listen());
part("options").addEventListener("click", ({ target, detail }) => {
  // The second click of a double one would land on the next question's button.
  if (target.matches("button") && detail < 2) answer(target.textContent);
});
part("microphone")?.addEventListener("click", toggleMicrophone);
part("sound").addEventListener("click", () => {
  microphone?.context.resume();
  speak(call.dice);
});
part("hang-up").addEventListener("click", () => request("POST", urls.hangUp));
part("withdraw").addEventListener("click", ({ target }) => {
  delete target.dataset.earlier;
  request("POST", urls.withdraw);
});
window.addEventListener("pagehide", hush);

if (isActive()) {
  show(call);
  if (part("microphone")) toggleMicrophone();
} else {
  render();
  setState("ended");
}
