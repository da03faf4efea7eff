// Gives a host the commits that it lacks, and takes in the trees that it has made.
import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { TeamdError } from '@teamd/shared/errors';
import pLimit from 'p-limit';
import * as z from 'zod';
import type { Repository } from '../../git/repository.ts';
import { obtain, submoduleRepository } from '../../git/submodules.ts';
import { HostLost, type Link } from '../../hosts/remote/contract.ts';
import { remove } from '../../support/files.ts';
import { type Address, REMEMBERED_COMMITS } from '../helper/mirror.ts';
import { placesOf } from '../places.ts';
import { describe, fingerprintOf } from './description.ts';
import { largeFiles, receiveLargeFiles, sendLargeFiles } from './large-files.ts';
import { type Line, nothing, objectId, shortText } from './line.ts';

const MOST_PACK_BYTES = 1_000_000_000;
/** A tree can hold one folder many times over, so a small pack may stand for billions of files. */
const MOST_FILES = 2_000_000;
const MOST_KNOWN = 4_000;

const opened = z.object({ commits: z.array(objectId).max(REMEMBERED_COMMITS), history: shortText });
const packed = z
  .object({ name: z.string().regex(/^[\w.-]{1,60}$/), bytes: z.int().min(0), large: largeFiles })
  .nullable();

const byLink = new WeakMap<Link, Map<string, Mirror>>();

/** What the other end of one link has of one repository. */
export class Mirror {
  readonly #oneAtATime = pLimit(1);
  /** Commits that it has whole, with their submodules and large files. */
  readonly #complete = new Set<string>();
  #commits: string[] = [];
  #trees: string[] = [];
  #described: string | undefined;
  #furnished: string | undefined;
  /** The stamp of each ignored file that it was sent. */
  readonly #copies = new Map<string, string>();

  private constructor(
    private readonly line: Line,
    private readonly repository: Repository,
    private readonly address: Address,
  ) {}

  static of(line: Line, repository: Repository, address: Address): Mirror {
    const mirrors = byLink.get(line.link) ?? new Map<string, Mirror>();
    const mirror = mirrors.get(repository.path) ?? new Mirror(line, repository, address);
    byLink.set(line.link, mirrors.set(repository.path, mirror));
    return mirror;
  }

