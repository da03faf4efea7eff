// A request with nothing left out: what is allowed must be what was shown.
import { HOST, isCommand, PUSH } from '@teamd/shared/asks';
import type { Ask } from '@teamd/shared/operations/views';
import { memo, useLayoutEffect, useRef, useState } from 'react';
import { Diff } from '../parts/diff.tsx';
import { Markdown, visible } from '../parts/markdown.tsx';

const lettersOf = (text: string) => text.replace(/\P{L}/gu, '');

const spelledOut = (text: string) =>
  text.replace(/\p{Default_Ignorable_Code_Point}/gu, (blank) => `\\u{${blank.codePointAt(0)?.toString(16)}}`);

/** Markdown draws no link's target, definition or surplus table cell. A plan that has any is shown as it was written. */
function Plan({ text }: { text: string }) {
  const drawn = useRef<HTMLDivElement>(null);
  const [isPlain, setPlain] = useState(false);
  useLayoutEffect(() => {
    const { textContent = '', scrollWidth = 0, clientWidth = 0 } = drawn.current ?? {};
    const written = visible(text).replace(/^( *```)[\w+#-]{1,12}$/gm, '$1');
    if (lettersOf(textContent) !== lettersOf(written) || scrollWidth > clientWidth) setPlain(true);
  }, [text]);
  return <div ref={drawn}>{isPlain ? <p className="plain">{visible(text)}</p> : <Markdown text={text} />}</div>;
}

export const Request = memo(({ kind, subject, text }: Pick<Ask, 'kind' | 'subject'> & { text: string }) => {
  if (kind === 'plan') return <Plan key={text} text={text} />;
  return isCommand(subject) || subject === HOST || subject === PUSH ? (
    <pre className="output">{spelledOut(visible(text))}</pre>
  ) : (
    <Diff text={spelledOut(visible(text))} isExact />
  );
});
