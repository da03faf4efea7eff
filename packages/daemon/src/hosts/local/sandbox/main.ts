// The program that runs one command in the sandbox: `sandbox.cjs PLAN SCRIPT`. The library keeps one policy in a process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { constants } from 'node:os';
import { json } from 'node:stream/consumers';
import { messageOf } from '@teamd/shared/errors';
import type { Plan, Question, Verdict } from '../../../sandbox/plan.ts';
import { hiddenVariables } from '../../../sandbox/policy.ts';
import { preludeOf } from '../../../sandbox/prelude.ts';
import { removeLeakingLinks } from './instruction-links.ts';
import { guardSettings } from './missing-settings.ts';
import { openRuntime } from './runtime.ts';

/** As a shell says that it could not start a program. */
const NOT_RUN = 126;
const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;

/** Not `fetch`, which gives up before a person has answered, and may go through the user's proxy. */
function ask({ port, token }: NonNullable<Plan['adapter']>, question: Question): Promise<Verdict> {
  return new Promise((resolve, reject) => {
    const options = { host: '127.0.0.1', port, method: 'POST', agent: false, headers: { authorization: token } };
    request(options, (response) => resolve(json(response) as Promise<Verdict>))
      .on('error', reject)
      .end(JSON.stringify(question));
  });
}

async function run(shell: string, script: string, cwd: string, env: NodeJS.ProcessEnv): Promise<number> {
  const child = spawn(shell, ['-c', script], { cwd, env, stdio: 'inherit' });
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  const [status, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
  return status ?? 128 + constants.signals[signal];
}

async function runInside({ policy, shell, adapter, report }: Plan, script: string): Promise<number> {
  const cwd = process.cwd();
  const env = { ...process.env };
  for (const name of hiddenVariables(policy, env)) delete env[name];
  const settings = guardSettings(policy);
  process.on('exit', settings.release);
  const mayReach = adapter && (async (host: string) => (await ask(adapter, { host })).run !== 'not');
  const runtime = await openRuntime({ ...policy, protect: settings.protect }, { mayReach, isWatched: Boolean(report) });
  const status = await run('/bin/sh', `exec ${await runtime.wrap(preludeOf(policy) + script, shell)}`, cwd, env);
  const refused = settings.setAside();
  for (const link of adapter ? removeLeakingLinks(policy) : [])
    console.error(`teamd has removed ${link}, a link to what the sandbox hides.`);
  const denials = runtime.denials();
  if (report) writeFileSync(report, JSON.stringify({ ...denials, writes: [...refused, ...denials.writes] }));
  await runtime.close();
  return status || Number(refused.length > 0);
}

async function main([file = '', script = '']: string[]): Promise<number> {
  const plan = JSON.parse(readFileSync(file, 'utf8')) as Plan;
  if (plan.path) process.env.PATH = plan.path;
  const verdict: Verdict = plan.adapter ? await ask(plan.adapter, { script }) : { run: 'inside', text: script };
  if (verdict.run === 'not') throw new Error(verdict.text);
  return verdict.run === 'inside'
    ? runInside(plan, verdict.text)
    : run(plan.shell, verdict.text, process.cwd(), process.env);
}

main(process.argv.slice(2)).then(process.exit, (error: unknown) => {
  console.error(`teamd did not run the command. ${messageOf(error)}`);
  process.exit(NOT_RUN);
});
