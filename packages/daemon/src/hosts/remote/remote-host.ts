// The `Host` contract over a link.
import { TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { type Clock, sleep } from '../../support/clock.ts';
import { untilAborted } from '../../support/deadline.ts';
import type { Confinement, RunId } from '../contract.ts';
import type { Connector } from './connector.ts';
import type { RemoteHost } from './contract.ts';
import { fromHome } from './from-home.ts';
import type { HelperLink } from './link.ts';

/** The runs of all hosts. One that still waits for its link has a way to cancel that. */
export type Runs = Map<RunId, HelperLink | AbortController>;

interface Parts {
  paths: HomePaths;
  clock: Clock;
  runs: Runs;
  connector(): Connector;
  /** Leaves out the variables that may not go there. */
  allowed(env: Environment): Environment;
}

const onlyHere = () => Promise.reject(new TeamdError('invalid', 'A worker on a host cannot be opened in a terminal.'));

export function remoteHost({ paths, clock, runs, connector, allowed }: Parts): RemoteHost {
  const there = (path: string) => fromHome(paths, ['workspaces', 'repositories', 'home'], path);
  const placed = <Given extends { cwd: string; origin?: string; sandbox?: Confinement }>(given: Given): Given => {
    const { cwd, origin, sandbox } = given;
    return {
      ...given,
      cwd: there(cwd),
      origin: origin && there(origin),
      sandbox: sandbox && { ...sandbox, folder: there(sandbox.folder), reveal: sandbox.reveal.map(there) },
    };
  };
  const link = () => connector().link();

  async function linkForWorker(cancelled: AbortSignal): Promise<HelperLink> {
    for (;;) {
      const own = connector();
      const made = await own.link();
      if (own.oldWorkers.remainingMs === 0 || cancelled.aborted) return made;
      await sleep(clock, own.oldWorkers.remainingMs, cancelled);
    }
  }

  /** `start` is called in the same step that makes the run known, so that no `end` comes between. */
  async function begin<Result>(
    run: RunId,
    find: (cancelled: AbortSignal) => Promise<HelperLink>,
    start: (link: HelperLink) => Promise<Result>,
  ): Promise<Result> {
    const waiting = new AbortController();
    runs.set(run, waiting);
    const found = await Promise.race([find(waiting.signal), untilAborted(waiting.signal)]);
    if (!found || waiting.signal.aborted) throw new TeamdError('cancelled', 'It was stopped as it started.');
    runs.set(run, found);
    return start(found);
  }

  return {
    link,
    startWorker: (run, launch, emit) =>
      begin(run, linkForWorker, (made) => made.startWorker(run, placed(launch), emit)),
    tell(run, order) {
      const known = runs.get(run);
      if (known && !(known instanceof AbortController)) known.tell(run, order);
    },
    // The helper has seen to that before it passed on the call.
    caughtUp: async () => {},
    runShell: (run, command) =>
      begin(run, link, (made) => made.run('runShell', run, placed(command))).finally(() => runs.delete(run)),
    async outputOf(run) {
      const known = runs.get(run);
      return known && !(known instanceof AbortController) ? (await known.ask('outputOf', { run })).output : undefined;
    },
    runProgram: (run, command) =>
      begin(run, link, (made) => made.run('runProgram', run, placed(command))).finally(() => runs.delete(run)),
    sandboxSupport: async (env) => (await link()).ask('sandboxSupport', { env: allowed(env) }),
    arePortsFree: async (first, count) => (await link()).ask('arePortsFree', { first, count }),
    async end(run) {
      const known = runs.get(run);
      if (known instanceof AbortController) known.abort();
      else await known?.endRun(run);
      runs.delete(run);
    },
    prepareTerminal: onlyHere,
    closeTerminal: onlyHere,
    openForPerson() {},
    // Each helper ends those of the one before it.
    endSurvivors: async () => {},
  };
}
