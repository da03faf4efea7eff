import type { Work } from '@teamd/shared/operations/review';
import { counted } from '@teamd/shared/text';
import { visible } from '../parts/markdown.tsx';

/** New files that the diff lacks, since they do not land. */
export function HeldBack({ work: { held_back, ignored, ignored_count } }: { work: Work }) {
  return (
    <>
      {held_back.length > 0 && (
        <details className="left-out held-back" open={held_back.length <= 5}>
          <summary>{counted(held_back.length, 'new file')} held back, and not part of this work</summary>
          <ul>
            {held_back.map(({ path, why }) => (
              <li key={path}>
                <code>{visible(path)}</code> <span className="quiet">{visible(why)}</span>
              </li>
            ))}
          </ul>
        </details>
      )}
      {ignored_count > 0 && (
        <details className="left-out">
          <summary>{counted(ignored_count, 'new file')} that git ignores</summary>
          <ul>
            {ignored.map((path) => (
              <li key={path}>
                <code>{visible(path)}</code>
              </li>
            ))}
            {ignored_count > ignored.length && <li className="quiet">and {ignored_count - ignored.length} more</li>}
          </ul>
        </details>
      )}
    </>
  );
}
