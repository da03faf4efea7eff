import type { Readable } from 'node:stream';
import { awake } from './awake-time.ts';

type Running<Result> = PromiseLike<Result> & { stdout: Readable; stderr: Readable };

/** Waits for a program that `start` runs with execa, and cancels it after `ms` awake. */
export function runWithin<Result>(ms: number, start: (cancelSignal: AbortSignal) => Running<Result>): Promise<Result> {
  return awake.within(ms, (signal) => {
    const running = start(signal);
    // Many commands are launchers, whose child may outlive them. execa would wait for as long as that holds the pipes.
    for (const pipe of [running.stdout, running.stderr]) signal.addEventListener('abort', () => pipe.destroy());
    return running;
  });
}
