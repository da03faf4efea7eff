// The manual's commands, examples and links, read by the product's own readers. CONTRIBUTING.md has the conventions.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describeTools } from '@teamd/shared/operations/describe';
import type { Nodes } from 'mdast';
import { afterAll, expect, test, vi } from 'vitest';
import '../../../packages/cli/src/main.ts';
import { program } from '../../../packages/cli/src/program.ts';
import { faultsInBlock } from '../../support/manual/blocks.ts';
import { CommandLine, commandsIn } from '../../support/manual/commands.ts';
import { anchorsOf, nodesOf } from '../../support/manual/page.ts';
import { Scratch } from '../../support/scratch.ts';
import { REPOSITORY } from '../../support/world.ts';

vi.mock('teamd:tool-list', () => ({ default: describeTools() }));
vi.mock('../../../packages/cli/src/program.ts', async (real) => ({ ...(await real<object>()), runProgram() {} }));

const read = (path: string) => readFileSync(resolve(REPOSITORY, path), 'utf8');
const filesIn = (folder: string, ending: RegExp) =>
  readdirSync(join(REPOSITORY, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => ending.test(name))
    .map((name) => join(folder, name));

const { scripts } = JSON.parse(read('package.json'));
const commandLine = new CommandLine(program);
const scratch = new Scratch();
afterAll(() => scratch.remove());

async function faultsInScript(script: string, isWhole: boolean): Promise<string[]> {
  const faults: string[] = [];
  for (const words of commandsIn(script)) {
    const [name = '', ...args] = ['node', 'npx'].includes(words[0] ?? '') ? words.slice(1) : words;
    const [verb, target] = args.filter((word) => !word.startsWith('-'));
    if (/^teamd$|\bdist\/teamd\.cjs$/.test(name)) {
      const fault = await commandLine.faultIn(args, isWhole);
      if (fault) faults.push(`${words.join(' ')}: ${fault}`);
    }
    if (name === 'npm' && verb === 'run' && target && !(target in scripts)) faults.push(`no script "${target}"`);
    if (isWhole && name === '$') faults.push('leave out the "$" prompt');
  }
  return faults;
}

const knownAnchors = new Map<string, string[]>();

function faultsInLink(page: string, url: string): string[] {
  if (/^[a-z]+:/.test(url)) return [];
  const [file, anchor] = url.split('#').map(decodeURIComponent);
  const path = resolve(REPOSITORY, file ? join(dirname(page), file) : page);
  if (!existsSync(path)) return [`${url}: no such file`];
  if (!anchor) return [];
  if (!knownAnchors.has(path)) knownAnchors.set(path, anchorsOf(read(path)));
  return knownAnchors.get(path)?.includes(anchor) ? [] : [`${url}: no such heading`];
}

function faultsInNode(page: string, node: Nodes): string[] | Promise<string[]> {
  if ('url' in node) return faultsInLink(page, node.url);
  if (node.type === 'inlineCode') return /\b(teamd|npm)\b/.test(node.value) ? faultsInScript(node.value, false) : [];
  if (node.type !== 'code') return [];
  if (node.lang === 'sh') return faultsInScript(node.value, true);
  return faultsInBlock([node.lang, node.meta].join(' ').trim(), node.value, scratch);
}

async function faultsInPage(page: string, markdown: string): Promise<string[]> {
  const faults: string[] = [];
  for (const node of nodesOf(markdown)) {
    faults.push(...(await faultsInNode(page, node)).map((fault) => `${page}:${node.position?.start.line}: ${fault}`));
  }
  return faults;
}

test.each(['README.md', 'CONTRIBUTING.md', ...filesIn('docs', /\.md$/)])('%s', async (page) => {
  expect((await faultsInPage(page, read(page))).join('\n')).toBe('');
});

test('each page and heading that the source names exists', () => {
  const sources = readdirSync(join(REPOSITORY, 'packages')).flatMap((name) =>
    filesIn(`packages/${name}/src`, /\.tsx?$/),
  );
  const links = sources.flatMap((file) =>
    [...read(file).matchAll(/(?:"([^"\n]+)" in (?:teamd's )?)?(docs\/[\w-]+\.md(?:#[\w-]+)?)/g)].map(
      ([, heading, url]) => (heading ? `${url}#${anchorsOf(`# ${heading}`)}` : String(url)),
    ),
  );
  expect(links).not.toEqual([]);
  expect(links.flatMap((url) => faultsInLink('README.md', url))).toEqual([]);
});

const block = (kind: string, text: string) => `\`\`\`${kind}\n${text}\n\`\`\``;

test.each([
  ['`teamd stauts`', 'unknown command'],
  ['| a |\n|---|\n| `teamd status --colour` |', 'unknown option'],
  ['`teamd logs --nope --team`', 'unknown option'],
  ['`teamd call send_message --nope`', 'unknown option'],
  ['`teamd call task_list --limit N --nope`', 'unknown option'],
  [block('sh', "# it's a comment\nA=1 teamd status 2>log && echo 'a\nb' | teamd stop \\\n --nope"), 'unknown option'],
  [block('sh', 'id=$(teamd status --nope)'), 'unknown option'],
  [block('sh', 'node dist/teamd.cjs doctor one two three'), 'too many arguments'],
  [block('sh', 'teamd say'), 'missing required argument'],
  [block('sh', '$ teamd status'), 'prompt'],
  ['`npm run --silent nope`', 'no script'],
  [block('yaml', 'max_wrokers: 3'), 'max_wrokers'],
  [block('yaml', '# .teamd/config.yaml\nallow_full_access: true'), 'allow_full_access'],
  [block('yaml template', 'members: { a: { acess: edit } }'), 'acess'],
  [block('yaml kubernetes', 'a: [b'), 'YAML'],
  [block('markdown role', '---\nshoes: 2\n---\nReview.'), 'shoes'],
  [block('markdown plan', '# No tasks'), 'no checklist'],
  [block('json task_create', '{"title": "A", "shoes": 2}'), 'shoes'],
  [block('json output', '{"a": ...}'), 'SyntaxError'],
  [block('json', '{}'), 'not checked'],
  [block('', 'teamd status'), 'not checked'],
  ['    teamd status', 'not checked'],
  ['[a](nope.md)', 'no such file'],
  ['![a](images/nope.png)', 'no such file'],
  ['[a](../README.md#nope)', 'no such heading'],
  ['[a](#nope)', 'no such heading'],
])('a fault is found in %j', async (markdown, fault) => {
  expect(await faultsInPage('docs/tools.md', markdown)).toEqual([expect.stringContaining(fault)]);
});
