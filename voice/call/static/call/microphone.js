// The microphone as a stream of frames, each marked as loud or not against the room's own noise.

export const FRAME_MS = 20;
const SPEECH_RATE = 16000;
const QUIETEST_VOICE = 0.008;
const ABOVE_THE_NOISE = 3;
const NOISE_MEMORY = 3000 / FRAME_MS;
const RESUME_WAIT_MS = 1000;

export class NeedsATap extends Error {}

export class Microphone {
  onFrame = () => {};
  #levels = [];

  static async open({ inTap = true } = {}) {
    // Noise suppression eats the hiss that a word starts with, and "sí" is then heard as "qué".
    const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: true };
    const context = new AudioContext();
    try {
      // Outside a tap, WebKit leaves the context suspended and the promise pending: the microphone would hear nothing.
      const limit = new Promise((resolve) => setTimeout(resolve, inTap ? 0 : RESUME_WAIT_MS));
      await Promise.race([context.resume(), limit]);
      if (!inTap && context.state !== "running") throw new NeedsATap();
      await context.audioWorklet.addModule(new URL("capture.js", import.meta.url));
      return new Microphone(context, await navigator.mediaDevices.getUserMedia({ audio }));
    } catch (error) {
      context.close();
      throw error;
    }
  }

  constructor(context, stream) {
    const step = Math.max(1, Math.floor(context.sampleRate / SPEECH_RATE));
    Object.assign(this, { context, stream, rate: context.sampleRate / step });
    const processorOptions = { step, frameLength: Math.round((this.rate * FRAME_MS) / 1000) };
    const capture = new AudioWorkletNode(context, "capture", { processorOptions });
    capture.port.onmessage = ({ data }) => this.onFrame(data, this.#isLoud(data));
    this.source = context.createMediaStreamSource(stream);
    this.source.connect(capture).connect(context.destination);
    context.resume();
  }

  close() {
    this.stream.getTracks().forEach((track) => track.stop());
    this.context.close();
  }

  // Even in mid-sentence there are gaps, so the quietest recent frame is the room.
  #isLoud(frame) {
    const level = Math.sqrt(frame.reduce((sum, sample) => sum + sample * sample, 0) / frame.length);
    this.#levels = [...this.#levels.slice(1 - NOISE_MEMORY), level];
    return level > Math.max(QUIETEST_VOICE, ABOVE_THE_NOISE * Math.min(...this.#levels));
  }

  wav(frames) {
    const samples = frames.flatMap((frame) => [...frame]);
    const pcm = Int16Array.from(samples, (sample) => Math.max(-1, Math.min(1, sample)) * 0x7fff);
    const [long, short] = [(...n) => Uint32Array.of(...n), (...n) => Uint16Array.of(...n)];
    const format = ["fmt ", long(16), short(1, 1), long(this.rate, this.rate * 2), short(2, 16)];
    const file = ["RIFF", long(36 + pcm.byteLength), "WAVE", ...format, "data", long(pcm.byteLength), pcm];
    return new Blob(file, { type: "audio/wav" });
  }
}

export function whyNoMicrophone(error) {
  if (!window.isSecureContext) return "El micrófono solo funciona en una dirección https.";
  if (error.name === "NotAllowedError") {
    return "No tenemos permiso para usar el micrófono: puedes darlo en el candado de la barra de direcciones.";
  }
  return "No encontramos ningún micrófono que se pueda usar.";
}
