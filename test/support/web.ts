import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { KEY_HEADER } from '@teamd/shared/web';

/** Unlike fetch, it sends any Host and follows no redirect. */
export function http(url, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    request(url, { agent: false, ...options }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
    )
      .on('error', reject)
      .end(body);
  });
}

export async function signInLink(world) {
  const { status, stdout, stderr } = await world.teamd('ui', '--print');
  if (status !== 0) throw new Error(stderr);
  return stdout.trim();
}

/** Signs in as a browser does. `headers` are those that the page sends. */
export async function signIn(world) {
  const link = await signInLink(world);
  const { headers: given } = await http(link);
  const { origin } = new URL(link);
  const cookie = given['set-cookie'][0].split(';')[0];
  const key = given.location.split('#key=')[1];
  const headers = { cookie, [KEY_HEADER]: key };
  const post = (name, args = {}, more = {}) =>
    http(`${origin}/api/${name}`, { method: 'POST', headers: { ...headers, ...more }, body: JSON.stringify(args) });
  return { link, origin, cookie, key, headers, post };
}
