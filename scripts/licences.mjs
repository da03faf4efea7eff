// The bundles hold other people's code, whose licences ask that their text goes with it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const LIBRARY = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  const heading = [`${name} ${version}`, license, author?.name ?? author].filter(Boolean).join(', ');
  return [`== ${heading}`, ...texts].join('\n\n');
}

/** The notices of every library that esbuild has read for these builds. */
export function licenceFile(metafiles) {
  const folders = metafiles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => LIBRARY.exec(path)?.[0] ?? []);
  const notices = new Set([...new Set(folders)].map(noticeOf).sort());
  return { path: 'dist/THIRD-PARTY-LICENSES.txt', contents: `${[...notices].join('\n\n')}\n` };
}
