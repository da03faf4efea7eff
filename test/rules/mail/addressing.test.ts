import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveRecipients } from '../../../packages/daemon/src/mail/addressing.ts';
import { awkwardText, forAll } from '../../support/seeded.ts';

const RESERVED = ['lead', 'user', 'all', 'system', 'nobody'];
const name = fc
  .stringMatching(/^[a-z0-9][a-z0-9_.-]{0,10}$/)
  .filter((one) => !RESERVED.includes(one.replace(/\.+$/, '')));
// With both "a" and "a." on a team, "@a." is the second, so a full stop after a handle would be ambiguous.
const workers = fc.uniqueArray(name, { minLength: 2, maxLength: 6, selector: (one) => one.replace(/\.+$/, '') });
const team = workers.chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: 1 })));
const separator = fc.constantFrom(' ', ', ', ': ', '. ', ',', '\t', '  ');
const soup = (names) =>
  fc.string({ unit: fc.constantFrom('@', '@', '*', 'all', 'lead', 'user', ' ', '`', '\n', '.', '/', ...names) });

const fromLead = (all, text, more = {}) => resolveRecipients({ sender: 'lead', workers: all, text, ...more });

test('the opening handles are the recipients, whatever their case and whatever follows', () => {
  forAll([team, separator, fc.boolean(), awkwardText], ([all, chosen], between, shout, rest) => {
    const opening = chosen.map((one) => `@${shout ? one.toUpperCase() : one}${between}`).join('');
    expect(fromLead(all, `${opening} see @nobody and @${all[0]} ${rest}`)).toEqual(chosen);
  });
});

test('mentions overrule the text and reply_to', () => {
  forAll([team, awkwardText], ([all, chosen], text) => {
    expect(fromLead(all, `@nobody ${text}`, { mentions: chosen, repliesTo: 'user' })).toEqual(chosen);
  });
});

test('@all and * are every other worker, and never the lead or the user', () => {
  forAll(
    [workers, fc.constantFrom({ text: '@all hi' }, { text: '@* hi' }, { text: 'hi', mentions: ['*'] })],
    (all, how) => {
      expect(resolveRecipients({ sender: all[0], workers: all, ...how })).toEqual(all.slice(1));
      expect(resolveRecipients({ sender: 'user', workers: all, ...how })).toEqual(all);
    },
  );
});

test('one unknown opening handle refuses the whole message, and the refusal lists the members', () => {
  forAll([team, fc.nat()], ([all, chosen], place) => {
    const handles = chosen.toSpliced(place % (chosen.length + 1), 0, 'nobody');
    const send = () => fromLead(all, `${handles.map((one) => `@${one}`).join(' ')} go`);
    for (const words of ['"nobody"', ...all.map((one) => `@${one}`)]) expect(send).toThrow(words);
  });
});

test("with no opening handle, reply_to comes first, then a worker's dispatcher", () => {
  forAll([workers, awkwardText], ([sender, peer, ...rest], text) => {
    const message = { sender, workers: [sender, peer, ...rest], text: `so @${peer} ${text}`, defaultRecipient: 'user' };
    expect(resolveRecipients({ ...message, repliesTo: 'lead' })).toEqual(['lead']);
    expect(resolveRecipients(message)).toEqual(['user']);
  });
});

test("a lead's later handles count, except in code, package names and e-mail addresses", () => {
  const disguise = fc.constantFrom('`@#`', '``a ` @#``', '\n```\n@#\n```\n', '\n~~~\n@#\n~~~\n', '@#/package', 'me@#');
  forAll([workers, disguise], (all, pattern) => {
    const hidden = pattern.replace('#', all[0]);
    expect(fromLead(all, `Look at ${hidden} please, @${all[1]}`)).toEqual([all[1]]);
    expect(() => fromLead(all, `Look at ${hidden} please`)).toThrow('names no recipient');
  });
});

test('any text gives distinct members other than the sender, or a refusal', () => {
  const message = workers.chain((all) =>
    fc.record({ workers: fc.constant(all), sender: fc.constantFrom('lead', 'user', ...all), text: soup(all) }),
  );
  const check = (addressing) => {
    let names = [];
    try {
      names = resolveRecipients(addressing);
    } catch (error) {
      return expect(error).toMatchObject({ code: 'invalid' });
    }
    const others = [...addressing.workers, 'lead', 'user'].filter((one) => one !== addressing.sender);
    expect(names).not.toEqual([]);
    expect(names.toSorted()).toEqual(others.filter((one) => names.includes(one)).sort());
  };
  forAll([message], check, 2000);
});

test.each([
  ['@alice/tools is broken, @bob', ['bob']],
  ['\n  @alice go', ['alice']],
  ['@alice\n@bob is away', ['alice']],
  ['@alice\r\n@bob is away', ['alice']],
  ['@lead @alice go', ['alice']],
  ['@alice @alice go', ['alice']],
])('%j goes to %j', (text, names) => {
  expect(fromLead(['alice', 'bob'], text)).toEqual(names);
});

test.each(['@', '`', '@a.', '.', '``` ', '@alice '])('a megabyte of %j is addressed like any other text', (unit) => {
  expect(fromLead(['alice', 'bob'], `For @alice ${unit.repeat(2 ** 20 / unit.length)}`)).toEqual(['alice']);
});
