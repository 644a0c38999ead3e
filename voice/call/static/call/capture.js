// An audio worklet: hands the page the microphone in short frames, thinned to the rate that speech needs.

registerProcessor(
  "capture",
  class extends AudioWorkletProcessor {
    constructor({ processorOptions: { step, frameLength } }) {
      super();
      Object.assign(this, { step, frame: new Float32Array(frameLength), seen: 0 });
    }

    process([[samples = []]]) {
      for (const sample of samples) {
        this.frame[Math.floor(this.seen / this.step)] += sample / this.step;
        if (++this.seen === this.frame.length * this.step) {
          this.port.postMessage(this.frame);
          this.frame.fill(0);
          this.seen = 0;
        }
      }
      return true;
    }
  },
);
