import { preferences } from '../ui/preferences.ts';

const PLUCK_HZ = 196;
/** A pentatonic climb: one more note for each point, up to its length. */
const CHIME_HZ = [523, 659, 784, 1047];

let audio: AudioContext | undefined;

/** A pluck for a move, and a chime for the points that it earned. */
export function soundMove(gain: number): void {
  const { sound, volume } = preferences.peek();
  if (!sound || volume <= 0) return;
  const context = (audio ??= new AudioContext());
  [PLUCK_HZ, ...CHIME_HZ.slice(0, Math.max(0, gain))].forEach((frequency, index) => {
    const start = context.currentTime + index * 0.08;
    const tone = new OscillatorNode(context, { type: 'triangle', frequency });
    const envelope = new GainNode(context);
    envelope.gain.setValueAtTime((0.3 * volume) / 100, start).exponentialRampToValueAtTime(0.0001, start + 0.4);
    tone.connect(envelope).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}
