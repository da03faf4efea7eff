// Follows docs/walkthrough.md as its reader does, and keeps what the commands print.
import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Code } from 'mdast';
import { toString as textOf } from 'mdast-util-to-string';
import { expect } from 'vitest';
import { nodesOf } from '../../support/manual/page.ts';
import { REPOSITORY } from '../../support/world.ts';

const PAGE = join(REPOSITORY, 'docs/walkthrough.md');

/** What differs from one run or machine to the next. */
const VARYING = [
  /\b\d\d:\d\d:\d\d\b|\d{4}-\d\d-\d\dT[\d.-]+Z/g,
  /(?<=teamd\/cart-)\w+/g,
  /\b[0-9a-f]{7,40}\b/g,
  /(?<=\bpid )\d+/g,
  /\b\d+(\.\d+)? ?m?s\b/g,
  /\bv?\d+\.\d+\.\d+\b/g,
];
const steady = (text: string) => VARYING.reduce((rest, part) => rest.replace(part, '*'), text).replace(/ +/g, ' ');

/** A line with only "…" in the page stands for one or more lines that it leaves out. */
function isShownBy(page: string, printed: string): boolean {
  const literal = (line: string) => line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const lines = steady(page).split('\n');
  const pattern = lines.map((line) => (line.trim() === '…' ? '[^]+' : literal(line))).join('\n');
  return new RegExp(`^${pattern}$`).test(steady(printed));
}

export class Reader {
  readonly #markdown = readFileSync(PAGE, 'utf8');
  readonly #unread: { step: number; block: Code }[] = [];
  readonly #changed: { block: Code; printed: string }[] = [];

  constructor(private readonly world) {
    let step = 0;
    for (const node of nodesOf(this.#markdown)) {
      if (node.type === 'heading') step = Number.parseInt(textOf(node), 10);
      if (node.type === 'code') this.#unread.push({ step, block: node });
    }
  }

  /** The next block, which must be this step's prompt, as one line. */
  prompt(step: number): string {
    const next = this.#unread.shift();
    expect(next).toMatchObject({ step, block: { meta: 'prompt' } });
    return String(next?.block.value).replaceAll('\n', ' ');
  }

  /** Saves the step's files and runs its commands. A command with no output block after it must print nothing. */
  async follow(step: number, { cwd = this.world.project, exitCode = 0 } = {}): Promise<void> {
    expect(this.#unread[0]?.step).toBe(step);
    while (this.#unread[0]?.step === step) {
      const [{ block }] = this.#unread.splice(0, 1);
      if (block.lang === 'yaml') {
        this.world.write(/^# (.*)/.exec(block.value)?.[1], `${block.value}\n`);
        continue;
      }
      expect(block.lang).toBe('sh');
      const result = await this.world.run('bash', ['-ec', `exec 2>&1\n${block.value}`], { cwd, reject: false });
      const printed = this.#withPagePaths(result.stdout.replace(/^\n+|\n+$/g, ''));
      expect(result.exitCode, `${block.value}\n${printed}`).toBe(exitCode);
      const output = this.#unread[0]?.block.meta === 'output' ? this.#unread.shift()?.block : undefined;
      if (!output) expect(printed).toBe('');
      else if (!isShownBy(output.value, printed)) this.#changed.push({ block: output, printed });
    }
  }

  /** Vitest's `--update` writes the new output into the page. */
  async expectPageIsTrue(): Promise<void> {
    expect(this.#unread).toEqual([]);
    const page = this.#changed.reduceRight(
      (text, { block: { position }, printed }) =>
        `${text.slice(0, position?.start.offset)}\`\`\`text output\n${printed}\n\`\`\`${text.slice(position?.end.offset)}`,
      this.#markdown,
    );
    await expect(page).toMatchFileSnapshot(PAGE);
  }

  #withPagePaths(text: string): string {
    const { home, root } = this.world;
    return text
      .replaceAll(home, '/home/pat')
      .replaceAll(root, '/usr/local')
      .replaceAll(realpathSync(process.execPath), '/usr/local/bin/node');
  }
}
