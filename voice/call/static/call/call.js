// The call's page. The server holds the dialogue; this says its lines, listens, and shows where it stands.

import { Listening, LONG_ANSWER, SHORT_ANSWER } from "./listening.js";
import { Microphone, NeedsATap, whyNoMicrophone } from "./microphone.js";
import { OFFLINE, send, transcriber } from "./requests.js";
import { allowSound, hush, say } from "./speaker.js";

// The loudspeaker's last word is still in the room, and the preamble's last words are a yes.
const ECHO_MS = 300;
const WARNING_SECONDS = 90;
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
let clock = null;
let timeIsUp = false;
let soundIsOff = false;
let microphoneAwaitsTap = false;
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

function backOnline() {
  if (part("warning").textContent === OFFLINE) warn("");
}

function offerSound() {
  const label = `Activar ${[soundIsOff && "el sonido", microphoneAwaitsTap && "el micrófono"].filter(Boolean).join(" y ")}`;
  Object.assign(part("sound"), { textContent: label, hidden: !isActive() || !(soundIsOff || microphoneAwaitsTap) });
}

function countDown() {
  clearInterval(clock);
  part("time").hidden = true;
  if (!isActive()) return;
  const deadline = Date.now() + call.segundosRestantes * 1000;
  const tick = () => {
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    part("time").hidden = seconds > WARNING_SECONDS;
    part("seconds").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (seconds) return;
    clearInterval(clock);
    outOfTime();
  };
  clock = setInterval(tick, 1000);
  if (call.segundosRestantes) tick();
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
  countDown();
  if (!isActive()) closeMicrophone();
  await speak(call.dice);
}

async function speak(text, options) {
  const mine = interrupt();
  setState(isActive() ? "talking" : "ended");
  const wasSaid = await say(text, options);
  if (mine !== step) return;
  soundIsOff = !wasSaid;
  offerSound();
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
    if (timeIsUp) return answer("");
    warn(error.message);
    speak(error.message);
  }
}

async function request(method, url, body) {
  const mine = interrupt();
  setState("transcribing");
  try {
    const next = await send(method, url, body);
    backOnline();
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

// What is half typed was never sent, and stays so.
function outOfTime() {
  timeIsUp = true;
  if (listening?.speaking) listening.finish();
  else if (page.dataset.state !== "transcribing") answer("");
}

function closeMicrophone() {
  microphone?.close();
  microphone = null;
  part("microphone")?.setAttribute("aria-pressed", false);
}

async function toggleMicrophone(options) {
  const toggle = part("microphone");
  microphoneAwaitsTap = false;
  if (microphone) closeMicrophone();
  else {
    toggle.disabled = true;
    try {
      microphone = await Microphone.open(options);
      toggle.setAttribute("aria-pressed", true);
      warn("");
    } catch (error) {
      if (error instanceof NeedsATap) microphoneAwaitsTap = true;
      else warn(`${whyNoMicrophone(error)} Puedes seguir por escrito o con los botones.`);
    }
    toggle.disabled = false;
  }
  offerSound();
  if (!isActive()) closeMicrophone();
  else if (awaitsAnswer()) listen();
}

part("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  allowSound();
  const text = typed.value;
  if (text.trim() && (await answer(text)) && typed.value === text) typed.value = "";
});
typed.addEventListener("input", () => awaitsAnswer() && listen());
part("options").addEventListener("click", ({ target, detail }) => {
  allowSound();
  // The second click of a double one would land on the next question's button.
  if (target.matches("button") && detail < 2) answer(target.textContent);
});
part("microphone")?.addEventListener("click", () => {
  allowSound();
  toggleMicrophone();
});
part("sound").addEventListener("click", () => {
  soundIsOff = false;
  speak(call.dice, { inTap: true });
  if (microphoneAwaitsTap) toggleMicrophone();
  offerSound();
});
part("hang-up").addEventListener("click", () => request("POST", urls.hangUp));
part("withdraw").addEventListener("click", ({ target }) => {
  delete target.dataset.earlier;
  request("POST", urls.withdraw);
});
window.addEventListener("pagehide", hush);
window.addEventListener("online", backOnline);

if (isActive()) {
  show(call);
  if (part("microphone")) toggleMicrophone({ inTap: false });
} else {
  render();
  setState("ended");
}
