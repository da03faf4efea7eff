// The folders in which gates run. Each is used again, and keeps nothing but what set-up made.
import { readdir, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { Clone } from '../../git/clone.ts';
import { entryAt, remove } from '../../support/files.ts';
import type { Copy } from '../../workers/folders.ts';
import type { TeamRepository } from '../team-repository.ts';
import { copyLocalFiles, includedFiles } from '../workspaces/local-files.ts';
import { notePlaced, placedIn, stampsOf } from '../workspaces/placed.ts';
import { gateConcurrency } from './confining.ts';

export interface Checkout extends Copy {
  clone: Clone;
}

/** What a checkout is in use for. */
export interface Use {
  taskId?: number;
  /** In words that can follow "the gate runs on". */
  what: string;
}

async function removeEmptyFolders(folder: string): Promise<void> {
  if (!entryAt(folder)?.isDirectory()) return;
  for (const entry of await readdir(folder, { withFileTypes: true }))
    if (entry.isDirectory()) await removeEmptyFolders(join(folder, entry.name));
  // It fails if the folder holds anything.
  await rmdir(folder).catch(() => {});
}

/** If anything that set-up made has been touched since, none of it can be trusted. */
async function clean(clone: Clone): Promise<void> {
  const { shown } = clone;
  if (!clone.exists || !shown) return clone.remove();
  const { made, before } = placedIn(clone);
  const now = await stampsOf(clone.path, made.keys());
  const isIntact = !before && [...made].every(([path, stamp]) => now.get(path) === stamp);
  const kept = isIntact ? made : new Map<string, string>();
  const tops = await clone.git.list(['ls-files', '-z', '--others', '--directory']);
  const hasAny = tops.length > 0 || (await clone.submodules()).length > 0;
  for (const path of hasAny ? await clone.untracked() : []) if (!kept.has(path)) await remove(join(clone.path, path));
  for (const top of tops) await removeEmptyFolders(join(clone.path, top.replace(/\/$/, '')));
  if (hasAny || before) await notePlaced(clone, { copied: new Map(), made: kept });
}

export class Checkouts {
  readonly #limit = pLimit(1);
  readonly #free: Checkout[] = [];
  readonly #uses = new Set<Use>();
  readonly #unfinished = new Set<Promise<unknown>>();
  #made = 0;

  constructor(private readonly home: TeamRepository) {}

  get running(): Use[] {
    return [...this.#uses];
  }

  /** Runs `work` in a checkout of this commit, once fewer than `gate_concurrency` are in use. */
  use<Result>(
    commit: string,
    use: Use,
    cancelled: AbortSignal,
    work: (checkout: Checkout) => Promise<Result>,
  ): Promise<Result> {
    const { services, team } = this.home;
    const run = async () => {
      cancelled.throwIfAborted();
      this.home.ended.throwIfAborted();
      this.#uses.add(use);
      try {
        const checkout = await this.#filled(commit);
        return await work(checkout).finally(() => this.#free.push(checkout));
      } finally {
        this.#uses.delete(use);
      }
    };
    const result = gateConcurrency(services, team).then((concurrency) => {
      this.#limit.concurrency = concurrency;
      return this.#limit(run);
    });
    const ended: Promise<unknown> = Promise.allSettled([result]).then(() => this.#unfinished.delete(ended));
    this.#unfinished.add(ended);
    return result;
  }

  /** Resolves when none is in use. */
  async close(): Promise<void> {
    await Promise.all(this.#unfinished);
    for (const { port } of this.#free.splice(0)) this.home.services.ports.release(port);
  }

  async #fill({ clone }: Checkout, commit: string): Promise<void> {
    const { name, target, base } = this.home.branch;
    await clean(clone);
    await clone.show({ commit, branch: name, branches: target ? { [target]: base } : {}, borrowsObjects: true });
    await copyLocalFiles(clone, await includedFiles(this.home.project));
  }

  /** A gate can ruin its checkout, which is then given up for a new one. */
  async #filled(commit: string): Promise<Checkout> {
    const used = this.#free.pop();
    const checkout = used ?? (await this.#another());
    const wasThere = checkout.clone.exists;
    try {
      await this.#fill(checkout, commit);
      return checkout;
    } catch (error) {
      this.home.services.ports.release(checkout.port);
      await checkout.clone.remove().catch(() => {});
      if (!wasThere) throw error;
      return this.#filled(commit);
    }
  }

  async #another(): Promise<Checkout> {
    const { folder, repository, project, services } = this.home;
    const name = `gate-${++this.#made}`;
    const path = join(folder, name);
    return {
      path,
      checkout: project.path,
      host: null,
      clone: new Clone(repository, path, name),
      port: await services.ports.claim(),
    };
  }
}
