/** A merge's refusals are written for a lead, who has arguments to pass and a user to tell. */
const FOR_PEOPLE: [RegExp, string][] = [
  [/[Pp]ass another (?:as )?`into`/g, 'pick another branch'],
  [/\. pick /g, '. Pick '],
  [/To have the work on a branch of its own, pass a new name as `into`/g, 'A new branch can take the work as it is'],
  [/\bThe user's\b/g, 'Your'],
  [/\bthe user's\b/g, 'your'],
  [/\b(?:The user|They) (?=must|can|changed)/g, 'You '],
  [/\bOr they can/g, 'Or you can'],
  [/\btheir key\b/g, 'your key'],
];

/** Only teamd's own words change: the first line, and its advice on set-up. The rest is a program's output. */
export function forPerson(text: string): string {
  return text
    .replace(', which only the user can set.', '.')
    .replace(/.*/, (line) => FOR_PEOPLE.reduce((said, [words, other]) => said.replace(words, other), line));
}
