import type { Events } from '../../store/events.ts';
import type { Clock } from '../../support/clock.ts';
import { untilSettled } from '../../support/deadline.ts';

const HOST_PATIENCE_MS = 1_000;

export interface LiveGate {
  id: string;
  teamId: string;
  /** A gate's name, or a hook's. */
  gate: string;
  task?: string;
  /** In words that can follow "the gate runs on". */
  what?: string;
  /** It checks a merge or a push. */
  isDelivery?: boolean;
  host?: string;
  since: number;
  /** With secrets hidden. Undefined when it has only just begun or ended. */
  read(): Promise<string | undefined>;
}

/** The commands that are running. Their output stays with their hosts until somebody asks for it. */
export class LiveGates {
  readonly #running = new Map<LiveGate, { output: string; reading?: Promise<unknown> }>();

  constructor(
    private readonly events: Events,
    private readonly clock: Clock,
  ) {}

  async during<Result>(gate: LiveGate, run: () => Promise<Result>): Promise<Result> {
    this.#running.set(gate, { output: '' });
    this.events.announce('gate.started', gate.teamId);
    try {
      return await run();
    } finally {
      this.#running.delete(gate);
      this.events.announce('gate.ended', gate.teamId);
    }
  }

  /** A host that is slow is asked only once, and what it said last stands in. */
  async of(teamId: string): Promise<(LiveGate & { output: string })[]> {
    const own = () => [...this.#running].filter(([gate]) => gate.teamId === teamId);
    const readings = own().map(([gate, known]) => {
      // A lost host fails the run itself.
      known.reading ??= gate
        .read()
        .catch(() => undefined)
        .then((output = known.output) => Object.assign(known, { output, reading: undefined }));
      return known.reading;
    });
    await untilSettled(this.clock, HOST_PATIENCE_MS, Promise.all(readings));
    return own().map(([gate, { output }]) => ({ ...gate, output }));
  }
}
