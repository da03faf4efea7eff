// Installs the agent CLIs that the tests drive into the ignored folder `.real-clis`: those named, or else all.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PINNED = {
  claude: ['@anthropic-ai/claude-code', '2.1.358'],
  codex: ['@openai/codex', '0.177.3'],
  gemini: ['@google/gemini-cli', '0.72.0'],
  opencode: ['opencode-ai', '1.19.5'],
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PINNED);
if (names.some((name) => !(name in PINNED))) throw new Error(`Name some of: ${Object.keys(PINNED).join(', ')}.`);
const wanted = Object.fromEntries(names.map((name) => PINNED[name]));

const folder = fileURLToPath(new URL('../.real-clis', import.meta.url));
// Written last, so that an install that was cut short is done again.
const stamp = join(folder, 'installed.json');
const installed = existsSync(stamp) ? JSON.parse(readFileSync(stamp, 'utf8')).dependencies : {};

if (Object.entries(wanted).some(([name, version]) => installed[name] !== version)) {
  const dependencies = { ...installed, ...wanted };
  // npm 12 runs no install script unasked, and some of these do not start without theirs.
  const allowScripts = Object.fromEntries(Object.keys(dependencies).map((name) => [name, true]));
  const manifest = JSON.stringify({ private: true, dependencies, allowScripts });
  mkdirSync(folder, { recursive: true });
  rmSync(stamp, { force: true });
  writeFileSync(join(folder, 'package.json'), manifest);
  execSync('npm install --prefix . --no-audit --no-fund', { cwd: folder, stdio: ['ignore', 2, 2] });
  writeFileSync(stamp, manifest);
}
