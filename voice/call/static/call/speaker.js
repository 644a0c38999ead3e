// The agent's voice, which is the browser's. WebKit's is mute, and reports nothing, until it is used inside a tap.

const SLOWEST_MS_PER_LETTER = 150;
const VOICES_WAIT_MS = 500;
const START_WAIT_MS = 1200;
// Once a tap has allowed sound, a late start is only a slow voice.
const SLOW_START_WAIT_MS = 5000;
const synthesis = window.speechSynthesis;
let line = 0;
let tapped = false;

const voicesLoaded = new Promise((resolve) => {
  if (!synthesis || synthesis.getVoices().length) resolve();
  synthesis?.addEventListener("voiceschanged", resolve);
  setTimeout(resolve, VOICES_WAIT_MS);
});

// A local voice comes first: a remote one hands the words to the browser's maker.
function spanishVoice() {
  const rank = (voice) => 2 * voice.localService + /^es[-_]ES/.test(voice.lang);
  const spanish = synthesis.getVoices().filter((voice) => /^es\b/.test(voice.lang.replace("_", "-")));
  return spanish.sort((one, other) => rank(other) - rank(one))[0];
}

function utteranceOf(text) {
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: "es-ES" });
  const voice = spanishVoice();
  if (voice) utterance.voice = voice;
  return utterance;
}

function saySentence(sentence) {
  return new Promise((resolve) => {
    const utterance = utteranceOf(sentence);
    const mute = setTimeout(resolve, tapped ? SLOW_START_WAIT_MS : START_WAIT_MS, "not-allowed");
    utterance.onstart = () => {
      clearTimeout(mute);
      // Some browsers never report the end.
      setTimeout(resolve, 2000 + sentence.length * SLOWEST_MS_PER_LETTER);
    };
    utterance.onend = () => resolve();
    utterance.onerror = ({ error }) => resolve(error);
    synthesis.speak(utterance);
  });
}

// Resolves once the text is said or cut short: to false if the browser wants a tap before it makes a sound.
export async function say(text, { inTap = false } = {}) {
  hush();
  const mine = line;
  // A tap is over at the first await.
  if (inTap) tapped = true;
  else await voicesLoaded;
  // A sentence at a time, because Chrome drops the rest of a long utterance.
  for (const sentence of synthesis ? text.replace(/([.?]) /g, "$1\n").split("\n") : []) {
    if (mine !== line) break;
    const failure = await saySentence(sentence);
    if (failure && mine === line) {
      hush();
      return failure !== "not-allowed";
    }
  }
  return true;
}

// Call it inside a tap whose reply comes later.
export function allowSound() {
  if (tapped || !synthesis) return;
  tapped = true;
  synthesis.speak(utteranceOf(" "));
}

export function hush() {
  line += 1;
  synthesis?.cancel();
}
