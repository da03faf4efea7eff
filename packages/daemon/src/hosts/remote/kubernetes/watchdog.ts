// A pod's main process. It outlasts a restart of the daemon, and not a daemon that never returns.

export const POD_HOME = '/home/teamd';
const IDLE_SECONDS = 15 * 60;
/** Holds an empty file for each program that teamd has started in the pod, named after its pid. */
const LINKS = '.teamd-links';

/** Kubernetes would rewrite a dollar sign here. It counts its own ticks, so that a paused node loses no time. */
const SCRIPT = `
const fs = require('node:fs');
const folder = process.env.HOME + '/${LINKS}/';
const isLive = (pid) => {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    fs.rmSync(folder + pid, { force: true, recursive: true });
  }
};
let idle = 0;
process.on('SIGTERM', () => process.exit(0));
setInterval(() => {
  idle = fs.existsSync(folder) && fs.readdirSync(folder).filter(isLive).length > 0 ? 0 : idle + 1;
  if (idle >= Number(process.argv[1])) process.exit(0);
}, 1000);
`;

export const WATCHDOG = ['node', '-e', SCRIPT, String(IDLE_SECONDS)];

/** The pod stays for as long as `program` runs. */
export const watched = (program: string[]) => [
  'sh',
  '-c',
  `mkdir -p "$HOME/${LINKS}" && : > "$HOME/${LINKS}/$$" && exec "$@"`,
  'sh',
  ...program,
];
