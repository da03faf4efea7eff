import type { WorkerRun } from '../core/worker-run.ts';
import type { CoreWorld } from '../core/world.ts';
import type { Job } from './mail-ledger.ts';

/** What a worker's model knows. It outlasts the worker's processes, as a conversation does. */
export class Actor {
  /** The jobs that its turn has taken in. */
  readonly jobs = new Set<Job>();
  /** The jobs, its own or a teammate's, that led to the teammates' mail or the command that its turn deals with. */
  readonly causes = new Set<Job>();
  /** The jobs that led to its background command. */
  commandCauses: Job[] = [];
  /** Its turn has taken in mail about its task. */
  isOnTask = false;
  task: string | undefined;
  review: string | undefined;
  lastText = '';
  /** The run that waits for a tool's result, or for an approval. */
  callingRun: WorkerRun | undefined;
  /** The run that has a command in the background. */
  backgroundRun: WorkerRun | undefined;
  /** The teammates that it has written to since the team was last at rest. */
  readonly wroteTo = new Set<string>();

  constructor(
    readonly name: string,
    private readonly world: CoreWorld,
  ) {}

  get run(): WorkerRun | undefined {
    return this.world.findWorker(this.name);
  }

  get isCalling(): boolean {
    return this.callingRun?.ended.aborted === false;
  }

  get hasBackgroundCommand(): boolean {
    return this.backgroundRun?.ended.aborted === false;
  }

  get isAtWork(): boolean {
    const { run } = this;
    return run !== undefined && (run.isInTurn || run.inputs.length > 0);
  }

  get allCauses(): Job[] {
    return [...this.jobs, ...this.causes];
  }

  forgetTurn(): void {
    this.jobs.clear();
    this.causes.clear();
    this.isOnTask = false;
  }

  forgetAll(): void {
    this.forgetTurn();
    this.task = undefined;
    this.review = undefined;
  }
}
