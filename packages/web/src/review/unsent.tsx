import { counted } from '@teamd/shared/text';
import { Trash2 } from 'lucide-react';
import { visible } from '../parts/markdown.tsx';
import type { Comments } from './comments.ts';

/** All that would be sent, also what is in a folded file or on work that is no longer shown. */
export function Unsent({ comments: { toSend, keep }, mark }: { comments: Comments; mark: string }) {
  if (toSend.length === 0) return null;
  const earlier = toSend.filter((one) => one.mark !== mark).length;
  return (
    <details className="unsent" open={earlier > 0}>
      <summary>
        {counted(toSend.length, 'line comment')} to send{earlier > 0 && `, ${earlier} on an earlier version`}
      </summary>
      <ul>
        {toSend.map((one) => {
          const place = `${visible(one.path)}:${one.line}`;
          return (
            <li key={`${one.mark} ${one.side} ${place}`}>
              <div>
                <p className="label">
                  <b>{place}</b> {one.mark !== mark && <span className="tag">earlier version</span>}{' '}
                  <code className="quiet">{visible(one.text)}</code>
                </p>
                <p>{one.comment}</p>
              </div>
              <button
                type="button"
                className="icon-button"
                aria-label={`Drop the comment on ${place}`}
                onClick={() => keep((other) => other !== one)}
              >
                <Trash2 size={14} />
              </button>
            </li>
          );
        })}
      </ul>
    </details>
  );
}