  async send(commit: string): Promise<void> {
    if (!this.#complete.has(commit)) await this.#oneAtATime(() => this.#send(commit));
  }

  /** `start` is a commit that both sides have. */
  async receive(tree: string, start: string): Promise<void> {
    const { line, repository, address } = this;
    if (this.#trees.includes(tree) || tree === (await repository.treeOf(start))) return;
    const pack = await line.ask('mirror.pack', { teamId: address.teamId, tree, start, known: this.#trees }, packed);
    if (!pack) throw new Error('The host named files that it did not send.');
    const there = `${line.there(repository.path)}/${pack.name}`;
    const file = this.#newPackFile();
    try {
      if (pack.bytes > MOST_PACK_BYTES)
        throw new TeamdError('limit', 'The changed files are over the limit of 1 GB. Leave some out.');
      await receiveLargeFiles(line, repository, pack.large);
      await line.download(there, pack.bytes, file);
      await repository.unpack(file, 'checked');
      const marks = await repository.git.run(['ls-tree', '-r', '-t', '-z', '--format=', `${tree}^{tree}`], {
        enoughBytes: MOST_FILES,
      });
      if (marks.length >= MOST_FILES)
        throw new TeamdError('limit', 'The files are over the limit of 2,000,000. Leave some out.');
    } finally {
      void line.ask('file.remove', { path: there }, nothing).catch(() => {});
      await remove(file);
    }
    this.#trees = [...this.#trees, tree].slice(-REMEMBERED_COMMITS);
  }

  /** Brings the stand-in for the person's checkout up to date. Resolves with those of `copies` that there are. */
  furnish(origin: string | undefined, copies: string[]): Promise<string[]> {
    const { line, repository, address } = this;
    const source = (path: string) => join(repository.project.path, path);
    return this.#oneAtATime(async () => {
      const stamps = new Map(
        copies.flatMap((path) => {
          const entry = statSync(source(path), { throwIfNoEntry: false });
          return entry?.isFile() ? [[path, `${entry.size} ${entry.mtimeMs} ${entry.mode}`] as const] : [];
        }),
      );
      const present = [...stamps.keys()];
      const state = JSON.stringify([origin, present]);
      if (origin && state !== this.#furnished) {
        await line.ask('mirror.furnish', { teamId: address.teamId, commit: origin, copies: present }, nothing);
        for (const path of this.#copies.keys()) if (!stamps.has(path)) this.#copies.delete(path);
        this.#furnished = state;
      }
      const standIn = line.there(placesOf(line.paths, address.teamId).standIn);
      for (const [path, stamp] of stamps) {
        if (this.#copies.get(path) !== stamp) await line.upload(source(path), `${standIn}/${path}`);
        this.#copies.set(path, stamp);
      }
      return present;
    });
  }

  async #send(commit: string): Promise<void> {
    const { line, repository, address } = this;
    if (this.#complete.has(commit)) return;
    await this.#open();
    const isThere = this.#commits.includes(commit);
    const file = this.#newPackFile();
    const pack = isThere ? undefined : line.there(file);
    try {
      if (pack) await repository.packInto(file, commit, [...this.#commits, ...this.#trees]);
      if (pack) await line.upload(file, pack);
    } finally {
      await remove(file);
    }
    await sendLargeFiles(line, repository, commit);
    if (await line.ask('mirror.receive', { ...address, commit, pack }, z.boolean())) await this.#sendSubmodules(commit);
    // The first is the seed.
    if (!isThere)
      this.#commits = [...this.#commits.slice(0, 1), ...this.#commits.slice(1).slice(-REMEMBERED_COMMITS), commit];
    if (this.#complete.size >= MOST_KNOWN) this.#complete.clear();
    this.#complete.add(commit);
  }

  async #open(): Promise<void> {
    const { line, repository, address } = this;
    const fingerprint = fingerprintOf(repository);
    const { seed } = repository;
    if (fingerprint === this.#described || !seed) return;
    const description = { ...address, ...(await describe(repository)) };
    // This is the first use of its git, which the person must not take for their own.
    const { commits, history } = await line.ask('mirror.open', description, opened).catch((error: unknown) => {
      const isPlain = error instanceof TeamdError && !(error instanceof HostLost);
      throw isPlain ? new TeamdError(error.code, `On the host ${line.host}: ${error.message}`) : error;
    });
    if (commits.length === 0) {
      // git takes a pack for whole once its index is there.
      const files = seed.files.toSorted((a, b) => Number(a.endsWith('.idx')) - Number(b.endsWith('.idx')));
      for (const file of files) await line.upload(join(repository.path, 'objects/pack', file), `${history}/${file}`);
      await line.ask('mirror.seed', { ...address, commit: seed.commit, tags: seed.tags }, nothing);
    }
    if (this.#commits.length === 0) this.#commits = [seed.commit, ...(await this.#ours(commits))];
    this.#described = fingerprint;
  }

  /** Those of the host's commits that this side has too. */
  async #ours(commits: string[]): Promise<string[]> {
    if (commits.length === 0) return [];
    const lines = await this.repository.git.lines(['cat-file', '--batch-check'], { input: `${commits.join('\n')}\n` });
    return lines.flatMap((line) => /^\w+(?= commit )/.exec(line)?.[0] ?? []);
  }

  /**
   * Only the person's own go. Any other may be one that a host has made up, to be sent a repository that their logins
   * open. It is left to the host, which says so if it needs that one and cannot fetch it.
   */
  async #sendSubmodules(outer: string): Promise<void> {
    const { line, repository, address } = this;
    for (const entry of await repository.git.list(['ls-tree', '-r', '-z', outer])) {
      const [, commit, path] = /^160000 commit (\w+)\t(.+)$/s.exec(entry) ?? [];
      if (!commit || !path) continue;
      const inner = { ...address, modules: [...address.modules, path] };
      const copy = submoduleRepository(repository, path);
      if (repository.project.leavesEmpty(path)) await line.ask('mirror.leaveEmpty', inner, nothing);
      if (!(await repository.project.hasFilledIn(path))) continue;
      if ((await obtain({ repository, git: repository.git, commit: outer }, { path, commit })).isThere)
        await Mirror.of(line, copy, inner).send(commit);
    }
  }

  #newPackFile(): string {
    return join(this.repository.path, `passing-${randomBytes(6).toString('hex')}.pack`);
  }
}
