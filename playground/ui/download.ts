const KEPT_MS = 60_000;

/** Hands the user a file. `title` may be anything: only its letters and digits go into the name. */
export function download(title: string | undefined, ending: string, text: string): void {
  const stem = (title ?? '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-')
    .slice(0, 80);
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: `${stem ?? 'untitled'}${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
