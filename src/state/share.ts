import { EXAMPLES } from '../content/examples.ts';
import { formatAddress, type Address } from '../workspace/address.ts';
import { parseWorkspace, type Workspace } from '../workspace/format.ts';
import { encodeLink } from '../workspace/link.ts';

/** A link that opens the workspace. An example that is unchanged gets its short, named one. */
export function shareLink(workspace: Workspace, embed = false): string {
  const canonical = (candidate: Workspace): string => JSON.stringify(parseWorkspace(candidate));
  const content = canonical(workspace);
  const example = EXAMPLES.find((candidate) => canonical(candidate.workspace) === content);
  const target: Address['target'] = example
    ? { kind: 'example', value: example.id }
    : { kind: 'w', value: encodeLink(workspace) };
  return new URL(formatAddress({ target, embed }), location.href).href;
}
