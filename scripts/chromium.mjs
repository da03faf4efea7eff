import { chromium } from 'playwright-core';
import which from 'which';

/** Starts the Chromium on PATH, headless, with `home` in place of the user's own. */
export function launchChromium(home, options = {}) {
  const [executablePath] = ['chromium', 'chromium-browser', 'google-chrome'].flatMap(
    (name) => which.sync(name, { nothrow: true }) ?? [],
  );
  if (!executablePath)
    throw new Error('There is no chromium on PATH. Install it, such as with `apt install chromium`.');
  const env = { HOME: home, PATH: process.env.PATH };
  return chromium.launch({ executablePath, env, args: ['--disable-gpu', '--disable-quic'], ...options });
}
