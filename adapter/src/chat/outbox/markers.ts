import { MAX_FILES_PER_MESSAGE, type MediaKind } from "./media.ts";

/** Code comes first, so that a marker in it is passed over. An open fence runs to the end. */
const CODE_OR_MARKER =
  /^ {0,3}(```|~~~)[\s\S]*?(?:^ {0,3}\1|(?![\s\S]))|`[^`\n]*`|\[(IMAGE|FILE): *([^\]\s][^\]\n]{0,1000})\](?!\()/gm;

interface Marker {
  kind: MediaKind;
  path: string;
}

/** Takes the markers out of a raw reply. Those past the limit stay in it, as text. */
export function extractMarkers(reply: string): { text: string; markers: Marker[] } {
  const markers: Marker[] = [];
  const text = reply.replace(CODE_OR_MARKER, (whole, _fence, word?: string, written?: string) => {
    const path = written?.trim();
    if (path === undefined) return whole;
    if (markers.some((marker) => marker.path === path)) return "";
    if (markers.length === MAX_FILES_PER_MESSAGE) return whole;
    markers.push({ kind: word === "IMAGE" ? "image" : "file", path });
    return "";
  });
  return { text: markers.length > 0 ? text.replace(/^\s*\n/, "").trimEnd() : reply, markers };
}
