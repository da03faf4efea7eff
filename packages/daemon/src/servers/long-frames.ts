import type { Clock } from '../support/clock.ts';

const LONG_FRAME_CHARS = 2 * 1024 * 1024;

/**
 * Decoding a long frame and parsing it each take tens of milliseconds, so other clients are served between the two.
 * The frames of one client keep their order.
 */
export function deferLongFrames(clock: Pick<Clock, 'soon'>, handle: (frame: string) => void): (frame: string) => void {
  let deferred = 0;
  return (frame) => {
    if (deferred === 0 && frame.length < LONG_FRAME_CHARS) return handle(frame);
    deferred++;
    clock.soon(() => {
      deferred--;
      handle(frame);
    });
  };
}
