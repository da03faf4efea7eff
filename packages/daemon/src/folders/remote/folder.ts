import { basename } from 'node:path';
import type { HomePaths } from '@teamd/shared/paths';
import * as z from 'zod';
import { indexEntry, withEntries } from '../../git/apply.ts';
import type { Clone } from '../../git/clone.ts';
import { HostLost, type Hosts, type Seat } from '../../hosts/remote/contract.ts';
import type { Contents, Folder, Inclusion, Reading, WorkspaceContents } from '../contract.ts';
import { COUNTED, confirmGeneration, generationOf } from '../generation.ts';
import { MOST_LISTED } from '../helper/handlers.ts';
import { bringHome } from './kept.ts';
import { Line, nothing, objectId, shortText } from './line.ts';
import { Mirror } from './mirror.ts';

const paths = z.array(shortText).max(MOST_LISTED);
const submitted = z.object({
  tree: objectId,
  included: paths,
  heldBack: z.array(z.object({ path: shortText, why: z.string().max(100) })).max(MOST_LISTED),
  ignored: paths,
});
const edits = z.object({ files: paths, diff: z.string().max(100_000) });

/**
 * A clone on a host, whose helper does each step with a `LocalFolder`. It keeps to the link that it began with, so that
 * no step can follow another on a machine that has not had that one.
 */
export class RemoteFolder implements Folder {
  #line: Promise<Line> | undefined;

  constructor(
    private readonly services: { hosts: Hosts; paths: HomePaths },
    private readonly seat: Seat,
    private readonly clone: Clone,
  ) {}

  exists() {
    return this.#step('exists', z.boolean());
  }

  async show(contents: WorkspaceContents) {
    const localFiles = await this.#prepare(contents, contents.origin);
    await this.#sendVersions(contents);
    return this.#step('show', z.boolean(), { ...contents, localFiles });
  }

  async fill(contents: Contents) {
    await this.#step('fill', nothing, { ...contents, localFiles: await this.#prepare(contents) });
  }

  async beginSetUp(commit: string) {
    await (await this.#mirror()).send(commit);
    await this.#step('beginSetUp', nothing, commit);
  }

  async finishSetUp(commit: string) {
    await (await this.#mirror()).send(commit);
    await this.#step('finishSetUp', nothing, commit);
  }

  editsSince(commit: string, except: string[]) {
    return this.#step('editsSince', edits, commit, except);
  }

  async snapshot(reading: Reading) {
    const mirror = await this.#mirror();
    await mirror.send(reading.start);
    const tree = await this.#step('snapshot', objectId, reading);
    await mirror.receive(tree, reading.start);
    return tree;
  }

  async submit(reading: Reading, inclusion: Inclusion) {
    const mirror = await this.#mirror();
    await mirror.send(reading.start);
    const result = await this.#step('submit', submitted, reading, inclusion);
    await mirror.receive(result.tree, reading.start);
    return result;
  }

  keepRest(isLast: boolean) {
    return this.#keep('keepRest', isLast);
  }

  keepInTheWay(incoming: string[]) {
    return this.#keep('keepInTheWay', incoming);
  }

  async keepWhole(reason: string) {
    return (await this.#keep('keepWhole', '')).map((kept) => ({ ...kept, reason: `${reason} ${kept.reason}` }));
  }

  async remove() {
    await this.#step('remove', nothing);
  }

  /** Sends what the files are made from. Resolves with the local files that the host now has. */
  async #prepare({ commit, branches = {}, localFiles }: Contents, origin?: string): Promise<string[]> {
    const mirror = await this.#mirror();
    for (const one of [origin ?? [], commit, Object.values(branches)].flat()) await mirror.send(one);
    return mirror.furnish(origin, localFiles);
  }

  /** The two sides of a conflict may be in no commit that it has. */
  async #sendVersions({ conflicts, commit }: WorkspaceContents): Promise<void> {
    const { repository } = this.clone;
    const versions = conflicts?.files.flatMap(({ theirs, own }) => [theirs ?? [], own ?? []].flat()) ?? [];
    if (versions.length === 0) return;
    const entries = versions
      .filter(({ mode }) => mode !== '160000')
      .map((version, index) => indexEntry(`${index}`, version));
    const tree = await withEntries(repository, await repository.git.run(['mktree']), entries);
    await (await this.#mirror()).send(await repository.commit({ tree, parents: [commit], message: 'Versions' }));
  }

  async #keep(method: keyof Folder, argument: unknown) {
    await this.#step(method, z.unknown(), argument);
    return bringHome(await this.#open(), this.seat, basename(this.clone.path));
  }

  async #step<Result>(method: keyof Folder, value: z.ZodType<Result>, ...args: unknown[]): Promise<Result> {
    const { path, name } = this.clone;
    const line = await this.#open();
    const generation = generationOf(this.clone);
    const step = { teamId: this.seat.teamId, path: line.there(path), name, method, args, generation };
    const answer = await line.ask('folder.step', step, z.object({ value }).nullable());
    if (!answer) throw new HostLost(`The host ${this.seat.host} has lost a folder. Try again.`, Promise.resolve());
    if (COUNTED.includes(method)) confirmGeneration(this.clone, generation + 1);
    return answer.value as Result;
  }

  async #mirror(): Promise<Mirror> {
    return Mirror.of(await this.#open(), this.clone.repository, { teamId: this.seat.teamId, modules: [] });
  }

  #open(): Promise<Line> {
    const { hosts, paths: home } = this.services;
    this.#line ??= hosts
      .at(this.seat)
      .link()
      .then((link) => new Line(link, home, this.seat.host));
    return this.#line;
  }
}
