/** Where a reply goes, and which comment shows the reaction meanwhile. */
interface Address {
  subjectId: string;
  repository: string;
  number: number;
  reactTo: string;
}

export function writeAddress(address: Address): string {
  return JSON.stringify(address);
}

export function readAddress(text: string): Address {
  return JSON.parse(text) as Address;
}
