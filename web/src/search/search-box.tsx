import type { VNode } from "preact";
import { Icon } from "../controls/icon.tsx";

interface SearchBoxProps {
  label: string;
  hint: string;
  value: string | undefined;
  onSearch: (search: string) => void;
}

export function SearchBox({ label, hint, value = "", onSearch }: SearchBoxProps): VNode {
  return (
    <label class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={hint}
        value={value}
        onInput={(event) => onSearch(event.currentTarget.value)}
      />
    </label>
  );
}
