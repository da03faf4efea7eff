import type { ChangedFile } from '@teamd/shared/operations/changes';
import { counted, printable } from '@teamd/shared/text';
import { ChevronRight } from 'lucide-react';
import { memo } from 'react';
import { Words } from '../parts/markdown.tsx';
import { factsOf, hasLines, showBytes, statusOf, tagsOf } from './facts.ts';
import { FilePatch, type FileProps } from './file-patch.tsx';

const showPath = (path: string) => printable(path).replaceAll('\n', '\\n').replaceAll('\t', '\\t');

export function LineCounts({ added, removed }: NonNullable<ChangedFile['lines']>) {
  return (
    <span className="figure line-counts">
      <span className="added">+{added.toLocaleString('en-US')}</span>{' '}
      <span className="removed">−{removed.toLocaleString('en-US')}</span>
    </span>
  );
}

function Size({ file }: { file: ChangedFile }) {
  if (!hasLines(file)) return null;
  if (file.lines) return <LineCounts {...file.lines} />;
  return <span className="figure">{showBytes((file.new ?? file.old)?.bytes ?? 0)}</span>;
}

interface Props extends FileProps {
  isOpen: boolean;
  onFold(path: string, isOpen: boolean): void;
}

export const File = memo(({ isOpen, onFold, ...props }: Props) => {
  const { file, comments } = props;
  const status = statusOf(file);
  const facts = factsOf(file).join(' ');
  return (
    <li className="changed-file">
      <button type="button" className="file-head" aria-expanded={isOpen} onClick={() => onFold(file.path, !isOpen)}>
        <ChevronRight size={14} className="chevron" />
        <span className="file-path">
          {file.renamed_from && <span className="quiet">{showPath(file.renamed_from)} → </span>}
          {showPath(file.path)}
        </span>{' '}
        <span className="file-tags">
          {comments.length > 0 && <span className="tag commented">{counted(comments.length, 'comment')}</span>}{' '}
          {[...tagsOf(file), ...(status === 'changed' ? [] : [status])].map((tag) => (
            <span key={tag} className={`tag ${tag === status ? status : ''}`}>
              {tag}{' '}
            </span>
          ))}
          <Size file={file} />
        </span>
      </button>
      {isOpen && facts && (
        <p className="file-note">
          <span>
            <Words text={facts} />
          </span>
        </p>
      )}
      {isOpen && hasLines(file) && <FilePatch key={`${file.old?.id} ${file.new?.id}`} {...props} />}
    </li>
  );
});
