// For `teamd doctor`: asks each installed CLI which login a worker would pay with. No model is called.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { LoginReport } from '@teamd/shared/logins';
import { type Environment, WORKER_MARK_VARIABLE } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { oneLine } from '@teamd/shared/text';
import { type Adapter, type LoginQuery, StartFailure } from './adapters/contract.ts';
import { adapters } from './adapters/registry.ts';
import { inheritable, redactor } from './config/environments.ts';
import type { Settings } from './config/settings.ts';
import { newRunId } from './hosts/contract.ts';
import { openRun } from './hosts/local/runs.ts';
import type { Clock } from './support/clock.ts';
import { untilSettled } from './support/deadline.ts';
import { findProgram } from './support/find-program.ts';
import { chooseAdapter, configuredProgram } from './workers/programs.ts';

const PATIENCE_MS = 10_000;

async function ask(adapter: Adapter, query: LoginQuery): Promise<Pick<LoginReport, 'paysWith' | 'refusal'>> {
  try {
    return { paysWith: await untilSettled(query.clock, PATIENCE_MS, Promise.resolve(adapter.findLogin?.(query))) };
  } catch (error) {
    // A CLI that is broken has a check of its own.
    if (!(error instanceof StartFailure)) return {};
    const isLogin = error.failure.cause === 'login';
    const said = oneLine(redactor(query.env, {})(error.failure.detail), 600);
    const detail = `${isLogin ? 'It is not logged in.' : 'It refuses to start as a worker.'} ${said}`.trim();
    return {
      refusal: {
        isLogin,
        detail,
        fix: isLogin ? adapter.loginHint : 'Fix that, or set `default_adapter` to another adapter.',
      },
    };
  }
}

export async function checkLogins(
  { paths, clock }: { paths: HomePaths; clock: Clock },
  settings: Settings,
  cwd: string,
  given: Environment,
): Promise<LoginReport[]> {
  // Doctor makes nothing in teamd's home.
  const runs = await mkdtemp(join(tmpdir(), 'teamd-logins-'));
  const run = openRun({ ...paths, runs }, newRunId(), clock);
  const env = { ...inheritable(given), [WORKER_MARK_VARIABLE]: run.mark };
  const spawn: LoginQuery['spawn'] = (program, programEnv) => run.spawn({ ...program, cwd, env: programEnv });
  const check = async (adapter: Adapter): Promise<LoginReport> => {
    const { command: name, args } = configuredProgram(adapter, settings);
    const command = findProgram(name, env);
    const found = command ? await ask(adapter, { program: { command, args }, cwd, env, clock, spawn }) : {};
    return {
      adapter: adapter.name,
      isDefault: adapter === chooseAdapter(settings.default_adapter, settings),
      ...found,
    };
  };
  try {
    return await Promise.all(adapters.map(check));
  } finally {
    await run.end();
    await rm(runs, { recursive: true, force: true });
  }
}
