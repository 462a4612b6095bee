import type { ComponentChildren, VNode } from "preact";

interface ExternalLinkProps {
  href: string;
  class?: string;
  children: ComponentChildren;
}

/** The only way out of the page. Whatever is not an http or https URL stays plain text. */
export function ExternalLink({ href, children, ...rest }: ExternalLinkProps): VNode {
  if (!/^https?:\/\//i.test(href)) return <span {...rest}>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer" {...rest}>
      {children}
    </a>
  );
}
