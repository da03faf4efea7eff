// Brings teamd's helper to a host and starts it, over the one stream that there is.

import { digest } from '@teamd/shared/digest';
import { TeamdError } from '@teamd/shared/errors';
import { version } from '@teamd/shared/installation';
import { HOSTS_FOLDER } from '@teamd/shared/paths';
import { lineSplitter } from '@teamd/shared/wire/lines';
import type { Clock } from '../../support/clock.ts';
import { untilSettled } from '../../support/deadline.ts';
import type { Exit } from '../contract.ts';
import type { Destination, Pipes, Route, Transport } from './contract.ts';
import { type OwnFiles, ownFiles } from './own-files.ts';
import { lastWords, needsNode, whyEndedEarly } from './wording.ts';

const LEAST_NODE = 20;
/** A command may have an image to pull. */
const GREETING_MS = 120_000;
const UPLOAD_MS = 300_000;
const EXIT_MS = 2_000;
const CHATTER_BYTES = 1024 * 1024;

/**
 * Any login shell must pass it on unchanged, so it is one line with no single quote, backslash or exclamation mark.
 * An old Node must get as far as the greeting. Each upload has a folder of its own until it is whole.
 */
const LOADER = `
  var fs = require("fs"), path = require("path"), id = process.argv[1], hash = process.argv[2], size = +process.argv[3];
  var top = path.join(require("os").homedir(), "${HOSTS_FOLDER}"), folder = path.join(top, "programs", id, hash);
  var helper = path.join(folder, "dist", "helper.cjs"), parts = [];
  function say(state) { console.log("teamd-loader", state, process.versions.node, hash); }
  function start() { say("ready"); require(helper); }
  function isWhole() {
    try {
      return JSON.parse(fs.readFileSync(path.join(folder, "list"))).every(function (file) {
        return fs.statSync(path.join(folder, file[0])).size === file[1];
      });
    } catch (error) { return false; }
  }
  function unpack(all) {
    var at = all.indexOf(10) + 1, draft = folder + "." + require("crypto").randomUUID();
    fs.mkdirSync(path.join(draft, "dist", "sandbox"), { recursive: true, mode: 448 });
    fs.writeFileSync(path.join(draft, "list"), all.subarray(0, at));
    JSON.parse(all.subarray(0, at)).forEach(function (file) {
      fs.writeFileSync(path.join(draft, file[0]), all.subarray(at, at += file[1]), { mode: 448 });
    });
    if (fs.existsSync(folder) && isWhole() === false) fs.rmSync(folder, { recursive: true, force: true });
    try { fs.renameSync(draft, folder); } catch (error) { fs.rmSync(draft, { recursive: true, force: true }); }
  }
  function take(part) {
    parts.push(part);
    if ((size -= part.length) > 0) return;
    process.stdin.pause().off("data", take);
    try { unpack(require("zlib").gunzipSync(Buffer.concat(parts.splice(0)))); }
    catch (error) { console.error("teamd-loader cannot write: " + error.message); process.exit(1); }
    clearTimeout(timer);
    start();
  }
  if (parseInt(process.versions.node) < ${LEAST_NODE}) say("old");
  else if (isWhole()) start();
  else { var timer = setTimeout(process.exit, ${UPLOAD_MS}, 1); timer.unref(); say("empty"); process.stdin.on("data", take); }
`
  .replace(/\s+/g, ' ')
  .trim();

const loaderOf = (id: string, { hash, packed }: OwnFiles) => ['node', '-e', LOADER, id, hash, `${packed.length}`];

/** What a login script prints is passed over, also where it ends with no line feed. */
function listen({ output }: Pipes, hash: string) {
  const greeting = new RegExp(`teamd-loader (old|empty|ready) ([\\w.-]{1,30}) ${hash}\\r?$`);
  return new Promise<{ state: string; node?: string }>((resolve) => {
    let bytes = 0;
    const done = (state: string, node?: string) => {
      output.pause().off('data', take).off('close', atEnd).off('end', atEnd);
      resolve({ state, node });
    };
    const atEnd = () => done('ended');
    const line = (text: string) => {
      const [, state, node] = greeting.exec(text) ?? [];
      if (state) done(state, node);
    };
    const split = lineSplitter(CHATTER_BYTES, { line, overflow() {} });
    const take = (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > CHATTER_BYTES) done('chatter');
      else split(chunk);
    };
    output.on('data', take).on('close', atEnd).on('end', atEnd).resume();
    if (output.destroyed || output.readableEnded) atEnd();
  });
}

function whyEnded(exit: Exit, transport: Transport, destination: Destination): string {
  const { how, stderr } = exit;
  // fish repeats the whole loader when it finds no Node.
  if (/^teamd-loader cannot write/m.test(stderr))
    return `${lastWords(exit)} Give that user a home folder there that it can write, with free space.`;
  const lacksNode =
    how === 'status 127' || /\bnode\b.*(not found|no such file)|(not found|unknown command):? node/i.test(stderr);
  const known = transport.explain?.(exit, destination);
  return known ?? (lacksNode ? `It has no \`node\`. ${lastWords(exit)} ${needsNode(LEAST_NODE)}` : whyEndedEarly(exit));
}

interface Parts {
  clock: Clock;
  /** Tells this daemon's home from every other. */
  homeMark(): string;
}

export function withHelper(transport: Transport, { clock, homeMark }: Parts): Route {
  async function load(pipes: Pipes, files: OwnFiles, destination: Destination, cancelled: AbortSignal) {
    const { greetingMs = GREETING_MS } = transport;
    const hear = async (ms: number) => {
      const heard = await untilSettled(clock, ms, listen(pipes, files.hash), cancelled);
      if (heard) return heard;
      throw new TeamdError(
        'unavailable',
        `It did not answer in ${ms / 1000} s. See that it is on, and that no login script there waits for input.`,
      );
    };
    let { state, node } = await hear(greetingMs);
    if (state === 'empty') {
      pipes.input.write(files.packed);
      ({ state, node } = await hear(UPLOAD_MS));
    }
    if (state === 'ready') return;
    if (state === 'old') throw new TeamdError('config', `It has Node ${node}. ${needsNode(LEAST_NODE)}`);
    const exit = state === 'ended' && (await untilSettled(clock, EXIT_MS, pipes.ended, cancelled));
    if (exit) throw new TeamdError('unavailable', whyEnded(exit, transport, destination));
    throw new TeamdError('unavailable', "It did not start teamd's helper. Its command must pass on stdin and stdout.");
  }

  return {
    discard: transport.discard?.bind(transport),
    checkVersion(its) {
      if (its !== version())
        throw new TeamdError('config', 'teamd has been upgraded since its daemon started. Run `teamd restart`.');
    },
    async open(destination, cancelled) {
      const files = await ownFiles();
      const id = digest(`${homeMark()} ${destination.seat.host}`, 12);
      cancelled.throwIfAborted();
      // An argument that begins with a letter is not taken for a flag or a number.
      const pipes = await transport.open(destination, loaderOf(`h${id}`, files), cancelled);
      pipes.input.on('error', () => {});
      try {
        await load(pipes, files, destination, cancelled);
        return pipes;
      } catch (error) {
        await pipes.end().catch(() => {});
        throw error;
      }
    },
  };
}
