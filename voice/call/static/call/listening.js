// One spoken turn. The words are sent off at the first pause, so they are ready by the time the silence ends the turn.

import { FRAME_MS } from "./microphone.js";

export const SHORT_ANSWER = { pauseMs: 160, endMs: 700 };
export const LONG_ANSWER = { pauseMs: 500, endMs: 1800 };
const ONSET_MS = 60;
const LEAD_IN_MS = 400;
// A fragment is misheard, so a phrase shorter than this is sent again together with what follows it.
const WHOLE_PHRASE_MS = 5000;
const LONGEST_PHRASE_MS = 25000;
const LONGEST_TURN_MS = 90000;

export class Listening {
  speaking = false;
  #frames = [];
  #phrases = [];
  #draft = null;
  #queue = Promise.resolve();
  #loudMs = 0;
  #quietMs = 0;
  #turnMs = 0;
  #over = false;

  // `transcribe` takes a WAV file and promises its words; `onState` hears "speaking", then "transcribing".
  constructor(microphone, { pauseMs, endMs }, transcribe, onState) {
    Object.assign(this, { microphone, pauseMs, endMs, transcribe, onState });
    this.words = new Promise((resolve) => (this.resolve = resolve));
    microphone.onFrame = (frame, loud) => this.#take(frame, loud);
  }

  finish() {
    if (this.#over) return;
    if (this.speaking) this.#keep();
    this.#stop();
    this.onState("transcribing");
    this.resolve(Promise.all(this.#phrases).then((texts) => texts.filter(Boolean).join(" ")));
  }

  // `words` then never settles.
  cancel() {
    this.#draft = null;
    this.#stop();
  }

  #stop() {
    this.#over = true;
    this.microphone.onFrame = () => {};
  }

  #take(frame, loud) {
    this.#frames.push(frame);
    this.#loudMs = loud ? this.#loudMs + FRAME_MS : 0;
    const voiced = this.#loudMs >= ONSET_MS;
    this.#quietMs = voiced ? 0 : this.#quietMs + FRAME_MS;
    if (!this.speaking) {
      this.#frames = this.#frames.slice(-LEAD_IN_MS / FRAME_MS);
      this.speaking = voiced;
      if (voiced) this.onState("speaking");
      return;
    }
    this.#turnMs += FRAME_MS;
    if (voiced && this.#draft) {
      if (this.#draft.length * FRAME_MS >= WHOLE_PHRASE_MS) this.#keep();
      this.#draft = null;
    }
    if (this.#quietMs >= this.endMs || this.#turnMs >= LONGEST_TURN_MS) this.finish();
    else if (this.#frames.length * FRAME_MS >= LONGEST_PHRASE_MS) this.#keep();
    else if (this.#quietMs >= this.pauseMs) this.#draft ??= this.#send();
  }

  #keep() {
    const draft = this.#draft ?? this.#send();
    draft.kept = true;
    this.#phrases.push(draft.words);
    this.#frames = this.#frames.slice(draft.length);
    this.#draft = null;
  }

  // One request at a time, and none for a draft that more speech has overtaken while it waited.
  #send() {
    const draft = { length: this.#frames.length, kept: false };
    const file = this.microphone.wav(this.#frames);
    draft.words = this.#queue.then(() => (draft.kept || draft === this.#draft ? this.transcribe(file) : ""));
    this.#queue = draft.words.catch(() => {});
    return draft;
  }
}
