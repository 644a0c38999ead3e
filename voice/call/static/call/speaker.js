// The agent's voice, which is the browser's.

const SLOWEST_MS_PER_LETTER = 150;
const VOICES_WAIT_MS = 500;
const synthesis = window.speechSynthesis;
let line = 0;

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

function saySentence(sentence) {
  return new Promise((resolve) => {
    const utterance = Object.assign(new SpeechSynthesisUtterance(sentence), { lang: "es-ES" });
    const voice = spanishVoice();
    if (voice) utterance.voice = voice;
    utterance.onend = () => resolve();
    utterance.onerror = ({ error }) => resolve(error);
    // Some browsers never report the end.
    setTimeout(resolve, 2000 + sentence.length * SLOWEST_MS_PER_LETTER);
    synthesis.speak(utterance);
  });
}

// Resolves once the text is said or cut short: to false if the browser wants a tap before it makes a sound.
export async function say(text) {
  hush();
  const mine = line;
  await voicesLoaded;
  // A sentence at a time, because Chrome drops the rest of a long utterance.
  for (const sentence of synthesis ? text.replace(/([.?]) /g, "$1\n").split("\n") : []) {
    if (mine !== line) break;
    const failure = await saySentence(sentence);
    if (failure) return failure !== "not-allowed";
  }
  return true;
}

export function hush() {
  line += 1;
  synthesis?.cancel();
}
