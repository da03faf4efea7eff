import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { messageOf, TeamdError } from '@teamd/shared/errors';
import { lineage } from '@teamd/shared/project';
import { decodeText, type Encoding, encodeText, markedEncoding } from '@teamd/shared/text-file';
import writeFileAtomic from 'write-file-atomic';
import type { Format, SettingsDocument } from './document.ts';

interface Contents {
  bytes: Buffer;
  text: string;
  /** What its byte order mark says. */
  mark: Encoding | undefined;
}

const bytesOf = (text: string, mark: Encoding | undefined) => encodeText(mark ? `\ufeff${text}` : text, mark);

function readIfPresent(path: string): Contents | undefined {
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
    if (!existsSync(path)) throw new Error('it is a link to a file that does not exist');
    if (!statSync(path).isFile()) throw new Error('it is not a file');
    const bytes = readFileSync(path);
    const [text, mark] = [decodeText(bytes), markedEncoding(bytes)];
    // Windows PowerShell writes little-endian UTF-16, which Claude Code reads. No client reads the other kind.
    const isUsable = mark !== 'utf-16be' && bytesOf(text, mark).equals(bytes) && !text.includes('\0');
    if (!isUsable) throw new Error('it is not saved as UTF-8');
    return { bytes, text, mark };
  } catch (error) {
    throw new TeamdError('config', `Cannot read ${path}: ${messageOf(error)}. Correct that, and try again.`);
  }
}

/** A settings file of another program. Edits go to `document`, and reach the disk with `save`. */
export class ConfigFile<Document extends SettingsDocument = SettingsDocument> {
  readonly document: Document;
  readonly #original: Contents | undefined;
  readonly #unedited: string;
  #restored?: string;
  #discard?: { withFolder: boolean };

  constructor(
    readonly path: string,
    format: Format<Document>,
  ) {
    this.#original = readIfPresent(path);
    this.document = format(path, this.#original?.text ?? '');
    this.#unedited = this.document.text;
  }

  get exists(): boolean {
    return this.#original !== undefined;
  }

  get byteOrderMark(): Encoding | undefined {
    return this.#original?.mark;
  }

  get originalText(): string | undefined {
    return this.#original?.text;
  }

  get isChanged(): boolean {
    return this.document.text !== this.#unedited;
  }

  /** Has `save` write this text in place of the document's. */
  restore(text: string): void {
    this.#restored = text;
  }

  /** Has `save` delete the file, unless it has since become a link or gained content. */
  discardIfEmpty(discard: { withFolder: boolean }): void {
    if (this.exists && this.document.isBlank && !lstatSync(this.path).isSymbolicLink()) {
      this.#discard = discard;
    }
  }

  /** Replacing a file needs only its folder, but a file that was made read-only is meant to stay as it is. */
  checkWritable(): void {
    this.#writing(() => {
      const target = this.exists ? realpathSync.native(this.path) : this.path;
      if (this.exists && !(statSync(target).mode & 0o200)) throw new Error('it is read-only');
      accessSync(lineage(dirname(target)).find(existsSync) ?? target, constants.W_OK);
    });
  }

  /** Copies go to a private folder: these files may hold secrets, and a copy in a project might be committed. */
  backUp(folder: string): string | undefined {
    if (this.#original === undefined) return undefined;
    const copy = join(folder, `${new Date().toISOString().replaceAll(':', '-')}-${basename(this.path)}`);
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileAtomic.sync(copy, this.#original.bytes, { mode: 0o600 });
    } catch (error) {
      throw new TeamdError('config', `Cannot back up ${this.path}: ${messageOf(error)}. Make room in ${folder}.`);
    }
    return copy;
  }

  save(): void {
    if (!isDeepStrictEqual(readIfPresent(this.path), this.#original)) {
      throw new TeamdError('conflict', `Another program has just changed ${this.path}. Run the command again.`);
    }
    this.#writing(() => {
      if (this.#discard) return this.#delete();
      mkdirSync(dirname(this.path), { recursive: true });
      // An existing file keeps its mode and owner. A new one may later be given secrets by its program.
      writeFileAtomic.sync(
        this.path,
        bytesOf(this.#restored ?? this.document.text, this.byteOrderMark),
        this.exists ? {} : { mode: 0o600 },
      );
    });
  }

  #delete(): void {
    const folder = dirname(this.path);
    rmSync(this.path);
    if (this.#discard?.withFolder && lstatSync(folder).isDirectory() && readdirSync(folder).length === 0) {
      rmdirSync(folder);
    }
  }

  #writing(act: () => void): void {
    try {
      act();
    } catch (error) {
      throw new TeamdError(
        'config',
        `Cannot write ${this.path}: ${messageOf(error)}. Make it writable, and try again.`,
      );
    }
  }
}
