// Brings home what was kept on a host. The folder here is new, and gets only plain files.
import { join } from 'node:path';
import { messageOf } from '@teamd/shared/errors';
import type { HomePaths } from '@teamd/shared/paths';
import * as z from 'zod';
import { HostLost, type Hosts, type Seat } from '../../hosts/remote/contract.ts';
import { fileList } from '../../support/file-list.ts';
import { remove } from '../../support/files.ts';
import type { Kept } from '../contract.ts';
import { MOST_LISTED } from '../helper/handlers.ts';
import { isPlainName, MOST_KEPT } from '../helper/kept.ts';
import { newKeptFolder } from '../keeping.ts';
import { placesOf } from '../places.ts';
import { inWindows, Line, nothing, shortText } from './line.ts';

/** For all the folders that are brought at one time. */
const MOST_TOGETHER = { files: 10 * MOST_KEPT.files, bytes: 10 * MOST_KEPT.bytes };

const found = z.object({ folder: shortText, names: z.array(z.string().regex(/^\w[\w.-]{0,200}$/)).max(MOST_LISTED) });
const listing = z.array(z.object({ path: shortText, bytes: z.int().min(0), isProgram: z.boolean() })).nullable();

async function fetchFolder(
  line: Line,
  { teamId }: Seat,
  name: string,
  room: typeof MOST_TOGETHER,
): Promise<Required<Omit<Kept, 'branch'>> | undefined> {
  const { kept } = placesOf(line.paths, teamId);
  const files = await line.ask('kept.list', { teamId, name }, listing);
  const bytes = files?.reduce((sum, file) => sum + file.bytes, 0) ?? 0;
  if (!files || files.length > MOST_KEPT.files || bytes > MOST_KEPT.bytes)
    throw new Error('They are more than 5,000 files or 200 MB.');
  if (files.length > room.files || bytes > room.bytes)
    throw new Error('With those that were brought, they are more than 50,000 files or 2 GB.');
  room.files -= files.length;
  room.bytes -= bytes;
  const odd = files.find(({ path }) => !path.split('/').every(isPlainName));
  if (odd) throw new Error(`The name ${JSON.stringify(odd.path)} cannot be used here.`);
  const there = `${line.there(kept)}/${name}`;
  const folder = files.length > 0 ? newKeptFolder(kept, name.replace(/-\w+$/, '')) : undefined;
  if (folder) {
    await inWindows(files, ({ path, bytes, isProgram }) =>
      line.download(`${there}/${path}`, bytes, join(folder, path), isProgram ? 0o700 : 0o600),
    ).catch(async (error: unknown) => {
      await remove(folder);
      throw error;
    });
  }
  await line.ask('file.remove', { path: there }, nothing);
  return folder
    ? { path: folder, reason: `Files that no branch holds: ${fileList(files.map(({ path }) => path))}.` }
    : undefined;
}

/** `of` is the name of the workspace whose folders are meant. What cannot be brought stays there, and is named. */
export async function bringHome(line: Line, seat: Seat, of?: string): Promise<Kept[]> {
  const { folder, names } = await line.ask('kept.find', { teamId: seat.teamId, of }, found);
  const kept: Kept[] = [];
  const room = { ...MOST_TOGETHER };
  for (const name of names) {
    const one = await fetchFolder(line, seat, name, room).catch((error: unknown) => {
      if (error instanceof HostLost) throw error;
      const reason = `Files that no branch holds. They stay on that host, for as long as it lasts. ${messageOf(error)}`;
      return { path: `${seat.host}:${folder}/${name}`, reason };
    });
    if (one) kept.push(one);
  }
  return kept;
}

/** Clears an ended team's files from a host. */
export async function leaveHost({ hosts, paths }: { hosts: Hosts; paths: HomePaths }, seat: Seat): Promise<Kept[]> {
  const line = new Line(await hosts.at(seat).link(), paths, seat.host);
  const { teamId } = seat;
  await line.ask('team.keep', { teamId }, nothing);
  const kept = await bringHome(line, seat);
  await line.ask('team.remove', { teamId }, nothing);
  return kept;
}
