import { type LucideIcon, Search } from 'lucide-react';

interface FinderProps {
  label: string;
  /** The label, unless that is too long to show. */
  hint?: string;
  icon?: LucideIcon;
  query: string;
  onChange(query: string): void;
}

/** A field that searches or filters as one types. */
export function Finder({ label, hint = label, icon: Icon = Search, query, onChange }: FinderProps) {
  return (
    <label className="finder">
      <Icon size={14} />
      <input
        type="search"
        aria-label={label}
        placeholder={hint}
        value={query}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}
