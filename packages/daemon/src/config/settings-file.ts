import { statSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '@teamd/shared/errors';
import { CONFIG_NAMES, type HomePaths } from '@teamd/shared/paths';
import { readTextFile } from '@teamd/shared/text-file';
import { brokenLayer, fileLayer, type Layer } from './layers.ts';
import type { Settings } from './schema.ts';

const ABSENT = 'absent';

function stampOf(path: string): string {
  try {
    const file = statSync(path, { throwIfNoEntry: false });
    return file ? `${file.ino} ${file.size} ${file.mtimeMs} ${file.ctimeMs}` : ABSENT;
  } catch (error) {
    return codeOf(error) === 'ENOTDIR' ? ABSENT : messageOf(error);
  }
}

/** The config file of one folder. It may be absent, and a person may be editing it. */
export class SettingsFile {
  readonly #spellings: string[];
  #stamp: string | undefined;
  #parsed: { path: string; text: string; layer: Layer } | undefined;
  #lastGood: Partial<Settings> = {};

  constructor(
    readonly folder: string,
    private readonly paths: HomePaths,
  ) {
    this.#spellings = CONFIG_NAMES.map((name) => join(folder, name));
  }

  read(): Layer {
    const stamps = this.#spellings.map(stampOf);
    this.#stamp = stamps.join();
    const [path = '', other] = this.#spellings.filter((_, index) => stamps[index] !== ABSENT);
    if (other) {
      return brokenLayer(`Both ${CONFIG_NAMES.join(' and ')} are in ${this.folder}. Merge them, and delete one.`);
    }
    try {
      const text = path && readTextFile(path);
      if (this.#parsed?.text !== text || this.#parsed.path !== path) {
        const userFile = this.folder === this.paths.home ? path : this.paths.config;
        this.#parsed = { path, text, layer: fileLayer(path, text, userFile) };
      }
    } catch (error) {
      return brokenLayer(messageOf(error));
    }
    const { layer } = this.#parsed;
    if (!layer.error) this.#lastGood = layer.values;
    return layer;
  }

  /** Reads nothing while the file stays the same. */
  lastGood(): Partial<Settings> {
    if (this.#spellings.map(stampOf).join() !== this.#stamp) this.read();
    return this.#lastGood;
  }
}
