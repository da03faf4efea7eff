import { type ReactNode, useState } from 'react';
import { Go } from '../parts/basics.tsx';
import { visible } from '../parts/markdown.tsx';
import { Name } from '../parts/names.tsx';

const SHOWN_AT_FIRST = 6;

export function Part({ title, count, children }: { title: string; count?: number; children: ReactNode }) {
  return (
    <section aria-label={title} className="part">
      <h3>
        {title} {count ? <span className="tag">{count}</span> : null}
      </h3>
      {children}
    </section>
  );
}

export function TaskLink({ id, title, worker }: { id?: string; title: string; worker?: string }) {
  if (!id) return <span className="task-link">{title}</span>;
  return (
    <span className="task-link">
      <Go to={{ task: id }}>
        <span className="quiet">{id}</span> {visible(title)}
      </Go>{' '}
      {worker && <Name name={worker} />}
    </span>
  );
}

/** A list that begins with its last few items, so that what follows it stays in reach. */
export function Latest({ className, children }: { className: string; children: ReactNode[] }) {
  const [isWhole, setWhole] = useState(false);
  const isLong = children.length > SHOWN_AT_FIRST + 1;
  return (
    <>
      {isLong && (
        <button type="button" className="link" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'Show only the latest' : `Show ${children.length - SHOWN_AT_FIRST} earlier`}
        </button>
      )}
      <ol className={className}>{isLong && !isWhole ? children.slice(-SHOWN_AT_FIRST) : children}</ol>
    </>
  );
}

export function Commit({ commit, subject }: { commit: string; subject: string }) {
  return (
    <li>
      <span className="hash">{commit.slice(0, 8)}</span>
      {visible(subject)}
    </li>
  );
}

export function Paths({ paths }: { paths: string[] }) {
  return (
    <ul className="paths">
      {paths.map((path) => (
        <li key={path}>{visible(path)}</li>
      ))}
    </ul>
  );
}
