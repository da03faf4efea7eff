import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { judge } from './report.mjs';

/** Runs checks and counts them. A step that fails counts as one test. `options` are those of `spawn`. */
export class Tally {
  #passed = 0;
  #failures = [];
  #times = [];

  fail(title, problem) {
    this.#failures.push(`${title}: ${problem}`);
  }

  /** Resolves with whether the command succeeded. */
  async step(title, command, options) {
    const problem = await this.#run(title, command, options);
    if (problem) this.fail(title, problem);
    return !problem;
  }

  /** Runs a command that passes its arguments to vitest. `only` is a file and the start of one test's name in it. */
  async suite(title, command, { only, ...options } = {}) {
    const folder = mkdtempSync(join(tmpdir(), 'teamd-report-'));
    const file = join(folder, 'report.json');
    const selection = only ? [only.file, '--testNamePattern', `^${only.name}`] : [];
    const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${file}`];
    const problem = await this.#run(title, [...command, ...selection, ...reporters], options);
    const report = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { testResults: [] };
    rmSync(folder, { recursive: true });

    const { passed, failures } = judge(report, { only: only?.name, problem });
    this.#passed += passed;
    for (const failure of failures) this.fail(title, failure);
  }

  /** Prints what failed and the totals, and sets the exit status. */
  end() {
    console.log(`\n${this.#times.join('\n')}`);
    if (this.#failures.length > 0) console.log(`\nWhat failed:\n${this.#failures.join('\n')}`);
    console.log(`${this.#passed} passed, ${this.#failures.length} failed`);
    process.exitCode = this.#failures.length > 0 ? 1 : 0;
  }

  /** Resolves with what went wrong, if anything did. */
  async #run(title, [program, ...args], options) {
    console.log(`== ${title}`);
    const started = performance.now();
    try {
      const child = spawn(program, args, { stdio: ['ignore', 'inherit', 'inherit'], ...options });
      const [status, signal] = await once(child, 'close');
      if (status !== 0) return `It ended with ${signal ?? `status ${status}`}. Its output is above.`;
    } catch (error) {
      return `${program} did not start (${error.code}). Install it.`;
    } finally {
      this.#times.push(`${((performance.now() - started) / 1000).toFixed(0).padStart(5)} s  ${title}`);
    }
  }
}
