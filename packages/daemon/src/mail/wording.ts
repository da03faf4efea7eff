// What teamd writes has two readers. A model needs to be told which tool to call, and a person only what happened.
// Both texts are composed here from the same parts, so nothing is ever cut out of what an agent or a person wrote.

class TwoTexts {
  constructor(
    readonly model: string,
    readonly people: string,
  ) {}

  /** The compiler lets it into an ordinary template, and a model must lose nothing by that. */
  toString(): string {
    return this.model;
  }
}

/** A plain string reads the same for both. */
export type Wording = string | TwoTexts;

type Part = Wording | false | null | undefined;

export const modelText = (wording: Wording) => (typeof wording === 'string' ? wording : wording.model);
export const peopleText = (wording: Wording) => (typeof wording === 'string' ? wording : wording.people);

/** Words that only a model gets. People read `instead`. */
export const forModel = (model: string, instead = ''): Wording => new TwoTexts(model, instead);

export const TELL_THE_USER = forModel(' Tell the user.');

/** A template whose parts may differ between the two readers. */
export function words(fixed: TemplateStringsArray, ...parts: (Wording | number)[]): Wording {
  const all = fixed.flatMap((text, index) => [text, parts[index] ?? '']);
  return joinWords(
    all.map((part) => (typeof part === 'number' ? String(part) : part)),
    '',
  );
}

/** A part that is empty for a reader leaves no separator behind. */
export function joinWords(parts: Part[], separator: string): Wording {
  const given = parts.filter((part): part is Wording => Boolean(part));
  const textFor = (reader: typeof modelText) => given.map(reader).filter(Boolean).join(separator);
  return new TwoTexts(textFor(modelText), textFor(peopleText));
}

/** Shortens or quotes both texts alike. */
export const mapWords = (wording: Wording, change: (text: string) => string): Wording =>
  new TwoTexts(change(modelText(wording)), change(peopleText(wording)));

/** As it is stored: the people's text only where it differs. */
export function storedWords(wording: Wording): { text: string; shownText: string | null } {
  const [text, shown] = [modelText(wording), peopleText(wording)];
  return { text, shownText: shown === text ? null : shown };
}
